import pytest

from tests.shaders import dxil, uavs
from tests.support import codes_of, diagnostics_of, fixed

DOUBLE = "%a = fadd double 1.0, 2.0"
HANDLE = "%h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)"


def declaring(properties, body=DOUBLE, **options):
    return dxil(body, properties="!0", **options) + f"!0 = {properties}"


def test_names_each_bit_with_its_cause():
    text = declaring("!{i32 0, i64 524288}")
    (found,) = diagnostics_of(text)
    assert "EnableDoublePrecision is missing; WaveOps is surplus" in found.message
    assert [(text.split("\n")[where.start.line], note) for where, note in found.notes] == [
        (DOUBLE, "EnableDoublePrecision (bit 2) is needed for `fadd double`."),
        ("!0 = !{i32 0, i64 524288}", "WaveOps (bit 19) is surplus: nothing needs it."),
    ]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (declaring("!{i32 0, i64 524296} ; kept"), "!0 = !{i32 0, i64 12} ; kept"),
        (declaring("!{i32 5, !{i32 0}}"), "!0 = !{i32 0, i64 4, i32 5, !{i32 0}}"),
        (dxil(DOUBLE), "null, !94}\n!94 = !{i32 0, i64 4}"),
        (
            declaring("!{i32 0, i64 0}") + "\n!llvm.dbg.other = !{!0}",
            "!94 = !{i32 0, i64 4}\n!0 = !{i32 0, i64 0}\n!llvm.dbg.other = !{!0}",
        ),
    ],
    ids=["options stay", "no tag", "no list", "shared list"],
)
def test_fix_writes_the_mask(text, ending):
    result = fixed(text, "MetaFlagsUsage")
    assert result.endswith(ending)
    assert codes_of(result, "error") == []


def test_fix_does_not_stop_at_a_zero_that_turns_no_aliasing_back_on():
    text = declaring("!{i32 0, i64 4}", HANDLE, profile="ps_6_7", resources=uavs(2))
    assert "MetaFlagsUsage" not in codes_of(fixed(text, "MetaFlagsUsage"))


@pytest.mark.parametrize(("validator", "codes"), [(7, []), (8, ["MetaFlagsUsage"])])
def test_old_validators_accept_surplus_raytracing(validator, codes):
    assert codes_of(declaring(f"!{{i32 0, i64 {1 << 25}}}", "", validator=validator)) == codes


def test_a_line_being_typed_does_not_make_its_flag_surplus():
    assert codes_of(declaring("!{i32 0, i64 4}", "%a = fadd double 1.0,")) == ["SyntaxExpectedValue"]
