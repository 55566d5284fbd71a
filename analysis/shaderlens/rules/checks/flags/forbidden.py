"""The flags and SPIR-V capabilities that a project forbids itself."""

from collections.abc import Iterator, Sequence

from shaderlens.base.settings import Settings
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import NATIVE_PRECISION, Bit, Flag, find_flag, flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.spirv.capabilities import SAME_FEATURE, capability_causes, find_capability
from shaderlens.passes.spirv.requirements import Requirements
from shaderlens.rules.diagnose import origin_of
from shaderlens.rules.rule import Finding, Rule, Severity, checks, in_function
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Statement

_CAUSES_SHOWN = 20

FORBIDDEN_FLAG = Rule(
    "ForbiddenFlag",
    Severity.ERROR,
    """The code needs a flag, or a SPIR-V capability or extension, that `check.forbid` or `--forbid` lists.
    That holds even where the compiler's mask overlooks it. The examples forbid `Doubles`.""",
    wrong="%sum = fadd double 1.0, 2.0",
    right="%sum = fadd float 1.0, 2.0",
    scaffold=in_function,
    example_settings={"check.forbid": ["Doubles"]},
)


@checks.add()
def forbidden_features(module: Module, settings: Settings) -> Iterator[Finding]:
    names = settings.forbidden_flags
    if module.dialect is Dialect.SPIRV:
        yield from forbidden_capabilities(module, settings, None)
    else:
        names += tuple(SAME_FEATURE.get(find_capability(name), "") for name in names)
    for flag in dict.fromkeys(filter(None, map(find_flag, names))):
        yield from _first_few(module, settings, list(_flag_uses(module, flag)))


def forbidden_capabilities(
    module: Module, settings: Settings, requirements: Requirements | None
) -> Iterator[Finding]:
    """Without the back end's `requirements`, only what the IR alone proves."""
    for name in dict.fromkeys(filter(None, map(find_capability, settings.forbidden_flags))):
        uses = [
            (statement, f"{name} is forbidden, and is needed for {reason}.")
            for reason, statements in capability_causes(module, name, requirements)
            for statement in statements
        ]
        yield from _first_few(module, settings, uses)


def _flag_uses(module: Module, forbidden: Flag) -> Iterator[tuple[Statement, str]]:
    flags, name = module_flags(module), forbidden.name_in(module.dialect)
    # The two precision flags exist in the container only; 16-bit values cause the one that the mode picks.
    is_native = bool(flags.mask & Bit.NativeLowPrecisionMode or flags.features & NATIVE_PRECISION.feature)
    if not (forbidden.mask or flags.features & forbidden.feature) and is_native != (
        forbidden is NATIVE_PRECISION
    ):
        return
    flag = forbidden if forbidden.mask else flags_in(Bit.LowPrecision)[0]
    for _, reason, statement, _ in flags.needs(flag):
        if reason.bits & flag.mask:
            effect = "sets it" + f" ({reason.quirk})" * bool(reason.quirk)
        else:
            effect = "needs it" + f", although the mask lacks it: {reason.quirk}" * (
                not flags.mask & flag.mask
            )
        yield statement, f"{name} is forbidden, and {reason.text} {effect}."


def _first_few(
    module: Module, settings: Settings, uses: Sequence[tuple[Statement, str]]
) -> Iterator[Finding]:
    """With debug info the limit counts HLSL lines, so that one statement cannot use it up."""
    places: set[object] = set()
    shown: list[tuple[Statement, str]] = []
    for statement, message in uses:
        origin = origin_of(statement, module.symbols)
        places.add((origin.file, origin.line) if origin else statement)
        if len(places) > _CAUSES_SHOWN and not settings.lists_every_cause:
            break
        shown.append((statement, message))
    for statement, message in shown:
        hidden = len(uses) - len(shown) if statement is shown[-1][0] else 0
        yield FORBIDDEN_FLAG.at(
            layout(statement).whole, message + f" So do {hidden:,} more places." * bool(hidden)
        )
