"""Report on every shader of a folder: one HTML page, or JSON or CSV.

Exits 0 whatever it finds, and 2 when a file cannot be read; the report then lists that file.

    shaderlens report build/shaders                    writes shaderlens-report.html
    shaderlens report build/shaders -o shaders.csv
"""

import os
from argparse import ArgumentParser, Namespace
from bisect import bisect_right

from shaderlens.base.wording import printable
from shaderlens.ide.reports.facts import diagnostic_json
from shaderlens.ide.reports.folder.csv_table import as_csv
from shaderlens.ide.reports.folder.page import as_html
from shaderlens.ide.reports.folder.summary import folder_report
from shaderlens.ide.reports.survey import Json
from shaderlens_server.cli.batch import Batch, add_batch_options
from shaderlens_server.cli.console import CLEAN, FAILED, CommandError, json_text, tell
from shaderlens_server.cli.examine import Result, Wanted
from shaderlens_server.cli.options import DIAGNOSTIC_SETTINGS, add_settings_options
from shaderlens_server.cli.output import require_other_file, write_output
from shaderlens_server.cli.walker import has_shader_suffix

_FORMATS = {"html": as_html, "json": lambda report: json_text(report) + "\n", "csv": as_csv}
_PAGE = "shaderlens-report.html"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a folder, or files")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help=f"default: {_PAGE}; for JSON and CSV, standard output"
    )
    parser.add_argument("--format", choices=_FORMATS, help="default: by the suffix of OUT, else html")
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="--format json")
    add_batch_options(parser)
    add_settings_options(parser, *DIAGNOSTIC_SETTINGS, "check.verifier")


def run(arguments: Namespace) -> int:
    suffix = os.path.splitext(arguments.output or "")[1][1:].lower()
    style = arguments.format or (suffix if suffix in _FORMATS else "html")
    output = arguments.output or (_PAGE if style == "html" else "-")
    if has_shader_suffix(output):
        raise CommandError(f"{output}: this is a shader's name, and the report would replace it")
    for path in arguments.paths:
        require_other_file(output, path)
    batch = Batch(arguments, Wanted(survey=True))
    shaders = [row for name, result in batch.results(arguments.paths) for row in _rows(name, result)]
    if not shaders:  # An earlier report is worth more than an empty one.
        return FAILED
    report = folder_report(
        arguments.paths, shaders, batch.skipped, [message for _, message in batch.failures]
    )
    text = _FORMATS[style](report)
    # Without the mark, Excel would take the file for the local code page.
    write_output(output, text.encode("utf-8-sig" if style == "csv" and output != "-" else "utf-8"))
    tell(f"{batch.summary('read')}." + f" The report is {printable(output)}." * (output != "-"))
    return FAILED if batch.failures else CLEAN


def _rows(name: str, result: Result) -> list[Json]:
    rows = [{"file": name, **survey, "findings": []} for survey in result.surveys]
    starts = [survey["first_line"] for survey in result.surveys]
    for diagnostic, _ in result.records:
        module = max(bisect_right(starts, diagnostic.range.start.line + 1) - 1, 0)
        rows[module]["findings"].append(diagnostic_json(diagnostic))
    return rows
