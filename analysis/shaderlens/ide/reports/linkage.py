"""Links two files for people: picks their entry points, and words and places what is found."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural, printable
from shaderlens.model.source import Source
from shaderlens.passes.signatures.linkage import NEXT_STAGES, link
from shaderlens.passes.signatures.problems import Fault, Problem
from shaderlens.passes.signatures.rows import signatures_of
from shaderlens.passes.signatures.shaders import (
    Candidate,
    SignatureError,
    described,
    entry_points,
    require_signatures,
)
from shaderlens.rules.rule import Severity, all_rules
from shaderlens.syntax.document import Range

_DEFAULTS = Settings()
_AT_PRODUCER = (Fault.UNREAD, Fault.UNDECLARED_OUTPUT)
_ORDER = "The orders are vertex, [hull, domain,] [geometry,] pixel and [amplification,] mesh, pixel."


class File(NamedTuple):
    name: str
    source: Source
    entry: str | None = None
    """The name of the entry point, where the user gives one."""


class Place(NamedTuple):
    file: File
    range: Range
    label: str
    """`the vertex shader's side`."""

    @property
    def text(self) -> str:
        return f"{self.file.name}:{self.range.start.line + 1}:{self.range.start.column + 1}"


class LinkFinding(NamedTuple):
    severity: Severity
    code: str
    message: str
    place: Place
    counterpart: Place
    """In the other file."""


class Linkage(NamedTuple):
    stages: str
    findings: list[LinkFinding]

    @property
    def errors(self) -> int:
        return sum(finding.severity is Severity.ERROR for finding in self.findings)

    @property
    def summary(self) -> str:
        return printable(
            f"{self.stages} " + (f"do not link: {plural(self.errors, 'error')}." if self.errors else "link.")
        )

    def lines(self) -> Iterator[str]:
        for severity, code, message, place, counterpart in self.findings:
            yield printable(f"{place.text}: {severity}: {message} [{code}]")
            yield printable(f"    {counterpart.text}: {counterpart.label}")
        yield self.summary


def link_files(
    first: File, second: File, either_order: bool = False, settings: Settings = _DEFAULTS
) -> Linkage:
    """Raises `SignatureError` unless exactly one entry point of `first` can feed one of `second`."""
    with _about(first):
        firsts = entry_points(first.source, first.entry)
    with _about(second):
        seconds = entry_points(second.source, second.entry)
    pairs = _adjacent(firsts, seconds)
    if not pairs and _adjacent(seconds, firsts):
        if either_order:
            return link_files(second, first, settings=settings)
        raise SignatureError(f"{second.name} has the earlier stage, so it must come first.")
    contents = f"{first.name} has {described(firsts)}; {second.name} has {described(seconds)}."
    if not pairs:
        raise SignatureError(f"The stages are not adjacent: {contents} {_ORDER}")
    if len(pairs) > 1:
        raise SignatureError(
            f"Several pairs could link: {contents} Choose with `shaderlens link --from NAME --to NAME`."
        )
    return _linked(first, second, *pairs[0], dict(settings.severities))


def _adjacent(earlier: list[Candidate], later: list[Candidate]) -> list[tuple[Candidate, Candidate]]:
    return [(a, b) for a, b in product(earlier, later) if b[1].stage in NEXT_STAGES.get(a[1].stage, ())]


@contextmanager
def _about(file: File) -> Iterator[None]:
    try:
        yield
    except SignatureError as error:
        raise SignatureError(f"{file.name}: {error}") from error


def _linked(
    first: File, second: File, producer: Candidate, consumer: Candidate, chosen: dict[str, str]
) -> Linkage:
    for file, candidate in ((first, producer), (second, consumer)):
        with _about(file):
            require_signatures(*candidate)

    def finding(problem: Problem) -> LinkFinding:
        sides = ((second, problem.in_consumer, consumer), (first, problem.in_producer, producer))
        places = [
            Place(file, file.source.document.range_of(span), f"the {entry.stage} shader's side")
            for file, span, (_, entry) in sides
        ]
        place, counterpart = reversed(places) if problem.fault in _AT_PRODUCER else places
        severity = Severity(chosen.get(problem.fault) or all_rules()[problem.fault].severity)
        return LinkFinding(severity, problem.fault.value, printable(problem.message), place, counterpart)

    problems = link(signatures_of(*producer), signatures_of(*consumer))
    findings = [finding(problem) for problem in problems if chosen.get(problem.fault) != "off"]
    findings.sort(key=lambda found: list(Severity).index(found.severity))
    return Linkage(f"The {described([producer])} and the {described([consumer])}", findings)
