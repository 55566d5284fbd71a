"""The instructions that go wrong when threads disagree."""

from typing import NamedTuple

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import having, memoized
from shaderlens.model.runs import Run
from shaderlens.model.symbols import base_global
from shaderlens.model.views import DxilCall, ElementPointer
from shaderlens.passes.decode.catalog import description_of
from shaderlens.syntax.statements import Form, Instruction

MARK_ATTACHMENT = "!dx.nonuniform"
_SYNC_GROUP = 1
_BARRIER_MODES = ("barrierMode", "SemanticFlags")
_COORDINATES = ("coord", "c", "value")
_SPIRV_DERIVATIVES = ("ddx", "ddy", "fwidth")


class Index(NamedTuple):
    """Picks one of an array of resources."""

    operands: tuple[int, ...]
    is_marked: bool
    flag: int | None = None
    """The operand that holds the mark, where one does."""
    array: str = ""
    """In a library, the global that is indexed. It need not be a resource."""


class Derivative(NamedTuple):
    coordinates: tuple[int, ...]


class Barrier:
    """One that waits for the group."""


Sink = Index | Derivative | Barrier


@memoized
def sink_of(form: Form) -> Sink | None:
    if form.callee is None or form.calls_own_function:
        return _library_index(form) if form.opcode in ElementPointer.opcodes else None
    description, name = description_of(form), intrinsic_name(form)
    if name in _SPIRV_DERIVATIVES and form.operands:
        return Derivative((0,))
    if description is None or len(description.operands) != len(form.operands):
        return None
    groups, traits = description.groups, description.operation.traits if description.operation else ()
    if "gradient" in traits:
        return Derivative(tuple(index for group in _COORDINATES for index in groups.get(group, ())))
    if "barrier" in traits:
        call = DxilCall.of(form)
        mode = next(filter(None, map(call.get, _BARRIER_MODES)), None) if call else None
        waits = (mode.unsigned or 0) & _SYNC_GROUP if mode else name.endswith("group.sync")
        return Barrier() if waits else None
    if description.operation_name.startswith("CreateHandle") and "index" in groups:
        flag = groups.get("nonUniformIndex", [None])[0]
        is_marked = flag is not None and form.operands[flag].unsigned != 0
        indices = tuple(groups["index"])
        return Index(indices, is_marked, flag) if is_marked or form.operands[indices[0]].is_local else None
    return Index((0,), True) if name == "resource.nonuniformindex" else None


def _library_index(form: Form) -> Index | None:
    array = base_global(form.operands[ElementPointer.pointer.index])
    computed = tuple(index for index, value in enumerate(form.operands) if value.is_local) if array else ()
    is_marked = any(kind == MARK_ATTACHMENT for kind, _ in form.attachments)
    return Index(computed, is_marked, None, array) if array and computed else None


@memoized
def sinks_in(run: Run) -> list[Instruction]:
    return [found for form in having(sink_of, run.by_form) for found in run.by_form[form]]
