"""The packaged extension in code-server, on the examples."""

import re

from playwright.sync_api import expect

from tests.editors.programs import line_of, retry
from tests.support import example


def test_lens_hover_and_hint_show_and_follow_an_edit(start_vscode):
    code = start_vscode()
    code.open("blur.ll")
    expect(code.status).to_have_text("dxil · compute 6.0 · 0x00080010")
    code.go_to(line_of("blur.ll", "%weights = "), 5)
    expect(code.lens("0x00080010")).to_be_visible()
    expect(code.line("%weights")).to_contain_text("r0–r2")
    expect(code.line("%centre")).to_contain_text("Params.centre")
    code.go_to(line_of("blur.ll", "define void @main"), 15)
    expect(code.lens("peak pressure")).to_be_visible()
    code.hover("WaveOps")
    code.screenshot("hover", code.line("%Params"), 398)
    cause = line_of("blur.ll", "%total = ")
    code.page.locator(".monaco-hover:visible a").filter(has_text=f"line {cause}").click()
    code.expect_cursor(cause)

    code.go_to(line_of("blur.ll", "%weights = "))
    code.page.keyboard.type("  %wide = add i64 1, 2\n")
    expect(code.lens("0x00180010")).to_be_visible()
    expect(code.status).to_contain_text("0x00180010 · declares 0x00080010")


def test_a_diagnostic_is_shown_and_its_quick_fix_applies(start_vscode):
    code = start_vscode({"editor.wordWrap": "bounded", "editor.wordWrapColumn": 106})
    code.open("bugs.ll")
    expect(code.editor.locator(".squiggly-error").first).to_be_visible()
    code.go_to(line_of("bugs.ll", "%height = phi"))
    for rule in ("InstrUndefinedValueForUAVStore", "MetaFlagsUsage", "LaneUndefined"):
        code.press("F8")
        expect(code.editor.locator(".marker-widget")).to_contain_text(rule)
    code.press("Alt+PageUp", *["Control+ArrowDown"] * 4)
    code.screenshot("diagnostic", code.line(re.compile(r"^\s*%old")), 452)

    code.go_to(line_of("bugs.ll", "i32 0, i64 16"), len("!8 = !{i32 0, i64 16"))
    code.quick_fix("0x00080010")
    expect(code.line("i64 524304")).to_be_visible()
    expect(code.status).to_have_text("dxil · compute 6.0 · 0x00080010")


def test_the_overview_follows_edits_and_theme_and_leads_to_lines(start_vscode):
    code = start_vscode()
    code.open("blur.ll")
    code.status.click()
    rows, blocks = code.webview.locator("tr"), code.webview.locator(".block")
    expect(blocks).to_have_count(5)
    expect(code.webview.locator(".block.divergent")).to_contain_text(["%report"])
    boxes = blocks.filter(has_text=re.compile("%report|%done")).locator("rect")
    shaded, plain = boxes.evaluate_all("boxes => boxes.map(box => getComputedStyle(box).fill)")
    assert shaded != plain
    for clicked, text in (
        (rows.filter(has_text="Scene"), "!5 = "),
        (blocks.filter(has_text="%report"), "report:"),
        (code.webview.locator(".curve g").first, "%weights = "),
        (rows.filter(has_text="WaveOps"), "%total = "),
    ):
        clicked.click()
        code.expect_cursor(line_of("blur.ll", text))
    expect(code.webview.locator(".block.current")).to_contain_text("%write")
    code.screenshot("overview", code.editor, 745)

    code.webview.locator("summary").filter(has_text="Resources").click()
    rows.filter(has_text="WaveOps").click()
    expect(code.editor.locator(".monaco-editor.focused")).to_be_visible()
    code.page.keyboard.insert_text('br label %"<img src=x>"\n"<img src=x>":\n%wide = add i64 1, 2\n')
    expect(blocks.filter(has_text="<img src=x>")).to_contain_text("Int64Ops")
    expect(rows.filter(has_text="Scene")).to_be_hidden()
    expect(code.webview.locator("img")).to_have_count(0)

    code.open("lighting.ll")
    rows.filter(has_text="NORMAL").click()
    code.expect_cursor(line_of("lighting.ll", '!"NORMAL"'))

    box = blocks.last.locator("rect")
    dark = box.evaluate("box => getComputedStyle(box).fill")
    code.run("Preferences: Toggle between Light/Dark Themes")
    expect(box).not_to_have_css("fill", dark)


def test_pasted_text_is_recognised_and_settings_apply_at_once(start_vscode):
    code = start_vscode()
    code.editor.dblclick()
    expect(code.editor.locator(".view-line").first).to_be_attached()
    code.copy(example("transform.ll"))
    code.press("Control+v")
    expect(code.status).to_have_text("dxil · vertex 6.0 · 0x00000000")
    code.go_to(1)
    expect(code.lens("0x00000000")).to_be_visible()
    line = code.line(re.compile(r"^\s*%v"))
    expect(line).to_contain_text("r1")

    code.run("shaderlens: Choose Hints")
    code.choice("PIX number of each instruction").click()
    code.picker.get_by_role("button", name="OK").click()
    expect(line).to_contain_text("#1")
    code.run("shaderlens: Toggle Hints")
    expect(line).not_to_contain_text("#1")
    code.run("shaderlens: Toggle Hints")
    expect(line).to_contain_text("#1")


def test_the_project_file_applies_and_is_watched(start_vscode, workspace):
    (workspace / "shaderlens.toml").write_text("[hints]\ninstructionNumbers = true\n")
    code = start_vscode()
    code.open("transform.ll")
    expect(code.line("ret")).to_contain_text("#13")

    def turn_off():
        (workspace / "shaderlens.toml").write_text("[hints]\ninstructionNumbers = false\n")
        expect(code.line("ret")).not_to_contain_text("#13", timeout=3000)

    retry(turn_off)  # The watcher starts some time after the window.


def test_commands_that_go_to_a_line(start_vscode):
    code = start_vscode()
    code.open("orbit.ll")
    code.lens("0x").click()
    code.choice("fdiv").click()
    code.expect_cursor(line_of("orbit.ll", "fdiv"))
    code.run("shaderlens: Show Flag Causes")
    code.choice("fpext").click()
    code.expect_cursor(line_of("orbit.ll", "fpext"))

    code.open("lighting.ll")
    for name, text in (("#8", "br i1 %8"), ("r3", "%8 = ")):
        code.answer("shaderlens: Go to PIX", "A PIX register", name)
        code.expect_cursor(line_of("lighting.ll", text))


def test_commands_that_show_a_report(start_vscode):
    code = start_vscode()
    code.open("average.ll")
    code.run("shaderlens: Show SPIR-V")
    expect(code.beside).to_contain_text(re.compile(r"OpCapability\sFloat64"))

    code.open("transform.ll")
    code.run("shaderlens: Check Linkage")
    code.choice("lighting.ll").click()
    expect(code.beside.locator(".tab.active")).to_contain_text("Linkage of transform and lighting")
    expect(code.beside).to_contain_text(re.compile(r"pixel\sshader\smain\slink"))

    code.open("bugs.ll")
    code.answer("shaderlens: Explain a Validator Message", "Paste", "error: Flags must match usage.")
    expect(code.webview.locator("h1")).to_have_text("MetaFlagsUsage")
    code.expect_cursor(line_of("bugs.ll", "i32 0, i64 16"))
