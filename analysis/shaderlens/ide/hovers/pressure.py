"""A value's variable and live range, a function's peak pressure, and what is live at the peak."""

from collections.abc import Iterator

from shaderlens.base.wording import plural
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.model.function import Function
from shaderlens.passes.decode.glossary import naming_in
from shaderlens.passes.pressure.curve import line_number, statement_at
from shaderlens.passes.pressure.peak import MOST_LISTED, LiveValue, live_at_peak, source_names, split_text
from shaderlens.passes.pressure.profile import Profile, ready_profile
from shaderlens.syntax.tokens import Role


@sections.add(50)
def register_pressure(cursor: Cursor) -> Iterator[str]:
    function = cursor.named_function or cursor.function
    profile = function and ready_profile(function, cursor.module.types)
    if not (function and profile):
        return
    symbol, instruction = cursor.symbol, cursor.instruction
    name = symbol.name if symbol and symbol.role is Role.VALUE else instruction and instruction.name
    if name:
        yield _value(cursor, function, profile, name)
    lanes, position = profile.pressure.peak
    peak = statement_at(function, position)
    is_on_operand = symbol is not None and symbol.role is Role.VALUE and not symbol.defines
    if lanes and cursor.statement is peak and not is_on_operand:
        yield from _live_at_peak(cursor, function, profile)
    elif lanes and cursor.named_function:
        yield f"Peak pressure: {plural(lanes, 'lane')} at {cursor.line_link(peak)}"


def _value(cursor: Cursor, function: Function, profile: Profile, name: str) -> str:
    pool = profile.pressure.pools.get(name)
    if pool is None:
        return ""
    if name not in profile.ranges:
        return f"Unused, so it goes to the temporary {markdown.code(pool.temporary)}" if pool.name else ""
    first, last = (cursor.line_link(statement_at(function, position)) for position in profile.ranges[name])
    lanes, variable = plural(pool.lanes, "lane"), profile.variables.get(name)
    holder = f"Variable {markdown.code(variable)} ({lanes})" if variable else lanes
    return f"{holder}, live from {first} to {last}"


def _live_at_peak(cursor: Cursor, function: Function, profile: Profile) -> Iterator[str]:
    live, naming = live_at_peak(cursor.module, function), naming_in(cursor.module, function)

    def row(value: LiveValue) -> list[str]:
        first, last = (line_number(cursor.module, function, position) for position in value.range)
        variable = profile.variables.get(value.name)
        return [
            cursor.link(markdown.code(value.title), value.definition),
            markdown.code(variable) if variable else "parameter",
            f"{value.lanes:,} {value.kind}",
            f"{first} to {last}",
            ", ".join(map(markdown.code, source_names(value, naming, cursor.module, function))),
        ]

    lanes, values = plural(profile.pressure.peak.amount, "lane"), plural(len(live), "value")
    yield f"**Peak pressure: {lanes}** in {values}, the longest-lived first: {split_text(live)}"
    yield markdown.table(["Value", "Variable", "Lanes", "Lines", "Source"], map(row, live[:MOST_LISTED]))
    if len(live) > MOST_LISTED:
        yield f"and {len(live) - MOST_LISTED:,} more"
