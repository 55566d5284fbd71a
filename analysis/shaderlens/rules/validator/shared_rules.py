"""The rules that several families raise."""

from shaderlens.model.enums import ComponentType, member_or
from shaderlens.rules.validator.examples import example_matrix, example_operation, example_uav, validator_rule
from shaderlens.rules.validator.sites import Call, Findings

MATRIX_COMPONENT = validator_rule(
    "InstrLinAlgIllegalComponentType",
    "not allowed in LinAlg Matrix operations",
    "Matrices hold integers and floats of 8 to 64 bits: no booleans, and no normalised or packed types.",
    example_operation("MatrixLength", 16, "i32", example_matrix(0, of="«1|8»")),
)

COUNTER_KIND = validator_rule(
    "SmCounterOnlyOnStructBuf",
    "BufferUpdateCounter valid only on structured buffers",
    "Only a structured buffer has a counter.",
    "%slot = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %«rw.bytes|rw.counted», i8 1)",
)
EARLY_REORDERING = validator_rule(
    "InstrReorderCoherentRequiresSM69",
    "reordercoherent requires SM 6.9",
    "`reordercoherent`, which is tag 4 of a UAV and bit 16 of `annotateHandle`, needs shader model 6.9.",
    "; cs_6_«8|9»\n" + example_uav(tags="i32 0, i32 9, i32 4, i1 true"),
)
MALFORMED = validator_rule(
    "MetaWellFormed",
    "Metadata must be well-formed|load dxil metadata failed|Metadata error encountered in non-critical",
    """A metadata node has the wrong number of fields, a field of the wrong kind, or an unknown tag. Where DXC
    cannot load the module's own metadata it checks nothing else, and neither does shaderlens.""",
    "; cs_6_0\n!0 = !{i32 4, !{i32 8, i32 8«|, i32 1»}}",
)
UNVERIFIED = validator_rule(
    "BitcodeValid",
    "Module bitcode is invalid",
    """LLVM's verifier refuses the module. Faults in the code have the names that start with `Llvm`. This one
    is for LLVM's own metadata: `!range` lists pairs of bounds for a load or call of an integer, each node of
    `!llvm.ident` holds one string, and a module flag is a behaviour, a unique name and a value.""",
    "%slot = alloca i32\n%small = load i32, i32* %slot, !range !3\n!3 = !{i32 0«|, i32 4»}",
)
STRUCT_USE = validator_rule(
    "InstrDxilStructUser",
    "Dxil struct types should only be used by ExtractValue",
    "The struct that an operation returns is only for `extractvalue`. Keep its members in memory instead.",
    "%slot = alloca «%dx.types.Dimensions|[4 x i32]»",
)
_COMPONENT_TYPES = {
    of for of in ComponentType if of.name.startswith(("I", "U", "F", "B")) and "Norm" not in of.name
}
_COMPONENT_TYPES -= {ComponentType.Invalid, ComponentType.I1}


def component_type(call: Call, operand: str, number: int) -> Findings:
    of = member_or(number, ComponentType.Invalid)
    if of not in _COMPONENT_TYPES:
        yield call.fault(
            MATRIX_COMPONENT,
            operand,
            f"The component type of {operand}, {number} ({of.name}), is not for matrices.",
        )
