"""Linear algebra: the matrix types that exist, and the scope and use that each operation asks of them."""

from shaderlens.base.wording import listed
from shaderlens.rules.validator.dispatch import EVERY, on_operation
from shaderlens.rules.validator.examples import (
    example_matrix,
    example_operation,
    example_product,
    example_sum,
    validator_rule,
)
from shaderlens.rules.validator.matrices import MATRIX_PREFIX
from shaderlens.rules.validator.operands import undefined
from shaderlens.rules.validator.shared_rules import component_type
from shaderlens.rules.validator.sites import RESULT, Call, Findings


def _length(matrix: str) -> str:
    return example_operation("MatrixLength", 16, "i32", matrix)


UNDESCRIBED = validator_rule(
    "InstrLinAlgMetadataMissing",
    "matrix must have well-formed metadata",
    "`!dx.targetTypes` must give each matrix type's component type, rows, columns, use and scope.",
    _length(example_matrix(0)) + "\n!dx.targetTypes = !{«|!100»}",
)
INNER_DIMENSION = validator_rule(
    "InstrLinAlgIllegalKDim",
    "matrix K dimension out of bounds",
    "K, an A matrix's columns or a B matrix's rows, is 4 to 128, or 1 to 1024 at thread-group scope.",
    _length(example_matrix(0, columns="«2|4»")),
)
NOT_COOPERATIVE = validator_rule(
    "InstrLinAlgMatrixScopeMismatch2",
    r"does not match expected scope \w+ or",
    "Most operations need a matrix that a wave (scope 1) or a group (2) shares, not a thread's own (0).",
    _length(example_matrix(0, "«0|1»")),
)
WRONG_USE = validator_rule(
    "InstrLinAlgMatrixUseMismatch",
    "does not match expected use",
    "A matrix has one role: the left factor A (use 0), the right factor B (1), or the accumulator (2).",
    example_product(b=example_matrix("«0|1»")),
)
NOT_A_FACTOR = validator_rule(
    "InstrLinAlgMatrixUseMismatch2",
    r"does not match expected use \w+ or",
    "What is added to an accumulator must be an A matrix (use 0) or a B matrix (1).",
    example_sum(example_matrix("«2|0»")),
)
_MIXED_SCOPES = {
    "LinAlgMatrixMultiply": validator_rule(
        "InstrLinAlgMatrixScopeMustMatch3",
        "Matrix scope must be the same for all matrices",
        "The factors and the result of a product have one scope.",
        example_product(a=example_matrix(0, "«2|1»")),
    ),
    "LinAlgMatrixMultiplyAccumulate": validator_rule(
        "InstrLinAlgMatrixScopeMustMatch4",
        r"Matrix scope must be the same for all matrices\. A '\w+', B '\w+', C",
        "The factors, the addend and the result of a multiply-accumulate have one scope.",
        example_operation(
            "MatrixMultiplyAccumulate",
            11,
            example_matrix(2),
            *map(example_matrix, (0, 1)),
            example_matrix(2, "«2|1»"),
        ),
    ),
}

_COOPERATIVE = (
    "LinAlgFillMatrix", "LinAlgCopyConvertMatrix", "LinAlgMatrixLength", "LinAlgMatrixGetCoordinate",
    "LinAlgMatrixGetElement", "LinAlgMatrixSetElement", "LinAlgMatrixStoreToDescriptor",
    "LinAlgMatrixAccumulate", *_MIXED_SCOPES,
)  # fmt: skip
_PRODUCT_USES = {"matrixA": "A", "matrixB": "B", "matrixC": "Accumulator", RESULT: "Accumulator"}
_USES = {
    "LinAlgMatrixMultiply": _PRODUCT_USES,
    "LinAlgMatrixMultiplyAccumulate": _PRODUCT_USES,
    "LinAlgMatVecMul": {"matrix": "A"},
    "LinAlgMatVecMulAdd": {"matrix": "A"},
    "LinAlgMatrixAccumulateToDescriptor": {"matrix": "Accumulator"},
    "LinAlgMatrixAccumulate": {RESULT: "Accumulator"},
}


@on_operation(EVERY)
def matrix_operands(call: Call) -> Findings:
    if not call.name.startswith("LinAlg"):
        return
    yield from (undefined(call, operand) for operand in call.operation.positions if call[operand].is_undef)
    for operand, of in call.types.items():
        if call.facts.is_complete and of.text.startswith(MATRIX_PREFIX) and operand not in call.matrices:
            yield call.fault(
                UNDESCRIBED, operand, f"!dx.targetTypes does not describe {of}, the type of {operand}."
            )
    for operand, matrix in call.matrices.items():
        yield from component_type(call, operand, matrix.component_type)
        inner = matrix.columns if matrix.use == "A" else matrix.rows
        least, most = (1, 1024) if matrix.scope == "ThreadGroup" else (4, 128)
        if matrix.use != "Accumulator" and not least <= inner <= most:
            yield call.fault(
                INNER_DIMENSION, operand, f"K of {operand} is {inner}; it must be {least} to {most}."
            )


@on_operation(*_COOPERATIVE)
def scopes(call: Call) -> Findings:
    for operand, matrix in call.matrices.items():
        if matrix.scope not in ("Wave", "ThreadGroup") and operand != "matrixLHS":
            message = f"The scope of {operand} is {matrix.scope}, but {call.name} needs Wave or ThreadGroup."
            yield call.fault(NOT_COOPERATIVE, operand, message)
    if call.name in _MIXED_SCOPES and len({matrix.scope for matrix in call.matrices.values()}) > 1:
        each = listed(f"{matrix.scope} for {operand}" for operand, matrix in call.matrices.items())
        yield call.fault(_MIXED_SCOPES[call.name], None, f"The scopes differ: {each}.")


@on_operation(*_USES)
def uses(call: Call) -> Findings:
    for operand, matrix in call.matrices.items():
        wanted = _USES[call.name].get(operand, matrix.use)
        if matrix.use != wanted:
            yield call.fault(
                WRONG_USE, operand, f"The use of {operand} is {matrix.use}; it must be {wanted}."
            )
        if operand == "matrixRHS" and matrix.use not in ("A", "B"):
            yield call.fault(
                NOT_A_FACTOR, operand, f"The use of {operand} is {matrix.use}; it must be A or B."
            )
