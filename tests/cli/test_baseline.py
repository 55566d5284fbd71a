import json
import os

import pytest

from tests.shaders import debug_build, dxil

CHECK = ("check", "--no-verifier", "--forbid", "Doubles", "--rule", "MetaFlagsUsage=off")
OLD = "%1 = fadd double 1.0, 2.0\n%2 = fmul double %1, %1"


@pytest.fixture
def compare(shaderlens, write):
    write("d/a.ll", dxil(OLD))
    assert shaderlens(*CHECK, "--write-baseline", "known.json", "d")[:2] == (0, "")
    return lambda *arguments: shaderlens(*CHECK, "--baseline", "known.json", "d", *arguments)


def test_findings_that_only_moved_stay_known(compare, write):
    write("d/a.ll", dxil("%1 = add i32 1, 2\n\n%2 = fadd double 1.0, 2.0  ; sum\n%3 = fmul double %2, %2"))
    assert compare() == (0, "", "1 file checked, 0 skipped: no new findings, 2 in the baseline.\n")


@pytest.mark.parametrize(
    ("name", "body", "new"),
    [("a", OLD + "\n%3 = fmul double %2, %2", 1), ("a", OLD.replace("fmul", "fsub"), 1), ("b", OLD, 2)],
    ids=["one more of the same", "one in place of another", "another file"],
)
def test_new_findings_fail(compare, write, name, body, new):
    write(f"d/{name}.ll", dxil(body))
    status, output, _ = compare()
    assert (status, output.count(": error: ")) == (1, new)


def test_a_debug_build_is_known_by_its_hlsl(shaderlens, write, compare):
    write("d/a.ll", debug_build({"x = y;": ["%1 = fadd double 1.0, 2.0"]}))
    shaderlens(*CHECK, "--write-baseline", "known.json", "d")
    write(
        "d/a.ll",
        debug_build({"// moved": [], "x  =  y;": ["%1 = fsub double 1.0, 3.0", "%2 = fmul double %1, 2.0"]}),
    )
    assert compare()[0] == 0


@pytest.mark.parametrize(("lanes", "status"), [(3, 0), (4, 0), (5, 1)])
def test_pressure_may_fall_but_not_rise(shaderlens, write, lanes, status):
    def check(count, option):
        loads = "".join(f"%v{n} = load float, ptr %p\n" for n in range(count))
        stores = "".join(f"store float %v{n}, ptr %p\n" for n in range(count))
        path = write("a.ll", f"define void @f(ptr %p) {{\n{loads}{stores}ret void\n}}")
        return shaderlens("check", "--no-verifier", "--pressure-budget", "2", option, "known.json", path)[0]

    assert check(4, "--write-baseline") == 0
    assert [check(lanes, "--baseline") for _ in ("fresh", "cached")] == [status, status]


def test_paths_start_at_the_baseline(shaderlens, compare):
    os.chdir("d")
    assert shaderlens(*CHECK, "--baseline", "../known.json", os.path.abspath("a.ll"))[0] == 0


def test_writing_for_some_files_keeps_the_others(shaderlens, write, compare):
    shaderlens(*CHECK, "--write-baseline", "known.json", write("d/b.ll", dxil(OLD)))
    assert compare()[0] == 0
    os.remove("d/a.ll")
    shaderlens(*CHECK, "--write-baseline", "known.json", "d")
    with open("known.json") as file:
        assert {row["file"] for row in json.load(file)["findings"]} == {"d/b.ll"}


def test_version_1_stays_readable(write, compare):
    rows = [
        {"file": "d/a.ll", "code": "ForbiddenFlag", "severity": "error", "subject": subject, "count": 1}
        for subject in ("fadd double 1.0 , 2.0", "fmul double % , %", "fdiv double % , %")
    ]
    write(
        "known.json",
        json.dumps({"format": "shaderlens-baseline", "version": 1, "findings": rows}).encode("utf-16"),
    )
    status, _, errors = compare()
    assert (status, "2 in the baseline, 1 that it holds no longer found" in errors) == (0, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": "shaderlens-baseline", "version": 2}', "a later shaderlens"),
        ('{"format": "shaderlens-baseline", "version": 1, "findings": [{"file": "a"}]}', "finding 1 needs"),
        ("<<<<<<< HEAD\n", "line 1"),
        (dxil(OLD), "this is no baseline"),
    ],
    ids=["later", "incomplete", "conflict", "shader"],
)
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_another_file_is_refused_and_kept(shaderlens, write, content, message, option):
    path = write("known.json", content)
    status, _, errors = shaderlens(*CHECK, option, "known.json", write("a.ll", dxil(OLD)))
    assert (status, message in errors, path.read_text()) == (2, True, content)


def test_a_missing_baseline_fails(shaderlens, write):
    status, _, errors = shaderlens(*CHECK, "--baseline", "known.json", write("a.ll", dxil("")))
    assert (status, "--write-baseline" in errors) == (2, True)


@pytest.mark.parametrize("count", [25, 1005])
def test_no_limit_on_findings_makes_one_new_or_hides_one(shaderlens, write, compare, count):
    lines = [f"%v{number} = fadd double 1.0, {number}.0" for number in range(count)]
    shaderlens(*CHECK, "--write-baseline", "known.json", write("d/a.ll", dxil("\n".join(lines))))
    write("d/a.ll", dxil("\n".join(lines[1:])))
    assert compare()[0] == 0
    write("d/a.ll", dxil("\n".join([*lines, "%new = fmul double 1.0, 2.0"])))
    assert compare()[0] == 1
