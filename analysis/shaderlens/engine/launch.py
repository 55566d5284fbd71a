"""Runs a pipeline from its start. The command line, the editor and the debugger all begin here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from shaderlens.base.lazy import lazy
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.execution import Execution, Options
from shaderlens.engine.graphics.alone import run_alone
from shaderlens.engine.graphics.draw import run_draw
from shaderlens.engine.pipeline.binding import Memory
from shaderlens.engine.pipeline.description import Pipeline
from shaderlens.engine.pipeline.results import Verdict, judge
from shaderlens.engine.program import Program
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Grid
from shaderlens.model.enums import Stage


@dataclass
class Outcome:
    memory: Memory
    executions: list[Execution]
    """In the order of the pipeline's shaders."""
    outputs: dict[str, Array] | None = field(default_factory=dict)
    """By semantic, of a shader that ran alone; None for a discarded pixel."""
    error: CannotRun | None = None
    """What ended the run early, such as the step limit."""

    @property
    def last_shader(self) -> int:
        """The position of the one that was running at the end."""
        stages = [execution.program.entry.stage for execution in self.executions]
        pixel = stages.index(Stage.PIXEL) if Stage.PIXEL in stages else 0
        return pixel if self.executions[pixel].lines_run() else len(stages) - 1 - pixel

    @lazy
    def verdicts(self) -> list[Verdict]:
        return [judge(expectation, self.memory) for expectation in self.memory.pipeline.expectations]


def launch(pipeline: Pipeline, programs: Sequence[Program], options: Options) -> Outcome:
    """Each call starts from fresh resources. Raises `PipelineError` where they do not fit the shaders."""
    memory = Memory(pipeline)
    memory.bind([program.module for program in programs])
    # A draw counts its primitives, since its shaders start many times.
    for_shaders = options._replace(progress=None) if pipeline.draw else options
    executions = [Execution(program, memory.bindings, for_shaders) for program in programs]
    outcome = Outcome(memory, executions)
    by_stage = {execution.program.entry.stage: execution for execution in executions}
    try:
        if draw := pipeline.draw:
            target = memory.render_target(draw.target)
            run_draw(draw, by_stage[Stage.VERTEX], by_stage[Stage.PIXEL], target, options.progress)
        elif Stage.COMPUTE in by_stage:
            executions[0].run(Grid(programs[0], pipeline.groups))
        else:
            outcome.outputs = run_alone(executions[0], pipeline.inputs, pipeline.shaders[0].line)
    except CannotRun as error:
        outcome.error = error
    return outcome
