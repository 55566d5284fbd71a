"""Whether a matrix of the source is stored by rows.

DXC's debug info lists every matrix's members row by row, and then stores the numbers in the order that the
declaration asks for, by columns unless it says otherwise. Only the source and the options tell that order.
"""

import re

from shaderlens.base.lazy import lazy
from shaderlens.model.debug_info.sources import embedded_sources, line_text
from shaderlens.model.debug_info.types import Part
from shaderlens.model.debug_info.variables import Variable
from shaderlens.model.symbols import Symbols

_DECLARATION = re.compile(r"\b(row|column)_major\s++(?:const\s++)?\w++\s*+(?:<[^<>]{0,80}>)?\s*+(\w++)")
_PRAGMA = re.compile(r"^[ \t]*+#[ \t]*+pragma\s++pack_matrix\s*+\(\s*+(row|column)_major", re.MULTILINE)


def _stated(text: str) -> dict[str, str]:
    return {name: order for order, name in _DECLARATION.findall(text)}


class MatrixOrders:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols

    @lazy
    def _text(self) -> str:
        return "\n".join(embedded_sources(self._symbols).values())

    @lazy
    def _anywhere(self) -> dict[str, str]:
        return _stated(self._text)

    @lazy
    def _usual(self) -> str:
        options = (
            node.string(n) or "" for node in self._symbols.listed("!dx.source.args") for n in range(len(node))
        )
        by_option = "row" if any(option[1:] == "Zpr" for option in options) else "column"
        return pragma[1] if (pragma := _PRAGMA.search(self._text)) else by_option

    def is_by_rows(self, variable: Variable, matrix: Part) -> bool:
        _, is_member, last = matrix.path.rpartition(".")
        declared = (
            self._anywhere
            if is_member
            else _stated(line_text(variable.file, variable.line, self._symbols) or "")
        )
        own, of_typedef = declared.get(last.partition("[")[0]), self._anywhere.get(matrix.type.title)
        return (own or of_typedef or self._usual) == "row"
