import csv
import json
import os
from html.parser import HTMLParser

import pytest

from tests.shaders import debug_build
from tests.support import example

REPORT = ("report", "--no-verifier", "-j1")
MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def project(write):
    write("d/blur.ll", example("blur.ll"))
    write("d/copy/blur.ll", "; again\n" + example("blur.ll").replace("%x", "%across"))
    write("d/bugs.ll", example("bugs.ll"))
    write("d/=1+1.ll", debug_build({f"d += 1; // {MARKUP}": ["%a = fadd double 1.0, 2.0"]}, file=MARKUP))
    write("d/other.h", "")


def test_json(shaderlens):
    status, output, errors = shaderlens(*REPORT, "--json", "d")
    report = json.loads(output)
    debug, blur, bugs, _ = report["shaders"]
    assert (status, errors) == (0, "4 files read, 1 skipped.\n")
    assert [blur[key] for key in ("stage", "shader_model", "flags")] == ["compute", "6.0", "0x00080010"]
    assert (
        blur["pressure"] == json.loads(shaderlens("pressure", "--json", "d/blur.ll")[1])["main"]["peak lanes"]
    )
    assert (blur["bytes"], debug["instructions"]) == (os.path.getsize("d/blur.ll"), 2)
    assert "MetaFlagsUsage" in [finding["code"] for finding in bugs["findings"]]
    assert debug["needs"][0]["places"][0]["source"] == {
        "file": MARKUP,
        "line": 1,
        "text": f"d += 1; // {MARKUP}",
    }
    assert {flag["names"][-1]: flag["shaders"] for flag in report["flags"]}["WaveOps"] == [1, 2, 3]
    assert [group["shaders"] for group in report["duplicates"]] == [[1, 3]]
    assert shaderlens(*REPORT, "--json", "d")[1] == output


def test_csv_holds_no_formula(shaderlens):
    os.chdir("d")
    shaderlens(*REPORT, "=1+1.ll", "blur.ll", "copy", "-o", "out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        formula, blur, copy = csv.DictReader(file)
    assert (formula["file"], formula["flag_sources"]) == ("'=1+1.ll", f"EnableDoublePrecision: {MARKUP}:1")
    assert (blur["duplicate_of"], copy["duplicate_of"]) == ("", "blur.ll")


def test_the_page_is_self_contained_and_names_stay_text(shaderlens):
    tags, text = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    assert shaderlens(*REPORT, "d")[0] == 0
    with open("shaderlens-report.html", encoding="utf-8") as file:
        parser.feed(file.read())
    assert f"{MARKUP}:1" in text
    assert [tag for tag, attributes in tags if tag in ("img", "script") or "src" in attributes] == ["script"]
    targets = {f"#{attributes['id']}" for _, attributes in tags if "id" in attributes}
    assert {attributes["href"] for _, attributes in tags if "href" in attributes} <= targets


def test_a_file_that_cannot_be_read_is_listed(shaderlens, write):
    write("d/empty.ll", "")
    status, output, _ = shaderlens(*REPORT, "--json", "d")
    assert (status, ["empty.ll" in text for text in json.loads(output)["failures"]]) == (2, [True])


def test_the_report_replaces_no_shader(shaderlens):
    assert shaderlens(*REPORT, "d", "-o", "d/blur.ll")[0] == 2
    with open("d/blur.ll") as file:
        assert file.read() == example("blur.ll")
