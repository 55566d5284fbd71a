import pytest

from shaderlens.passes.pressure.allocation import allocated_variables
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.passes.pressure.figures import figures
from tests.support import module_of


def variables(text):
    module = module_of(text)
    return allocated_variables(module.functions[0], module.types)


@pytest.mark.parametrize(
    ("instruction", "variable", "lanes"),
    [
        ("icmp eq i32 1, 2", "b_0", 1),
        ("load <2 x half>, ptr null", "f16x2_0", 1),
        ("sdiv i32 1, 2", "s_0", 1),
        ("udiv i32 1, 2", "u_0", 1),
        ("sext i32 1 to i64", "s64_0", 2),
        ("zext i32 1 to i64", "u64_0", 2),
        ("call i32 @dx.op.binary.i32(i32 37, i32 1, i32 2)", "s_0", 1),
        ("call i32 @dx.op.binary.i32(i32 39, i32 1, i32 2)", "u_0", 1),
        ("call i32 @llvm.smax.i32(i32 1, i32 2)", "s_0", 1),
        ("load float, ptr null", "f_0", 1),
        ("load double, ptr null", "d_0", 2),
        *((f"load <{n} x i32>, ptr null", f"u{n}_0", n) for n in (2, 3, 4)),
        *((f"load <{n} x float>, ptr null", f"f{n}_0", n) for n in (2, 3, 4)),
        ("load half, ptr null", "f16_0", 1),
        ("load i2, ptr null", "i2_0", 1),
        ("load <4294967295 x float>, ptr null", "f32x4294967295_0", 4294967295),
        ("call %dx.types.ResRet.f32 @load()", "resret_f32_0", 5),
        ("call %dx.types.Handle @handle()", None, 0),
        ("alloca float", None, 0),
    ],
)
def test_each_type_has_its_pool(instruction, variable, lanes):
    of = "%dx.types.ResRet.f32" if "ResRet" in instruction else "i32"
    module = module_of(f"define void @f() {{\n%x = {instruction}\ncall void @use({of} %x)\nret void\n}}")
    function = module.functions[0]
    assert allocated_variables(function, module.types).get("%x") == variable
    assert pressure_of(function, module.types).peak.amount == lanes


def test_a_slot_is_free_for_the_instruction_that_last_reads_it():
    assert variables("""
        define float @f(float %p) {
          %a = fadd float %p, 1.0
          %b = fadd float %p, 2.0
          %unused = fadd float %a, %b
          %c = fadd float %a, %b
          ret float %c
        }""") == {"%a": "f_0", "%b": "f_1", "%c": "f_0"}


@pytest.mark.parametrize("between", ["", "br label %later\nlater:"])
def test_a_lane_of_a_result_counts_while_it_is_needed(between):
    module = module_of(f"""
        define float @f() {{
          %r = call %dx.types.ResRet.f32 @load()
          %x = extractvalue %dx.types.ResRet.f32 %r, 0
          {between}
          %y = extractvalue %dx.types.ResRet.f32 %r, 1
          %z = extractvalue %dx.types.ResRet.f32 %r, 2
          %xy = fadd float %x, %y
          %sum = fadd float %xy, %z
          ret float %sum
        }}""")
    assert pressure_of(module.functions[0], module.types).curve == [3] * (5 if between else 4) + [2, 1, 0]


def test_debug_info_is_no_use():
    assert variables("""
        define float @f() {
          %a = fadd float 1.0, 1.0
          %b = fadd float 2.0, 2.0
          call void @llvm.dbg.value(metadata float %a, metadata !1, metadata !2)
          #dbg_value(float %a, !1, !2, !3)
          ret float %b
        }""") == {"%b": "f_0"}


def test_an_unreachable_block_is_allocated_too():
    assert variables("""
        define float @f() {
          %a = fadd float 1.0, 1.0
          ret float %a
        dead:
          %b = fadd float 1.0, 1.0
          %c = fadd float %a, %b
          ret float %c
        }""") == {"%a": "f_0", "%b": "f_1", "%c": "f_0"}


def test_figures_count_work_and_memory():
    module = module_of("""
        %Payload = type { i32, double }
        %Self = type { %Self, [2 x i32] }
        @tile = addrspace(3) global [64 x <3 x float>] undef
        @table = constant [8 x float] zeroinitializer
        define void @main(%dx.types.Handle %h) {
          %array = alloca [4 x %Payload]
          %self = alloca %Self
          %payload = alloca %Payload
          %x = load float, float* null
          %y = call float @dx.op.unary.f32(i32 13, float %x)
          %t = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %h, float %y)
          call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload* %payload)
          ret void
        }""")
    assert figures(module) == {
        "module": {"groupshared bytes": 768},
        "main": {
            "peak lanes": 1,
            "F32 slots": 1,
            "arithmetic instructions": 1,
            "texture instructions": 1,
            "memory instructions": 1,
            "flow instructions": 2,
            "other instructions": 3,
            "local array bytes": 64,
            "payload bytes": 16,
        },
    }
