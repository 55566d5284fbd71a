"""One shader's run over its resources, batch after batch."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from shaderlens.engine.batch import Batch, Checks
from shaderlens.engine.descriptors import Descriptors
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.findings.log import Finding, Log
from shaderlens.engine.findings.races import MOST_THREADS, Clock
from shaderlens.engine.history.recorder import Recorder
from shaderlens.engine.history.timeline import History
from shaderlens.engine.limits import MAX_GROUP_BYTES, MAX_STEPS
from shaderlens.engine.program import Block, Owner, Program
from shaderlens.engine.resources.bindings import Bindings
from shaderlens.engine.scheduler import Scheduler
from shaderlens.engine.stages import Grid, Point, Stage
from shaderlens.engine.threads import Seating

WAVE_SIZES = (4, 8, 16, 32, 64, 128)
_USUAL_WAVE_SIZE = 32
_BATCH_THREADS = 1 << 16
"""Fewer leave the time to Python, and more to the caches."""
_BATCH_BYTES = 64 << 20
_RETRYING_THREADS = 256
_SPARE_BYTES = 30 << 20
"""Once glibc has freed a block this large, it keeps freed arrays instead of mapping each new one afresh."""


class Options(NamedTuple):
    wave_size: int | None = None
    findings: bool = True
    step_limit: int = MAX_STEPS
    watch: Point | None = None
    """The thread whose wave gets a history."""
    progress: Callable[[int, int], None] | None = None


class Execution:
    def __init__(self, program: Program, bindings: Bindings, options: Options) -> None:
        self.program, self.options = program, options
        self.wave_size = _wave_size(program, options.wave_size)
        self.descriptors = Descriptors(bindings, program.has_16_bit_types)
        self._recorders: list[Recorder] = []
        recorders = self._recorders
        self._log = Log(lambda thread: recorders[0].time_of(thread) if recorders else None)
        self._checks = Checks(self._log, Clock(), {}) if options.findings else None
        self._visited: set[Block] = set()
        self._history: History | None = None

    def run(self, stage: Stage) -> None:
        options, first_number = self.options, self._log.begin(stage)
        if first_number + stage.count > MOST_THREADS:
            raise CannotRun(f"{stage.count:,} threads are more than the limit of {MOST_THREADS:,}.")
        np.empty(_SPARE_BYTES, np.uint8)
        watched = stage.find(options.watch) if options.watch and not self._recorders else None
        for seating in self._seatings(stage, first_number):
            recorder = None
            if watched is not None and 0 <= (thread := watched - seating.first_index) < seating.size:
                self._log.watched = first_number + watched
                recorder = Recorder(stage, seating, thread, self.descriptors)
                self._recorders.append(recorder)
            batch = Batch(self.program, stage, seating, self.descriptors, self._checks, recorder)
            with np.errstate(all="ignore"):
                Scheduler(batch, options.step_limit, self._visited).run()
            if options.progress:
                options.progress(seating.first_index + seating.size, stage.count)

    def _seatings(self, stage: Stage, first_number: int) -> Iterator[Seating]:
        """Batches start small and grow, so that a loop that is endless in every thread is met early."""
        group_size = stage.group_size if isinstance(stage, Grid) else self.wave_size
        sizes = {owner: sum(v.size for v in self.program.variables if v.owner is owner) for owner in Owner}
        group_bytes = (self.program.register_bytes + sizes[Owner.THREAD]) * group_size + sizes[Owner.GROUP]
        if group_bytes > MAX_GROUP_BYTES:
            raise CannotRun(f"One group's values need more than the limit of {MAX_GROUP_BYTES >> 20} MB.")
        threads = _RETRYING_THREADS if self.program.retries else _BATCH_THREADS
        most = max(1, min(threads // group_size, _BATCH_BYTES // (group_bytes + 1)))
        first, groups = 0, min(most, -(-_RETRYING_THREADS // group_size))
        while first < stage.count:
            size = min(groups * group_size, stage.count - first)
            yield Seating(size, group_size, self.wave_size, first, first_number + first)
            first, groups = first + size, min(most, groups * 16)

    @property
    def findings(self) -> list[Finding]:
        return self._log.findings()

    @property
    def history(self) -> History | None:
        """Ask once the run is over."""
        if self._history is None and self._recorders:
            self._history = History(self.program, self._recorders[0])
        return self._history

    def lines_run(self) -> set[int]:
        """By any thread."""
        return {step.line for block in self._visited for step in (*block.phis, *block.steps, block.exit)}


def _wave_size(program: Program, wanted: int | None) -> int:
    """`WaveSize` is one size, or the least, the most and the preferred, of which the last two may be 0."""
    least, most, preferred = (*program.entry.wave_size, 0, 0, 0)[:3]
    allowed = [size for size in WAVE_SIZES if not least or least <= size <= (most or least)]
    if not allowed:
        raise CannotRun(f"The shader's `WaveSize` allows none of {', '.join(map(str, WAVE_SIZES))}.")
    if wanted is not None and wanted not in allowed:
        raise CannotRun(f"A wave of this shader has {' or '.join(map(str, allowed))} threads, not {wanted}.")
    usual = preferred or _USUAL_WAVE_SIZE
    return wanted or min(allowed, key=lambda size: abs(size - usual))
