"""What VS Code shows follows its inputs."""

import re

from playwright.sync_api import expect

from tests.editors.programs import line_of
from tests.support import example

FLAGS_MESSAGE = "error: Flags must match usage."


def test_diagnostics_the_overview_and_ticks_follow_settings(start_vscode, workspace):
    code = start_vscode()
    code.open("blur.ll")
    code.status.click()
    expect(code.webview.locator(".curve")).to_be_visible()
    marks = code.problems.locator("a")
    code.run("Preferences: Open Workspace Settings (JSON)")
    for settings, label in (('{"shaderlens.check.forbid": ["WaveOps"]}', "Errors"), ("{}", "No Problems")):
        expect(code.editor.locator('.monaco-editor.focused[data-uri$="settings.json"]')).to_be_visible()
        code.replace_all(settings)
        code.press("Control+s")
        expect(marks).to_have_attribute("aria-label", re.compile(label))
    code.open("blur.ll")

    project = '[hints]\nregisters = false\n[check]\nforbid = ["WaveOps"]\npressureBudget = 2\n'
    (workspace / "shaderlens.toml").write_text(project)
    expect(marks).to_have_attribute("aria-label", re.compile("Errors"))
    expect(code.webview.locator(".curve .over").first).to_be_attached()
    code.run("shaderlens: Choose Hints")
    expect(code.choice("PIX register of each value")).to_have_attribute("aria-checked", "false")
    expect(code.choice("that a store writes")).to_have_attribute("aria-checked", "true")


def test_a_linked_pair_and_its_report_follow_edits_and_outlast_a_reload(start_vscode, workspace):
    (workspace / "other.ll").write_text(example("lighting.ll").replace('!"NORMAL"', '!"TANGENT"'))
    code = start_vscode()
    code.open("transform.ll")
    code.run("shaderlens: Check Linkage")
    code.choice("other.ll").click()
    expect(code.beside).to_contain_text(re.compile(r"do\snot\slink"))
    code.expect_errors(2)  # One is in the file that is not open.

    code.reload()
    expect(code.beside).to_contain_text(re.compile(r"do\snot\slink"))
    code.expect_errors(2)

    line = line_of("transform.ll", '!"NORMAL"')
    code.go_to(1)
    code.page.keyboard.insert_text("; a comment\n")
    expect(code.beside).to_contain_text(f"transform.ll:{line + 1}:")
    code.expect_errors(2)
    (workspace / "other.ll").write_text(example("lighting.ll"))
    expect(code.beside).to_contain_text(re.compile(r"pixel\sshader\smain\slink"))
    code.expect_errors(0)

    (workspace / "other.ll").write_text(example("lighting.ll").replace('!"NORMAL"', '!"TANGENT"'))
    code.expect_errors(2)
    code.page.locator('[id="shaderlens.shaderlens.linkage"]').click()
    code.expect_errors(0)
    expect(code.columns).to_have_count(1)


def test_a_listing_follows_edits_and_explanations_share_its_column(start_vscode):
    code = start_vscode()
    code.open("average.ll")
    code.run("shaderlens: Show SPIR-V")
    expect(code.beside).to_contain_text(re.compile(r"OpCapability\sFloat64"))
    code.replace_all(example("average.ll").replace("double", "float"))
    expect(code.beside).not_to_contain_text("Float64")
    expect(code.beside).to_contain_text("OpCapability")

    code.open("bugs.ll")
    code.answer("shaderlens: Explain a Validator Message", "Paste", "LaneUndefined")
    expect(code.webview.locator("h1")).to_have_text("LaneUndefined")
    code.webview.locator("h1").click()
    code.answer("shaderlens: Explain a Validator Message", "Paste", FLAGS_MESSAGE)
    code.expect_cursor(line_of("bugs.ll", "i32 0, i64 16"))
    expect(code.beside.locator(".tab").filter(has_text="Explanation")).to_have_count(1)
    expect(code.webview.locator("body")).to_contain_text("WaveOps")
    expect(code.columns).to_have_count(2)

    code.press("Home", "Shift+End")
    code.page.keyboard.insert_text(
        example("bugs.ll").split("\n")[line_of("bugs.ll", "i64 16") - 1].replace("i64 16", "i64 524304")
    )
    expect(code.webview.locator("body")).not_to_contain_text("WaveOps")
    expect(code.webview.locator("h1")).to_have_text("MetaFlagsUsage")
