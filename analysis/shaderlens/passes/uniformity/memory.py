"""What a variable holds at some point of one function: the write or the merge of paths that comes last."""

from bisect import bisect_left
from collections.abc import Iterable

from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.views import Write
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.nodes import Kind, Node, Place, exit_nodes
from shaderlens.passes.uniformity.pointers import EVERY_BYTE, Pointers, Touch, byte_mask


class Variable:
    def __init__(self, body: Body, pointers: Pointers, root: str, calls: Iterable[int]) -> None:
        """`calls` may write it without getting its address."""
        self._body, self._pointers = body, pointers
        touches = pointers.touches(root)
        self.escapes = any(map(pointers.escapes, touches))
        self._writes: dict[int, list[Touch]] = {position: [] for position in calls}
        for touch in filter(pointers.is_write, touches):
            self._writes.setdefault(touch.position, []).append(touch)
        self._positions = sorted(self._writes)
        self._bytes: dict[int, tuple[int, int]] = {}
        self._merges: dict[int, set[int]] = {}

    def operands(self, position: int) -> list[int]:
        """Those of a write that point into the variable."""
        return [touch.operand for touch in self._writes[position]]

    def bytes_of(self, position: int) -> tuple[int, int]:
        """What a write may change, and what it surely replaces."""
        if position not in self._bytes:
            self._bytes[position] = self._written(position)
        return self._bytes[position]

    def _written(self, position: int) -> tuple[int, int]:
        instruction, operands = self._body.instructions[position], self.operands(position)
        write, name = Write.of(instruction), intrinsic_name(instruction.form)
        if name == "lifetime.start":
            return EVERY_BYTE, EVERY_BYTE
        if write:
            size = self._pointers.size(write)
        elif name.startswith("mem") and len(instruction.form.operands) > 2:
            size = instruction.form.operands[2].unsigned or 0
        else:
            return EVERY_BYTE, 0
        pointer, mask = self._pointers.resolve(instruction.operands[operands[0]]), byte_mask(size)
        return pointer.bytes_at(mask), 0 if pointer.among or mask == EVERY_BYTE else pointer.bytes_at(mask)

    def before(self, position: int, place: Place, used_in: int) -> list[Node]:
        """What `place` holds before an instruction, as block `used_in` sees it."""
        body = self._body
        block, offsets = body.block_at[position], body.function.numbering.block_offsets
        while True:
            index = bisect_left(self._positions, position) - 1
            while index >= 0 and (write := self._positions[index]) >= offsets[block]:
                if self.bytes_of(write)[0] & place.wanted:
                    return [Node(body, Kind.WRITE, write, place), *exit_nodes(body, block, used_in)]
                index -= 1
            # Otherwise each set of conditional writes would leave a place of its own.
            place = Place(place.root, place.whole, place.whole)
            if block == 0:
                return [Node(body, Kind.ENTRY, NO_NODE, place)]
            if not body.has_known_flow:
                return [Node(body, Kind.UNKNOWN)]
            if block in self._merges_of(place.whole):
                return [Node(body, Kind.MERGE, block, place), *exit_nodes(body, block, used_in)]
            # With no write outside the first block, the blocks in between do not matter.
            is_settled = not self._positions or self._positions[-1] < offsets[1]
            block = 0 if is_settled else body.function.flow.dominators.parents[block]
            if block == NO_NODE:
                return []
            position = body.last_of(block) + 1

    def _merges_of(self, wanted: int) -> set[int]:
        if wanted not in self._merges:
            writes = (position for position in self._positions if self.bytes_of(position)[0] & wanted)
            self._merges[wanted] = self._body.joins.merges({self._body.block_at[n] for n in writes})
        return self._merges[wanted]
