"""Cuts a function into segments: stretches of one block within one run, so that an edit redoes only a few."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized, once
from shaderlens.model.runs import Run
from shaderlens.syntax.statements import Form, Instruction, Memo, Statement
from shaderlens.syntax.types import LABEL, TypeKind
from shaderlens.syntax.values import Value

_LONGEST = 256
_NO_REGISTER = (TypeKind.POINTER, TypeKind.TARGET, TypeKind.OTHER)


def _is_tracked(value: Value) -> bool:
    """Leaves out labels, pointers and the commonest handles, which would only make the sets larger."""
    return value.is_local and value.type.kind not in _NO_REGISTER and value.type.text != "%dx.types.Handle"


@once
def _read_slots(form: Form) -> tuple[int, ...]:
    """Which of an instruction's names it reads where it stands. A phi reads in its predecessors."""
    if form.opcode == "phi" or is_debug_marker(form):
        return ()
    return tuple(value.slot for value in (*form.operands, *form.bundled) if _is_tracked(value))


class Segment:
    def __init__(
        self,
        instructions: list[Instruction],
        unwritten: dict[Statement, str],
        slots: dict[Form, tuple[int, ...]],
    ) -> None:
        self.instructions = instructions
        self.results = [instruction.name or unwritten.get(instruction, "") for instruction in instructions]
        """Each instruction's value, or an empty string."""
        self._slots = slots
        self.defined = frozenset(filter(None, self.results))
        self.exposed = self._exposed()
        """The values that it reads before it defines them."""
        self.phi_reads = [
            (phi.names[label.slot], phi.names[value.slot])
            for phi in instructions
            if phi.form.opcode == "phi"
            for value, label in zip(phi.form.operands[::2], phi.form.operands[1::2], strict=True)
            if _is_tracked(value) and label.is_local
        ]
        """Pairs of predecessor and value."""
        last = instructions[-1]
        labels = [last.names[op.slot] for op in last.form.operands if op.type is LABEL and op.is_local]
        self.targets = labels if last.form.is_terminator else None
        """None where control runs on into the next segment."""
        self.memo: Memo = {}

    def _exposed(self) -> tuple[str, ...]:
        live: set[str] = set()
        slots = self._slots
        for instruction, result in zip(reversed(self.instructions), reversed(self.results), strict=True):
            live.discard(result)
            for slot in slots[instruction.form]:
                live.add(instruction.names[slot])
        return tuple(live)

    def steps_backward(self, outliving: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
        """For each instruction, last first: its offset, its result if that is used, and the values that it
        reads for the last time. `outliving` are the segment's values that are live at its end.
        """
        live, slots = set(outliving), self._slots
        for offset in reversed(range(len(self.instructions))):
            instruction, result = self.instructions[offset], self.results[offset]
            if result in live:
                live.remove(result)
            else:
                result = ""
            dying = []
            for slot in slots[instruction.form]:
                name = instruction.names[slot]
                if name not in live:
                    live.add(name)
                    dying.append(name)
            yield offset, result, dying


@memoized
def _cut_run(run: Run, context: tuple[list[int], dict[Statement, str]]) -> list[Segment]:
    checkpoint()
    block_starts, unwritten = context
    instructions = run.instructions
    slots = {form: _read_slots(form) for form in run.by_form}
    cuts = sorted({*block_starts, *range(0, len(instructions), _LONGEST), len(instructions)})
    return [Segment(instructions[start:end], unwritten, slots) for start, end in pairwise(cuts)]


class SegmentGraph(NamedTuple):
    """A function's segments in text order; the other lists go with them."""

    segments: list[Segment]
    starts: list[int]
    """Among the function's instructions."""
    successors: list[list[int]]
    phi_reads: dict[int, list[str]]
    """The values that phis read at the end of a segment."""


def _segments(function: Function) -> Iterator[tuple[int, Segment]]:
    offsets = function.numbering.block_offsets
    unwritten: dict[Statement, str] = {
        s: name for name, s in function.numbering.values.items() if type(s) is Instruction
    }
    start = 0
    for run in function.runs:
        inside = offsets[bisect_left(offsets, start) : bisect_left(offsets, start + len(run.instructions))]
        names = {s: unwritten[s] for s in unwritten.keys() & run.statements} if unwritten else {}
        for segment in _cut_run(run, ([offset - start for offset in inside], names)):
            yield start, segment
            start += len(segment.instructions)


@once
def segment_graph(function: Function) -> SegmentGraph:
    """An edge to or from a block that the text lacks is left out."""
    placed = list(_segments(function))
    starts, segments = [start for start, _ in placed], [segment for _, segment in placed]
    total = len(segments)
    bounds = [*(bisect_left(starts, offset) for offset in function.numbering.block_offsets), total]
    blocks = {
        name: span
        for (name, _), span in zip(function.numbering.blocks, pairwise(bounds), strict=True)
        if span[0] < total
    }
    successors = [
        [index + 1][: total - index - 1]
        if segment.targets is None
        else [blocks[label][0] for label in segment.targets if label in blocks]
        for index, segment in enumerate(segments)
    ]
    phi_reads: dict[int, list[str]] = {}
    for segment in segments:
        for label, value in segment.phi_reads:
            if label in blocks:
                phi_reads.setdefault(max(blocks[label][1] - 1, 0), []).append(value)
    return SegmentGraph(segments, starts, successors, phi_reads)
