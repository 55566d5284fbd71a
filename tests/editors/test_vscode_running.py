"""Running and debugging in real VS Code, on the README's example."""

from playwright.sync_api import expect

from shaderlens.base.settings import Settings
from shaderlens_server.loader.load import load_file
from tests.editors.programs import ROOT, line_of

CONTAINER = ROOT / "tests" / "binary" / "compiled" / "sum.dxil"

DEBUGGING = {
    "debug.toolBarLocation": "docked",
    "debug.openDebug": "openOnDebugBreak",
    "debug.internalConsoleOptions": "neverOpen",
}


def variable(code, name):
    return (
        code.page.locator(".debug-variables .monaco-list-row")
        .filter(has=code.page.get_by_text(f"{name} =", exact=True))
        .first
    )


def test_f5_stops_at_the_finding_and_steps_back_to_its_cause(start_vscode):
    code = start_vscode(DEBUGGING)
    code.open("shine.ll")
    code.go_to(line_of("shine.ll", "define void"))
    expect(code.lens("Debug")).to_be_visible()
    code.press("F5")
    expect(variable(code, "id")).to_be_visible()
    code.press("F5")
    expect(code.page.locator(".exception-widget")).to_contain_text("makes a NaN with")
    code.expect_cursor(line_of("shine.hlsl", "return pow"))
    expect(variable(code, "facing")).to_contain_text("-0.6")
    variable(code, "normal").click()
    expect(variable(code, "z")).to_contain_text("-3")
    code.screenshot("debugger", code.page.locator(".part.editor"), 495)

    code.page.locator(".codicon-debug-step-back:visible").click()
    code.expect_cursor(line_of("shine.hlsl", "float facing"))
    code.answer("shaderlens: Choose Thread", "dispatch thread", "3")
    expect(code.page.locator(".debug-call-stack")).to_contain_text("(3, 0, 0)", ignore_case=True)
    code.run("shaderlens: Switch Between HLSL and IR")
    expect(code.editor.locator(".tab.active")).to_contain_text("shine.ll")
    code.press("Shift+F5")


def test_a_breakpoint_in_the_text_of_a_container_stops_there(start_vscode, workspace):
    (workspace / "compiled.dxil").write_bytes(CONTAINER.read_bytes())
    code = start_vscode(DEBUGGING)
    code.open_compiled("compiled.dxil")
    text = load_file(str(CONTAINER), Settings()).document.text
    line = text[: text.index("Store", text.index("define "))].count("\n") + 1
    code.go_to(line)
    code.press("F9", "F5")
    expect(code.page.locator(".debug-call-stack")).to_contain_text("breakpoint", ignore_case=True)
    code.expect_cursor(line)
    expect(code.editor.locator(".tab")).to_have_count(1)
    code.press("Shift+F5")


def test_a_run_shows_values_that_follow_edits_and_offers_to_save_its_inputs(start_vscode, workspace):
    code = start_vscode()
    code.open("shine.ll")
    code.go_to(line_of("shine.ll", "define void"))
    code.lens("Run").click()
    expect(code.webview.locator("body")).to_contain_text("0.6974334")
    code.go_to(line_of("shine.ll", "fadd fast float 1.25"))
    expect(code.line("1.250000e-01")).to_contain_text("= 1.125")
    code.answer("shaderlens: Choose Thread", "dispatch thread", "1")
    expect(code.line("1.250000e-01")).to_contain_text("= 0.6974334")
    code.go_to(line_of("shine.ll", "fadd fast float 1.25"), 4)
    code.hover("0.40385482")
    code.screenshot("run", code.page.locator(".part.editor"), 700)
    code.press("Escape", "Home", "Enter", "ArrowUp")
    code.page.keyboard.insert_text("%sum = add i32 40, 2")
    expect(code.line("40, 2")).to_contain_text("= 42")
    code.run("shaderlens: Stop the Run")
    expect(code.line("40, 2")).not_to_contain_text("= 42")

    code.open("blur.ll")
    code.run("shaderlens: Run Shader")
    expect(code.webview.locator("img").first).to_have_js_property("naturalWidth", 256)
    code.notification("made-up inputs").get_by_role("button", name="Save Inputs").click()
    expect(code.editor.locator(".tab.active")).to_contain_text("blur.yaml")
    assert "Kind: RWTexture2D" in (workspace / "blur.yaml").read_text()
