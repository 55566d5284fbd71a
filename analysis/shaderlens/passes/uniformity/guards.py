"""What the branches on the way to a block say about the threads in it, as in a waterfall loop."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.views import Binary, Branch, Cast, Compare, Select, Switch, view
from shaderlens.passes.decode.catalog import lowered_name
from shaderlens.passes.threads import id_count
from shaderlens.passes.uniformity.analysis import VARIES, Uniformity
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.copies import original
from shaderlens.passes.uniformity.nodes import Kind, Node
from shaderlens.syntax.types import I1
from shaderlens.syntax.values import Value

_MOST_TERMS, _MOST_PINNED = 16, 64


class Guard(NamedTuple):
    pinned: frozenset[Node] = frozenset()
    """What differs across the wave, but not between the threads that get here."""
    is_alone: bool = False
    """Whether only one thread of a wave gets here."""


class Guards:
    def __init__(self, analysis: Uniformity, body: Body) -> None:
        self._analysis, self._body = analysis, body
        self._known = {NO_NODE: Guard()}

    def at(self, block: int) -> Guard:
        if not self._body.has_known_flow:
            return Guard()
        parents, unknown = self._body.function.flow.dominators.parents, []
        while block not in self._known:
            unknown.append(block)
            block = parents[block]
        guard = self._known[block]
        for block in reversed(unknown):
            for value, other in self._equalities(block) if len(guard.pinned) < _MOST_PINNED else ():
                guard = self._narrowed(guard, value, other)
            self._known[block] = guard
        return guard

    def _narrowed(self, guard: Guard, value: Value, other: Value | None) -> Guard:
        """`other` is what the value equals; None if it is only known to be one number."""
        nodes = [
            original(self._analysis, self._body, each) for each in (value, other) if each and each.is_local
        ]
        differing = [node for node in nodes if self._analysis.cause(node, VARIES)]
        if len(differing) != 1:
            return guard
        return Guard(guard.pinned.union(nodes), guard.is_alone or self._tells_threads_apart(differing[0]))

    def _tells_threads_apart(self, node: Node) -> bool:
        if node.kind is not Kind.VALUE:
            return False
        instruction, entry = node.body.instructions[node.at], node.body.entry
        is_whole_id = entry is not None and id_count(instruction.form, entry) == prod(entry.thread_group)
        return is_whole_id or lowered_name(instruction.form) in ("WaveGetLaneIndex", "WaveIsFirstLane")

    def _equalities(self, block: int) -> Iterator[tuple[Value, Value | None]]:
        blocks = self._body.function.blocks
        sources, name = blocks[block].predecessors, blocks[block].name
        end = blocks[sources[0]].terminator if len(sources) == 1 else None
        match end and view(end):
            case Branch(condition=Value() as condition, targets=[if_true, if_false]) if if_true != if_false:
                yield from self._implied(condition, if_true.text == name)
            case Switch(condition=condition, default=default, cases=cases) if default.text != name:
                if sum(case.label.text == name for case in cases) == 1:
                    yield condition, None

    def _implied(self, condition: Value, truth: bool) -> Iterator[tuple[Value, Value | None]]:
        terms = [(condition, truth)]
        for value, truth in terms:
            node = original(self._analysis, self._body, value) if value.is_local else None
            if node is None or node.kind is not Kind.VALUE or len(terms) > _MOST_TERMS:
                continue
            instruction = self._body.instructions[node.at]
            match step := view(instruction):
                case Compare(predicate="eq" | "ne", left=left, right=right):
                    is_equal = truth == (step.predicate == "eq")
                    terms += [(left, not is_equal)] if right.unsigned == 0 else []
                    yield from [(left, right)] if is_equal and left.type is not I1 else ()
                case Binary(opcode="xor", left=left, right=right) if right.type is I1 and right.unsigned:
                    terms.append((left, not truth))
                case Binary(left=left, right=right) if step.opcode == ("and" if truth else "or"):
                    terms += [(left, truth), (right, truth)]
                case Select(condition=first, if_true=second) if truth and step.if_false.unsigned == 0:
                    terms += [(first, True), (second, True)]
                case Cast(opcode="zext" | "trunc", value=narrow):
                    terms.append((narrow, truth))
                case _ if truth and lowered_name(instruction.form) == "WaveActiveAllEqual":
                    yield step.operands[-1], None
                case _ if truth and lowered_name(instruction.form) == "WaveIsFirstLane":
                    yield value, None
