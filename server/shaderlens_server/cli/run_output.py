"""What `shaderlens run` prints."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

import numpy as np

from shaderlens.base.wording import printable
from shaderlens.engine.display import Table, outcome_tables, value_text
from shaderlens.engine.launch import Outcome
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.repeats import once_per_statement
from shaderlens_server.cli.console import json_text
from shaderlens_server.cli.findings import SourcePaths, as_github, as_text
from shaderlens_server.cli.options import SettingsFinder
from shaderlens_server.cli.sarif import as_sarif
from shaderlens_server.running import Job, RunError

Found = Sequence[tuple[str, Diagnostic]]


def print_outcome(job: Job, outcome: Outcome, found: Found, arguments: Namespace) -> None:
    failed = [verdict for verdict in outcome.verdicts if verdict.problem]
    if arguments.json:
        print(json_text(_as_json(outcome, found)))
    elif arguments.format == "sarif":
        failures = [(job.pipeline_name or "", verdict.summary) for verdict in failed]
        print(as_sarif(_merged(found), failures, _sources(arguments)))
    else:
        if job.pipeline_name is None:
            print(f"Made-up inputs, from seed {arguments.seed}. `--init` writes them to a file.\n")
        for table in outcome_tables(outcome, arguments.rows):
            print(*_lines(table), sep="\n", end="\n\n")
        _print_findings(found, arguments)


def print_stopped(found: Found, failure: RunError, arguments: Namespace) -> None:
    """The findings so far often say why a loop does not end."""
    if arguments.format == "sarif":
        print(as_sarif(_merged(found), [(failure.name, str(failure))], _sources(arguments)))
    elif not arguments.json:
        _print_findings(found, arguments)


def _merged(found: Found) -> Found:
    names = dict.fromkeys(name for name, _ in found)
    return [(name, one) for name in names for one in once_per_statement(d for of, d in found if of == name)]


def _print_findings(found: Found, arguments: Namespace) -> None:
    sources = _sources(arguments)
    for name, diagnostic in _merged(found):
        is_github = arguments.format == "github"
        print(as_github(name, diagnostic, sources) if is_github else "\n".join(as_text(name, diagnostic)))


def _sources(arguments: Namespace) -> SourcePaths:
    return SourcePaths(SettingsFinder(arguments).for_file)


def _lines(table: Table) -> Iterator[str]:
    yield printable(table.title)
    rows = [[printable(cell) for cell in row] for row in (table.header, *table.rows) if row and table.rows]
    columns = range(max(map(len, rows), default=0))
    widths = [max((len(row[n]) for row in rows if row[1:] and row[n:]), default=0) for n in columns]
    for label, *cells in rows:
        yield "  " + "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()


def _as_json(outcome: Outcome, found: Found) -> dict[str, object]:
    written = outcome.memory.written
    counters = {member.name: member.counter for members in written.values() for member in members}
    outputs = outcome.outputs
    return {
        "buffers": {name: "".join(m.data.data.hex() for m in members) for name, members in written.items()},
        "counters": {name: counter for name, counter in counters.items() if counter is not None},
        "outputs": outputs and {name: list(map(_number, values)) for name, values in outputs.items()},
        "results": [
            {"name": verdict.expectation.name, "holds": not verdict.problem, "message": verdict.summary}
            for verdict in outcome.verdicts
        ],
        "findings": [_finding(name, diagnostic) for name, diagnostic in found],
    }


def _number(value: np.generic) -> object:
    """JSON has no infinity and no NaN."""
    return (
        (float(str(value)) if value.dtype.kind == "f" else int(str(value)))
        if np.isfinite(value)
        else value_text(value)
    )


def _finding(name: str, diagnostic: Diagnostic) -> dict[str, object]:
    origin = diagnostic.origin
    return {
        "file": name,
        "line": diagnostic.range.start.line + 1,
        "column": diagnostic.range.start.column + 1,
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "related_lines": [where.start.line + 1 for where, _ in diagnostic.notes],
        **({"source": {"file": origin.file, "line": origin.line}} if origin else {}),
    }
