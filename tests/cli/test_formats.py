"""Findings as text, SARIF and GitHub annotations."""

import io
import json
import re
import sys

import pytest

from tests.shaders import debug_build, dxil
from tests.support import example, posix_only

CHECK = ("check", "--no-verifier", "--forbid", "Doubles")
STATEMENTS = {
    "sum = a + b + c;": [
        "%a = fadd double 1.0, 2.0",
        "%b = fadd double %a, 2.0",
        "%c = fptrunc double %b to float",
    ],
    "half = sum * 0.5;": ["%d = fmul double %b, 0.5"],
}
DEBUG_BUILD = debug_build(STATEMENTS, properties="!{i32 0, i64 4}")


def sarif(shaderlens, *arguments):
    return json.loads(shaderlens(*CHECK, "--format", "sarif", *arguments)[1])["runs"][0]


def start(location):
    place = location["physicalLocation"]
    return place["artifactLocation"]["uri"], place["region"]["startLine"]


def test_one_finding_for_each_statement_with_its_source(shaderlens, write):
    write("a.ll", DEBUG_BUILD)
    assert shaderlens(*CHECK, "a.ll")[1].splitlines() == [
        "a.ll:6:1: error: EnableDoublePrecision is forbidden, and `fadd double` sets it. [ForbiddenFlag]",
        "    from shade.hlsl:1:5: sum = a + b + c;",
        "    line 8: and `fptrunc double` sets it.",
        "a.ll:9:1: error: EnableDoublePrecision is forbidden, and `fmul double` sets it. [ForbiddenFlag]",
        "    from shade.hlsl:2:5: half = sum * 0.5;",
    ]
    diagnostics = json.loads(shaderlens("analyze", "--json", "--forbid", "Doubles", "a.ll")[1])["diagnostics"]
    assert [found["source"]["line"] for found in diagnostics] == [1, 1, 1, 2]


def test_one_long_statement_does_not_hide_the_next(shaderlens, write):
    long = {"unrolled();": [f"%v{n} = fadd double 1.0, 2.0" for n in range(30)], **STATEMENTS}
    write("a.ll", debug_build(long, properties="!{i32 0, i64 4}"))
    assert shaderlens(*CHECK, "a.ll")[1].count("[ForbiddenFlag]") == 3


ON_IR = [("a.ll", 6), ("shade.hlsl", 1)], r"a.ll,line=6,.*%0Afrom shade.hlsl:1:5"
ON_HLSL = [("src/shade.hlsl", 1), ("a.ll", 6)], r"src/shade.hlsl,line=1,.*%0Ain a.ll:6:1"


@pytest.mark.parametrize(
    ("name", "content", "places", "annotation"),
    [
        ("other", "", *ON_IR),
        ("src/shade.hlsl", "edited();\nsince();\n", *ON_IR),
        ("src/shade.hlsl", "\r\n".join(STATEMENTS), *ON_HLSL),
    ],
)
def test_the_hlsl_is_annotated_where_it_is_on_disk_unchanged(
    shaderlens, write, name, content, places, annotation
):
    write("a.ll", DEBUG_BUILD)
    write(name, content)
    first, _ = sarif(shaderlens, "a.ll")["results"]
    assert [start(first[key][0]) for key in ("locations", "relatedLocations")] == places
    assert re.match(f"::error file={annotation}", shaderlens(*CHECK, "--format", "github", "a.ll")[1])


def test_sarif_doubles_braces_and_describes_rules(shaderlens, write):
    run = sarif(shaderlens, write("a.ll", dxil('%a = add i32 %"{0}", 1')))
    assert '%"{{0}}"' in run["results"][0]["message"]["text"]
    (rule,) = run["tool"]["driver"]["rules"]
    assert rule["fullDescription"]["text"].startswith(rule["shortDescription"]["text"])
    assert "Wrong:" in rule["help"]["text"] and "```llvm" in rule["help"]["markdown"]


def test_standard_input_is_an_artifact_without_a_uri(shaderlens, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(example("bugs.ll").encode())))
    run = sarif(shaderlens, "-")
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"] == {"index": 0}
    assert run["artifacts"][0]["roles"] == ["standardStream"]


@posix_only
@pytest.mark.parametrize(
    "command",
    ["check", "check --format sarif", "analyze", "analyze --json", "analyze --format llvm", "explain", "pressure",
     "pressure --json", "cfg", "cfg --format dot"],
)  # fmt: skip
@pytest.mark.parametrize("name", ["##[error]", "::error::##vso[task.complete]"])
def test_no_name_reaches_a_log_as_a_command(shaderlens, write, command, name):
    write("::stop.ll", f'define void @"{name}"() {{\n"{name}b":\n%x = add i64 %"{name}", 1\nret void\n}}')
    printed = "".join(shaderlens(*command.split(), "::stop.ll")[1:])
    assert "error" in printed
    assert not re.search(r"##(vso)?\[|^\s*::", printed, re.MULTILINE)
    if "json" in command:
        assert name in str(json.loads(printed))


@posix_only
def test_github_gets_an_odd_name_in_its_own_escapes(shaderlens, write):
    write("::a,\n50%.ll", DEBUG_BUILD)
    output = shaderlens(*CHECK, "--format", "github", "::a,\n50%.ll")[1]
    assert output.startswith("::error file=%3A%3Aa%2C%0A50%25.ll,line=6,")
