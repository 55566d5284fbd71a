"""The values that are live at a function's peak, and which of them vary across a wave."""

from collections.abc import Sequence
from typing import NamedTuple

from shaderlens.base.wording import lane_name, plural, shortened
from shaderlens.model.debug_info.markers import variable_names
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.views import ExtractValue
from shaderlens.passes.decode.glossary import Naming
from shaderlens.passes.decode.places import value_lane
from shaderlens.passes.decode.reading import short_reading
from shaderlens.passes.lanes.shapes import member_label
from shaderlens.passes.pressure.curve import Pressure, pressure_among, pressure_of
from shaderlens.passes.pressure.fields import split_field
from shaderlens.passes.pressure.liveness import liveness
from shaderlens.passes.pressure.ranges import LiveRange, live_ranges
from shaderlens.passes.uniformity.analysis import MAY_VARY, uniformity_of
from shaderlens.syntax.statements import Instruction, Statement

MOST_LISTED = 40


class LiveValue(NamedTuple):
    name: str
    field: str
    """Such as `.z`, for part of a resource result."""
    definition: Statement
    lanes: int
    range: LiveRange
    is_varying: bool
    """Whether it needs a vector register: it is not provably the same across the wave."""

    @property
    def title(self) -> str:
        return shortened(self.name) + self.field

    @property
    def kind(self) -> str:
        return "varying" if self.is_varying else "uniform"


def live_at_peak(module: Module, function: Function) -> list[LiveValue]:
    """The longest-lived first."""
    types, analysis = module.types, uniformity_of(module)
    pressure, ranges = pressure_of(function, types), live_ranges(function, types)
    found = []
    for key in liveness(function, types).live_after(pressure.peak.position):
        if (pool := pressure.pools.get(key)) and pool.own_lanes:
            name, index = split_field(key)
            definition = function.definition(name) or function.start
            field = "" if index is None else f"[{index}]"
            if index is not None and isinstance(definition, Instruction):
                field = member_label(types.result(definition.form), index, types)
            is_varying = analysis.cause(analysis.value(function, name), MAY_VARY) is not None
            found.append(LiveValue(name, field, definition, pool.own_lanes, ranges[key], is_varying))
    return sorted(found, key=lambda value: (-value.range.length, value.range.first, value.name, value.field))


def source_names(value: LiveValue, naming: Naming, module: Module, function: Function) -> list[str]:
    """The HLSL variables that hold it, and what it is read from: `Frame.tint.y`, `Albedo.Sample.x`."""
    names, made = variable_names(value.name, function, module.symbols)[:2], value.definition
    if not isinstance(made, Instruction):
        return names
    if lane := value_lane(made, naming):
        return [*names, str(lane)]
    extraction = ExtractValue.of(made)
    whole = naming.scope.producer(extraction.aggregate) if extraction else None
    reading = short_reading(whole or made, naming)
    return (
        [*names, reading + (lane_name(made.form.indices[0]) if whole else value.field)] if reading else names
    )


def split_text(values: Sequence[LiveValue]) -> str:
    """`18 varying and 8 uniform lanes`."""
    varying = sum(value.lanes for value in values if value.is_varying)
    return f"{varying:,} varying and {plural(sum(v.lanes for v in values) - varying, 'uniform lane')}"


@memoized
def varying_pressure(module: Module, function: Function) -> Pressure:
    """What real hardware keeps in vector registers."""
    varying = set(uniformity_of(module).varying(function))
    return pressure_among(function, module.types, lambda name: split_field(name)[0] in varying)
