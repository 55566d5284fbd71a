"""What some rows need to know of the steps around them."""

from shaderlens.engine.lowering.steps import StepMaker
from shaderlens.engine.program import Program, Routine
from shaderlens.engine.table import flushed, rows
from shaderlens.engine.values import bare
from shaderlens.syntax.types import FLOAT, Type


def keep_for_derivatives(routine: Routine, maker: StepMaker) -> None:
    """A derivative may stand in a branch, as long as its operand was computed before."""
    wanted: set[int] = set()
    for block in routine.blocks:
        own = {step.result for step in (*block.phis, *block.steps)}
        for step in block.steps:
            if step.name in rows() and rows()[step.name].quads and not step.name.startswith("Quad"):
                named = (at for name, at in step.positions.items() if name.startswith(("coord", "value")))
                wanted.update({step.operands[at] for at in named} - own)
    for block in routine.blocks if wanted else ():
        for step in [step for step in (*block.phis, *block.steps) if step.result in wanted]:
            block.steps.append(keeping := maker.blank("keep", step.instruction))
            keeping.operands, keeping.is_hidden = (step.result,), True


def mark_flushing(program: Program, types: list[Type]) -> None:
    """The mode `any` flushes too, as GPUs do. What is known to be no denormal needs no second look."""
    steps = [step for step in program.steps if step.name in rows() and rows()[step.name].flushes]
    constants = (
        (slot, bare(value)) for slot, value in program.constants.items() if types[slot].scalar is FLOAT
    )
    normal = {slot for slot, numbers in constants if flushed(numbers) is numbers} | {
        step.result for step in steps
    }
    for step in steps:
        floats = ((n, slot) for n, slot in enumerate(step.operands) if types[slot].scalar is FLOAT)
        step.flushed_operands = tuple(n for n, slot in floats if slot not in normal)
        step.flushes_result = step.type.scalar is FLOAT


def mark_used_members(program: Program) -> None:
    """`BufferLoad` has no mask: it reads as much as the shader takes from its result."""
    used: dict[int, int] = {}
    for step in program.steps:
        for slot in step.operands:
            used[slot] = used.get(slot, 0) | (
                1 << min(step.numbers[0], 8) if step.name == "extractvalue" else -1
            )
    edges = (edge for routine in program.routines for block in routine.blocks for edge in block.edges)
    used.update((source, -1) for edge in edges for _, source in edge.moves)
    for step in program.steps:
        step.used_members = used.get(step.result, 0)
