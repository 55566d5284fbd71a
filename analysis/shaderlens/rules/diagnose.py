"""Runs every check, applies the user's severities and gives the findings their positions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from shaderlens.base.lazy import lazy
from shaderlens.base.limits import MAX_DIAGNOSTICS
from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.model.debug_info.frames import SourceFrame, source_frames
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.model.symbols import Symbols
from shaderlens.rules.checks.failures import CHECK_FAILED, guarded
from shaderlens.rules.rule import Finding, Fix, Severity, checks
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.statements import Formed, Statement

RANKS = {severity: rank for rank, severity in enumerate(Severity)}
"""The most severe is 0."""


class _DeferredFixes(Sequence[Fix]):
    def __init__(self, build: Callable[[Module], tuple[Fix, ...]], module: Module) -> None:
        self._build, self._module = build, module

    @lazy
    def _fixes(self) -> tuple[Fix, ...]:
        return self._build(self._module)

    def __len__(self) -> int:
        return len(self._fixes)

    def __getitem__(self, index: Any) -> Any:
        return self._fixes[index]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    range: Range
    severity: Severity
    code: str
    message: str
    notes: tuple[tuple[Range, str], ...] = ()
    fixes: Sequence[Fix] = ()
    faded: bool = False
    origin: SourceFrame | None = None
    """The place in the HLSL, where the instruction has debug info."""
    amount: int = 0

    @property
    def is_failure(self) -> bool:
        """Whether it says that a check did not run, rather than something about the shader."""
        return self.code == CHECK_FAILED.name


def diagnose(source: Source, settings: Settings) -> list[Diagnostic]:
    """The product's own findings in every module, in text order."""
    findings = [
        finding
        for module in source.modules
        for check in checks.providers()
        for finding in guarded(check, module, settings)
    ]
    # A dump of every pass has hundreds of fragments, and one notice is enough.
    notice = next((finding for finding in findings if finding.rule.name == "Fragment"), None)
    kept = (finding for finding in findings if finding.rule.name != "Fragment" or finding is notice)
    return locate(kept, source, settings)


def locate(findings: Iterable[Finding], source: Source, settings: Settings) -> list[Diagnostic]:
    chosen, findings = dict(settings.severities), list(findings)
    graded = [
        (finding, Severity(word))
        for finding in findings
        if finding.rule is not CHECK_FAILED
        and (word := chosen.get(finding.rule.name) or finding.severity or finding.rule.severity) != "off"
    ]
    hidden = 0 if settings.lists_every_cause else max(len(graded) - MAX_DIAGNOSTICS, 0)
    if hidden > 0:
        graded.sort(key=lambda pair: (RANKS[pair[1]], source.document.line_of(pair[0].span.statement)))
    shown = [_diagnostic(finding, severity, source) for finding, severity in graded[: len(graded) - hidden]]
    shown.sort(key=lambda found: (found.range.start, RANKS[found.severity], found.code, found.message))
    if hidden > 0:
        message = f"{hidden:,} more diagnostics are not shown; shaderlens's limit is {MAX_DIAGNOSTICS:,}."
        shown.append(Diagnostic(shown[-1].range, Severity.INFORMATION, "LimitExceeded", message))
    return _failures(findings, source) + shown


def origin_of(statement: Statement, symbols: Symbols) -> SourceFrame | None:
    """The HLSL statement that an instruction was compiled from. Line 0 marks the compiler's own code."""
    frames = source_frames(statement, symbols) if isinstance(statement, Formed) else ()
    return next((frame for frame in frames if frame.line), None)


def _diagnostic(finding: Finding, severity: Severity, source: Source) -> Diagnostic:
    where = source.document.range_of(finding.span)
    module = source.module_at(where.start.line)
    return Diagnostic(
        where,
        severity,
        finding.rule.name,
        printable(finding.message),
        tuple((source.document.range_of(note.span), printable(note.message)) for note in finding.notes),
        _DeferredFixes(finding.fixes, module) if callable(finding.fixes) else finding.fixes,
        finding.rule.faded,
        origin_of(finding.span.statement, module.symbols),
        finding.amount,
    )


def _failures(findings: list[Finding], source: Source) -> list[Diagnostic]:
    by_check = {f.message.partition(": ")[0]: f.message for f in findings if f.rule is CHECK_FAILED}
    line = source.modules[0].first_line
    where = Range(Position(line, 0), Position(line, min(len(source.document.line(line)), 200)))
    return [
        Diagnostic(where, Severity.ERROR, CHECK_FAILED.name, printable(text)) for text in by_check.values()
    ]
