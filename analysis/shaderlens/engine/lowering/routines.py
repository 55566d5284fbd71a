"""Lowers an entry point and the functions that it calls, or says why they cannot run."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod

from shaderlens.base.cancel import checkpoint
from shaderlens.base.limits import MAX_NESTING
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.limits import MAX_GROUP_THREADS
from shaderlens.engine.lowering.lifetimes import mark_lifetimes
from shaderlens.engine.lowering.marks import keep_for_derivatives, mark_flushing, mark_used_members
from shaderlens.engine.lowering.ranks import Ranks
from shaderlens.engine.lowering.steps import Slots, StepMaker
from shaderlens.engine.program import Block, Edge, Program, Routine, Step
from shaderlens.engine.table import rows
from shaderlens.model import views
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import RUNNABLE_STAGES
from shaderlens.model.flow import blocks as model
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Statement
from shaderlens.syntax.types import HALF, VOID

_RETRIED = ("cmpxchg", "AtomicCompareExchange")


def lower(module: Module, entry: EntryPoint) -> Program:
    program = Program(module, entry)
    lowering = _Lowering(program)
    lowering.routine_of(entry.function)
    header = program.routines[0].function.header
    assert header
    with lowering.at(header):
        if entry.stage not in RUNNABLE_STAGES:
            raise CannotRun(
                f"This is a {entry.stage} shader, and only compute, vertex and pixel shaders can run."
            )
        if header.parameters:
            raise CannotRun(f"A {entry.stage} shader's function takes no parameters.")
        if not 1 <= prod(entry.thread_group) <= MAX_GROUP_THREADS or min(entry.thread_group, default=1) < 1:
            raise CannotRun(f"A group has 1 to {MAX_GROUP_THREADS} threads, not {entry.thread_group}.")
    attributes = module.symbols.attributes(header)
    if '"fp32-denorm-mode"="preserve"' not in attributes:
        mark_flushing(program, lowering.slots.types)
    program.helpers_vote = any(word.startswith('"waveops-include-helper-lanes"') for word in attributes)
    program.has_16_bit_types = module.data_layout.size_of(HALF) == 2
    program.uses_quads = any(rows()[step.name].quads for step in program.steps if step.name in rows())
    mark_used_members(program)
    return program


class _Lowering:
    def __init__(self, program: Program) -> None:
        self._program, self._module, self.slots = program, program.module, Slots(program)
        self._numbers: dict[str, int] = {}
        self._open: list[str] = []

    @contextmanager
    def at(self, statement: Statement) -> Iterator[None]:
        try:
            yield
        except CannotRun as error:
            error.line = error.line or self._module.document.line_of(statement) + 1
            raise

    def routine_of(self, name: str) -> int:
        if name in self._open or len(self._open) > MAX_NESTING:
            raise CannotRun(
                f"This call of `{short_name(name)}` is recursive, or nested too deeply, and cannot run."
            )
        if name not in self._numbers:
            function = self._module.function_by_name.get(name)
            if function is None or function.header is None:
                raise CannotRun(f"`{short_name(name)}` is neither an operation of DXIL nor defined here.")
            broken = [statement for run in function.runs for statement in run.broken]
            with self.at(broken[0] if broken else function.header):
                if not (function.is_whole and function.blocks):
                    raise CannotRun(
                        f"`{function.title}` has errors, or lines are missing. `shaderlens check` shows them."
                    )
                self._numbers[name] = len(self._program.routines)
                self._open.append(name)
                self._lower(function)
                self._open.pop()
        return self._numbers[name]

    def _lower(self, function: Function) -> None:
        header, slots, types = function.header, self.slots, self._module.types
        assert header
        routine = Routine(function, {}, slots.new(header.result))
        self._program.routines.append(routine)
        maker = StepMaker(slots, routine, self.routine_of)
        unwritten = {statement: name for name, statement in function.numbering.values.items()}
        names: dict[Statement, str] = {}
        for name, parameter in zip(function.parameter_names, header.parameters, strict=True):
            routine.slots[name] = slots.new(parameter.type)
        for instruction in function.instructions:
            written = instruction.name or unwritten.get(instruction)
            if written and (result := types.result(instruction.form)) is not VOID:
                with self.at(instruction):
                    names[instruction], routine.slots[written] = written, slots.new(result)
        reached = [function.blocks[index] for index in sorted(function.flow.order)]
        routine.blocks = [self._block(block, maker, names) for block in reached]
        if routine.blocks[0].phis or reached[0].predecessors:
            raise CannotRun(f"The first block of `{function.title}` has a phi, or is branched to.")
        routine.blocks[0].phis = [maker.blank("parameter", header, name) for name in function.parameter_names]
        for parameter_step in routine.blocks[0].phis:
            parameter_step.is_hidden = True
        self._connect(function, dict(zip((b.index for b in reached), routine.blocks, strict=True)), maker)
        keep_for_derivatives(routine, maker)
        widths = {
            slot: self._module.data_layout.size_of(slots.types[slot]) for slot in routine.slots.values()
        }
        self._program.register_bytes += mark_lifetimes(routine, widths)

    def _block(self, block: model.Block, maker: StepMaker, names: dict[Statement, str]) -> Block:
        checkpoint()
        phis, steps = [], list[Step]()
        for instruction in block.instructions[:-1]:
            with self.at(instruction):
                if views.Phi.of(instruction):
                    phis.append(maker.blank("phi", instruction, names.get(instruction)))
                else:
                    steps += maker.steps(instruction, names.get(instruction))
        with self.at(block.instructions[-1] if block.instructions else block.start):
            if (terminator := block.terminator) is None:
                raise CannotRun("This block has no terminator.")
            (last,) = maker.steps(terminator, None)
        return Block(phis, steps, last)

    def _connect(self, function: Function, blocks: dict[int, Block], maker: StepMaker) -> None:
        names = {index: {step.name for step in block.steps} for index, block in blocks.items()}
        waves = {name for name, row in rows().items() if row.waves}
        ranks = Ranks(
            function.flow,
            {index for index, used in names.items() if used & waves},
            {index for index, used in names.items() if any(name.startswith("Barrier") for name in used)},
        )
        numbers = {index: number for number, index in enumerate(blocks)}
        by_label = {block.name: block.index for block in function.blocks}
        moves = self._moves(function, blocks, maker)
        for index, block in blocks.items():
            is_in_loop = function.flow.loops.innermost(index) != NO_NODE
            self._program.retries |= is_in_loop and not names[index].isdisjoint(_RETRIED)
            terminator = views.Terminator.of(block.exit.instruction)
            assert terminator
            places = {label: n for n, label in enumerate(dict.fromkeys(t.text for t in terminator.targets))}
            for label in places:
                if (target := by_label.get(label)) is None:
                    raise CannotRun(f"`{label}` is no block of this function.", block.exit.line)
                block.edges.append(
                    Edge(numbers[target], ranks.of(index, target), tuple(moves.get((index, target), ())))
                )
            if isinstance(terminator, views.Switch):
                block.cases = {case.value.unsigned or 0: places[case.label.text] for case in terminator.cases}

    def _moves(
        self, function: Function, blocks: dict[int, Block], maker: StepMaker
    ) -> dict[tuple[int, int], list[tuple[int, int]]]:
        """For each edge, by its two ends."""
        moves: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for index, block in blocks.items():
            for step in block.phis if index else ():
                phi = views.Phi.of(step.instruction)
                assert phi
                incoming = {entry.label.text: entry.value for entry in phi.incoming}
                with self.at(step.instruction):
                    for source in blocks.keys() & function.blocks[index].predecessors:
                        if (value := incoming.get(label := function.blocks[source].name)) is None:
                            raise CannotRun(f"This phi has no value for `{label}`.")
                        moves.setdefault((source, index), []).append(
                            (step.result, maker.operand(value, step))
                        )
        return moves
