"""Joins shaders and a pipeline into something to run, for the command line, the editor and the debugger.

Importing this imports numpy and YAML, so the front ends do so only on first use.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import listed, plural, shortened
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.execution import Options
from shaderlens.engine.launch import Outcome, launch
from shaderlens.engine.lowering.routines import lower
from shaderlens.engine.pipeline.description import Pipeline
from shaderlens.engine.pipeline.made_up import made_up_pipeline
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.pipeline.reader import read_pipeline
from shaderlens.engine.pipeline.root_signature import under_root_signature
from shaderlens.engine.program import Program
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import RUNNABLE_STAGES, Dialect, Stage
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.root_signature.chosen import root_signatures
from shaderlens_server.encoding import decode
from shaderlens_server.loader.hlsl import line_as_shown
from shaderlens_server.loader.load import load_file, read_file

_MADE_UP = "made-up inputs"
_STAGE_SUFFIXES = {Stage.VERTEX: ".vs", Stage.PIXEL: ".ps"}


class RunError(Exception):
    """Why it cannot run, as `file:line: message`."""

    def __init__(self, name: str, line: int | None, message: str) -> None:
        super().__init__(f"{name}:{line}: {message}" if line else f"{name}: {message}")
        self.name, self.line, self.message = name, line, message


class ShaderFile(NamedTuple):
    name: str
    source: Source
    module: Module | None = None
    """Where the file has several, and one is meant."""
    root_signature: str = ""
    """From the settings, in place of its own."""

    def error(self, cause: CannotRun) -> RunError:
        return RunError(self.name, cause.line and line_as_shown(cause.line, self.source), str(cause))

    def entry(self, name: str = "", stage: Stage | None = None) -> tuple[Module, EntryPoint]:
        """The one with that name; or else the only one, as Direct3D ignores the name."""
        modules = [self.module] if self.module else self.source.modules
        found = [(m, e) for m in modules if m.dialect is Dialect.DXIL for e in m.shader.entries]
        if not found:
            raise RunError(self.name, None, "Only a whole DXIL module with an entry point can run.")
        found = [pair for pair in found if pair[1].stage is stage] or found
        named = [pair for pair in found if pair[1].name == name]
        found = [pair for pair in found if pair[1].stage in RUNNABLE_STAGES] or found[:1]
        if not named and len(found) > 1:
            names = listed((shortened(entry.name) for _, entry in found[:10]), "or")
            raise RunError(self.name, None, f"Name the entry point to run: {names}.")
        return (named or found)[0]


@dataclass(frozen=True)
class Job:
    pipeline_name: str | None
    """None for made-up inputs."""
    pipeline_text: str
    pipeline: Pipeline
    shaders: Sequence[ShaderFile]
    programs: Sequence[Program]

    def run(self, options: Options) -> Outcome:
        """Raises `RunError` if it cannot start. One that stops early has an `error`."""
        with _about(self.pipeline_name or _MADE_UP), _in(self.shaders[0]):
            return launch(self.pipeline, self.programs, options)

    def failure(self, outcome: Outcome) -> RunError | None:
        error = outcome.error
        return self.shaders[outcome.last_shader].error(error) if error else None


def prepare(
    pipeline_name: str | None,
    shaders: Sequence[ShaderFile],
    entry: str = "",
    seed: int = 0,
    text: str | None = None,
) -> Job:
    """Without a pipeline, makes one up for `entry` of the one shader. Raises `RunError` or `LoadError`.

    `text` is the pipeline's, where it is only a part of its file.
    """
    for shader in shaders:  # Its operations say best why it cannot run.
        if not any(e.stage in RUNNABLE_STAGES for m in shader.source.modules for e in m.shader.entries):
            _lowered(shader, entry)
    if pipeline_name is None:
        program = _lowered(shaders[0], entry)
        text = made_up_pipeline(program.module, program.entry, seed)
        with _about(_MADE_UP):
            return _job(None, text, read_pipeline(text), shaders[:1], [program])
    text, pipeline = _read(pipeline_name, text)
    return _joined(pipeline_name, text, pipeline, shaders, entry)


def prepare_beside(
    shader: ShaderFile, entry: str, settings: Settings, before_reading: Callable[[Path], object] = Path
) -> Job:
    """With `NAME.yaml` if that is there. A draw's shaders are `NAME.vs.ll` and `NAME.ps.ll`."""
    shader = shader._replace(root_signature=settings.root_signature)
    path = pipeline_beside(shader.name, before_reading)
    if not os.path.isfile(path):
        return prepare(None, [shader], entry)
    text, pipeline = _read(str(path))
    stage = shader.entry(entry)[1].stage
    if len(pipeline.shaders) == 1 or stage not in _STAGE_SUFFIXES:
        return _joined(str(path), text, pipeline, [shader], entry)

    def other(stage: Stage) -> ShaderFile:
        before_reading(found := path.with_suffix(_STAGE_SUFFIXES[stage] + Path(shader.name).suffix))
        return ShaderFile(str(found), load_file(str(found), settings))

    shaders = [shader if each.stage is stage else other(each.stage) for each in pipeline.shaders]
    return _joined(str(path), text, pipeline, shaders, "")


def pipeline_beside(shader_name: str, before_reading: Callable[[Path], object] = Path) -> Path:
    """`blur.yaml` for `blur.ll`; and for `blur.ps.ll`, if `blur.ps.yaml` is absent and that is not."""
    own = Path(shader_name).with_suffix(".yaml")
    shared = own.with_suffix("").with_suffix(".yaml")
    for path in (own, shared):
        before_reading(path)
    is_stage = Path(own.stem).suffix in _STAGE_SUFFIXES.values()
    return shared if is_stage and not os.path.exists(own) and os.path.exists(shared) else own


def _read(name: str, text: str | None = None) -> tuple[str, Pipeline]:
    text = decode(read_file(name)) if text is None else text
    with _about(name):
        return text, read_pipeline(text)


def _joined(name: str, text: str, pipeline: Pipeline, shaders: Sequence[ShaderFile], entry: str) -> Job:
    if len(shaders) != len(pipeline.shaders):
        message = (
            f"'Shaders' lists {plural(len(pipeline.shaders), 'shader')}, and the run has {len(shaders)}."
        )
        raise RunError(name, pipeline.shaders[0].line, message)
    programs = []
    for shader, listed_as in zip(shaders, pipeline.shaders, strict=True):
        programs.append(_lowered(shader, entry or listed_as.entry, listed_as.stage))
        if (stage := programs[-1].entry.stage) is not listed_as.stage:
            message = f"'Stage' is {listed_as.stage.title()}, and {shader.name} is a {stage} shader."
            raise RunError(name, listed_as.line, message)
    with _about(name):
        return _job(name, text, pipeline, shaders, programs)


def _job(
    name: str | None, text: str, pipeline: Pipeline, shaders: Sequence[ShaderFile], programs: list[Program]
) -> Job:
    for shader, program in zip(shaders, programs, strict=True):
        if found := root_signatures(program.module, shader.root_signature):
            return Job(name, text, under_root_signature(pipeline, found[0].signature), shaders, programs)
    return Job(name, text, pipeline, shaders, programs)


def _lowered(shader: ShaderFile, entry: str, stage: Stage | None = None) -> Program:
    with _in(shader):
        return lower(*shader.entry(entry, stage))


@contextmanager
def _in(shader: ShaderFile) -> Iterator[None]:
    try:
        yield
    except CannotRun as error:
        raise shader.error(error) from error


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except PipelineError as error:
        raise RunError(name, error.line, str(error)) from error
