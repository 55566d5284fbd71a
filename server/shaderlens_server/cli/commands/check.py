"""Print diagnostics, and fail if any is an error.

Exits 0 when clean, 1 on an error finding, and 2 when a file cannot be checked or the call is wrong.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from shaderlens.base.wording import plural
from shaderlens.rules.diagnose import RANKS, Diagnostic
from shaderlens.rules.rule import Severity
from shaderlens_server.cli.baseline import Baseline
from shaderlens_server.cli.batch import Batch, add_batch_options
from shaderlens_server.cli.console import CLEAN, FAILED, FOUND_ERRORS, complain, tell
from shaderlens_server.cli.examine import Wanted
from shaderlens_server.cli.findings import SourcePaths, as_github, as_text
from shaderlens_server.cli.options import DIAGNOSTIC_SETTINGS, add_settings_options
from shaderlens_server.cli.sarif import as_sarif

_NOUNS = {Severity.INFORMATION: "note"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    parser.add_argument("--format", choices=("text", "sarif", "github"), default="text")
    parser.add_argument(
        "--fail-on",
        choices=[severity.value for severity in Severity],
        default="error",
        help="the mildest finding that fails (default: error)",
    )
    parser.add_argument("--fix", action="store_true", help="apply the quick fixes that are certain")
    parser.add_argument(
        "--skip-others", action="store_true", help="skip named files of other formats, as in a folder"
    )
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", metavar="FILE", help="report only what this file does not hold")
    baseline.add_argument("--write-baseline", metavar="FILE", help="accept today's findings into this file")
    add_batch_options(parser)
    add_settings_options(parser, *DIAGNOSTIC_SETTINGS, "check.verifier")


def run(arguments: Namespace) -> int:
    is_writing = arguments.write_baseline is not None
    stored = arguments.write_baseline if is_writing else arguments.baseline
    baseline = None if stored is None else Baseline(stored, may_be_new=is_writing)
    batch = Batch(arguments, Wanted(fixes=arguments.fix, every_cause=baseline is not None))
    sources, fixes = SourcePaths(batch.finder.for_file), 0
    found: list[tuple[str, Diagnostic]] = []
    for name, result in batch.results(arguments.paths, arguments.skip_others):
        for title in result.fixed:
            complain(f"{name}: fixed: {title}")
        fixes += len(result.fixed)
        if baseline and is_writing and not result.failures:
            baseline.accept(name, result.records)
        for diagnostic, _ in baseline.new_among(name, result.records) if baseline else result.records:
            found.append((name, diagnostic))
            if arguments.format == "text":
                print(*as_text(name, diagnostic), sep="\n")
            elif arguments.format == "github":
                print(as_github(name, diagnostic, sources))
    if arguments.format == "sarif":
        print(as_sarif(found, batch.failures, sources))
    if baseline and is_writing:
        baseline.write()
    counts = Counter(diagnostic.severity for _, diagnostic in found)
    tell(f"{batch.summary('checked')}: {_findings(counts, fixes, baseline)}.")
    fails = any(RANKS[severity] <= RANKS[Severity(arguments.fail_on)] for severity in counts)
    return FAILED if batch.failures else FOUND_ERRORS if fails else CLEAN


def _findings(counts: Counter[Severity], fixes: int, baseline: Baseline | None) -> str:
    parts = [plural(counts[each], _NOUNS.get(each, each)) for each in Severity if counts[each]]
    parts = parts or ["no new findings" if baseline else "no findings"]
    parts += [f"{fixes:,} fixed"] * bool(fixes)
    if baseline:
        parts += [f"{baseline.known:,} in the baseline"] + [
            f"{baseline.gone:,} that it holds no longer found"
        ] * bool(baseline.gone)
    return ", ".join(parts)
