"""Names a value after the source variable, or the part of one, that holds it in debug info."""

from math import prod
from typing import NamedTuple

from shaderlens.base.wording import shortened
from shaderlens.model.debug_info.locations import Location, location_of
from shaderlens.model.debug_info.markers import Marker, Piece, read_marker
from shaderlens.model.debug_info.nodes import has_debug_info
from shaderlens.model.debug_info.variables import Variable
from shaderlens.model.function import Function
from shaderlens.model.symbols import Symbols
from shaderlens.model.views import Alloca, Load
from shaderlens.passes.decode.members import LaneName
from shaderlens.syntax.statements import Instruction, Statement
from shaderlens.syntax.values import Value

_MOST_STATEMENTS = 2000


class Variables(NamedTuple):
    function: Function
    symbols: Symbols

    def name(self, value: Value, use: Instruction) -> LaneName | None:
        """`light.color.y`. A variable of the function in which `use` was written is preferred."""
        if not value.is_local or not has_debug_info(self.symbols):
            return None
        producer = self.function.producer(value)
        slot = Alloca.of(self.function.producer(load.pointer)) if (load := Load.of(producer)) else None
        if producer and load and slot and slot.allocated is value.type:
            value, use = load.pointer, producer
        inlining = _inlining(location_of(use, self.symbols))
        markers = sorted(self._holders(value.text, use), key=lambda m: _inlining(m.location) != inlining)
        return next(filter(None, map(_piece_name, markers)), None)

    def _holders(self, name: str, use: Instruction) -> list[Marker]:
        """Those above `use` whose variable has not been given another value since; the latest first."""
        held: dict[tuple[Variable, Piece | None], Marker] = {}
        watched = {name}
        for statement in self._statements_before(use):
            if not watched.isdisjoint(statement.names) and (marker := read_marker(statement, self.symbols)):
                piece = (marker.variable, marker.piece)
                held.pop(piece, None)
                if marker.subject and marker.subject.text == name:
                    held[piece] = marker
                    watched.add(marker.variable.node)
        return list(held.values())[::-1]

    def _statements_before(self, use: Instruction) -> tuple[Statement, ...]:
        runs, index = self.function.runs, self.function.run_index(use)
        if index is None:
            return ()
        found = runs[index].statements[: runs[index].statements.index(use)]
        while index and len(found) < _MOST_STATEMENTS:
            index -= 1
            found = runs[index].statements + found
        return found[-_MOST_STATEMENTS:]


def _inlining(location: Location | None) -> Location | None:
    return location.inlined_at if location else None


def _piece_name(marker: Marker) -> LaneName | None:
    variable, piece = marker.variable, marker.piece
    if not variable.name or marker.operations:
        return None
    if piece is None:
        return LaneName(shortened(variable.source_name))
    holder = None
    for part in variable.whole.descent(piece.offset) if variable.whole else ():
        if (part.offset, part.bits) == piece:
            if holder is None or not (vector := holder.type.underlying).is_vector:
                return LaneName(_shortened(part.path))
            lane = part.path.removeprefix(holder.path).removeprefix(".")
            return LaneName(_shortened(holder.path), lane, len(vector.members) or prod(vector.lengths))
        holder = part
    return None


def _shortened(path: str) -> str:
    return ".".join(map(shortened, path.split(".")))
