"""One run of an open document, with what the editor shows of it. It belongs on a thread."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types

from shaderlens.base.wording import printable
from shaderlens.engine.execution import Options
from shaderlens.engine.launch import Outcome
from shaderlens.engine.stages import FIRST, Point
from shaderlens.ide.runs.observed import Observed
from shaderlens.ide.runs.watching import never_run, observed_in
from shaderlens.model.source import Source
from shaderlens.rules.checks.runs.observed import run_diagnostics
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.lsp.diagnostics import lsp_diagnostic
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.uris import name_of, origin_of
from shaderlens_server.running import Job, RunError, ShaderFile, prepare, prepare_beside


@dataclass
class Ran:
    source: Source
    marks: dict[str, list[types.Diagnostic]] = field(default_factory=dict)
    job: Job | None = None
    outcome: Outcome | None = None
    observed: Observed | None = None
    findings: list[tuple[str, Diagnostic]] = field(default_factory=list)
    """Each with its file's name."""
    problem: str = ""
    """Why it did not start, or did not end."""


def run_once(
    snapshot: Snapshot,
    module: int,
    entry: str,
    thread: Point | None,
    before_reading: Callable[[Path], object],
) -> Ran:
    ran, path, modules = Ran(snapshot.source), origin_of(snapshot.uri), snapshot.source.modules
    shader = ShaderFile(
        str(path or name_of(snapshot.uri)), snapshot.source, modules[min(module, len(modules) - 1)]
    )
    failure: RunError | None = None
    try:
        job = (
            prepare_beside(shader, entry, snapshot.settings, before_reading)
            if path
            else prepare(None, [shader], entry)
        )
        ran.job, ran.outcome = job, (outcome := job.run(Options(watch=thread or FIRST)))
        failure = job.failure(outcome)
        _read(ran, job, outcome, snapshot)
    except RunError as error:
        failure = error
    except LoadError as error:
        ran.problem = str(error)
    if failure:
        ran.problem = str(RunError(Path(failure.name).name, failure.line, failure.message))
        if failure.name != shader.name:
            _mark(ran, failure.name, failure.line, failure.message)
        elif not (shader.module and shader.module.is_broken):  # That has its own diagnostics.
            ran.marks.setdefault(snapshot.uri, []).append(_on_line(failure.line, failure.message))
    return ran


def _read(ran: Ran, job: Job, outcome: Outcome, snapshot: Snapshot) -> None:
    for shader, execution in zip(job.shaders, outcome.executions, strict=True):
        found = run_diagnostics(execution, shader.source, snapshot.settings)
        ran.findings += [(Path(shader.name).name, diagnostic) for diagnostic in found]
        if shader.source is snapshot.source:
            found += [
                Diagnostic(where, Severity.HINT, "NeverRan", "No thread ran this.", faded=True)
                for where in (() if outcome.error else never_run(execution))
            ]
            ran.marks[snapshot.uri] = [lsp_diagnostic(snapshot, diagnostic) for diagnostic in found]
            ran.observed = observed_in(execution.history) if execution.history else None
    for verdict in () if outcome.error else outcome.verdicts:
        if verdict.problem and job.pipeline_name:
            _mark(ran, job.pipeline_name, verdict.expectation.line, verdict.summary)


def _mark(ran: Ran, name: str, line: int | None, message: str) -> None:
    if Path(name).is_absolute():
        ran.marks.setdefault(Path(name).as_uri(), []).append(_on_line(line, message))


def _on_line(line: int | None, message: str) -> types.Diagnostic:
    where = types.Range(types.Position((line or 1) - 1, 0), types.Position(line or 1, 0))
    warning = types.DiagnosticSeverity.Warning
    return types.Diagnostic(where, printable(message), warning, "RunFailed", source="shaderlens")
