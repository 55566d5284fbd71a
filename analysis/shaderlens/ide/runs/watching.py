"""Reads an execution for the editor. It imports the engine, so only a run loads it."""

from collections.abc import Iterator
from itertools import groupby

from shaderlens.engine.execution import Execution
from shaderlens.engine.history.timeline import History
from shaderlens.ide.runs.observed import Observed
from shaderlens.syntax.document import Range
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction


def observed_in(history: History) -> Observed:
    steps = {step.instruction: step for step in history.definitions.values() if not step.is_hidden}

    def value(instruction: Instruction, position: int) -> str | None:
        step = steps.get(instruction)
        found = history.value(step.result, position, history.end) if step else None
        return None if step is None or found is None else history.shown(found, step)

    return Observed(history.thread_name(history.lane), history.lane, history.lanes, value)


def never_run(execution: Execution) -> Iterator[Range]:
    """The stretches of blocks that no thread reached."""
    lines, document = execution.lines_run(), execution.program.module.document
    for routine in execution.program.routines:
        blocks = (block for block in routine.function.blocks if block.instructions)
        for has_run, neighbours in groupby(
            blocks, lambda b: document.line_of(b.instructions[-1]) + 1 in lines
        ):
            if not has_run:
                stretch = list(neighbours)
                first, last = stretch[0].instructions[0], stretch[-1].instructions[-1]
                yield Range(
                    document.range_of(layout(first).whole).start, document.range_of(layout(last).whole).end
                )
