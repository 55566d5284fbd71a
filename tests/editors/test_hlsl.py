"""From HLSL to its IR and back, with a real Clang, in VS Code and in Neovim."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.editors.neovim import AS_PLUGIN, neovim
from tests.editors.programs import find, line_of, retry

MAIN = """#include "scale.hlsli"
RWStructuredBuffer<float4> Out : register(u0);

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float4 color = Out[id.x];
  color.x = WaveActiveSum(color.y);
  color.z = scale(color.w);
  Out[id.x] = color;
}
"""
SCALE = "float scale(float value) {\n  return value * 3;\n}\n"
PARTNER = ".view-overlays [class*=TextEditorDecorationType]"


@pytest.fixture(autouse=True)
def sources(workspace):
    (workspace / "wave.hlsl").write_text(MAIN)
    (workspace / "scale.hlsli").write_text(SCALE)


def test_the_command_line(shaderlens, workspace, monkeypatch):
    monkeypatch.chdir(workspace)
    options = ["--compiler", find("clang"), "-T", "cs_6_0", "--forbid", "WaveOps"]
    status, output, _ = shaderlens("check", *options, "wave.hlsl")
    assert (status, output.startswith("wave.hlsl:7:13: error: ")) == (1, True)


def test_a_finding_in_an_include_stands_at_the_call(shaderlens, workspace, monkeypatch):
    monkeypatch.chdir(workspace.parent)
    (workspace / "scale.hlsli").unlink()
    (workspace.parent / "scale.hlsli").write_text(
        f"float most(float v) {{ return WaveActiveMax(v); }}\n{SCALE.replace('* 3', '* most(value)')}"
    )
    options = ["--compiler", find("clang"), "-T", "cs_6_0", "-I.", "--forbid", "WaveOps"]
    place, origin, *_ = shaderlens("check", *options, "examples/wave.hlsl")[1].splitlines()
    assert (place.split()[0], origin.split()[1]) == ("examples/wave.hlsl:8:13:", "scale.hlsli:1:30:")


def highlighted(column):
    """The text of the lines that are lit."""
    script = """(column, selector) => {
      const tops = [...column.querySelectorAll(selector)].map((lit) => lit.parentElement.style.top);
      return [...column.querySelectorAll(".view-line")].filter((line) => tops.includes(line.style.top))
        .map((line) => line.textContent).join("\\n");
    }"""
    return column.evaluate(script, PARTNER).replace("\xa0", " ")


def expect_lit(column, text):
    def attempt():
        assert text in highlighted(column)

    retry(attempt)


def test_the_round_trip_in_vscode(start_vscode, workspace):
    (workspace / ".vscode").mkdir()
    (workspace / ".vscode" / "settings.json").write_text(
        json.dumps({"shaderlens.server": {"compiler": "/no/dxc"}})
    )
    code = start_vscode(
        {"shaderlens.server.compiler": str(find("clang")), "shaderlens.check.forbid": ["WaveOps"]}
    )
    code.open("wave.hlsl")
    code.answer("shaderlens: Show IR With", "Compiler arguments for wave.hlsl", "-T cs_6_2")
    expect(code.beside).to_contain_text("shadermodel6.2")
    expect(code.lens("needs shader model 6.0 or later")).to_contain_text("WaveOps")
    expect(code.line("WaveActiveSum")).to_contain_text("WaveOps")
    expect(code.editor.locator(".squiggly-error")).to_have_count(1)

    code.go_to(7)
    expect_lit(code.beside, "wave.reduce.sum")
    code.go_to(8)
    expect_lit(code.beside, "fmul")
    code.run("shaderlens: Go to Partner Line")
    expect_lit(code.editor, "scale(color.w)")
    position = code.page.locator('[id="status.editor.selection"]')
    expect(position).not_to_contain_text("Ln 8,")
    place = re.match(r"\s*Ln (\d+)", position.inner_text())

    (workspace / "scale.hlsli").write_text(SCALE.replace("* 3", "/ 7"))
    expect(code.beside).not_to_contain_text("3.000000e+00")
    code.expect_cursor(place[1])

    code.run("View: Focus First Editor Group")
    code.go_to(7, 13)
    code.page.keyboard.type("Missing")
    code.press("Escape", "Control+s")
    code.hover("undeclared identifier 'MissingWaveActiveSum'")


def test_a_debug_build_from_dxc_joins_its_source_without_a_compiler(start_vscode):
    code = start_vscode()
    code.open("shine.ll")
    expect(code.status).to_contain_text("compute 6.0")
    code.run("View: Split Editor into Right Group")
    expect(code.columns).to_have_count(2)
    code.run("View: Focus First Editor Group")
    code.open("shine.hlsl")
    code.go_to(line_of("shine.hlsl", "float facing"))
    expect_lit(code.beside, "%Rsqrt")
    expect(code.lens("shader model 6.0")).to_be_visible()
    code.screenshot("hlsl", code.editor, 470)


@pytest.mark.parametrize(("index", "status"), [("id.x", 1), ("NonUniformResourceIndex(id.x)", 0)])
def test_the_advised_mark_compiles_and_ends_the_warning(workspace, index, status):
    (workspace / "array.hlsl").write_text(f"""RWBuffer<float> Out[8] : register(u0);
        [numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {{ Out[{index}][0] = 1; }}""")
    check = ["check", "--fail-on=warning", "-Tcs_6_6", f"--compiler={find('clang')}", "array.hlsl"]
    assert (
        subprocess.run(
            [sys.executable, "-m", "shaderlens_server", *check], cwd=workspace, check=False
        ).returncode
        == status
    )


def test_the_round_trip_in_neovim(workspace, tmp_path_factory):
    options = f"vim.lsp.config('shaderlens', {{ init_options = {{ server = {{ compiler = '{find('clang')}' }} }} }})\n"
    ask = "function vim.ui.input(question, give) asked = question.default; give('-T cs_6_2') end\n"
    lit = """(function()
      local found = {}
      for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
        local namespace = vim.api.nvim_get_namespaces()['shaderlens.partners']
        for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, namespace, 0, -1, { details = true })) do
          vim.list_extend(found, vim.api.nvim_buf_get_lines(buffer, mark[2], mark[4].end_row + 1, false))
        end
      end
      return table.concat(found)
    end)()""".replace("\n", " ")
    with neovim(tmp_path_factory.mktemp("nvim"), workspace, options + ask + AS_PLUGIN) as nvim:
        nvim.run("edit wave.hlsl")
        nvim.run("Shaderlens ir")
        nvim.expect("shadermodel6.2")
        assert nvim.value("asked") == "-T cs_6_6 -E main"
        nvim.expect("needs shader model 6.0 or later")
        nvim.expect("WaveActiveSum(color.y); WaveOps")

        nvim.find("scale(color")
        nvim.expect("fmul", lit)
        nvim.run("Shaderlens partner")
        nvim.expect("llvm", "vim.bo.filetype")
        nvim.run("call search('fmul.*!dbg')")
        nvim.expect("color.z = scale", lit)
        line = nvim.value("vim.fn.line('.')")
        nvim.run("Shaderlens partner")
        nvim.choose("scale.hlsli")
        nvim.expect_cursor_on("return value * 3")

        nvim.run("s/3/5/ | write")
        nvim.expect("5.000000e+00")
        assert nvim.value("vim.fn.line('.', vim.fn.bufwinid('^shaderlens:'))") == line
        nvim.run("s/value/missing/ | write")
        nvim.expect("undeclared identifier 'missing'", "vim.inspect(vim.diagnostic.get(0))")
        nvim.run("only | Shaderlens partner")
        nvim.expect("0", "tostring(#vim.diagnostic.get())")
