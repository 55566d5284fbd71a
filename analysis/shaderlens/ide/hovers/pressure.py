"""A value's variable and live range, a function's peak pressure, and what is live at the peak."""

from collections.abc import Iterator

from shaderlens.base.wording import lane_name, plural
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.model.debug_info.markers import variable_names
from shaderlens.model.function import Function
from shaderlens.passes.decode.glossary import Naming, naming_in
from shaderlens.passes.decode.places import value_lane
from shaderlens.passes.decode.reading import short_reading
from shaderlens.passes.pressure.curve import line_number, statement_at
from shaderlens.passes.pressure.profile import Profile, ready_profile
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.tokens import Role

_MOST_LISTED = 40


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
    live, naming = profile.live_at_peak, naming_in(cursor.module, function)

    def row(name: str) -> list[str]:
        definition = function.definition(name) or function.start
        first, last = (line_number(cursor.module, function, position) for position in profile.ranges[name])
        pool = profile.pressure.pools[name]
        names = variable_names(name, function, cursor.module.symbols)[:2]
        names += [_origin(definition, naming)] if isinstance(definition, Instruction) else []
        return [
            cursor.link(markdown.code(name), definition),
            markdown.code(profile.variables[name]) if name in profile.variables else "parameter",
            f"{pool.lanes if pool else 0:,}",
            f"{first} to {last}",
            ", ".join(map(markdown.code, filter(None, names))),
        ]

    lanes = plural(profile.pressure.peak.amount, "lane")
    yield f"**Peak pressure: {lanes}** in {plural(len(live), 'value')}, the longest-lived first"
    yield markdown.table(["Value", "Variable", "Lanes", "Lines", "Source"], map(row, live[:_MOST_LISTED]))
    if len(live) > _MOST_LISTED:
        yield f"and {len(live) - _MOST_LISTED:,} more"


def _origin(instruction: Instruction, naming: Naming) -> str:
    """`Frame.tint.y` or `Albedo.Sample.x`; nothing for plain arithmetic."""
    if lane := value_lane(instruction, naming):
        return str(lane)
    whole = naming.scope.producer(instruction.operand(0)) if instruction.opcode == "extractvalue" else None
    reading = short_reading(whole or instruction, naming)
    return reading + lane_name(instruction.form.indices[0]) if whole and reading else reading
