"""Which components of which signature elements the code reads and writes."""

from typing import NamedTuple

from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.passes.signatures.calls import Side, signature_call
from shaderlens.syntax.statements import Form, Instruction

ALL_COMPONENTS = 0b1111


class Access(NamedTuple):
    side: Side
    is_write: bool
    element: int | None
    row: int | None
    """None, here and for the element, where the index is not constant and so may be any."""
    columns: int
    """A bit for each, counted from the element's first."""


@memoized
def _access(form: Form) -> Access | None:
    """A store of `undef` writes nothing."""
    call = signature_call(form)
    if call is None:
        return None
    element, row, first = (form.operands[index].unsigned for index in (call.element, call.row, call.column))
    value = None if call.value is None else form.operands[call.value]
    lanes = range(min((value or form).type.lanes, 4))
    moved = sum(1 << lane for lane in lanes if not (value and (value.lane(lane) or value).is_undef))
    columns = ALL_COMPONENTS if first is None else moved << min(first, 4) & ALL_COMPONENTS
    return Access(call.side, value is not None, element, row, columns)


@memoized
def _run_accesses(run: Run) -> list[tuple[Access, list[Instruction]]]:
    return [(found, group) for form, group in run.by_form.items() if (found := _access(form.like or form))]


def _uses(name: str, run: Run) -> bool:
    return any(name in user.names and not is_debug_marker(user.form) for user in run.instructions)


@memoized
def accesses(function: Function) -> set[Access]:
    """A load whose result nothing uses reads nothing."""
    found: set[Access] = set()
    loads: dict[str, Access] = {}
    for run in function.runs:
        for access, group in _run_accesses(run):
            if access.is_write or not all(load.name for load in group):
                found.add(access)
            else:
                loads.update((load.name or "", access) for load in group)
    names = set(loads)
    for run in function.runs:
        for name in names & run.uses:
            if loads[name] not in found and _uses(name, run):
                found.add(loads[name])
    return found
