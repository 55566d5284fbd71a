"""The repository as a plugin of a headless Neovim, on the examples."""

import re

import pytest

from tests.editors.neovim import AS_PLUGIN, neovim
from tests.editors.programs import ROOT, SCRIPTS, long_function
from tests.support import example

SETTINGS, SNIPPET = re.findall(r"```lua\n(.*?)```", (ROOT / "docs" / "editors.md").read_text("utf-8"), re.S)


@pytest.fixture
def nvim(workspace, tmp_path_factory):
    with neovim(tmp_path_factory.mktemp("nvim"), workspace) as editor:
        yield editor


def test_lens_hover_and_hint_show_and_follow_an_edit(nvim):
    nvim.open("blur.ll")
    nvim.find("@main")
    nvim.expect("0x00080010")
    nvim.expect("peak pressure")
    nvim.expect(" r7")
    nvim.type("lK")
    nvim.expect("WaveActiveOp", "other_window()")
    nvim.type("jo  %wide = add i64 1, 2<Esc>")
    nvim.expect("0x00180010")

    nvim.run("Shaderlens hints")
    nvim.expect(" r7", present=False)


def test_a_diagnostic_is_shown_and_its_quick_fix_applies(nvim):
    nvim.open("bugs.ll")
    nvim.find("i64 16")
    nvim.expect("■")
    nvim.expect("InstrUndefinedValueForUAVStore", "vim.inspect(vim.diagnostic.get(0))")
    nvim.type("wgra")
    nvim.choose("0x00080010")
    nvim.expect_cursor_on("i64 524304")
    nvim.expect("MetaFlagsUsage", "vim.inspect(vim.diagnostic.get(0))", present=False)


def test_a_buffer_without_a_name_works(nvim):
    nvim.type("i" + example("average.ll").replace("<", "<lt>") + "<Esc>")
    nvim.run("set filetype=llvm")
    nvim.expect("Float64")


@pytest.mark.parametrize("set_up", [AS_PLUGIN, SNIPPET], ids=["plugin", "snippet"])
def test_the_documented_set_ups_and_settings_work(workspace, tmp_path_factory, set_up):
    with neovim(
        tmp_path_factory.mktemp("nvim"), workspace, set_up.replace("/path/to/bin", SCRIPTS) + SETTINGS
    ) as nvim:
        nvim.open("transform.ll")
        nvim.expect("#13")
        nvim.run("lua if not vim.lsp.codelens.enable then vim.lsp.codelens.refresh() end")
        nvim.expect("0x00000000")


def test_commands_that_go_to_a_line(nvim):
    nvim.open("orbit.ll")
    nvim.find("define internal")
    nvim.expect("0x00000044")
    nvim.expect("peak pressure")
    nvim.run("lua vim.lsp.codelens.run()")
    nvim.choose("0x00000044")
    nvim.choose("fdiv")
    nvim.expect_cursor_on("fdiv")
    nvim.run("Shaderlens causes")
    nvim.choose("fpext")
    nvim.expect_cursor_on("fpext")

    nvim.open("lighting.ll")
    nvim.run("Shaderlens pix #8")
    nvim.expect_cursor_on("br i1 %8")
    nvim.run("Shaderlens pix r999")
    nvim.expect_message("This file has no 'r999'")


def test_commands_that_show_a_report(nvim):
    for file, command, text in (
        ("average.ll", "spirv", "OpCapability Float64"),
        ("transform.ll", "link lighting.ll", "pixel shader main link"),
        ("orbit.ll", "cfg dot", "digraph"),
        ("bugs.ll", "explain error: Flags must match usage.", "MetaFlagsUsage"),
    ):
        nvim.open(file)
        nvim.find("ret ")
        nvim.run(f"Shaderlens {command}")
        nvim.expect(text, "other_window()")
        assert nvim.value("#vim.api.nvim_list_wins()") == 2
    nvim.run("Shaderlens flags")
    nvim.expect_message("'flags' is not one of attach, causes")


def test_diagnostics_and_reports_follow_their_inputs(nvim, workspace):
    codes = "vim.inspect(vim.diagnostic.get())"
    nvim.open("blur.ll")
    nvim.expect("0x0008")
    (workspace / "shaderlens.toml").write_text('[check]\nforbid = ["WaveOps"]')
    nvim.expect("ForbiddenFlag", codes)
    nvim.run("Shaderlens cfg")
    nvim.expect("report", "other_window()")
    nvim.run("%s/report/announce/g | write")
    nvim.expect("announce", "other_window()")

    (workspace / "other.ll").write_text(example("lighting.ll").replace('!"NORMAL"', '!"TANGENT"'))
    nvim.open("transform.ll")
    nvim.run("Shaderlens link other.ll")
    nvim.expect("do not link", "other_window()")
    nvim.expect("TANGENT", "vim.inspect(vim.diagnostic.get(vim.fn.bufadd('other.ll')))")
    nvim.run('%s/!"NORMAL"/!"TANGENT"/')
    nvim.expect("pixel shader main link", "other_window()")
    nvim.type("u")
    nvim.expect("TANGENT", "vim.inspect(vim.diagnostic.get(0))")
    nvim.type("<C-w>w")
    nvim.run("Shaderlens unlink")
    nvim.expect("TANGENT", codes, present=False)


def test_a_command_attaches_to_a_header(nvim, workspace):
    header = f"#if 0\n{example('blur.ll')}#endif\n\nconst unsigned char g_main[] = {{\n  0x44, 0x58\n}};\n"
    (workspace / "blur.h").write_text(header)
    nvim.run("edit blur.h")
    nvim.run("Shaderlens attach")
    nvim.find("@main")
    nvim.expect("0x00080000")


def test_a_program_in_the_current_folder_is_never_run(workspace, tmp_path_factory):
    (workspace / "shaderlens").write_text(f"#!/bin/sh\ntouch '{workspace}/ran'\n")
    (workspace / "shaderlens").chmod(0o755)
    as_on_windows = 'vim.env.PATH = ".:" .. vim.env.PATH\n'
    with neovim(tmp_path_factory.mktemp("nvim"), workspace, as_on_windows + AS_PLUGIN) as nvim:
        nvim.open("blur.ll")
    assert not (workspace / "ran").exists()


def test_typing_indents_and_a_long_renumbering_keeps_the_cursor(nvim, workspace):
    (workspace / "long.ll").write_text(long_function(6000))
    nvim.open("long.ll")
    nvim.find("<label>")
    nvim.type("o%2 = add i32 7, 7<Esc>")
    nvim.expect_cursor_on("  %2 = add i32 7, 7")
    nvim.expect("Redefined", "vim.inspect(vim.diagnostic.get(0))")
    nvim.find("%3000 = ")
    nvim.type("gra")
    nvim.choose("Renumber the")
    nvim.expect_cursor_on("%3001 = ")


def test_a_run_shows_values_and_results_and_opens_its_inputs(nvim):
    nvim.open("shine.ll")
    nvim.run("Shaderlens run")
    nvim.expect("Result Highlights fails", "other_window()")
    nvim.run("Shaderlens thread 5")
    nvim.find("@dx.op.dot3")
    nvim.expect(" = -0.6")
    nvim.expect("RunNaN", "vim.inspect(vim.diagnostic.get(0))")
    nvim.run("Shaderlens stop")
    nvim.expect(" = -0.6", present=False)

    nvim.open("blur.ll")
    nvim.run("Shaderlens run")
    nvim.expect_message("made up")
    nvim.run("lua vim.ui.open = function(path) opened = vim.fn.readblob(path):sub(2, 4) end")
    nvim.run("Shaderlens picture")
    nvim.choose("Blurred")
    nvim.expect("PNG", "opened")
    nvim.run("Shaderlens inputs")
    nvim.expect("# Made-up inputs")


def test_the_debugger_is_not_started_on_older_text(nvim):
    nvim.open("shine.ll")
    nvim.type("O; not written<Esc>")
    nvim.run("Shaderlens debug")
    nvim.expect_message("write the shader first")
