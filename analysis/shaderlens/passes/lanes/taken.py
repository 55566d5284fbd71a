"""Which lanes a run takes out of resource results and short vectors."""

from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.views import ExtractElement, ExtractValue, view
from shaderlens.syntax.statements import Form

_EXTRACTIONS = ExtractValue.opcodes | ExtractElement.opcodes


@memoized
def taken_lane(form: Form) -> int | None:
    """Of the first of the instruction's names."""
    match view(form):
        case ExtractElement(vector=whole, index=index):
            lane = index.unsigned
        case ExtractValue(aggregate=whole, indices=[lane, *_]) if whole.type.text.startswith(
            "%dx.types.ResRet"
        ):
            pass
        case _:
            return None
    return lane if whole.is_local and lane in range(4) else None


@memoized
def taken_lanes(run: Run) -> dict[str, int]:
    """By the name of the whole."""
    taken: dict[str, int] = {}
    for form, group in run.by_form.items():
        if form.opcode in _EXTRACTIONS and (lane := taken_lane(form)) is not None:
            for instruction in group:
                name = instruction.names[0]
                taken[name] = taken.get(name, 0) | 1 << lane
    return taken
