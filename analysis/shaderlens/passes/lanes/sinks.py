"""The operands where an undefined lane does harm."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from shaderlens.model.enums import Dialect
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import Operation, operation_of
from shaderlens.model.shader import Shader
from shaderlens.model.views import Branch, ElementPointer, Return, Store, Switch, Write, view
from shaderlens.passes.lanes.arithmetic import arithmetic_of
from shaderlens.passes.lanes.shapes import number_lanes, undefined_lanes
from shaderlens.passes.signatures.calls import signature_call
from shaderlens.syntax.statements import Form
from shaderlens.syntax.values import Value


class Use(Enum):
    STORE = auto()
    OUTPUT = auto()
    COORDINATE = auto()
    INDEX = auto()
    ARITHMETIC = auto()
    OPERAND = auto()  # Any other operand of a `dx.op` call.
    BRANCH = auto()
    RETURN = auto()
    ARGUMENT = auto()  # Harmful only if the callee makes it so.


class Sink(NamedTuple):
    operand: int
    use: Use
    lanes: int
    literal: int
    """The lanes of a constant operand that are undefined and ours to report."""
    component: int | None
    """Where DXIL spreads a vector over several operands or calls: which lane this one is."""


class _Role(NamedTuple):
    operand: int
    use: Use
    accepts_undef: bool = False
    """A plain `undef` here is either an unused slot or an error that the validator reports."""
    component: int | None = None


_NUMBERED = {f"{family}{n}": (family, n) for family in ("value", "coord", "offset", "c") for n in range(4)}
_ALWAYS_NEEDED = frozenset(("bias", "compareValue", "cond", "condition", "lod", "LOD", "newValue"))
_INDICES = frozenset(("index", "elementOffset", "wot", "regIndex", "byteOffset"))


def _operation_role(form: Form, operation: Operation, name: str, index: int) -> _Role | None:
    if arithmetic_of(form):
        return _Role(index, Use.ARITHMETIC)
    family, component = _NUMBERED.get(name, ("", 0))
    if family == "value":
        position = operation.positions.get("mask", len(form.operands))
        if position >= len(form.operands):
            return _Role(index, Use.STORE, accepts_undef=True)
        is_written = (form.operands[position].unsigned or 0) >> component & 1
        return _Role(index, Use.STORE, True, component) if is_written else None
    is_atomic = operation.name.startswith("Atomic")
    if family and (operation.name == "BufferStore" or is_atomic):
        return _Role(index, Use.INDEX, accepts_undef=component > 0)
    if family in ("coord", "c"):
        return _Role(index, Use.COORDINATE, True, component)
    if name in _INDICES:
        return _Role(index, Use.INDEX, accepts_undef=name != "index" or "Buffer" not in operation.name)
    return _Role(index, Use.STORE if name == "newValue" else Use.OPERAND, name not in _ALWAYS_NEEDED)


def _intrinsic_roles(form: Form) -> Iterator[_Role]:
    name, last = intrinsic_name(form), len(form.operands) - 1
    if name == "discard" and form.operands:
        yield _Role(0, Use.BRANCH)
    if not name.startswith("resource.") or "handlefrom" in name:
        return
    is_store = name.startswith(("resource.store", "resource.atomic"))
    has_index = any(word in name for word in ("buffer", "getpointer", "atomic"))
    for index in range(1, last + 1):
        if is_store and index == last:
            yield _Role(index, Use.STORE)
        else:
            is_index = has_index and form.operands[index].type.lanes == 1
            yield _Role(index, Use.INDEX if is_index else Use.COORDINATE, accepts_undef=index > 1)


def _roles(form: Form, is_lowered: bool) -> Iterator[_Role | None]:
    count = len(form.operands)
    if (output := signature_call(form)) and output.value is not None:
        yield _Role(output.value, Use.OUTPUT, False, form.operands[output.column].unsigned)
        yield _Role(output.row, Use.INDEX, accepts_undef=True)
    elif operation := operation_of(form):
        names = (pair for pair in operation.positions.items() if pair[1] < count)
        yield from (_operation_role(form, operation, name, index) for name, index in names)
    elif intrinsic_name(form):
        yield from _intrinsic_roles(form)
    elif form.calls_own_function:
        yield from (_Role(index, Use.ARGUMENT) for index in range(count))
    else:
        yield from _instruction_roles(form, is_lowered)


def _instruction_roles(form: Form, is_lowered: bool) -> Iterator[_Role]:
    match kind := view(form):
        case Write():
            yield _Role(type(kind).value.index, Use.STORE, is_lowered and not isinstance(kind, Store))
        case ElementPointer(indices=indices):
            yield from (_Role(index, Use.INDEX, is_lowered) for index, _ in enumerate(indices, 1))
        case Return(value=Value()):
            yield _Role(0, Use.RETURN, is_lowered)
        case Branch(condition=Value()) | Switch():
            yield _Role(0, Use.BRANCH, is_lowered)


@memoized
def sinks_of(form: Form, shader: Shader) -> tuple[Sink, ...]:
    sinks = []
    for role in filter(None, _roles(form, shader.dialect is Dialect.DXIL)):
        value = form.operands[role.operand]
        literal = 0 if value.is_undef and role.accepts_undef else undefined_lanes(value, shader.types)
        is_data = role.use in (Use.STORE, Use.OUTPUT)
        if (value.is_local or literal or is_data) and (lanes := number_lanes(value.type, shader.types)):
            sinks.append(Sink(role.operand, role.use, lanes, literal, role.component))
    return tuple(sinks)
