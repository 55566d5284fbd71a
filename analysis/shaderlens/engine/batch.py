"""The state of the groups that run together."""

from dataclasses import dataclass

import numpy as np

from shaderlens.engine.descriptors import Descriptors
from shaderlens.engine.findings.log import Log
from shaderlens.engine.findings.origins import Origins
from shaderlens.engine.findings.races import Clock
from shaderlens.engine.history.recorder import Recorder
from shaderlens.engine.memory import VariableMemory
from shaderlens.engine.program import Owner, Program
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Invocations, Stage
from shaderlens.engine.threads import Seating, Threads
from shaderlens.engine.values import Value


@dataclass
class Checks:
    """What the findings carry from one batch to the next."""

    log: Log
    clock: Clock
    released: dict[int, int]
    """By a group's first thread: the clock at its last device barrier that an atomic followed."""


class Batch:
    def __init__(
        self,
        program: Program,
        stage: Stage,
        seating: Seating,
        descriptors: Descriptors,
        checks: Checks | None,
        recorder: Recorder | None,
    ) -> None:
        self.program, self.stage, self.seating = program, stage, seating
        self.descriptors, self.checks, self.recorder = descriptors, checks, recorder
        self.everyone = Threads(seating, np.arange(seating.size))
        recorded = recorder.wave.start + seating.first_number if recorder else None
        self.origins = Origins(checks.log, program.steps, recorded) if checks else None
        self.shared_barriers, self.resource_barriers, self.device_fences = np.zeros(
            (3, seating.groups), np.int64
        )
        """By group, the clock at its last barrier for each kind of memory."""
        self.helpers: Array | None = None
        if isinstance(stage, Invocations) and stage.helpers is not None:
            self.helpers = stage.helpers[self.everyone.indices]
        self.kept: dict[int, tuple[Value, Array]] = {}
        """By slot, the operands of derivatives that stand in a later block, and which threads have them."""
        self._variables: dict[int, VariableMemory] = {}

    def variable(self, index: int) -> VariableMemory:
        if index not in self._variables:
            variable = self.program.variables[index]
            owners = {Owner.THREAD: self.seating.size, Owner.GROUP: self.seating.groups, Owner.ALL: 1}
            has_shadow = self.checks is not None and variable.owner is not Owner.ALL
            self._variables[index] = VariableMemory(
                variable, owners[variable.owner], self.descriptors.narrowest, has_shadow
            )
        return self._variables[index]

    def real(self, threads: Threads) -> Array | None:
        """Which are no helpers; None where all are."""
        return None if self.helpers is None else ~self.helpers[threads.ids]
