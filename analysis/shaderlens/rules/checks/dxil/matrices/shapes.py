"""Linear algebra: the dimensions of matrices and vectors that must agree."""

from shaderlens.model.enums import ComponentType, member_or
from shaderlens.rules.validator.dispatch import on_operation
from shaderlens.rules.validator.examples import (
    example_matrix,
    example_operation,
    example_product,
    example_sum,
    validator_rule,
)
from shaderlens.rules.validator.matrices import Matrix
from shaderlens.rules.validator.operands import not_constant
from shaderlens.rules.validator.shared_rules import component_type
from shaderlens.rules.validator.sites import RESULT, Call, Findings
from shaderlens.syntax.types import TypeKind

_FOUR = "<4 x half>"


def _transform(
    scope: str = "0", signed: str = "true", vector: str = _FOUR, result: str = _FOUR, bias: str = ""
) -> str:
    operands = (example_matrix(0, scope), f"i1 {signed}", vector, "i32 8")
    if bias:
        return example_operation("MatVecMulAdd", 26, result, *operands, bias)
    return example_operation("MatVecMul", 25, result, *operands)


INNER_MISMATCH = validator_rule(
    "InstrLinAlgMatrixMatrixKDimMustMatch",
    "must match K dim of B matrix",
    "A product's left factor must have as many columns as its right factor has rows.",
    example_product(b=example_matrix(1, rows="«8|4»")),
)
OUTER_MISMATCH = validator_rule(
    "InstrLinAlgMatrixMatrixResDimMustMatch",
    r"must match A\.MxB\.N",
    "A product, and what is added to it, has the rows of the left factor and the columns of the right.",
    example_product(result=example_matrix(2, rows="«8|4»")),
)
PARTS_MISMATCH = validator_rule(
    "InstrLinAlgMatrix2PartsMustMatch",
    r"matrix (scope|dimension) '\w+' must match [\w ]+ matrix",
    "A copy or a sum keeps the scope and the dimensions; a transposing copy swaps the dimensions.",
    example_sum(example_matrix(0, rows="«8|4»")),
)
OTHER_ACCUMULATOR = validator_rule(
    "InstrLinAlgMatrixNotExactMatch",
    "must exactly match",
    "A sum has the very type of the accumulator that it adds to.",
    example_sum(result=example_matrix(2, of="«9|8»")),
)
NOT_THREAD_SCOPE = validator_rule(
    "InstrLinAlgMatrixScopeMismatch",
    "does not match expected scope",
    "A vector is multiplied by a thread's own matrix, of scope 0.",
    _transform(scope="«1|0»"),
)
INPUT_LENGTH = validator_rule(
    "InstrLinAlgMatrixDimKVecKMismatch",
    "for input matrix with K",
    "The input vector has an element for each column. A lane packs four of 8 bits, or two `BFloat16`.",
    _transform(vector="<«8|4» x half>"),
)
OUTPUT_LENGTH = validator_rule(
    "InstrLinAlgMatrixDimVectorMismatch",
    "must match input matrix M dimension",
    "The result and the bias have an element for each row of the matrix.",
    _transform(result="<«8|4» x half>"),
)
UNSIGNED_FLOAT = validator_rule(
    "InstrLinAlgMatrixUnsignedFloatTypeNotAllowed",
    r"Float-like type '\w+' must be signed",
    "`isOutputSigned` must be true where the result is a vector of floats.",
    _transform(signed="«false|true»"),
)
BIAS_TYPE = validator_rule(
    "InstrLinAlgMatrixOutputBiasVecMismatch",
    "must match bias vector element type",
    "The bias has the element type of the result.",
    _transform(bias="<4 x «float|half»>"),
)

_ELEMENTS_IN_A_LANE = {
    ComponentType.BFloat16: 2,
    **{of: 1 for of in ComponentType if of.name[1:] in ("16", "32", "64")},
}


@on_operation("LinAlgMatrixMultiply", "LinAlgMatrixMultiplyAccumulate")
def product(call: Call) -> Findings:
    a, b = call.matrices.get("matrixA"), call.matrices.get("matrixB")
    if a is None or b is None:
        return
    if a.columns != b.rows:
        yield call.fault(
            INNER_MISMATCH, "matrixB", f"A {a.shape} matrix cannot be multiplied by a {b.shape} one."
        )
    wanted = a._replace(columns=b.columns).shape
    for operand in ("matrixC", RESULT):
        if (matrix := call.matrices.get(operand)) and matrix.shape != wanted:
            yield call.fault(
                OUTER_MISMATCH, operand, f"The product is {wanted}, but {operand} is {matrix.shape}."
            )


def _like_result(call: Call, operand: str, is_transposed: bool) -> Findings:
    source, result = call.matrices.get(operand), call.matrices.get(RESULT)
    if source is None or result is None:
        return
    if source.scope != result.scope:
        message = f"The scope of {operand} is {source.scope}, but the result's is {result.scope}."
        yield call.fault(PARTS_MISMATCH, operand, message)
    given = source._replace(rows=source.columns, columns=source.rows) if is_transposed else source
    if given.shape != result.shape:
        yield call.fault(
            PARTS_MISMATCH, operand, f"{operand} gives {given.shape}, but the result is {result.shape}."
        )


@on_operation("LinAlgCopyConvertMatrix")
def copy(call: Call) -> Findings:
    if call["transpose"].integer is None:
        yield not_constant(call, "transpose")
    yield from _like_result(call, "srcMatrix", bool(call["transpose"].integer))


@on_operation("LinAlgMatrixAccumulate")
def accumulation(call: Call) -> Findings:
    if call["matrixLHS"].type is not call.form.type:
        yield call.fault(
            OTHER_ACCUMULATOR, "matrixLHS", f"matrixLHS must have the result's type, {call.form.type}."
        )
    yield from _like_result(call, "matrixRHS", False)


@on_operation("LinAlgMatVecMul", "LinAlgMatVecMulAdd")
def transformed_vector(call: Call) -> Findings:
    interpretation, element = call.operand_name(4), call.form.type.scalar
    yield from (
        not_constant(call, name) for name in ("isOutputSigned", interpretation) if call[name].integer is None
    )
    if (number := call[interpretation].unsigned) is not None:
        yield from component_type(call, interpretation, number)
    if element.kind is TypeKind.FLOAT and call["isOutputSigned"].integer == 0:
        fix = call.fix("Set isOutputSigned", {"isOutputSigned": "true"})
        yield call.fault(UNSIGNED_FLOAT, "isOutputSigned", f"isOutputSigned must be true for {element}.", fix)
    if (bias := call.types.get("biasVector")) and bias.scalar is not element:
        yield call.fault(
            BIAS_TYPE, "biasVector", f"biasVector holds {bias.scalar}, but the result holds {element}."
        )
    if matrix := call.matrices.get("matrix"):
        yield from _fits_matrix(call, matrix, member_or(number, ComponentType.Invalid))


def _fits_matrix(call: Call, matrix: Matrix, interpretation: ComponentType) -> Findings:
    if matrix.scope != "Thread":
        yield call.fault(
            NOT_THREAD_SCOPE, "matrix", f"The scope of matrix is {matrix.scope}; it must be Thread."
        )
    packed = -(-matrix.columns // _ELEMENTS_IN_A_LANE.get(interpretation, 4))
    lengths = {"inputVector": packed, "biasVector": matrix.rows, RESULT: matrix.rows}
    for operand, wanted in lengths.items():
        if (vector := call.types.get(operand)) and vector.lanes != wanted:
            message = f"With a {matrix.shape} matrix, {operand} must have {wanted} lanes, not {vector.lanes}."
            yield call.fault(INPUT_LENGTH if operand == "inputVector" else OUTPUT_LENGTH, operand, message)
