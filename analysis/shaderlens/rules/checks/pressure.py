"""Register pressure: pools that would spill, and the user's budget."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.decode.glossary import naming_in
from shaderlens.passes.pressure.curve import line_number, pressure_of, span_at
from shaderlens.passes.pressure.peak import MOST_LISTED, LiveValue, live_at_peak, source_names, split_text
from shaderlens.passes.pressure.pools import POOL_SLOTS
from shaderlens.passes.pressure.spills import spilling_pools
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks, in_module
from shaderlens.syntax.layout import layout


def _on_floats(body: str) -> str:
    return in_module(f"define void @mix(ptr %data) {{\n{body}\nret void\n}}")


def _expanded(body: str) -> str:
    """Writes out the lines that an example repeats for each N."""
    lines = (line.partition(" ; for each N") for line in body.split("\n"))
    return _on_floats(
        "\n".join(
            "\n".join(code.replace("N", str(n)) for n in range(POOL_SLOTS + 1 if repeats else 1))
            for code, repeats, _ in lines
        )
    )


SPILLS = Rule(
    "PressurePoolSpills",
    Severity.WARNING,
    """More than 511 values of one type are live at once. A back end that keeps a pool of 511 variables
    for each type would have to spill the rest to memory. This measures the IR; a driver may reorder it.
    The usual cause is an unrolled loop that loads everything before it uses anything.""",
    wrong="""
        %vN = load float, ptr %data ; for each N from 0 to 511
        store float %vN, ptr %data ; for each N from 0 to 511""",
    right="""
        %v = load float, ptr %data
        store float %v, ptr %data ; for each N from 0 to 511""",
    scaffold=_expanded,
)
OVER_BUDGET = Rule(
    "PressureOverBudget",
    Severity.ERROR,
    """More 32-bit lanes are live at once than `check.pressureBudget` or `--pressure-budget` allows
    (2 in these examples). The notes list what is live; move the longest-lived values
    nearer to their uses. Without a budget, this rule finds nothing.""",
    wrong="""
        %a = load float, ptr %data
        %b = load float, ptr %data
        %c = load float, ptr %data
        %ab = fadd float %a, %b
        %sum = fadd float %ab, %c
        store float %sum, ptr %data""",
    right="""
        %a = load float, ptr %data
        %b = load float, ptr %data
        %ab = fadd float %a, %b
        %c = load float, ptr %data
        %sum = fadd float %ab, %c
        store float %sum, ptr %data""",
    scaffold=_on_floats,
    example_settings={"check.pressureBudget": 2},
)


@checks.add()
def check_pressure(module: Module, settings: Settings) -> Iterator[Finding]:
    budget = settings.pressure_budget
    functions = module.functions if budget else [f for f in module.functions if f.size > POOL_SLOTS]
    for function in (function for function in functions if function.is_whole):
        for pool, (needed, position) in spilling_pools(function, module.types).items():
            yield SPILLS.at(
                span_at(function, position),
                f"{needed:,} {pool.name} values are live here, and a pool has {POOL_SLOTS} slots: "
                f"{function.title} would spill.",
            )._replace(amount=needed)
        if budget and (peak := pressure_of(function, module.types).peak).amount > budget:
            live = live_at_peak(module, function)
            yield OVER_BUDGET.at(
                span_at(function, peak.position),
                f"{function.title} has {peak.amount:,} lanes live here, over the pressure budget of "
                f"{plural(budget, 'lane')}: {split_text(live)}.",
                tuple(_notes(live, module, function)),
            )._replace(amount=peak.amount)


def _notes(live: list[LiveValue], module: Module, function: Function) -> Iterator[Note]:
    naming = naming_in(module, function)
    for value in live[:MOST_LISTED]:
        sources = ", ".join(source_names(value, naming, module, function))
        last = line_number(module, function, value.range.last)
        subject = f"{value.title} ({sources})" if sources else value.title
        lanes = plural(value.lanes, f"{value.kind} lane")
        yield Note(layout(value.definition).name, f"{subject} fills {lanes} until line {last}.")
    if rest := live[MOST_LISTED:]:
        yield Note(layout(rest[0].definition).name, f"And {len(rest):,} more, which live less long.")
