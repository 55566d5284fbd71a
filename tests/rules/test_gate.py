import pytest

from tests.shaders import dxil, uavs
from tests.support import diagnostics_of, example


def messages(text, code, **settings):
    return [
        (found.severity, found.message) for found in diagnostics_of(text, **settings) if found.code == code
    ]


@pytest.mark.parametrize("name", ["Doubles", "enabledoubleprecision"])
def test_either_compilers_name_forbids_a_flag_at_each_cause(name):
    text = example("orbit.ll")
    lines = [
        text.split("\n")[found.range.start.line].split()[2]
        for found in diagnostics_of(text, forbidden_flags=(name,))
        if found.code == "ForbiddenFlag"
    ]
    assert lines == ["fpext", "fdiv", "fptrunc"]


def directx(body, triple="dxil-pc-shadermodel6.6-compute"):
    return f'target triple = "{triple}"\ndefine void @main() {{\n{body}\nret void\n}}'


def spirv(body):
    return directx(body, "spirv1.6-unknown-vulkan1.3-compute")


def element(handle):
    return f"%p = call ptr @llvm.dx.resource.getpointer.p0({handle} poison, i32 0)\n"


RW_FLOAT4 = element('target("dx.TypedBuffer", <4 x float>, 1, 0, 0)')
STORAGE_IMAGE = 'target("spirv.Image", float, 5, 2, 0, 0, 2, 1)'
IMPLICIT_UAVS = (
    '%h = call target("dx.RawBuffer", i8, 1, 0) '
    "@llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 9, i32 0, ptr null)"
)
TYPED_LOADS = "TypedUAVLoadAdditionalFormats"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Doubles", dxil("%a = fadd <4 x double> undef, undef")),
        ("Int64Ops", dxil("%a = add <2 x i64> undef, undef")),
        ("MinimumPrecision", dxil("%a = fadd <2 x half> undef, undef")),
        ("WaveOps", spirv("%a = call i32 @llvm.spv.wave.reduce.sum.i32(i32 1)")),
        ("WaveOps", spirv("%a = call i32 @__hlsl_wave_get_lane_index()")),
        ("WaveOps", directx("%a = call i1 @llvm.dx.wave.match.i32(i32 1)")),
        (TYPED_LOADS, directx(RW_FLOAT4 + "%a = load <4 x float>, ptr %p")),
        (TYPED_LOADS, directx(RW_FLOAT4 + "%y = getelementptr i8, ptr %p, i32 4\nstore float 0.0, ptr %y")),
        (
            TYPED_LOADS,
            spirv(element(STORAGE_IMAGE).replace(".dx.", ".spv.") + "%a = load <4 x float>, ptr %p"),
        ),
        (
            "AtomicInt64OnTypedResource",
            directx(
                element('target("dx.TypedBuffer", i64, 1, 0, 0)')
                + "%a = atomicrmw add ptr %p, i64 1 monotonic"
            ),
        ),
        (
            TYPED_LOADS,
            directx(
                "%p = call ptr @_ZN4hlsl8RWBufferIDv4_fEixEj(ptr null, i32 0)\n%a = load <4 x float>, ptr %p"
            ),
        ),
        ("Max64UAVs", directx(IMPLICIT_UAVS)),
        ("EnableRawAndStructuredBuffers", directx(IMPLICIT_UAVS)),
    ],
    ids=lambda value: value[:24] if " " not in value else "",
)
def test_a_feature_that_the_mask_overlooks_is_an_error(name, text):
    ((severity, message),) = messages(text, "ForbiddenFlag", forbidden_flags=(name,))
    assert (severity, "needs it, although the mask lacks it" in message) == ("error", True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Int64Ops", dxil("call void @llvm.lifetime.start(i64 4, i8* null)")),
        ("NativeLowPrecision", dxil("%a = fadd <2 x half> undef, undef")),
        (TYPED_LOADS, directx(RW_FLOAT4 + "store <4 x float> zeroinitializer, ptr %p")),
        (
            TYPED_LOADS,
            directx(element('target("dx.TypedBuffer", float, 1, 0, 0)') + "%a = load float, ptr %p"),
        ),
        (TYPED_LOADS, directx(RW_FLOAT4.replace("1, 0, 0", "0, 0, 0") + "%a = load <4 x float>, ptr %p")),
        ("Float64", spirv("%unused = fadd double 1.0, 2.0")),
    ],
    ids=lambda value: value[:24] if " " not in value else "",
)
def test_what_only_looks_like_the_feature_passes(name, text):
    assert messages(text, "ForbiddenFlag", forbidden_flags=(name,)) == []


def test_an_overlooked_use_is_listed_beside_those_that_set_the_flag():
    text = dxil("%a = fadd double 1.0, 2.0\n%b = fadd <2 x double> undef, undef")
    assert len(messages(text, "ForbiddenFlag", forbidden_flags=("Doubles",))) == 2


def test_a_capability_is_forbidden_by_name_and_stands_for_its_flag_in_dxil():
    found = messages(example("average.ll"), "ForbiddenFlag", forbidden_flags=("float64",))
    assert set(found) == {("error", "Float64 is forbidden, and is needed for `double`.")}
    assert messages(dxil("%a = fadd double 1.0, 2.0"), "ForbiddenFlag", forbidden_flags=("Float64",))


@pytest.mark.parametrize(("name", "count"), [("MinimumPrecision", 1), ("NativeLowPrecision", 0)])
def test_precision_flags_follow_the_mode(name, count):
    assert len(messages(dxil("%a = add i16 1, 2"), "ForbiddenFlag", forbidden_flags=(name,))) == count


HANDLE = "%h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle undef, { i32, i32 } { i32 11, i32 0 })"


def model_errors(text, limit):
    found = diagnostics_of(text, max_shader_model=limit)
    return [(d.severity, d.code, d.message) for d in found if d.code.endswith("ModelTooHigh")]


@pytest.mark.parametrize("body", ["", HANDLE])
def test_a_module_that_is_only_compiled_for_a_later_model_gets_one_error(body):
    message = "This is compiled for shader model 6.6, and the limit is 6.5. No operation or flag in it needs more, so compile it for 6.5."
    assert model_errors(dxil(body), (6, 5)) == [("error", "TargetModelTooHigh", message)]
    assert model_errors(dxil(body), (6, 6)) == []


def test_the_one_error_says_what_really_needs_the_model():
    body = f"{HANDLE}\n%a = call i32 @dx.op.dot4AddPacked.i32(i32 163, i32 0, i32 0, i32 0)"
    message = "This is compiled for shader model 6.6, and the limit is 6.3. Shader model 6.4 is needed for `Dot4AddI8Packed`."
    assert model_errors(dxil(body), (6, 3)) == [("error", "ShaderModelTooHigh", message)]


def test_too_many_uavs_are_counted():
    text = dxil("", resources=uavs(11, count=9), properties="!{i32 0, i64 16}")
    (found,) = (found for found in diagnostics_of(text) if found.code == "MetaFlagsUsage")
    assert "a total of 9 UAV slots (the limit is 8)" in found.notes[0][1]


def test_dropped_spirv_flags_are_one_finding_a_function():
    text = spirv("%a = fneg fast float 1.0\n%b = fneg fast float %a\n%c = fmul nnan float %b, %b")
    ((_, message),) = messages(text, "SpirvFlagsDropped")
    assert "`fast` here, and flags of 2 more instructions in this function" in message
