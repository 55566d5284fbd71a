import pytest

from shaderlens.syntax import types
from tests.support import module_of

MINIMUM_PRECISION = (
    'target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64"\n'
)


@pytest.mark.parametrize(
    ("layout", "body", "size", "offsets"),
    [
        ("", "{ half, <3 x float>, double }", 24, (0, 4, 16)),
        ("", "<{ half, double }>", 10, (0, 2)),
        ("", "{ [3 x half], i16 }", 8, (0, 6)),
        (MINIMUM_PRECISION, "{ [3 x half], i1, i8* }", 20, (0, 12, 16)),
        ('target datalayout = "p:64:64"\n', "{ i32, ptr }", 16, (0, 8)),
        ("", "{ i32, %T }", 0, ()),
    ],
)
def test_sizes_and_offsets(layout, body, size, offsets):
    extent = module_of(f"{layout}%T = type {body}").data_layout.extent(types.named("%T"))
    assert (extent.size, extent.offsets) == (size, offsets)


def test_the_offset_of_a_nested_member():
    layout = module_of("%In = type { i32, double }\n%T = type { float, [4 x %In] }").data_layout
    assert layout.offset_of(types.named("%T"), [1, 2, 1]) == 8 + 2 * 16 + 8


def test_a_chain_of_types_may_be_deeper_than_the_stack():
    chain = "\n".join(f"%T{n + 1} = type {{ %T{n}, i8 }}" for n in range(3000))
    module = module_of(f"%T0 = type {{ i8 }}\n{chain}")
    assert [module.types.scalar_count(types.named(f"%T{n}")) for n in range(3001)] == list(range(1, 3002))


@pytest.mark.parametrize(
    ("triple", "line", "expected"),
    [
        ("dxil-ms-dx", "alloca %T", "%T*"),
        ("dxil-ms-dx", "getelementptr %T, %T addrspace(3)* @g, i32 0, i32 1, i32 %i", "half addrspace(3)*"),
        ("spirv", "alloca %T", "ptr"),
        ("spirv", "getelementptr %T, ptr addrspace(3) @g, i32 0, i32 1", "ptr addrspace(3)"),
        ("spirv", "extractvalue %T %t, 1", "[2 x half]"),
    ],
)
def test_results_have_the_type_that_a_use_spells(triple, line, expected):
    module = module_of(f'target triple = "{triple}"\n%T = type {{ i32, [2 x half] }}\n%r = {line}')
    assert module.types.result(module.functions[0].instructions[0].form).text == expected
