"""Which lanes a run takes out of resource results and short vectors."""

from collections.abc import Collection

from shaderlens.model.function import Function
from shaderlens.model.memo import having, memoized
from shaderlens.model.runs import Run
from shaderlens.model.views import ExtractElement, ExtractValue, view
from shaderlens.syntax.statements import Form
from shaderlens.syntax.values import Value

AS_A_WHOLE = 1 << 4
"""Beside the bits of the four lanes."""


def _is_result(value: Value) -> bool:
    return value.is_local and value.type.text.startswith("%dx.types.ResRet")


@memoized
def taken_lane(form: Form) -> int | None:
    """Of the first of the instruction's names."""
    match view(form):
        case ExtractElement(vector=whole, index=index):
            lane = index.unsigned
        case ExtractValue(aggregate=whole, indices=[lane, *_]) if _is_result(whole):
            pass
        case _:
            return None
    return lane if whole.is_local and lane in range(4) else None


@memoized
def _takings(form: Form) -> list[tuple[int, int]]:
    """Slots, each with its lanes."""
    if (lane := taken_lane(form)) is not None:
        return [(0, 1 << lane)]
    operands = () if ExtractValue.of(form) else form.operands
    return [(value.slot, AS_A_WHOLE) for value in operands if _is_result(value)]


@memoized
def taken_lanes(run: Run) -> dict[str, int]:
    """By the name of the whole."""
    taken: dict[str, int] = {}
    for form in having(_takings, run.by_form):
        for slot, lanes in _takings(form):
            for instruction in run.by_form[form]:
                name = instruction.names[slot]
                taken[name] = taken.get(name, 0) | lanes
    return taken


def taken_from(function: Function, names: Collection[str]) -> dict[str, int]:
    found = dict.fromkeys(names, 0)
    for taken in map(taken_lanes, function.runs if names else ()):
        for name in found.keys() & taken.keys():
            found[name] |= taken[name]
    return found
