"""Wires each load from an `alloca` to the stores that reach it, as if it were a phi."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.lanes.accesses import Access, Effect, Variable, variables
from shaderlens.passes.lanes.fixpoint import remembered
from shaderlens.passes.lanes.shapes import all_lanes, number_lanes, undefined_lanes
from shaderlens.passes.lanes.wires import Carry, Flow, Wire
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import OPAQUE
from shaderlens.syntax.values import Value, ValueKind

UNKNOWN = Value(OPAQUE, ValueKind.EXPRESSION, "")
_STEPS_PER_ACCESS = 200

Loads = dict[Instruction, Flow]
_WiredLoad = tuple[int, Instruction, Flow]
"""With its index among the variable's accesses."""


@memoized
def loads_by_run(function: Function, types: TypeTable) -> list[Loads]:
    """For each run, its loads that have wires. A variable whose address escapes has none."""
    found: list[Loads] = [{} for _ in function.runs]
    if not ((declared := variables(function, types)) and function.is_whole):
        return found
    ends = list(accumulate(len(run.instructions) for run in function.runs))
    for variable in declared.values():
        if Effect.LOAD in variable.effects and Effect.ESCAPE not in variable.effects:
            first_run = function.runs[bisect_right(ends, variable.positions[0])]
            for index, load, flow in _load_flows(variable, function, first_run, types):
                found[bisect_right(ends, variable.positions[index])][load] = flow
    return found


def _load_flows(variable: Variable, function: Function, keeper: Run, types: TypeTable) -> list[_WiredLoad]:
    """Kept until one of the variable's accesses, the block of one, or a branch changes."""
    starts = function.numbering.block_offsets
    blocks = [bisect_right(starts, position) for position in variable.positions]
    inputs = (variable.alloca, variable.accesses, blocks, function.flow, types)
    key = (_load_flows, variable.alloca.name)
    return remembered(keeper, key, inputs, lambda: _Search(function, variable, types).loads())


class _Search:
    """Searches backward from the loads of a variable. Once its steps are spent, memory counts as written."""

    def __init__(self, function: Function, variable: Variable, types: TypeTable) -> None:
        self._function, self._variable, self._types = function, variable, types
        self._steps = _STEPS_PER_ACCESS * len(variable.accesses)

    def loads(self) -> list[_WiredLoad]:
        loads = (pair for pair in enumerate(self._variable.accesses) if pair[1].effect is Effect.LOAD)
        return [(index, load.instruction, flow) for index, load in loads if (flow := self._flow(index)).wires]

    def _flow(self, index: int) -> Flow:
        load, writes = self._variable.accesses[index], self._reaching(index)
        written = {write: lanes for write, lanes in writes.items() if write.effect is not Effect.RESET}
        if len(written) < len(writes) and any(write.is_indexed for write in written):
            # Usually a loop that fills the variable; the path around that loop is never taken.
            writes = written
        if not load.lanes and len(written) == len(writes):
            return Flow()
        return Flow(tuple(self._wire(load, write, lanes) for write, lanes in writes.items()))

    def _wire(self, load: Access, write: Access, lanes: int) -> Wire:
        holder, loaded = write.instruction, load.instruction.form.type
        target = lanes // (load.lanes & -load.lanes) if load.lanes else all_lanes(loaded, self._types)
        if write.effect is Effect.RESET:
            nothing = Value(loaded, ValueKind.UNDEF, "undef")
            return Wire(
                0, nothing, target, target, Carry.MOVE, number_lanes(loaded, self._types), True, holder
            )
        if not (load.lanes and write.lanes):
            return Wire(0, UNKNOWN, target, target, Carry.MOVE, 0, True, holder)
        value, source = holder.operands[0], lanes // (write.lanes & -write.lanes)
        return Wire(0, value, source, target, Carry.MOVE, undefined_lanes(value, self._types), True, holder)

    def _reaching(self, index: int) -> dict[Access, int]:
        """The writes that a load can see, each with the variable's lanes that it supplies.

        A load of unknown lanes stops at any write.
        """
        checkpoint()
        variable = self._variable
        starts, positions = self._function.numbering.block_offsets, variable.positions
        load = variable.accesses[index]
        found: dict[Access, int] = {}
        searched: dict[int, int] = {}
        pending = [(bisect_right(starts, positions[index]) - 1, index, load.lanes or 1)]
        while pending:
            block, end, wanted = pending.pop()
            for earlier in range(end - 1, bisect_left(positions, starts[block]) - 1, -1):
                self._steps -= 1
                write = variable.accesses[earlier]
                supplied = wanted & write.lanes if load.lanes and write.lanes else wanted
                if supplied and write.effect is not Effect.LOAD:
                    found[write] = found.get(write, 0) | supplied
                    wanted &= ~supplied
                if not wanted or self._steps < 0:
                    break
            self._steps -= 1
            if self._steps < 0:
                return {}
            if wanted and block == 0:
                start = Access(variable.alloca, Effect.RESET, 0)
                found[start] = found.get(start, 0) | wanted
            for before in self._blocks_before(block) if wanted else ():
                if fresh := wanted & ~searched.get(before, 0):
                    searched[before] = searched.get(before, 0) | fresh
                    bound = bisect_left(positions, starts[before + 1]) if before + 1 < len(starts) else None
                    pending.append((before, len(positions) if bound is None else bound, fresh))
        return found

    def _blocks_before(self, block: int) -> list[int]:
        """Unoptimised code keeps each parameter in a variable that only the entry block writes."""
        starts = self._function.numbering.block_offsets
        if block and self._variable.last_write < starts[1]:
            return [0]
        return self._function.blocks[block].predecessors
