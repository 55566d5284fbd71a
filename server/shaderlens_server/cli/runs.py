"""The work of `shaderlens run`."""

import os
import sys
import time
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable, suggestion
from shaderlens.engine.display import picture
from shaderlens.engine.execution import Options
from shaderlens.engine.launch import Outcome
from shaderlens.engine.resources.textures import Texture
from shaderlens.model.source import Source
from shaderlens.rules.checks.runs.observed import run_diagnostics
from shaderlens.rules.rule import Severity
from shaderlens_server.cli import run_output
from shaderlens_server.cli.console import CLEAN, FOUND_ERRORS, CommandError, complain
from shaderlens_server.cli.files import as_command_errors, load, read_bytes
from shaderlens_server.cli.options import SettingsFinder
from shaderlens_server.cli.output import require_other_file, write_output
from shaderlens_server.encoding import decode
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.hlsl import as_shown, is_offload_test
from shaderlens_server.running import Job, RunError, ShaderFile, prepare

_PIPELINE_SUFFIXES = (".yaml", ".yml")


def run_command(arguments: Namespace) -> int:
    finder, (first, *others) = SettingsFinder(arguments), arguments.files
    if not others and first.lower().endswith(_PIPELINE_SUFFIXES):
        raise CommandError(f"{first}: give the compiled shaders after the pipeline")
    if arguments.init and (others or first.lower().endswith(".test")):
        raise CommandError("--init takes one shader and no pipeline")
    pipeline, shaders = _inputs(first, others, finder)
    try:
        job = prepare(
            first if others or pipeline else None, shaders, arguments.entry, arguments.seed, pipeline
        )
        if arguments.init:
            return _initialise(first, job)
        with _Progress() as progress:
            outcome = job.run(
                Options(
                    arguments.wave_size, not arguments.no_findings, arguments.step_limit, progress=progress
                )
            )
    except (RunError, LoadError) as error:
        raise CommandError(str(error)) from error
    found = [
        (shader.name, diagnostic)
        for shader, execution in zip(shaders, outcome.executions, strict=True)
        for diagnostic in as_shown(
            run_diagnostics(execution, shader.source, finder.for_file(shader.name)), shader.source
        )
    ]
    if failure := job.failure(outcome):
        run_output.print_stopped(found, failure, arguments)
        raise CommandError(str(failure))
    run_output.print_outcome(job, outcome, found, arguments)
    for name, path in arguments.png:
        for source in arguments.files:
            require_other_file(path, source)
        write_output(path, picture(_texture(outcome, name)))
    has_findings = any(diagnostic.severity in (Severity.ERROR, Severity.WARNING) for _, diagnostic in found)
    return FOUND_ERRORS if has_findings or any(verdict.problem for verdict in outcome.verdicts) else CLEAN


def _inputs(first: str, others: list[str], finder: SettingsFinder) -> tuple[str | None, list[ShaderFile]]:
    """The pipeline's text, if it is part of a test, and the shaders."""

    def settings_for(name: str) -> Settings:
        return replace(finder.for_file(name), compiler_lowers=True)

    def shader(name: str, source: Source) -> ShaderFile:
        return ShaderFile(name, source, root_signature=finder.for_file(name).root_signature)

    text = decode(read_bytes(first)) if first.lower().endswith(".test") and not others else ""
    if not is_offload_test(first, text):
        return None, [shader(name, load(name, settings_for(name))) for name in others or [first]]
    from shaderlens_server.hlsl.loading import compile_test, source_of

    with as_command_errors(first):
        test = compile_test(first, text, settings_for(first))
    if not test.pipeline:
        raise CommandError(f"{first}: no %offloader line names a part that holds the pipeline")
    if test.has_file_checks:
        complain(f"{first}: FileCheck is not run, so only the pipeline's Results are checked")
    return test.pipeline, [shader(first, source_of(each)) for each in test.shaders]


def _initialise(shader: str, job: Job) -> int:
    path = "-" if shader == "-" else str(Path(shader).with_suffix(".yaml"))
    if path != "-" and os.path.lexists(path):
        raise CommandError(f"{path}: exists already; delete it to start afresh")
    write_output(path, job.pipeline_text.encode())
    if path != "-":
        print(printable(f"Wrote {path}. Edit it, then: shaderlens run {path} {shader}"))
    return CLEAN


def _texture(outcome: Outcome, name: str) -> Texture:
    textures = {each.name: each for each in outcome.memory.resources() if isinstance(each, Texture)}
    if name not in textures:
        raise CommandError(f"--png: '{name}' is no texture or render target.{suggestion(name, textures)}")
    return textures[name]


class _Progress:
    """One line on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._pause = 0.5 if self._is_terminal else 10
        self._next = time.monotonic() + self._pause
        self._width = 0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + self._pause
            text = f"running: {done / max(total, 1):.0%}"
            self._width = len(text) * self._is_terminal
            print(text, end="\r" if self._is_terminal else "\n", file=sys.stderr, flush=True)

    def __enter__(self) -> "_Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)
