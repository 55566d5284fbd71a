"""The numbers that two builds of a shader are compared by."""

from collections import Counter
from collections.abc import Sequence

from shaderlens.model.data_layout import DataLayout
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.passes.pressure.memory import groupshared_bytes, local_array_bytes, payload_bytes
from shaderlens.passes.pressure.mix import instruction_mix


def _function_figures(function: Function, module: Module, layout: DataLayout) -> dict[str, int]:
    pressure = pressure_of(function, module.types)
    return {
        "peak lanes": pressure.peak.amount,
        **{f"{pool.name} slots": peak.amount for pool, peak in pressure.slots.items()},
        **{f"{work} instructions": count for work, count in instruction_mix(function).items()},
        "local array bytes": local_array_bytes(function, module, layout),
        "payload bytes": payload_bytes(function, module, layout),
    }


def figures(module: Module, functions: Sequence[Function] = ()) -> dict[str, dict[str, int]]:
    """Every number by its name, under `module` or the title of each function (by default, of all).

    A pool that is absent has 0 slots. Functions that share a title, as overloads do, have their full names.
    """
    layout = module.data_layout
    taken = Counter(["module", *(function.title for function in module.functions)])
    found = {"module": {"groupshared bytes": groupshared_bytes(module, layout)}}
    for function in functions or module.functions:
        title = function.title if taken[function.title] == 1 else function.name
        found[title] = _function_figures(function, module, layout)
    return found
