"""What `launch` asks to debug, loaded and ready to run any number of times."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.engine.debugging.cursor import Cursor
from shaderlens.engine.execution import Options
from shaderlens.engine.findings.log import Finding
from shaderlens.engine.launch import Outcome
from shaderlens.engine.limits import MAX_STEPS
from shaderlens.engine.stages import FIRST, Point
from shaderlens.model.enums import Stage
from shaderlens_server.configuration import find_project_file, read_project_file
from shaderlens_server.dap.wire import Arguments, Refusal
from shaderlens_server.loader.load import load_file
from shaderlens_server.running import ShaderFile, prepare, prepare_beside

VIEWS = ("ir", "hlsl")


class Recording(NamedTuple):
    outcome: Outcome
    findings: list[Finding]
    """Of the debugged shader, in any thread."""
    cursor: Cursor


def point_of(numbers: list[object]) -> Point:
    coordinates = [number for number in numbers if type(number) is int and 0 <= number < 1 << 32]
    if not 1 <= len(coordinates) == len(numbers) <= 3:
        raise Refusal("A thread is one to three whole numbers from 0, such as [5, 0, 0].")
    x, y, z = (*coordinates, 0, 0)[:3]
    return x, y, z


def is_source_view(view: str) -> bool:
    if view not in VIEWS:
        raise Refusal("The view is 'ir' or 'hlsl'.")
    return view == "hlsl"


class Target:
    def __init__(self, launch: Arguments) -> None:
        """Raises `Refusal`, `LoadError` or `RunError`."""
        self.folder = Path(os.path.abspath(launch.get("cwd", "")))
        names = launch.get("shaders", list[object]())
        paths = [self.folder / name for name in names if isinstance(name, str)]
        if not paths or len(paths) != len(names):
            raise Refusal("'shaders' must list the files to run.")
        self.settings, problems = read_project_file(find_project_file(paths[0].parent))
        if problems:
            raise Refusal(" ".join(problems))
        shaders = [
            ShaderFile(str(path), load_file(str(path), self.settings), None, self.settings.root_signature)
            for path in paths
        ]
        entry, pipeline = launch.get("entry", ""), launch.get("pipeline", "")
        if not pipeline and len(shaders) > 1:
            raise Refusal("Several shaders need a 'pipeline'.")
        self.job = (
            prepare(str(self.folder / pipeline), shaders, entry)
            if pipeline
            else prepare_beside(shaders[0], entry, self.settings)
        )
        self.document = launch.get("document", "")
        """The address under which the editor already shows a container's text."""
        self._position = self._chosen(shaders, launch.get("stage", ""))
        self.shader, self.program = self.job.shaders[self._position], self.job.programs[self._position]
        self.thread = point_of(given) if (given := launch.get("thread", list[object]())) else FIRST
        self.in_source = is_source_view(launch.get("view", "hlsl"))
        self._options = Options(launch.get("waveSize", 0) or None, True, launch.get("stepLimit", MAX_STEPS))

    def _chosen(self, given: list[ShaderFile], stage: str) -> int:
        """Of a draw's two shaders: the stage asked for, the only one given, or else the pixel shader."""
        stages = [program.entry.stage for program in self.job.programs]
        if stage and stage not in stages:
            raise Refusal(f"'stage' must be {' or '.join(map(str, stages))}.")
        if stage or len(given) > 1:
            return stages.index(Stage(stage or Stage.PIXEL))
        return [shader.name for shader in self.job.shaders].index(given[0].name)

    def record(self, thread: Point, in_source: bool, progress: Callable[[int, int], None]) -> Recording:
        outcome = self.job.run(self._options._replace(watch=thread, progress=progress))
        execution = outcome.executions[self._position]
        if execution.history is None or not execution.history.end:
            missing = "any thread" if thread == FIRST else f"the thread {thread}"
            raise self.job.failure(outcome) or Refusal(
                f"`{self.program.entry.name}` does not run for {missing}."
            )
        findings = [found for found in execution.findings if _is_on(found, self.settings)]
        return Recording(outcome, findings, Cursor(execution.history, findings, in_source))


def _is_on(finding: Finding, settings: Settings) -> bool:
    return dict(settings.severities).get(finding.code) != "off"
