"""The matrices of shader model 6.10, as `!dx.targetTypes` describes them."""

from typing import NamedTuple

from shaderlens.model.symbols import Symbols
from shaderlens.syntax.types import Type

MATRIX_PREFIX = "%dx.types.LinAlgMatrix"


class Matrix(NamedTuple):
    component_type: int
    rows: int
    columns: int
    use: str
    scope: str

    @property
    def shape(self) -> str:
        return f"{self.rows}×{self.columns}"


_USES = {0: "A", 1: "B", 2: "Accumulator"}
_SCOPES = {0: "Thread", 1: "Wave", 2: "ThreadGroup"}


def read_matrices(symbols: Symbols) -> dict[Type, Matrix]:
    matrices: dict[Type, Matrix] = {}
    for node in symbols.listed("!dx.targetTypes"):
        sample, numbers = node.get(0), [n for i in range(1, 6) if (n := node.unsigned(i)) is not None]
        if sample and len(node) == 6 and len(numbers) == 5:
            component_type, rows, columns, use, scope = numbers
            matrix = Matrix(
                component_type, rows, columns, _USES.get(use, str(use)), _SCOPES.get(scope, str(scope))
            )
            matrices.setdefault(sample.type, matrix)
    return matrices
