"""Extreme input, in a process of its own under caps on memory and processor time."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.shapes import module_text
from shaderlens.base.limits import MAX_DIAGNOSTICS, MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_NESTING
from shaderlens.base.settings import Settings
from shaderlens.ide.explain.questions import explain
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from tests.shaders import dxil
from tests.support import diagnostics_of

CAPPED = """
import logging, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from tests.exercise import ALL_ON, Source, diagnose, everything
from tests.support import RaiseLogged
logging.getLogger("shaderlens").addHandler(RaiseLogged())
source = Source.parse(sys.stdin.read())
everything(source)
print(*{found.code for found in diagnose(source, ALL_ON)})
"""
HUGE = 4294967295
DOUBLING_TYPES = (
    "".join(f"%T{n} = type {{ %T{n + 1}, %T{n + 1} }}\n" for n in range(200)) + "%T200 = type { float }"
)
SURVIVED = {
    "huge array": lambda: dxil(
        f"%a = alloca [{HUGE} x float]\n%p = getelementptr [{HUGE} x float], [{HUGE} x float]* %a, i32 0, i32 7\nstore float 1.0, float* %p"
    ),
    "huge vector": lambda: (
        f"define <{HUGE} x i1> @f(<{HUGE} x i1> %v) {{\n%a = xor <{HUGE} x i1> %v, splat (i1 true)\n%b = shufflevector <{HUGE} x i1> %a, <{HUGE} x i1> undef, <{HUGE} x i32> zeroinitializer\nret <{HUGE} x i1> %b\n}}"
    ),
    "recursive type": lambda: dxil(
        "%a = alloca %R\n%v = load %R, %R* %a\n%w = extractvalue %R %v, 1, 1", rest="%R = type { i32, %R }"
    ),
    "doubling types": lambda: dxil(
        "%a = alloca %T0\n%v = load %T0, %T0* %a\nstore %T0 %v, %T0* %a", rest=DOUBLING_TYPES
    ),
    "cyclic metadata": lambda: dxil(
        "%a = fadd double 1.0, 2.0, !dbg !1",
        properties="!0",
        resources="!0",
        rest="!0 = !{!0, !0, !0, !0}\n!1 = !DILocation(line: 1, scope: !1, inlinedAt: !1)",
    ),
    "value that uses itself": lambda: dxil(
        "%a = insertelement <2 x float> %a, float undef, i32 0\n%h = select i1 true, %dx.types.Handle %h, %dx.types.Handle %h\n%p = getelementptr float, float* %p, i32 0\nstore float 1.0, float* %p"
    ),
    "huge signature": lambda: module_text("one long block", 10).replace(
        "i32 1, i8 1, i32 0", f"i32 {HUGE // 2}, i8 127, i32 0"
    ),
}
REFUSED = {
    "nesting": lambda: "@g = global " + "[1 x " * 100_000 + "i8" + "]" * 100_000 + " undef",
    "digits": lambda: "%a = add i32 1, " + "9" * 100_000,
    "line length": lambda: '@g = global i8 0\n!0 = !{!"' + "x" * MAX_LINE_LENGTH + '"}',
}
needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def codes_under_caps(text):
    done = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=text,
        capture_output=True,
        text=True,
        cwd=Path(__file__).parent.parent,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.split()


@needs_caps
@pytest.mark.parametrize("name", SURVIVED)
def test_every_feature_survives(name):
    assert "LimitExceeded" not in codes_under_caps(SURVIVED[name]())


@needs_caps
@pytest.mark.parametrize("name", REFUSED)
def test_past_a_limit_comes_a_refusal(name):
    assert "LimitExceeded" in codes_under_caps(REFUSED[name]())


def test_a_flag_is_traced_through_10000_calls():
    text = module_text("long call chain", 50_000).replace(
        "fadd fast float %a, %x", "fptrunc double 1.0 to float"
    )
    source = Source.parse(text)
    assert "MetaFlagsUsage" in [found.code for found in diagnose(source, Settings())]
    assert "`f1` → 9,995 more calls → `f9997`" in explain("Doubles", source).text


def test_nesting_up_to_the_limit_is_read():
    depth = MAX_NESTING - 2
    assert diagnostics_of("@g = global " + "[1 x " * depth + "i8" + "]" * depth + " undef") == []


def test_a_file_past_the_limit_is_refused_unread(shaderlens, tmp_path):
    with (tmp_path / "a.ll").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    status, _, errors = shaderlens("analyze", tmp_path / "a.ll")
    assert (status, "limit of 256 MB" in errors) == (2, True)


def test_diagnostics_past_the_limit_are_counted():
    found = diagnostics_of("".join(f"%a{n} = add\n" for n in range(MAX_DIAGNOSTICS + 50)))
    assert len(found) == MAX_DIAGNOSTICS + 1
    assert found[-1].message.startswith("50 more diagnostics")
