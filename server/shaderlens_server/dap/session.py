"""One debugging session: what is loaded, where it stands, and the events that tell the editor."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from shaderlens.base.cancel import Cancelled, cancelled_by
from shaderlens.base.wording import printable
from shaderlens.engine.debugging import moves
from shaderlens.engine.debugging.cursor import Cursor, Stop
from shaderlens.engine.debugging.moves import Position
from shaderlens.engine.findings.log import Finding
from shaderlens.engine.limits import MAX_HISTORY_BYTES
from shaderlens.engine.stages import Point
from shaderlens_server.dap.breakpoints import Breakpoints
from shaderlens_server.dap.sources import Sources
from shaderlens_server.dap.target import Recording, Target
from shaderlens_server.dap.trees import Trees
from shaderlens_server.dap.wire import Arguments, Json, Refusal, Writer


class Loaded(NamedTuple):
    launch: Arguments
    target: Target
    sources: Sources
    recording: Recording


class Trouble(NamedTuple):
    """What the editor shows as an exception."""

    code: str
    message: str
    lane: int


class Session:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.breakpoints, self.trees = writer, Breakpoints(), Trees()
        self.client = Arguments(None)
        """What the editor said of itself."""
        self.stops_at_findings = True
        self.trouble: Trouble | None = None
        self.afterwards: Callable[[], None] | None = None
        """What a request leaves to do once it is answered."""
        self.interrupt = Event()
        self._loaded: Loaded | None = None
        self._shown: set[object] = set()

    @property
    def is_loaded(self) -> bool:
        return self._loaded is not None

    @property
    def loaded(self) -> Loaded:
        if self._loaded is None:
            raise Refusal("Nothing has been launched.")
        return self._loaded

    @property
    def cursor(self) -> Cursor:
        return self.loaded.recording.cursor

    def thread_id(self, lane: int) -> int:
        return self.cursor.history.index_of(lane) + 1

    def lane(self, arguments: Arguments) -> int:
        lane = arguments.get("threadId", self.thread_id(self.cursor.lane)) - self.thread_id(0)
        if not 0 <= lane < self.cursor.history.lanes:
            raise Refusal("This thread is not in the wave that is being debugged.")
        return lane

    def say(self, text: str, category: str = "console") -> None:
        self.writer.event("output", category=category, output=printable(text) + "\n")

    def load(self, launch: Arguments) -> None:
        target = Target(launch)
        sources = Sources(target, self.client.get("pathFormat", "path") == "uri")
        recording = self._record(target, target.thread, target.in_source)
        cursor, self._loaded, self._shown = (
            recording.cursor,
            Loaded(launch, target, sources, recording),
            set(),
        )
        entry = cursor.frames(cursor.lane)[-1].frame.location
        cursor.in_source = entry is not None and sources.has_text(entry.file)
        if launch.get("view", "") == "hlsl" and not cursor.in_source:
            self.say("Showing the IR: the source needs a build with `-Zi -Qembed_debug`.")
        if target.job.pipeline_name is None:
            self.say("The inputs are made up. `shaderlens run --init` writes them to a file to edit.")
        for placed in self.breakpoints.attach(target.program, sources):
            self.writer.event("breakpoint", reason="changed", breakpoint=placed)

    def _record(self, target: Target, thread: Point, in_source: bool) -> Recording:
        def report(event: str, **body: object) -> None:
            if self.client.get("supportsProgressReporting", False):
                self.writer.event(event, progressId="run", **body)

        def progress(done: int, total: int) -> None:
            report("progressUpdate", percentage=100 * done // max(total, 1))

        report("progressStart", title="Running the shader")
        try:
            return target.record(thread, in_source, progress)
        finally:
            report("progressEnd")

    def go_to_wave(self, thread: Point) -> None:
        """Runs everything again, since only one wave has a history."""
        recording = self._record(self.loaded.target, thread, self.cursor.in_source)
        for reason in ("exited", "started"):
            for lane in range(self.cursor.history.lanes):
                self.writer.event("thread", reason=reason, threadId=self.thread_id(lane))
            self._loaded = self.loaded._replace(recording=recording)

    def begin(self) -> None:
        launch, cursor = self.loaded.launch, self.cursor
        if not launch.get("view", "") and {each.line.file for each in self.breakpoints.active} == {None}:
            cursor.in_source = False  # Whoever sets breakpoints only in the IR expects to stop there.
        if launch.get("noDebug", False):
            self._end()
        elif launch.get("stopOnEntry", False):
            self.stop(Stop(moves.first(cursor.stacks, cursor.lane), cursor.lane), "entry")
        else:
            self.run(forward=True)

    def run(self, forward: bool) -> None:
        self.move(lambda: self.cursor.run(forward, self.breakpoints.active, self.stops_at_findings), forward)

    def move(self, search: Callable[[], Stop | None], forward: bool = True) -> None:
        cursor = self.cursor
        try:
            with cancelled_by(self.interrupt):
                stop = search()
        except Cancelled:
            self.stop(Stop(cursor.position_of(cursor.lane), cursor.lane), "pause")
            return
        if stop:
            self.stop(stop, "step")
        elif forward:
            self._pass_the_end()
        else:
            self.stop(Stop(moves.first(cursor.stacks, cursor.lane), cursor.lane), "entry")

    def stop(self, stop: Stop, reason: str, trouble: Trouble | None = None) -> None:
        self.cursor.position, self.trouble, details = stop.position, trouble, Json()
        if reason == "goto":  # No request resumed it, and nvim-dap would run on from a second stop.
            self.writer.event("continued", threadId=self.thread_id(stop.lane), allThreadsContinued=True)
        self.trees.forget()
        if finding := stop.finding:
            self._shown.add(_key(finding))
            self.trouble = Trouble(finding.code, self.cursor.message_of(finding), stop.lane)
        if self.trouble:
            reason, details = "exception", {"text": self.trouble.code, "description": self.trouble.message}
        elif stop.breakpoint:
            reason, details = "breakpoint", {"hitBreakpointIds": [stop.breakpoint.id]}
        if stop.problem:
            self.say(stop.problem, "stderr")
        self.writer.event(
            "stopped", reason=reason, threadId=self.thread_id(stop.lane), allThreadsStopped=True, **details
        )

    def _pass_the_end(self) -> None:
        """First come the findings of other threads, and why the history is cut short."""
        outcome, findings, cursor = self.loaded.recording
        for finding in findings if self.stops_at_findings else ():
            if _key(finding) not in self._shown and (stop := self._stop_at(finding)):
                self.stop(stop, "exception")
                return
        cursor = self.cursor
        cut = (
            f"The history ends here, at its limit of {MAX_HISTORY_BYTES >> 20} MB."
            * cursor.history.recorder.is_full
        )
        failure = self.loaded.target.job.failure(outcome)
        if (why := cut or (str(failure) if failure else "")) and why not in self._shown:
            self._shown.add(why)
            end = Stop(moves.last(cursor.stacks, cursor.lane), cursor.lane)
            self.stop(end, "exception", Trouble("Limit", why, cursor.lane))
        else:
            self._end()

    def _stop_at(self, finding: Finding) -> Stop | None:
        self._shown.add(_key(finding))
        if finding.time is None:
            self.go_to_wave(finding.thread)
        return next(
            (stop for stop in self.cursor.findings if stop.finding and _key(stop.finding) == _key(finding)),
            None,
        )

    def switch_to(self, thread: Point) -> None:
        """The other thread stands at the same turn of the same instruction, or as near as it comes."""
        history, (time, level) = self.cursor.history, self.cursor.position_of(self.cursor.lane)
        lane = next((lane for lane in range(history.lanes) if history.point_of(lane) == thread), None)
        if lane is None:
            step = history.step_at(time)
            turn = int(history.times_of(step, self.cursor.lane).searchsorted(time))
            self.go_to_wave(thread)
            lane, time = self.cursor.lane, self.cursor.time_like(step, turn)
        self.cursor.lane, self.cursor.position = lane, Position(time, level)
        self.afterwards = lambda: self.stop(Stop(self.cursor.position_of(lane), lane), "goto")

    def _end(self) -> None:
        target, (outcome, findings, _) = self.loaded.target, self.loaded.recording
        for finding in findings:
            self.say(
                f"{target.shader.name}:{finding.step.line}: {finding.message} [{finding.code}]", "stderr"
            )
        failure = target.job.failure(outcome)
        verdicts = [] if failure else outcome.verdicts
        for text in [str(failure)] if failure else [verdict.summary for verdict in verdicts]:
            self.say(text)
        has_trouble = findings or any(verdict.problem for verdict in verdicts)
        self.writer.event("exited", exitCode=2 if failure else 1 if has_trouble else 0)
        self.writer.event("terminated")


def _key(finding: Finding) -> object:
    return finding.code, finding.step
