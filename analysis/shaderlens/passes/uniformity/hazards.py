"""Judges each sink of a function."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.enums import Dialect
from shaderlens.model.function import Function
from shaderlens.model.views import ExtractElement, ExtractValue, InsertElement, Load, Shuffle, Store, view
from shaderlens.passes.decode.catalog import lowered_name
from shaderlens.passes.uniformity.analysis import Uniformity
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.copies import original_of
from shaderlens.passes.uniformity.extents import Extent, Question
from shaderlens.passes.uniformity.guards import Guards
from shaderlens.passes.uniformity.nodes import Kind, Node, operand_nodes
from shaderlens.passes.uniformity.search import Cause
from shaderlens.passes.uniformity.sinks import Barrier, Derivative, Index, Sink, sink_of, sinks_in
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import TypeKind

_UNMARKED = Question(Extent.WAVE, heeds_marks=True)
_IN_QUAD = Question(Extent.QUAD)
_SMALLEST_WAVE = 4
_MOST_STEPS = 256
_PLAIN_READS = ("LoadInput", "CBufferLoad", "CBufferLoadLegacy", "EvalCentroid")


class Hazard(NamedTuple):
    instruction: Instruction
    sink: Sink
    cause: Cause | None
    """None for a mark that is not needed."""


def hazards(analysis: Uniformity, function: Function) -> Iterator[Hazard]:
    judge = _Judge(analysis, function)
    sinks = {found for run in function.runs for found in sinks_in(run)}
    return filter(None, map(judge.hazard, analysis.program.body(function).positions_of(sinks)))


class _Judge:
    def __init__(self, analysis: Uniformity, function: Function) -> None:
        self._analysis, self._shader = analysis, analysis.program.shader
        self._body = analysis.program.body(function)

    @lazy
    def _guards(self) -> Guards:
        return Guards(self._analysis, self._body)

    def hazard(self, position: int) -> Hazard | None:
        instruction, cause = self._body.instructions[position], None
        match sink := sink_of(instruction.form):
            case Index(array=array) if array and array not in self._shader.resource_by_symbol:
                return None
            case Index(operands=operands):
                values = (instruction.form.operands[index].filled(instruction.names) for index in operands)
                nodes = operand_nodes(self._body, position, *values)
                if sink.is_marked:
                    return Hazard(instruction, sink, None) if self._needs_no_mark(nodes) else None
                cause = self._index(position, nodes)
            case Derivative():
                cause = self._derivative(position, sink)
            case Barrier():
                cause = self._barrier(position)
        return Hazard(instruction, sink, cause) if cause and sink else None

    def _needs_no_mark(self, nodes: list[Node]) -> bool:
        # Vulkan promises nothing for an index that is only the same across the wave.
        proof = Question(Extent.GROUP if self._shader.dialect is Dialect.SPIRV else Extent.WAVE, True)
        return not any(self._analysis.cause(node, proof) for node in nodes)

    def _index(self, position: int, nodes: list[Node]) -> Cause | None:
        search = self._analysis.search(_UNMARKED)
        cause = next(filter(None, map(search.cause, nodes)), None)
        guard = cause and self._guards.at(self._body.block_at[position])
        if not (guard and guard.pinned):
            return cause
        seen = set(nodes)
        while nodes and not guard.is_alone:
            node = nodes.pop()
            if search.cause(node) and original_of(self._analysis, node) not in guard.pinned:
                if (needs := search.graph.needs(node)) is None or len(seen) > _MOST_STEPS:
                    return cause
                nodes += [found for found in needs if found not in seen]
                seen.update(needs)
        return None

    def _barrier(self, position: int) -> Cause | None:
        entry = self._body.entry
        threads = prod(entry.thread_group) if entry and entry.thread_group else None
        if threads == 1:
            return None
        is_one_wave = entry and threads and threads <= (entry.wave_size or (_SMALLEST_WAVE,))[0]
        block = Node(self._body, Kind.BLOCK, self._body.block_at[position])
        return self._analysis.cause(block, Question(Extent.WAVE if is_one_wave else Extent.GROUP))

    def _derivative(self, position: int, sink: Derivative) -> Cause | None:
        body = self._body
        cause = self._analysis.cause(Node(body, Kind.BLOCK, body.block_at[position]), _IN_QUAD)
        if cause is None:
            return None
        operands = body.instructions[position].operands
        coordinates = operand_nodes(body, position, *(operands[index] for index in sink.coordinates))
        splits = self._splits(body, body.block_at[position])
        is_computed_there = any(
            not splits.isdisjoint(self._splits(*place)) for place in self._computations(coordinates)
        )
        return cause if is_computed_there else None

    def _splits(self, body: Body, block: int) -> set[Node]:
        """The nearest branches at which a quad may part on its way to a block."""
        search = self._analysis.search(_IN_QUAD)
        nodes = [Node(body, Kind.BLOCK, block)]
        seen = set(nodes)
        for node in nodes:
            if node.kind is Kind.BLOCK and len(nodes) < _MOST_STEPS:
                fresh = [found for found in search.graph.needs(node) or () if found not in seen]
                seen.update(fresh)
                nodes += filter(search.cause, fresh)
        return {node for node in nodes if node.kind is Kind.VALUE}

    def _computations(self, nodes: list[Node]) -> Iterator[tuple[Body, int]]:
        """The blocks in which values are computed, seen through copies. Every thread has the inputs."""
        needs_of, seen = self._analysis.search(_IN_QUAD).graph.needs, set(nodes)
        for node in nodes:
            body = node.body
            if node.kind is Kind.MERGE:
                yield body, node.at
            elif node.kind in (Kind.VALUE, Kind.LANES, Kind.WRITE) and not _only_moves(
                body.instructions[node.at]
            ):
                yield body, body.block_at[node.at]
            elif node.kind is not Kind.EXIT and len(nodes) < _MOST_STEPS:
                fresh = [found for found in needs_of(node) or () if found not in seen]
                seen.update(fresh)
                nodes += fresh


def _only_moves(instruction: Instruction) -> bool:
    form = instruction.form
    if isinstance(view(form), ExtractValue | ExtractElement | InsertElement | Shuffle | Load | Store):
        return True
    is_address = form.type.kind is TypeKind.POINTER and form.callee is None
    return is_address or lowered_name(form) in _PLAIN_READS
