import pytest

from shaderlens.ide.hovers import hover
from shaderlens.ide.lenses import lenses
from shaderlens.passes.spirv.requirements import Requirements, remember
from tests.support import cursor_at, diagnostics_of, hover_text

VULKAN, OPENCL = "spirv-unknown-vulkan1.3-library", "spirv64-unknown-unknown"
CONTROLS = ("SPV_KHR_float_controls2",)
IMAGE = 'target("spirv.Image", float, 5, 2, 0, 0, {}, 0)'


def shader(body, triple=VULKAN):
    kind = "spir_kernel " if triple == OPENCL else ""
    return f'target triple = "{triple}"\ndefine {kind}void @f(float %x, i32 %i) {{\n{body}\nret void\n}}'


def spirv_section(body, triple=VULKAN, **settings):
    return hover_text(shader(body, triple), **settings).rpartition("**SPIR-V** ")[2]


@pytest.mark.parametrize(
    ("body", "triple", "extensions", "expected"),
    [
        ("%y = fa<|>dd float %x, %x", VULKAN, (), "`OpFAdd`"),
        ("%y = fn<|>eg fast float %x", OPENCL, (), "`OpFNegate` · drops `fast`. `SPV_KHR_float_controls2` would keep it."),
        ("%y = fn<|>eg fast float %x", VULKAN, CONTROLS, "`OpFNegate` · keeps `fast`"),
        ("%y = fm<|>ul nnan contract afn float %x, %x", OPENCL, (), "`OpFMul` · keeps `nnan` · drops `contract afn`. `SPV_KHR_float_controls2` would keep `contract`."),
        ("%y = sh<|>l nuw i32 %i, 1", OPENCL, (), "`OpShiftLeftLogical` · drops `nuw`. No extension keeps it on this `OpShiftLeftLogical`."),
        ("%y = ad<|>d nsw i32 %i, 1", VULKAN, (), "`OpIAdd` · drops `nsw`. `SPV_KHR_no_integer_wrap_decoration` would keep it, but LLVM 22 does not use it for this target."),
        ("%y = ca<|>ll fast float @llvm.spv.invented(float %x)", VULKAN, (), "no single opcode is known for this"),
        ("%p = alloca float\nsto<|>re float %x, ptr %p", VULKAN, (), "`OpStore`, or nothing if the variable can live in registers"),
        (f"%p = call ptr @llvm.spv.resource.getpointer({IMAGE.format(2)} poison, i32 0)\nsto<|>re float %x, ptr %p", VULKAN, (), "`OpImageWrite`"),
        (f"%p = call ptr @llvm.spv.resource.getpointer({IMAGE.format(1)} poison, i32 0)\n%y = lo<|>ad float, ptr %p", VULKAN, (), "`OpImageFetch`"),
    ],
)  # fmt: skip
def test_an_instructions_hover(body, triple, extensions, expected):
    assert spirv_section(body, triple, spirv_extensions=extensions) == expected


def test_other_targets_get_nothing():
    text = shader("%y = fn<|>eg fast float %x", "dxil-pc-shadermodel6.6-library")
    assert "SPIR-V" not in hover_text(text)
    assert "SpirvFlagsDropped" not in [found.code for found in diagnostics_of(text.replace("<|>", ""))]


def test_the_hint_marks_only_dropped_flags():
    text = shader(
        "%a = fmul nnan contract float %x, %x\n%b = fmul reassoc afn float %a, %a\n%c = add nuw nsw i32 %i, 1\n%d = getelementptr nuw i8, ptr null, i32 %c",
        OPENCL,
    )
    lines = text.split("\n")
    found = [one for one in diagnostics_of(text) if one.code == "SpirvFlagsDropped"]
    assert [lines[start.line][start.column : end.column] for start, end in (one.range for one in found)] == [
        "contract",
    ]
    assert found[0].message.startswith("SPIR-V drops `contract` here, and flags of 1 more instruction in")


def test_the_modules_hover_and_lens_say_what_cannot_be_traced():
    text = shader("%wide = fpext float %x to double\nstore double %wide, ptr null").replace(
        "triple", "tri<|>ple"
    )
    cursor = cursor_at(text)
    [lens] = [lens for lens in lenses(cursor.source, cursor.settings) if lens.kind == "spirv"]
    assert lens.title() == "SPIR-V: …"
    remember(cursor.module, cursor.settings, Requirements(("Float64", "Linkage", "Matrix"), ("SPV_X",)))
    assert lens.title() == "SPIR-V: Float64, Linkage, Matrix · SPV_X"
    assert [target.label for target in lens.targets()] == [
        "Float64 ← double, line 3",
        "Float64 ← double, line 4",
    ]
    assert hover(cursor).markdown.split("\n")[2:6] == [
        "- `Float64` ← [line 3](file:///shader.ll#L3), [line 4](file:///shader.ll#L4) (`double`)",
        "- `Linkage` ← no entry point",
        "- `Matrix` ← cannot be traced to a line of the IR",
        "- `SPV_X` ← cannot be traced to a line of the IR",
    ]


def test_the_lens_can_be_turned_off():
    cursor = cursor_at(shader("<|>"), spirv_lenses=False)
    assert "spirv" not in [lens.kind for lens in lenses(cursor.source, cursor.settings)]
