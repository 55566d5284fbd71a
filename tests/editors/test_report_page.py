"""The page that `shaderlens report` writes, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect

from shaderlens_server.cli import main
from tests.editors.programs import ROOT


@pytest.fixture
def page(browser, workspace, tmp_path, monkeypatch):
    shutil.copy(workspace / "blur.ll", workspace / "blur-copy.ll")
    monkeypatch.chdir(tmp_path)
    assert main(["report", "--no-verifier", "-j1", "examples"]) == 0
    with browser.new_context(viewport={"width": 1440, "height": 860}) as context:
        page, complaints = context.new_page(), []
        page.on("console", complaints.append)
        page.on("pageerror", complaints.append)
        page.goto((tmp_path / "shaderlens-report.html").as_uri())
        yield page
        assert complaints == []


def column(page, number):
    return page.locator(f"#shaders tbody tr:visible > :nth-child({number})")


def test_it_sorts_and_filters(page):
    page.get_by_role("button", name="Bytes").click()
    sizes = [int(text.replace(",", "")) for text in column(page, 8).all_inner_texts()]
    assert len(sizes) > 3 and sizes == sorted(sizes, reverse=True)
    page.get_by_label("All shaders").select_option("copy")
    expect(column(page, 1)).to_have_text(["blur-copy.ll", "blur.ll"])
    page.get_by_label("All shaders").select_option("")
    page.get_by_label("Filter").fill("metaflagsusage waveops")
    expect(column(page, 1)).to_have_text(["bugs.ll"])
    page.locator("#duplicates a").first.click()
    expect(page.locator("tr:target")).to_be_visible()


def test_it_follows_the_colour_scheme_and_a_flag_leads_to_its_causes(page, request):
    page.get_by_role("button", name="Findings").click()
    page.locator(".chip", has_text="WaveOps").first.click()
    expect(page.locator("#flag-19 table")).to_contain_text("WaveActiveOp")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    if request.config.getoption("--screenshots", False):
        page.locator("#shaders summary").first.click()
        page.screenshot(path=ROOT / "docs" / "images" / "report.png", full_page=True)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")


def test_many_shaders_are_shown_when_asked_for(page, workspace):
    for number in range(500):
        (workspace / f"{number}.ll").write_text("define void @main() {\n  ret void\n}\n")
    main(["report", "--no-verifier", "-j1", "examples"])
    page.reload()
    expect(column(page, 1)).to_have_count(500)
    page.get_by_role("button", name="Show all").click()
    expect(column(page, 1)).to_have_count(page.locator("#shaders tbody tr").count())
