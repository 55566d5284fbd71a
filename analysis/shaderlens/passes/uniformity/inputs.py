"""The sources whose extent depends on the module: inputs, thread IDs and resources."""

from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import ResourceClass, SemanticKind, Stage
from shaderlens.model.function import Definitions
from shaderlens.model.handles import resolve_handle
from shaderlens.model.shader import Shader
from shaderlens.model.symbols import Symbols
from shaderlens.passes.decode.catalog import description_of
from shaderlens.passes.signatures.calls import Side, signature_call
from shaderlens.passes.threads import id_count
from shaderlens.passes.uniformity.extents import Extent
from shaderlens.passes.uniformity.sources import OF_PRIMITIVE, Source
from shaderlens.syntax.statements import Form, GlobalVariable, Instruction
from shaderlens.syntax.types import TypeKind

_CONSTANT_INTERPOLATION = 1
_PER_SAMPLE = (SemanticKind.SampleIndex, SemanticKind.Coverage, SemanticKind.InnerCoverage)

# SPIR-V's numbers.
_BUILT_IN, _FLAT = 11, 14
_BUILT_INS = {
    **dict.fromkeys((24, 25, 36, 38), Extent.DISPATCH),  # Counts and sizes of groups and waves.
    26: Extent.GROUP,  # WorkgroupId
    40: Extent.WAVE,  # SubgroupId
    **dict.fromkeys((18, 20, 23, 41), Extent.THREAD),  # SampleId, SampleMask, HelperInvocation, wave index
}


def input_extent(form: Form, source: Source, stage: Stage | None, entry: EntryPoint | None) -> Extent | None:
    """What the table says, corrected for the stage, the signature and the size of the group."""
    if id_count(form, entry) == 1:
        return Extent.GROUP
    if source is OF_PRIMITIVE:
        return Extent.QUAD if stage in (Stage.PIXEL, None) else Extent.THREAD
    read = signature_call(form)
    if read is None or read.side is not Side.INPUT or stage not in (Stage.PIXEL, None):
        return source.widest
    number, elements = form.operands[read.element].unsigned, entry.inputs if entry else ()
    if number is None or number >= len(elements):  # Only floats can be interpolated.
        return Extent.THREAD if form.type.scalar.kind is TypeKind.FLOAT else Extent.QUAD
    element = elements[number]
    is_flat = element.interpolation == _CONSTANT_INTERPOLATION or form.type.scalar.kind is TypeKind.INTEGER
    return Extent.QUAD if is_flat and element.kind not in _PER_SAMPLE else Extent.THREAD


def spirv_input_extent(variable: GlobalVariable, symbols: Symbols, stage: Stage | None) -> Extent:
    lists = (symbols.node(node) for kind, node in variable.attachments if kind == "!spirv.Decorations")
    decorations = {node.integer(0): node.integer(1) for each in lists if each for node in each.children()}
    if (built_in := decorations.get(_BUILT_IN)) in _BUILT_INS:
        return _BUILT_INS[built_in or 0]
    is_flat = _FLAT in decorations or variable.type.scalar.kind is TypeKind.INTEGER
    return Extent.QUAD if is_flat and stage is Stage.PIXEL else Extent.THREAD


def is_read_only(read: Instruction, scope: Definitions, shader: Shader) -> bool:
    description = description_of(read.form)
    handle = read.operand(description.handles[0]) if description and description.handles else None
    origins = (origin.properties for origin in resolve_handle(handle, scope, shader))
    return all(origin and origin.resource_class is not ResourceClass.UAV for origin in origins)
