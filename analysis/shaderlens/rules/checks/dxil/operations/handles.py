"""Where handles come from: the calls that make them, and the operands that take them."""

from shaderlens.model.enums import ResourceClass, ResourceKind
from shaderlens.model.resources import constant_fields
from shaderlens.rules.validator.dispatch import EVERY, on_operation
from shaderlens.rules.validator.examples import example_call, validator_rule
from shaderlens.rules.validator.handles import CLASS_NUMBERS, Refusal, class_of, created_range, registers
from shaderlens.rules.validator.operands import NO_SUCH_ENTRY, not_constant, undefined
from shaderlens.rules.validator.shared_rules import EARLY_REORDERING
from shaderlens.rules.validator.sites import Call, Findings
from shaderlens.syntax.values import ValueKind

UNTRACEABLE = validator_rule(
    "InstrHandleNotFromCreateHandle",
    "Resource handle should returned by createHandle",
    """An operation must take its handle straight from `createHandle`, `createHandleForLib` or
    `annotateHandle`. Choose between indices, not between handles.""",
    "%chosen = select i1 %flag, %dx.types.Handle %texture, %dx.types.Handle %integers"
    + example_call("Dimensions", "getDimensions", "i32 72, handle %«chosen|texture», i32 0"),
)

_HANDLE_NOTATIONS = ("res", "nodehandle", "noderecordhandle")
_ASKING_FOR_RESOURCES = (
    "GetDimensions", "CalculateLOD", "TextureGather", "TextureGatherCmp", "Sample", "SampleBias",
    "SampleLevel", "SampleGrad", "SampleCmp", "SampleCmpBias", "SampleCmpLevel", "SampleCmpLevelZero",
    "SampleCmpGrad", "BufferLoad", "BufferStore", "TextureLoad", "TextureStore", "RawBufferLoad",
    "RawBufferStore", "RawBufferVectorLoad", "RawBufferVectorStore", "LinAlgMatrixStoreToDescriptor",
    "LinAlgMatrixAccumulateToDescriptor",
)  # fmt: skip
_WRAPPERS = ("AnnotateHandle", "AnnotateNodeHandle", "AnnotateNodeRecordHandle", "CreateHandleForLib")


@on_operation(EVERY)
def handle_operands(call: Call) -> Findings:
    for operand in () if call.name in _WRAPPERS else call.operation.operands:
        if operand.type not in _HANDLE_NOTATIONS:
            continue
        if call[operand.name].kind in (ValueKind.UNDEF, ValueKind.ZERO):
            yield undefined(call, operand.name)
            if operand.type == "res" and call.name in _ASKING_FOR_RESOURCES:
                yield call.fault(UNTRACEABLE, operand.name, f"{operand.name} is a constant, and no handle.")
        elif operand.type == "res" and (resource := call.resource(operand.name)):
            handle = call.written(operand.name)
            if class_of(resource) is None:
                message = f"{handle} is used as a handle, but no valid call ties it to a resource."
                yield call.at_maker(UNTRACEABLE, operand.name, message)
            elif resource.is_reorder_coherent and call.facts.is_before((6, 9)):
                yield call.at_maker(
                    EARLY_REORDERING,
                    operand.name,
                    f"{handle} is reordercoherent, which needs shader model 6.9.",
                )


@on_operation("CreateHandle")
def declared_range(call: Call) -> Findings:
    if call.facts.is_complete and not call.facts.is_library:
        created = created_range(call.form, call.facts)
        if isinstance(created, Refusal):
            yield call.fault(NO_SUCH_ENTRY, *created)


@on_operation("CreateHandleFromBinding")
def bound_range(call: Call) -> Findings:
    binding, index = constant_fields(call["bind"], 4), call["index"].unsigned
    if binding is None:
        yield call.fault(
            NO_SUCH_ENTRY, "bind", "bind must be four constants: two bounds, a space and a class."
        )
    elif binding[3] >= len(ResourceClass):
        yield call.fault(
            NO_SUCH_ENTRY, "bind", f"The binding's class is {binding[3]}; it must be {CLASS_NUMBERS}."
        )
    elif index is not None and not binding[0] <= index <= binding[1]:
        message = f"index {index} is outside the binding, which has {registers(binding[0], binding[1])}."
        yield call.fault(NO_SUCH_ENTRY, "index", message)


@on_operation("CreateHandleFromHeap")
def constant_heap(call: Call) -> Findings:
    """The validator crashes on anything else."""
    if call["samplerHeap"].integer is None:
        yield not_constant(call, "samplerHeap")


@on_operation("AnnotateHandle")
def annotated_kind(call: Call) -> Findings:
    words = constant_fields(call["props"], 2)
    if words is None:
        yield call.fault(NO_SUCH_ENTRY, "props", "props must be two constants.")
    elif words[0] & 0xFF == ResourceKind.Invalid:
        yield call.fault(NO_SUCH_ENTRY, "props", "props names no resource kind: its lowest byte is 0.")
