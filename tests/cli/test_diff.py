import re

import pytest

from tests.shaders import debug_build, dxil
from tests.support import example

BLUR, LIGHTING, ORBIT = (example(name) for name in ("blur.ll", "lighting.ll", "orbit.ll"))
IDENTICAL = "The code is identical, names and numbering aside."
CLAMPED_SAMPLE = (
    "%s = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle undef, %dx.types.Handle undef, "
    "float 0.0, float 0.0, float undef, float undef, i32 0, i32 0, i32 undef, float 2.0)"
)


@pytest.fixture
def diff(shaderlens, write):
    return lambda old, new: shaderlens("diff", "--exit-code", write("old.ll", old), write("new.ll", new))[:2]


def with_compiler(text, name):
    return f'{text}!llvm.ident = !{{!70}}\n!70 = !{{!"{name}"}}\n'


@pytest.mark.parametrize(
    ("old", "before", "after", "expected", "is_identical"),
    [
        (
            BLUR,
            "!{i32 64, i32 1, i32 1}",
            "!{i32 16, i32 8, i32 1}",
            "numthreads: 64 × 1 × 1 → 16 × 8 × 1",
            False,
        ),
        (LIGHTING, '!"TEXCOORD"', '!"FOG"', "+ input FOG0: float2, register", False),
        (BLUR, "fmul", "fdiv", "fdiv: 0 → ", False),
        (BLUR, " fast ", " ", "Fast-math and other instruction flags\n  fast: ", False),
        (with_compiler(dxil(""), "dxc 1.7"), "dxc 1.7", "dxc 1.8", "compiler: dxc 1.7 → dxc 1.8", True),
        (
            dxil("%a = add i32 1, 2"),
            "1, 2",
            "1, 3",
            "- line 6: %a = add i32 1, 2\n    + line 6: %a = add i32 1, 3",
            False,
        ),
        (
            dxil("%a = add i32 1, 2\n%b = add i32 %a, 1\n%c = sub i32 %a, %b"),
            "%a, %b",
            "%b, %a",
            "line 8",
            False,
        ),
        (
            dxil("%a = load i32, i32* @g", rest="@g = constant i32 1"),
            "constant i32 1",
            "constant i32 2",
            "line 6",
            False,
        ),
        (
            dxil("", rest="!dx.viewIdState = !{!1}\n!1 = !{i32 4}"),
            "i32 4}",
            "i32 5}",
            "in !dx.viewIdState",
            False,
        ),
        (ORBIT, '"hlsl.numthreads"="', '"hlsl.numthreads"="1', "hlsl.numthreads: ", False),
        (BLUR, "nounwind readonly", "nounwind", "in the declaration of @dx.op.createHandle", False),
    ],
    ids=[
        "threads",
        "semantic",
        "operation",
        "fast",
        "compiler",
        "constant",
        "order",
        "table",
        "metadata",
        "clang",
        "attributes",
    ],
)
def test_every_change_is_listed(diff, old, before, after, expected, is_identical):
    status, output = diff(old, old.replace(before, after))
    assert (status, IDENTICAL in output) == (1, is_identical)
    assert expected in output


@pytest.mark.parametrize("text", [BLUR, LIGHTING, ORBIT], ids=["blur", "lighting", "orbit"])
def test_names_numbers_and_comments_are_no_change(diff, text):
    renamed = re.sub(r"%([a-z]\w*)\b(?!\.)", r"%\1_2", re.sub(r"(?m)^([a-z]\w*):", r"\1_2:", text))
    renumbered = re.sub(r"([!#])(\d+)", lambda found: f"{found[1]}{int(found[2]) + 40}", renamed)
    assert diff(text, "; rebuilt\n" + renumbered) == (0, f"{IDENTICAL} Nothing else changed.\n")


def test_a_new_compiler_hides_no_other_change(diff):
    old = with_compiler(dxil("", rest="!dx.viewIdState = !{!1}\n!1 = !{i32 4}\n"), "dxc 1.7")
    output = diff(old, old.replace("dxc 1.7", "dxc 1.8").replace("i32 4}", "i32 5}"))[1]
    assert output.endswith("Other changes\n  in !dx.viewIdState\n\nNo instruction changed.\n")


def test_debug_info_is_no_change(diff):
    assert diff(dxil("%1 = add i32 1, 2"), debug_build({"x = 3;": ["%x = add i32 1, 2"]}))[0] == 0


def test_a_new_validator_is_the_cause_of_its_flag(diff):
    old = dxil(CLAMPED_SAMPLE, validator=7)
    output = diff(old, dxil(CLAMPED_SAMPLE + "\n%d = fadd double 1.0, 2.0", validator=8))[1]
    assert "+ TiledResources, because of the version (validator 1.7 → 1.8), not the code" in output
    assert "+ EnableDoublePrecision, for main → line 7" in output


def test_an_empty_file_is_not_compared(diff):
    assert diff("", "")[0] == 2


def test_two_folders(shaderlens, write):
    sums = "%a = fadd float 1.0, 2.0\n%b = fadd float %a, %a\n%c = fadd float %a, %b"
    pairs = {
        "same.ll": (BLUR, "; rebuilt\n" + BLUR),
        "fx/gains.ll": (
            dxil("%a = add i32 1, 2"),
            debug_build({"": [], "d += 1;": ["%a = fadd double 1.0, 2.0"]}),
        ),
        "model.ll": (dxil("", profile="ps_6_9"), dxil("", profile="ps_6_10")),
        "pressure.ll": (dxil(sums.replace("%a, %b", "%b, %b")), dxil(sums)),
        "upgraded.ll": (dxil(CLAMPED_SAMPLE, validator=7), dxil(CLAMPED_SAMPLE)),
        "tuned.ll": (dxil("%a = add i32 1, 2"), dxil("%a = add i32 1, 3")),
    }
    for name, (old, new) in pairs.items():
        write(f"old/{name}", old)
        write(f"new/{name}", new)
    write("old/removed.ll", BLUR)
    write("old/renamed.ll", ORBIT)
    write("new/renamed.d3dasm", ORBIT)
    status, output, _ = shaderlens("diff", "--exit-code", "-j1", "old", "new")
    assert (status, output.split("\n\n")) == (
        1,
        [
            "Gained a flag (2)\n  fx/gains.ll: EnableDoublePrecision, for fadd double (shade.hlsl:2)\n"
            "  upgraded.ll: TiledResources, because of the version (validator 1.7 → 1.8), not the code",
            "Higher shader model (1)\n  model.ll: compiled for 6.9 → 6.10",
            "More pressure (1)\n  pressure.ll: 1 → 2 lanes (+1)",
            "Other changes (1)\n  tuned.ll: its code",
            "Only in the old folder (1)\n  removed.ll",
            "Versions (1)\n  validator 1.7 → 1.8: 1 shader",
            "7 shaders compared; the code of 4 is identical, names and numbering aside.\n",
        ],
    )
    assert shaderlens("diff", "--exit-code", "new", "new/")[0] == 0
    assert shaderlens("diff", "old", "new/same.ll")[0] == 2


def test_a_file_that_failed_is_not_called_missing(shaderlens, write):
    for name, text in {"old/a.ll": BLUR, "new/a.ll": BLUR, "old/d/b.ll": BLUR, "new/d/b.ll": ""}.items():
        write(name, text)
    status, output, errors = shaderlens("diff", "old", "new")
    assert (status, "Only in" in output, "b.ll: the file holds no code" in errors) == (2, False, True)
