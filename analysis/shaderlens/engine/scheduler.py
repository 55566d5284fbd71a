"""Runs a batch: always the threads that wait at the earliest block, all of them at once.

Threads that took different paths so join at the first block that both reach. Those that take a back edge
wait behind every block of the loop, so that an iteration ends for all before the next begins.
"""

from heapq import heappop, heappush

import numpy as np

from shaderlens.base.cancel import checkpoint
from shaderlens.engine.batch import Batch
from shaderlens.engine.call import Call
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.frames import Frame, Registers
from shaderlens.engine.program import NO_RESULT, Block, Edge, Routine, Step
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import Compute, rows, with_inherited
from shaderlens.engine.threads import Threads
from shaderlens.engine.values import Value, bare, merged

_STEPS_BETWEEN_CHECKPOINTS = 256


class _Waiting:
    def __init__(self) -> None:
        self.ranks: list[int] = []
        self._at: dict[int, tuple[int, list[Threads]]] = {}

    def add(self, edge: Edge, threads: Threads) -> None:
        if edge.rank not in self._at:
            heappush(self.ranks, edge.rank)
            self._at[edge.rank] = edge.target, []
        self._at[edge.rank][1].append(threads)

    def next(self, everyone: Threads) -> tuple[int, Threads]:
        target, parts = self._at.pop(heappop(self.ranks))
        if len(parts) == 1:
            return target, parts[0]
        if sum(part.count for part in parts) == everyone.count:
            return target, everyone
        return target, Threads(everyone.seating, np.sort(np.concatenate([part.ids for part in parts])))


class Scheduler:
    def __init__(self, batch: Batch, step_limit: int, visited: set[Block]) -> None:
        self._batch, self._step_limit, self._visited = batch, step_limit, visited
        program = batch.program
        constants = program.constants | program.undefined if batch.checks else program.constants
        self._registers = Registers(constants, batch.seating.size)
        self._rows = {name: row.compute for name, row in rows().items()}
        self._total = 0
        """Of steps, which is at least as many as any one thread has run."""

    def run(self) -> None:
        self._run_routine(self._batch.program.routines[0], Frame(self._registers, self._batch.everyone))

    def _run_routine(self, routine: Routine, frame: Frame) -> None:
        blocks, waiting = routine.blocks, _Waiting()
        block = blocks[0]
        while True:
            self._run_block(block, frame)
            ways = self._ways(block, frame)
            if not ways:
                frame.update((routine.returned, frame[slot]) for slot in block.exit.operands)
                frame.save({routine.returned})
            elif len(ways) > 1 and frame.threads.is_everyone:
                frame.save()  # This costs nothing, and each side then gathers only what it reads.
            onward = None
            for edge, positions in ways:
                target = blocks[edge.target]
                if positions is None:
                    frame.follow(edge)
                part = frame if positions is None else frame.branch(edge, positions, target.live)
                if (
                    onward is None
                    and not (waiting.ranks and waiting.ranks[0] <= edge.rank)
                    and edge is ways[0][0]
                ):
                    onward = target, part
                else:
                    part.save(target.live.union(phi for phi, _ in edge.moves) if part else None)
                    waiting.add(edge, part.threads)
            if onward:
                block, frame = onward
            elif waiting.ranks:
                index, threads = waiting.next(self._batch.everyone)
                block, frame = blocks[index], Frame(self._registers, threads)
            else:
                return

    def _ways(self, block: Block, frame: Frame) -> list[tuple[Edge, Array | None]]:
        """The edges that threads take, by rank, each with their positions unless all take it."""
        edges = block.edges
        if len(edges) < 2:
            return [(edge, None) for edge in edges]
        choice = frame[block.exit.operands[0]]
        if not isinstance(choice, np.ndarray):
            choice = Call(block.exit, frame.threads, self._batch, []).effect(choice, "a branch")
        if block.cases:
            chosen = np.zeros(len(choice), np.intp)
            for value, edge in block.cases.items():
                chosen[choice == value] = edge
            takers = [(edges[edge], chosen == edge) for edge in np.flatnonzero(np.bincount(chosen))]
        elif (count := np.count_nonzero(choice)) in (0, len(choice)):
            return [(edges[not count], None)]
        else:
            takers = [(edges[0], choice), (edges[1], ~choice)]
        takers.sort(key=lambda taker: taker[0].rank)
        return [(edge, mask.nonzero()[0] if len(takers) > 1 else None) for edge, mask in takers]

    def _run_block(self, block: Block, frame: Frame) -> None:
        batch, threads, table = self._batch, frame.threads, self._rows
        self._visited.add(block)
        self._count(block, frame)
        recorder = batch.recorder if batch.recorder and batch.recorder.enter(threads, batch.helpers) else None
        if recorder:
            for phi in block.phis:
                recorder.step(phi, frame[phi.result])
        for step in block.steps:
            if not step.index % _STEPS_BETWEEN_CHECKPOINTS:
                checkpoint()
            call = Call(step, threads, batch, [frame[slot] for slot in step.operands])
            if step.name == "call":
                self._call(call, frame)
                continue
            try:
                result = _for_each_handle(table[step.name], call) if step.handles else table[step.name](call)
            except (ValueError, TypeError, IndexError, AssertionError) as error:
                raise _unfit(step) from error
            if result is not None:
                frame[step.result] = result = (
                    result if call.inherited is None else with_inherited(result, call.inherited)
                )
            if recorder:
                recorder.step(step, result)
                if step.name == "Discard":
                    recorder.enter(threads, batch.helpers)
            for slot in step.dead:
                frame.pop(slot, None)
        if recorder:
            recorder.step(block.exit, None)

    def _call(self, call: Call, frame: Frame) -> None:
        routine, recorder = self._batch.program.routines[call.step.numbers[0]], self._batch.recorder
        if recorder and recorder.enter(call.threads, self._batch.helpers):
            recorder.step(call.step, None)
        frame.save()
        inner = Frame(self._registers, call.threads)
        inner.update(zip([phi.result for phi in routine.blocks[0].phis], call.operands, strict=True))
        self._run_routine(routine, inner)
        if recorder:
            recorder.enter(call.threads, self._batch.helpers)

    def _count(self, block: Block, frame: Frame) -> None:
        steps = len(block.phis) + len(block.steps) + 1
        frame.steps += steps
        self._total += steps
        checkpoint()
        if self._total > self._step_limit:
            earlier = self._registers.steps[frame.threads.ids]
            if earlier.max() + frame.steps > self._step_limit:
                name = self._batch.stage.name(int(frame.threads.indices[earlier.argmax()]))
                message = (
                    f"{name.capitalize()} has not ended after {self._step_limit:,} steps, which is the limit."
                )
                raise CannotRun(f"{message} Is this loop endless?", block.exit.line)


def _unfit(step: Step) -> CannotRun:
    return CannotRun(
        f"`{step.name}` cannot run on these operands. `shaderlens check` may say why.", step.line
    )


def _for_each_handle(compute: Compute, call: Call) -> Value | None:
    """Splits the threads until each handle and pointer names one resource or variable."""
    for position in call.step.handles:
        operand = call.operands[position]
        which = bare(operand[0] if isinstance(operand, tuple) else operand)
        if len(which) == 1 or (which == which[0]).all():
            continue
        whole = None
        for handle in np.unique(which):
            positions = np.flatnonzero(which == handle)
            part = call.part(positions)
            result = _for_each_handle(compute, part)
            if result is not None and call.step.result != NO_RESULT:
                result = result if part.inherited is None else with_inherited(result, part.inherited)
                whole = merged(whole, result, positions, call.count)
        return whole
    return compute(call)
