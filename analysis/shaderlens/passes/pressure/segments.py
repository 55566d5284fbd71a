"""Cuts a function into segments: stretches of one block within one run, so that an edit redoes only a few."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import ExtractValue, Phi, Terminator
from shaderlens.passes.pressure.fields import field_types
from shaderlens.syntax.statements import Form, Instruction, Memo, Statement
from shaderlens.syntax.types import TypeKind
from shaderlens.syntax.values import Value

_LONGEST = 256
_NO_REGISTER = (TypeKind.POINTER, TypeKind.TARGET, TypeKind.OTHER)


def _is_tracked(value: Value) -> bool:
    """Leaves out labels, pointers and the commonest handles, which would only make the sets larger."""
    return value.is_local and value.type.kind not in _NO_REGISTER and value.type.text != "%dx.types.Handle"


class _Traffic(NamedTuple):
    reads: tuple[tuple[int, str], ...]
    """The slot and the suffix of what it reads where it stands."""
    phi_reads: tuple[tuple[int, int, str], ...]
    """The same after the slot of a label, for what it reads at the end of that block."""
    fields: tuple[str, ...]
    """The suffixes of its result's."""


@memoized
def _traffic(form: Form, types: TypeTable) -> _Traffic:
    def parts(value: Value) -> list[tuple[int, str]]:
        suffixes = list(field_types(value.type, types))
        if extraction := ExtractValue.of(form):
            suffixes = [suffixes[index] for index in extraction.indices[:1] if index < len(suffixes)]
        return [(value.slot, suffix) for suffix in ("", *suffixes)] if _is_tracked(value) else []

    fields = tuple(field_types(types.result(form), types))
    if phi := Phi.of(form):
        incoming = ((each.label.slot, each.value) for each in phi.incoming if each.label.is_local)
        return _Traffic(
            (), tuple((label, *part) for label, value in incoming for part in parts(value)), fields
        )
    operands = () if is_debug_marker(form) else (*form.operands, *form.bundled)
    return _Traffic(tuple(part for value in operands for part in parts(value)), (), fields)


class Segment:
    def __init__(
        self, instructions: list[Instruction], unwritten: dict[Statement, str], traffic: dict[Form, _Traffic]
    ) -> None:
        self.instructions = instructions
        self.results = [instruction.name or unwritten.get(instruction, "") for instruction in instructions]
        """Each instruction's value, or an empty string."""
        self._traffic = traffic
        self.fields = {
            result: [result + suffix for suffix in suffixes]
            for instruction, result in zip(instructions, self.results, strict=True)
            if (suffixes := traffic[instruction.form].fields) and result
        }
        self.defined = frozenset(filter(None, chain(self.results, *self.fields.values())))
        self.exposed = self._exposed()
        """The values that it reads before it defines them."""
        self.phi_reads = [
            (phi.names[label], phi.names[slot] + suffix)
            for phi in instructions
            for label, slot, suffix in traffic[phi.form].phi_reads
        ]
        """Pairs of predecessor and value."""
        end = Terminator.of(instructions[-1])
        self.targets = [label.text for label in end.targets if label.is_local] if end else None
        """None where control runs on into the next segment."""
        self.memo: Memo = {}

    def _exposed(self) -> tuple[str, ...]:
        live: set[str] = set()
        traffic, fields = self._traffic, self.fields
        for instruction, result in zip(reversed(self.instructions), reversed(self.results), strict=True):
            live.discard(result)
            if result in fields:
                live.difference_update(fields[result])
            for slot, suffix in traffic[instruction.form].reads:
                live.add(instruction.names[slot] + suffix)
        return tuple(live)

    def steps_backward(self, outliving: Iterable[str]) -> Iterator[tuple[int, Sequence[str], list[str]]]:
        """For each instruction, last first: its offset, its result and the fields of that if they are used,
        and the values that it reads for the last time. `outliving` are those that are live at the end.
        """
        live, traffic, fields = set(outliving), self._traffic, self.fields
        for offset in reversed(range(len(self.instructions))):
            instruction, result = self.instructions[offset], self.results[offset]
            born = [result] if result in live else []
            if result in fields:
                born += filter(live.__contains__, fields[result])
            live.difference_update(born)
            dying = []
            for slot, suffix in traffic[instruction.form].reads:
                name = instruction.names[slot] + suffix
                if name not in live:
                    live.add(name)
                    dying.append(name)
            yield offset, born, dying


@memoized
def _cut_run(run: Run, context: tuple[list[int], dict[Statement, str], TypeTable]) -> list[Segment]:
    checkpoint()
    block_starts, unwritten, types = context
    instructions = run.instructions
    traffic = {form: _traffic(form, types) for form in run.by_form}
    cuts = sorted({*block_starts, *range(0, len(instructions), _LONGEST), len(instructions)})
    return [Segment(instructions[start:end], unwritten, traffic) for start, end in pairwise(cuts)]


class SegmentGraph(NamedTuple):
    """A function's segments in text order; the other lists go with them."""

    segments: list[Segment]
    starts: list[int]
    """Among the function's instructions."""
    successors: list[list[int]]
    phi_reads: dict[int, list[str]]
    """The values that phis read at the end of a segment."""


def _segments(function: Function, types: TypeTable) -> Iterator[tuple[int, Segment]]:
    offsets = function.numbering.block_offsets
    unwritten: dict[Statement, str] = {
        s: name for name, s in function.numbering.values.items() if type(s) is Instruction
    }
    start = 0
    for run in function.runs:
        inside = offsets[bisect_left(offsets, start) : bisect_left(offsets, start + len(run.instructions))]
        names = {s: unwritten[s] for s in unwritten.keys() & run.statements} if unwritten else {}
        for segment in _cut_run(run, ([offset - start for offset in inside], names, types)):
            yield start, segment
            start += len(segment.instructions)


@memoized
def segment_graph(function: Function, types: TypeTable) -> SegmentGraph:
    """An edge to or from a block that the text lacks is left out."""
    placed = list(_segments(function, types))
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
