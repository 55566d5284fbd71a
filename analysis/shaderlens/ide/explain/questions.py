"""Answers a question in words: a mask, a flag, a capability, a rule or a log, with or without a file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import shortened, suggestion
from shaderlens.ide import markdown
from shaderlens.ide.explain.logs import explain_log
from shaderlens.ide.flags import reports as flag_reports
from shaderlens.ide.flags.causes import Causes
from shaderlens.ide.phrases.flags import mask_with_names, module_summary
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.flags.catalog import FLAG_NAMES, Bit, Flag, find_flag, flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.spirv.capabilities import (
    CALLED_FOR_BY,
    SAME_FEATURE,
    capability_causes,
    find_capability,
    possible_causes,
)
from shaderlens.passes.spirv.requirements import known_requirements
from shaderlens.rules.diagnose import diagnose
from shaderlens.rules.manual import explain_rule, find_rule
from shaderlens.rules.rule import Rule, all_rules
from shaderlens.syntax.document import Range
from shaderlens.syntax.layout import layout

_DEFAULTS = Settings()
_MASK = re.compile(r"(?:i64 +)?(?:0[xX](?P<hex>[0-9a-fA-F]{1,32})|(?P<decimal>-?[0-9]{1,40}))")
_CAUSES_IN_A_SUMMARY, _CAUSES_OF_ONE_FLAG = 3, 50
_FUNCTIONS_IN_DETAIL = 500
"""Each walks all that it calls, which in a long call chain adds up to the square of its length."""


class Unexplained(ValueError):
    """Its message says what would have been understood."""


class Explanation(NamedTuple):
    text: str
    """Markdown."""
    places: list[tuple[Range, str]]


def explain(
    question: str, source: Source | None, uri: str = "", settings: Settings = _DEFAULTS
) -> Explanation:
    """An empty question asks for every flag of the source."""
    question = question.replace("\N{NO-BREAK SPACE}", " ").strip()  # As pasted from a web page.
    modules = source.modules if source else ()
    if source and not question:
        return Explanation(_joined(part for module in modules for part in _all_flags(module, uri)), [])
    if number := _MASK.fullmatch(question):
        return Explanation(_joined(flag_reports.decoded_mask(_mask_of(number), Dialect.DXIL)), [])
    if flag := find_flag(question):
        parts = (part for module in modules for part in _one_flag(module, flag, uri))
        return Explanation(_joined([_flag_alone(flag), *parts]), [])
    if rule := find_rule(question):
        return _rule(rule, source, settings)
    if capability := find_capability(question):
        return _capability(capability, modules, settings)
    if log := explain_log(question, source, uri):
        return Explanation(_joined(log.paragraphs), log.places)
    problem = f"{shortened(question)!r} is no mask, flag, rule or validator message that shaderlens knows."
    raise Unexplained(problem + suggestion(question, [*all_rules(), *FLAG_NAMES, *CALLED_FOR_BY]))


def _rule(rule: Rule, source: Source | None, settings: Settings) -> Explanation:
    """Whoever asks about a rule wants its places, even where the project has turned it off."""
    diagnostics = diagnose(source, replace(settings, severities=())) if source else []
    return Explanation(explain_rule(rule), [(d.range, d.message) for d in diagnostics if d.code == rule.name])


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _mask_of(number: re.Match[str]) -> int:
    mask = int(number["hex"], 16) if number["hex"] else int(number["decimal"])
    if not -(1 << 63) <= mask < 1 << 64:
        raise Unexplained(f"{number[0]} does not fit the 64 bits of a flag mask.")
    return mask % (1 << 64)


def _flag_alone(flag: Flag) -> str:
    names = " or ".join(f"**{markdown.text(name)}**" for name in dict.fromkeys((flag.name, flag.dxc_name)))
    bits = [f"bit {flag.bit}"] * bool(flag.mask) + [f"feature bit {flag.feature_bit}"] * bool(flag.feature)
    return f"{names} ({', '.join(bits)}): {flag.meaning} {flag_reports.flag_cost(flag)}"


def _heading(module: Module) -> str:
    return "# " + markdown.text(f"{module.title or 'Module'}: {module_summary(module)}")


def _all_flags(module: Module, uri: str) -> Iterator[str]:
    causes = Causes(module, None, uri)
    yield _heading(module)
    yield from flag_reports.explained_mask(causes, _CAUSES_IN_A_SUMMARY)
    for position, (function, result) in enumerate(module_flags(module).functions.items()):
        masks = markdown.text(mask_with_names(result.mask, module.dialect))
        heading = f"{markdown.code(function.title)}: {masks}" + " (unreachable)" * (not result.is_reachable)
        is_detailed = position < _FUNCTIONS_IN_DETAIL or function.name in module.shader.entry_by_function
        details = _function_details(Causes(module, function, uri), causes.mask) if is_detailed else ()
        yield "\n- ".join([heading, *details])


def _function_details(causes: Causes, explained: int) -> Iterator[str]:
    for flag in flags_in(causes.mask & ~explained):
        for cause in islice(causes.of(flag), 1):
            yield f"{flag.name_in(causes.module.dialect)}: {causes.chain(cause)}"
    yield from flag_reports.minimum_model(causes)


def _one_flag(module: Module, asked: Flag, uri: str) -> Iterator[str]:
    causes, flags = Causes(module, None, uri), module_flags(module)
    is_set = bool(asked.mask or flags.features & asked.feature)
    flag = asked if asked.mask else flags_in(Bit.LowPrecision)[0]
    bullets = list(causes.bullets(flag, _CAUSES_OF_ONE_FLAG)) if is_set else []
    subject = markdown.code(module.title) if module.title else "The module"
    yield "\n".join([f"{subject} needs it for:", *bullets]) if bullets else f"{subject} does not have it."
    yield from flag_reports.overlooked_flags(causes, flag)


def _capability(name: str, modules: Sequence[Module], settings: Settings) -> Explanation:
    kind = "extension" if name.startswith("SPV_") else "capability"
    parts = [f"**{markdown.text(name)}** is a SPIR-V {kind}. It is declared for {CALLED_FOR_BY[name]}."]
    places = []
    for module in modules:
        subject = markdown.code(module.title) if module.title else "The module"
        if module.dialect is not Dialect.SPIRV:
            instead = f" Ask for the flag {SAME_FEATURE[name]}." if name in SAME_FEATURE else ""
            parts.append(f"{subject} is not for SPIR-V.{instead}")
            continue
        requirements = known_requirements(module, settings)
        causes = capability_causes(module, name, requirements)
        causes = causes if requirements else causes or possible_causes(module, name)
        parts.append(f"{subject} {'needs' if causes else 'does not need'} it.")
        places += [
            (module.document.range_of(layout(statement).whole), f"{name} is needed for {reason}.")
            for reason, statements in causes
            for statement in statements[:_CAUSES_OF_ONE_FLAG]
        ]
    return Explanation(_joined(parts), places)
