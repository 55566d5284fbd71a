"""Follows undefined lanes along single paths, to tell whether one really reaches its use."""

from functools import partial
from itertools import chain, takewhile

from shaderlens.model.views import Phi, Select, Store
from shaderlens.passes.lanes.forward import arguments_of, operand_lanes
from shaderlens.passes.lanes.frames import Frame
from shaderlens.passes.lanes.paths.search import Goal, Paths, Verdict, Watcher
from shaderlens.passes.lanes.paths.walk import Terrain, Walk
from shaderlens.passes.lanes.shapes import each_lane, undefined_lanes
from shaderlens.passes.lanes.sinks import Use
from shaderlens.passes.lanes.solution import Hit, Solution
from shaderlens.passes.lanes.trace import Trace, operand_link, trace_undefined
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.values import Value

_DEEPEST_CALL, _MOST_TRACE_STEPS = 3, 200


class UndefinedPaths:
    def __init__(self, frame: Frame, depth: int = 0) -> None:
        self.frame, self._terrain = frame, Terrain(frame.function, frame.shader)
        self._paths = Paths(self._terrain)
        loads = frame.solution.loads.values()
        self.holders = {wire.holder for flow in loads for wire in flow.wires}
        self._hits: dict[Instruction, list[Hit]] = {}
        for hit in frame.solution.hits:
            self._hits.setdefault(hit.instruction, []).append(hit)
        self.shown: dict[tuple[Instruction, int], int] = {}
        """The lanes of operands that some walk has shown to be undefined."""
        self._involved: dict[int, list[Instruction]] = {}
        self._depth, self._returns = depth, dict[Solution, Verdict]()

    def verdict(self, hit: Hit, trace: Trace) -> Verdict:
        block_of, key = self._terrain.block_of, (hit.instruction, hit.sink.operand)
        if self.shown.get(key, 0) & hit.lanes:
            return Verdict.SHOWN
        route, bearing, stores = [block_of[hit.instruction]], set[int](), set[int]()
        for link in takewhile(lambda link: link.lane.frame is self.frame, chain(*trace.paths[:1])):
            route.append(block := block_of[link.holder])
            if phi := Phi.of(link.holder):
                route.append(self._terrain.block_named.get(phi.label_of(link.operand).text, block))
                bearing.update(self.frame.function.flow.predecessors[block])
            if producer := link.lane.producer:
                stores.update(block_of[w.holder] for w in self.frame.flow(producer).wires if w.holder)
        goal = Goal(
            route[::-1], bearing | stores, partial(self._watch, hit), frozenset(stores.difference(route))
        )
        return self._paths.verdict(goal)

    def returns_undefined(self, callee: Frame) -> Verdict:
        if self._depth >= _DEEPEST_CALL or not callee.function.is_whole:
            return Verdict.UNDECIDED
        if callee.solution not in self._returns:
            search, most = UndefinedPaths(callee, self._depth + 1), _MOST_TRACE_STEPS
            verdicts = [Verdict.RULED_OUT]
            for hit in (hit for hit in callee.solution.hits if hit.sink.use is Use.RETURN):
                starts = [operand_link(callee, hit.instruction, 0, lane) for lane in each_lane(hit.lanes)]
                verdicts.append(search.verdict(hit, trace_undefined(starts, most)))
            self._returns[callee.solution] = max(verdicts)
        return self._returns[callee.solution]

    def _watch(self, hit: Hit, walk: Walk) -> Watcher:
        tracker = _Tracker(self, walk)

        def watcher(block: int, source: int | None) -> bool:
            tracker.enter(self._involved_in(block), source)
            for instruction in self._involved_in(block):
                for each in self._hits.get(instruction, ()):
                    lanes, key = (
                        tracker.operand(instruction, each.sink.operand),
                        (instruction, each.sink.operand),
                    )
                    self.shown[key] = self.shown.get(key, 0) | lanes * walk.is_shown
                    if key == (hit.instruction, hit.sink.operand) and lanes & hit.lanes:
                        return True
                tracker.run(instruction)
            return False

        return watcher

    def _involved_in(self, block: int) -> list[Instruction]:
        if block not in self._involved:
            undefined = self.frame.solution.sometimes_undefined
            self._involved[block] = [
                found
                for found in self.frame.function.blocks[block].instructions
                if undefined(found.name or "") or found in self.holders or found in self._hits
            ]
        return self._involved[block]


class _Tracker:
    """The lanes that are undefined at the present point of one walk."""

    def __init__(self, search: UndefinedPaths, walk: Walk) -> None:
        self._search, self._frame, self._walk = search, search.frame, walk
        given = self._frame.solution.sometimes_undefined
        self._masks = {name: given(name) for name in self._frame.function.parameter_names}
        self._stored: dict[Instruction | None, tuple[int, int]] = {}
        """For what last wrote or reset some memory: when, and the undefined lanes of what it wrote."""
        self._clock = 0

    def _named(self, name: str) -> int:
        return self._masks.get(name, 0)

    def _of(self, value: Value) -> int:
        return self._named(value.text) if value.is_local else undefined_lanes(value, self._frame.types)

    def operand(self, instruction: Instruction, index: int) -> int:
        return operand_lanes(instruction, index, self._named, self._frame.types)

    def enter(self, instructions: list[Instruction], source: int | None) -> None:
        label = None if source is None else self._frame.function.blocks[source].name
        phis = ((found.name or "", phi.value_from(label)) for found in instructions if (phi := Phi.of(found)))
        self._masks.update([(name, self._of(value) if value else 0) for name, value in phis])
        self._walk.spend(len(instructions))

    def run(self, instruction: Instruction) -> None:
        if instruction in self._search.holders:
            self._clock += 1
            self._stored[instruction] = (
                self._clock,
                self.operand(instruction, Store.value.index) if Store.of(instruction) else 0,
            )
        if instruction.name and not Phi.of(instruction):
            possible = self._frame.solution.sometimes_undefined(instruction.name)
            self._masks[instruction.name] = possible and possible & self._result(instruction)

    def _result(self, instruction: Instruction) -> int:
        if instruction.form.calls_own_function:
            callee = self._frame.enter(instruction, arguments_of(instruction, self._named, self._frame.types))
            sometimes, always = callee.solution.returned if callee else (0, 0)
            verdict = (
                self._search.returns_undefined(callee) if callee and sometimes != always else Verdict.SHOWN
            )
            self._walk.is_shown &= verdict is not Verdict.UNDECIDED
            return always if verdict is Verdict.RULED_OUT else sometimes
        select, flow = Select.of(instruction), self._frame.flow(instruction)
        if select and select.condition.type.lanes == 1 and not self._of(select.condition):
            one, other = self._of(select.if_true), self._of(select.if_false)
            return one if one == other or self._walk.is_true(select.condition, one > other) else other
        lanes, settled = flow.undefined, 0
        for wire in flow.wires:
            lanes |= (
                0 if wire.holder else wire.forward(wire.literal or self._named(wire.name(instruction.names)))
            )
        written = [wire for wire in flow.wires if wire.holder in self._stored]
        for wire in sorted(written, key=lambda wire: self._stored[wire.holder], reverse=True):
            lanes |= wire.forward(wire.literal or self._stored[wire.holder][1]) & ~settled
            settled |= wire.target
        return lanes
