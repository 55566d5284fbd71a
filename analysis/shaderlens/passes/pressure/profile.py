"""All that hovers say of a function's values, and whether it can be had without waiting."""

from typing import NamedTuple

from shaderlens.base.limits import QUICK_STATEMENTS
from shaderlens.model.function import Function
from shaderlens.model.memo import is_cached, memoized
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.pressure.allocation import allocated_variables
from shaderlens.passes.pressure.curve import Pressure, pressure_of
from shaderlens.passes.pressure.ranges import LiveRange, live_ranges


class Profile(NamedTuple):
    pressure: Pressure
    variables: dict[str, str]
    ranges: dict[str, LiveRange]


@memoized
def profile_of(function: Function, types: TypeTable) -> Profile:
    ranges = live_ranges(function, types)
    return Profile(pressure_of(function, types), allocated_variables(function, types), ranges)


def ready_profile(function: Function, types: TypeTable) -> Profile | None:
    """None for a large function whose profile nobody has computed since it last changed."""
    is_ready = function.size <= QUICK_STATEMENTS or is_cached(profile_of, function, types)
    return profile_of(function, types) if is_ready else None
