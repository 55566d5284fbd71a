"""A container in both editors: its text, read-only, with every feature, following the file."""

import pytest
from playwright.sync_api import expect

from tests.binary.samples import c_array, container, parts_of, patched, sample
from tests.editors.neovim import neovim

# The table of textures and the counter's buffer is made visible to the vertex shader alone.
HIDDEN = patched(parts_of("lit.dxil")["RTS0"], 40, 1)
REFUSED = container(parts_of("lit.dxil") | {"RTS0": HIDDEN}, is_signed=False)


@pytest.fixture
def shader(workspace):
    (workspace / "lit.cso").write_bytes(REFUSED)
    (workspace / "stages.h").write_text(c_array("g_mesh", sample("mesh.dxil")))
    return workspace / "lit.cso"


def test_vscode(start_vscode, shader):
    code = start_vscode()
    code.open_compiled("lit.cso")
    expect(code.status).to_contain_text("pixel 6.6")
    expect(code.editor.locator(".tab")).to_have_count(1)
    code.expect_errors(3)
    code.run("shaderlens: Show Shader Overview")
    title = code.webview.get_by_text("Container: not signed")
    expect(title).to_be_attached()
    title.evaluate("title => title.scrollIntoView()")
    code.run("View: Focus First Editor Group")
    code.press("F8")
    expect(code.editor.locator(".marker-widget")).to_contain_text("does not bind Albedo (t0)")
    code.screenshot("container", code.editor, 700)

    shader.write_bytes(sample("hull.dxil"))
    expect(code.status).to_contain_text("hull 6.1")
    code.expect_errors(0)
    code.press("Escape", "x")
    expect(code.editor.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")

    code.open("stages.h")
    code.run("shaderlens: Show Disassembly")
    expect(code.status).to_contain_text("mesh 6.5")


def test_neovim(workspace, shader, tmp_path_factory):
    with neovim(tmp_path_factory.mktemp("nvim"), workspace) as nvim:
        nvim.open("lit.cso")
        nvim.find("define void")
        nvim.expect("peak pressure")
        nvim.expect("does not bind Albedo (t0)", "vim.inspect(vim.diagnostic.get(0))")
        nvim.find("@dx.op.sample")
        nvim.type("lK")
        nvim.expect("static sampler 0", "other_window()")

        nvim.run("silent! write")
        nvim.run("edit")
        nvim.expect("ContainerUnsigned", "vim.inspect(vim.diagnostic.get(0))")
        assert (shader.read_bytes(), nvim.value("tostring(vim.bo.modifiable)")) == (REFUSED, "false")
        shader.write_bytes(sample("hull.dxil"))
        nvim.expect("define void @hull", "table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false))")
        nvim.expect("Container", "vim.inspect(vim.diagnostic.get(0))", present=False)

        nvim.run("edit stages.h")
        nvim.run("Shaderlens disassemble")
        nvim.expect("Mesh Shader", "other_window()")
