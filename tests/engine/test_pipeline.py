"""Reading pipelines, binding them and judging their results."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shaderlens.engine.pipeline.binding import Memory
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.pipeline.reader import read_pipeline
from shaderlens.engine.pipeline.results import judge
from shaderlens.model.enums import ResourceClass
from tests.support import example, module_of

HEAD = "Shaders: [{Stage: Compute, Entry: main}]\n"
SHINE = example("shine.yaml")


def data_of(buffer):
    return read_pipeline(f"{HEAD}Buffers: [{{Name: B, {buffer}}}]").buffers["B"].members.tobytes().hex()


def complaint(text):
    with pytest.raises(PipelineError) as raised:
        Memory(read_pipeline(text)).bind([module_of(example("shine.ll"))])
    return f"{raised.value.line}: {raised.value}"


@pytest.mark.parametrize(
    ("buffer", "expected"),
    [
        ("Format: Int16, Data: [010, -1, 0x10]", "0800ffff1000"),
        ("Format: Float16, Data: [0x3c00]", "003c"),
        ("Format: Float32, Data: [0x1.8p1, -inf, 1e99, -0]", "00004040000080ff0000807f00000080"),
        ("Format: Hex32, Data: [1, 1.0]", "010000000000803f"),
        ("Format: Hex8, Data: [1,,\n\t2, ]", "0102"),
        ("Format: UInt16, FillSize: 3, FillValue: 0x0102, ArraySize: 2", "020102020102"),
        ("Format: Hex8, ArraySize: 2, Data: [[1], [2]]", "0102"),
    ],
)
def test_numbers_are_read_as_llvm_reads_them(buffer, expected):
    assert data_of(buffer) == expected


def test_a_lit_test_gives_its_yaml_part_with_its_own_lines():
    lit = "#--- source.hlsl\nint a: [;\n//--- pipeline.yaml\n---\n{}...\n#--- end\n# RUN: {{"
    assert list(read_pipeline(lit.format(SHINE)).buffers) == ["Normals", "Light", "Shine", "Wanted"]
    assert complaint(lit.format(SHINE.replace("Stride: 12", "Stride: x"))).startswith("9: 'Stride'")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Stride: 12", "Strid: 12", "5: 'Strid' is not a key of 'Buffers'. Did you mean Stride?"),
        ("Stride: 12", "Stride: 16", "3: 'Stride' of 'Normals' is 16, and an element of the shader's Normals (t0) has 12"),
        ("Stride: 12", "Stride: 12\n    Stride: 8", "6: 'Stride' is given twice."),
        ("4, 0, 3,", "4, o, 3,", "7: 'Data' must be a number, not 'o'."),
        ("Kind: StructuredBuffer", "Kind: Buffer", "13: 'Kind' of 'Normals' is Buffer, and the shader's Normals (t0) needs StructuredBuffer."),
        ("RWStructuredBuffer, DirectXBinding: {Register: 0", "RWStructuredBuffer, DirectXBinding: {Register: 1", "11: Nothing is bound to the shader's Shine (u0)."),
        ("Actual: Shine", "Actual: Shin", "17: 'Actual' names 'Shin', which is not in 'Buffers'. Did you mean Shine?"),
        ("FillSize: 32", "FillSize: 0x7FFFFFFFFFFF", "9: 'FillSize' takes the buffers past their limit"),
        ("Stage: Compute", "Stage: Mesh", "1: 'Stage' is Mesh, and only compute, vertex and pixel shaders can run."),
        ("Stride: 12", "Stride: *a", "5: The pipeline format has no YAML aliases."),
        ("Stride: 12", "Stride: !!python/name:os.getpid x", "5: 'Stride' must be a whole number"),
        ("Stride: 12", "Stride: " + "[" * 200, "5: Lists are nested more than 100 deep."),
        ("Results:", "DispatchParameters: {DispatchGroupCount: [65535, 65535, 9]}\nResults:", "16: 'DispatchGroupCount' asks for more"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_mistake_is_named_with_its_line(old, new, expected):
    assert complaint(SHINE.replace(old, new)).startswith(expected)


@given(
    st.integers(0, len(SHINE)),
    st.integers(0, 12),
    st.sampled_from(["", "[", "}", ": ", "-1", "\n", "? ", "\0", "[]"]),
)
def test_any_damage_gives_a_pipeline_or_a_message(at, removed, added):
    try:
        assert read_pipeline(SHINE[:at] + added + SHINE[at + removed :]).shaders
    except PipelineError as error:
        assert str(error).endswith((".", "?"))


def test_without_a_root_signature_a_root_constant_fills_the_free_register():
    table = "      - {Name: Light, Kind: ConstantBuffer, DirectXBinding: {Register: 0, Space: 0}}\n"
    root = "RuntimeSettings: {DirectX: {RootParameters: [{Kind: Constant, Name: Light}, {Kind: DescriptorTable}]}}"
    memory = Memory(read_pipeline(SHINE.replace(table, "") + root))
    memory.bind([module_of(example("shine.ll"))])
    bound = memory.bindings.descriptors[memory.bindings.handle(ResourceClass.CBuffer, 0, 0)]
    assert bound.data.view(np.float32)[:5].tolist() == [0, 0, 1, 2.5, 0]


@pytest.mark.parametrize(
    ("rule", "actual", "expected", "holds"),
    [
        ("BufferExact", "0", "-0", False),
        ("BufferFloatULP, ULPT: 0", "nan", "nan", True),
        ("BufferFloatULP, ULPT: 1", "0x1.000002p0", "1", True),
        ("BufferFloatULP, ULPT: 1", "0x1.000004p0", "1", False),
        ("BufferFloatULP, ULPT: 2, DenormMode: Preserve", "-0x1p-149", "0x1p-149", True),
        ("BufferFloatULP, ULPT: 0", "0", "1e-40", True),
        ("BufferFloatULP, ULPT: 0, DenormMode: Preserve", "0", "1e-40", False),
        ("BufferFloatULP, ULPT: 0, ZeroTolerance: 0.01", "0.001", "-0.001", True),
        ("BufferFloatEpsilon, Epsilon: 0.5", "1.25", "1", True),
        ("BufferFloatEpsilon, Epsilon: 0.5", "nan", "1", False),
        ("BufferExact", "1, 1", "1", False),
    ],
)
def test_the_rules_of_results(rule, actual, expected, holds):
    pipeline = read_pipeline(
        f"{HEAD}Buffers: [{{Name: A, Format: Float32, Data: [{actual}]}}, {{Name: E, Format: Float32, Data: [{expected}]}}]\n"
        f"Results: [{{Result: R, Actual: A, Expected: E, Rule: {rule}}}]"
    )
    assert (not judge(pipeline.expectations[0], Memory(pipeline)).problem) == holds
