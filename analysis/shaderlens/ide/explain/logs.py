"""Explains a compiler's log: its pairs of flag masks, its other messages, and what is left over."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shaderlens.base.wording import listed, plural
from shaderlens.ide import markdown
from shaderlens.ide.explain.root_messages import explain_root_messages
from shaderlens.ide.explain.validator_messages import explain_message, unread_lines
from shaderlens.ide.flags import reports as flag_reports
from shaderlens.ide.flags.causes import Causes
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.flags.catalog import Bit, flags_in, mask_text
from shaderlens.passes.flags.dxc_metadata import UNCOLLECTED_BITS
from shaderlens.passes.flags.masks import module_flags
from shaderlens.rules.checks.flags.usage import mask_span
from shaderlens.syntax.document import Range
from shaderlens.syntax.layout import layout

_TWO_MASKS = re.compile(r"declared *= *([0-9]{1,20})\b[,\s]*actual *= *([0-9]{1,20})\b", re.IGNORECASE)
_ABOUT_MASKS = re.compile(
    rf"(?:error: )?Flags must match usage\.?|(?:note: )?(?:Flags )?{_TWO_MASKS.pattern}", re.IGNORECASE
)
_CAUSES_SHOWN, _LINES_QUOTED = 3, 10
_IGNORED_BITS = UNCOLLECTED_BITS | Bit.Raytracing11
"""The validator leaves the first out of its two numbers, and some versions add the last."""


class LogReport(NamedTuple):
    paragraphs: list[str]
    """Markdown."""
    places: list[tuple[Range, str]]


def explain_log(log: str, source: Source | None, uri: str) -> LogReport | None:
    """None if shaderlens knows no line of it."""
    roots = explain_root_messages(log, source)
    log = roots.rest
    pairs = dict.fromkeys((int(declared), int(actual)) for declared, actual in _TWO_MASKS.findall(log))
    messages = explain_message(_ABOUT_MASKS.sub("", log) if pairs else log, source)
    if not (roots.paragraphs or pairs or messages.recognised):
        return None
    report = LogReport(roots.paragraphs, roots.places)
    for declared, actual in pairs:
        _add_mismatch(report, declared, actual, source.modules if source else (), uri)
    if messages.recognised:
        report.paragraphs.append(messages.text)
        report.places.extend(messages.places)
    rest = [line for line in _ABOUT_MASKS.sub("\0", log).splitlines() if "\0" not in line]
    report.paragraphs.extend(_left_over(unread_lines(rest, messages.recognised)))
    return report


def _left_over(lines: list[str]) -> Iterator[str]:
    if lines:
        quoted = [f"- {markdown.code(line, 160)}" for line in lines[:_LINES_QUOTED]]
        more = [f"- and {len(lines) - len(quoted):,} more"] * (len(lines) > len(quoted))
        yield "\n".join(
            [f"shaderlens does not know {plural(len(lines), 'line')} of the log:", *quoted, *more]
        )


def _add_mismatch(report: LogReport, declared: int, actual: int, modules: Sequence[Module], uri: str) -> None:
    meant = [module for module in modules if _needs(module, actual)]
    if modules and not meant:
        report.paragraphs.append(
            f"**The log is of another shader or build.** {' '.join(map(_own_masks, modules[:3]))} "
            "What follows is about the log's numbers alone."
        )
    elif meant and not any(_declares(module, declared) for module in meant):
        report.paragraphs.append(f"**The log is of another build.** {_own_masks(meant[0])}")
    if declared == actual:
        report.paragraphs.extend(["The two masks agree.", *flag_reports.decoded_mask(actual, Dialect.DXIL)])
        return
    report.paragraphs.extend(flag_reports.mask_difference(declared, actual))
    for module in meant:
        causes = Causes(module, None, uri)
        for flag in flags_in(actual & ~declared):
            if first := next(causes.of(flag), None):
                heading = f"{markdown.text(flag.dxc_name)} is needed for:"
                report.paragraphs.append("\n".join([heading, *causes.bullets(flag, _CAUSES_SHOWN)]))
                where = module.document.range_of(layout(first.statement).whole)
                report.places.append((where, f"{flag.dxc_name} is needed for {first.reason.text}."))
        surplus = [flag.dxc_name for flag in flags_in(declared & ~actual)]
        if surplus and module.declared_flags and _declares(module, declared):
            where = module.document.range_of(mask_span(module.symbols, module.declared_flags))
            report.places.append((where, f"The mask has {listed(surplus)}, which nothing needs."))


def _needs(module: Module, actual: int) -> bool:
    """A fragment, or Clang's IR before lowering, shows only some of what its shader needs."""
    flags = module_flags(module)
    is_whole = module.dialect is Dialect.DXIL and not flags.is_partial
    return not (flags.mask ^ actual if is_whole else flags.mask & ~actual) & ~_IGNORED_BITS


def _declares(module: Module, declared: int) -> bool:
    return not module.declared_flags or not (module.declared_flags.mask ^ declared) & ~UNCOLLECTED_BITS


def _own_masks(module: Module) -> str:
    declares = f"declares `{mask_text(module.declared_flags.mask)}` and " if module.declared_flags else ""
    subject = markdown.code(module.title) if module.title else "The file"
    return f"{subject} {declares}needs `{mask_text(module_flags(module).mask)}`."
