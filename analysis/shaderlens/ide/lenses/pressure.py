"""Each function's peak register pressure. A click goes to the peak."""

from collections.abc import Iterator
from functools import partial

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural
from shaderlens.ide.lenses import Destination, Lens, providers
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.pressure.curve import pressure_of, span_at
from shaderlens.passes.pressure.profile import profile_of


def _title(module: Module, function: Function) -> str:
    return f"peak pressure {plural(pressure_of(function, module.types).peak.amount, 'lane')}"


def _targets(module: Module, function: Function) -> list[Destination]:
    # The whole profile, so that the hover at the peak is ready when the user arrives.
    peak = profile_of(function, module.types).pressure.peak
    return [Destination(_title(module, function), span_at(function, peak.position))]


@providers.add(20)
def pressure_lenses(module: Module, settings: Settings) -> Iterator[Lens]:
    for function in module.functions if settings.pressure_lenses else ():
        title, targets = partial(_title, module, function), partial(_targets, module, function)
        yield Lens(function.start, "pressure", title, targets)
