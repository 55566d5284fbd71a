"""Keys do what the user meant, with completion on as it is by default."""

import re

from playwright.sync_api import expect

from tests.editors.programs import line_of, long_function
from tests.support import example

# Keys with no time between them can cancel VS Code's request for suggestions and start no other.
_KEY_MILLISECONDS = 80
AS_BY_DEFAULT = {"editor.quickSuggestions": {"other": "on"}, "editor.suggestOnTriggerCharacters": True}
SPACED_TYPE = '%"class.Buffer<vector<float, 4> >" = type { <4 x float> }\n'


def whole_line(text):
    """The screen has other spaces than the text, and hints."""
    return re.compile("^" + re.escape(text).replace("\\ ", r"\s") + r"(?![\w%])")


def test_completion_takes_no_key_that_was_not_meant_for_it(start_vscode, workspace):
    text = example("bugs.ll").replace("%dx.types.Handle = ", SPACED_TYPE + "%dx.types.Handle = ", 1)
    (workspace / "typed.ll").write_text(text)
    code = start_vscode(AS_BY_DEFAULT | {"shaderlens.hints.registers": False})
    code.open("blur.ll")  # It has the word `%weight`.
    code.press("Control+k", "Enter")
    code.open("typed.ll")
    expect(code.status).to_contain_text("dxil")
    code.go_to(line_of("bugs.ll", "%lower = ") + 1, 200)
    keyboard, offered = code.page.keyboard, code.suggestions.filter

    keyboard.type("\n%d = fpext float %lower to double", delay=_KEY_MILLISECONDS)
    expect(offered(has_text="double").first).to_be_visible()
    keyboard.type("\n%b = fadd float", delay=_KEY_MILLISECONDS)
    expect(offered(has_text="class.Buffer").first).to_be_visible()
    expect(code.line(whole_line("  %b = fadd float"))).to_be_visible()
    keyboard.type(" ")
    expect(code.suggestions).to_have_count(0)
    keyboard.type("%")
    expect(offered(has_text="%lower").first).to_be_visible()

    keyboard.type("lost, 1.0")
    code.press("Escape", *["ArrowLeft"] * len("st, 1.0"), "Control+Space")
    expect(code.suggestions.first).to_contain_text("%lower")
    code.press("Tab")
    expect(code.line(whole_line("  %b = fadd float %lower, 1.0"))).to_be_visible()

    code.press("End")
    keyboard.type("\nWaveActiveMax")
    offered(has_text="WaveActiveMax (WaveActiveOp.f32)").first.click()
    expect(code.line("%waveactiveop")).to_be_visible()
    keyboard.type("w")
    code.press("Control+Space")
    expect(code.page.locator(".suggest-widget.visible")).to_contain_text("No suggestions")
    code.press("Tab")
    keyboard.type("2.0")
    expect(
        code.line(whole_line("  %w = call float @dx.op.waveActiveOp.f32(i32 119, float 2.0, i8 3"))
    ).to_be_visible()


def test_a_label_comment_indents_and_a_long_renumbering_keeps_the_cursor(start_vscode, workspace):
    (workspace / "long.ll").write_text(long_function(8000))
    code = start_vscode({"editor.inlayHints.enabled": "off"})
    code.open("long.ll")
    code.go_to(3, 200)
    code.page.keyboard.type("\n%named = add i32 1, 1")
    expect(code.line(whole_line("  %named"))).to_be_visible()

    for line in (4000, 7000):  # VS Code splits a replacement that is short enough, and not a longer one.
        code.go_to(line, 200)
        code.page.keyboard.type(f"\n%{line - 2} = mul i32 1, 1")
        code.quick_fix("Renumber the")
        expect(code.line(whole_line(f"  %{line - 1} = add"))).to_be_visible()
        code.expect_errors(0)
        code.expect_cursor(line + 1)
