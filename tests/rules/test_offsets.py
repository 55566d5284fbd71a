import pytest

from tests.shaders import dxil
from tests.support import codes_of, diagnostics_of

START = """
target triple = "dxil-pc-shadermodel6.6-compute"
@tile = internal addrspace(3) global [8 x i32] undef
@unsized = external global [1 x i32]
define void @f(i32 %i) {
%four = alloca [4 x i32]
"""


def messages(code):
    found = diagnostics_of(f"{START}{code}\nret void\n}}")
    return [each.message for each in found if "OutOfRange" in each.code]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("i8, ptr %four, i32 16", ["This reaches byte 16 of %four, which has 16 bytes."]),
        ("i32, ptr %four, i32 -1", ["This reaches byte -4 of %four, which has 16 bytes."]),
        ("[4 x i32], ptr %four, i32 1, i32 %i", ["This reaches byte 16 of %four, which has 16 bytes."]),
        ("[4 x i32], ptr %four, i32 0, i32 4", ["Index 4 is outside [4 x i32]."]),
        ("i8, ptr %four, i32 12", []),
        ("i32, ptr %four, i32 %i", []),
        ("i32, ptr @unsized, i32 5", []),
    ],
)
def test_an_access_through_an_offset(step, expected):
    assert messages(f"%p = getelementptr {step}\nstore i32 0, ptr %p") == expected


def test_an_offset_in_a_constant():
    load = "%v = load i32, ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @tile, i32 32)"
    assert messages(load) == ["This reaches byte 32 of @tile, which has 32 bytes."]


def test_a_pointer_may_leave_its_variable_and_come_back():
    steps = "%before = getelementptr i8, ptr %four, i32 -4\n%p = getelementptr i32, ptr %before, i32 %i"
    assert messages(f"{steps}\n%v = load i32, ptr %p") == []


def test_a_lane_outside_its_vector_is_one_finding():
    code = "%v = extractelement <2 x i32> zeroinitializer, i32 2"
    assert len(messages(code)) == 1
    assert [each for each in codes_of(dxil(code)) if "OutOfRange" in each] == ["LaneIndexOutOfRange"]
