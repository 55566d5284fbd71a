"""Variables: `alloca`s, static arrays and group-shared memory."""

import numpy as np

from shaderlens.base.wording import plural
from shaderlens.engine import access
from shaderlens.engine.call import Call
from shaderlens.engine.descriptors import Descriptor
from shaderlens.engine.program import Owner
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.scalars import HANDLE, dtype_of
from shaderlens.engine.table import operation
from shaderlens.engine.values import Tainted, Value, bare, members, signed, tainted, uniform
from shaderlens.model.views import Store
from shaderlens.syntax.types import Type, TypeKind


@operation("alloca")
def _allocate(call: Call) -> Value:
    return uniform(call.step.numbers[0]), uniform(0, np.int64)


@operation("getelementptr")
def _element_pointer(call: Call) -> Value:
    (variable, start), (constant, *strides) = members(call.operands[0]), call.step.numbers
    offset, taint = bare(start) + constant, start.taint if isinstance(start, Tainted) else None
    for index, stride in zip(call.operands[1:], strides, strict=True):
        if stride:
            offset = offset + np.multiply(signed(bare(index)), stride, dtype=np.int64)
            if isinstance(index, Tainted):
                taint = index.taint if taint is None else np.maximum(taint, index.taint)
    return variable, tainted(offset, taint)


def variable_place(call: Call, pointer: Value, width: int, parts: Array | int = 0) -> access.Place:
    """`parts` is added to the pointer's offset."""
    which, start = (call.effect(part, "an address") for part in members(pointer))
    memory, threads = call.batch.variable(int(which[0])), call.threads
    variable, offsets = memory.variable, start if isinstance(parts, int) and not parts else start + parts
    inside = offsets.view(np.uint64) < max(0, variable.size - width + 1)

    def describe(offset: int) -> str:
        if not variable.stride:
            return f"byte {offset} of `{variable.title}`, outside its {plural(variable.size, 'byte')}"
        extent = plural(variable.size // variable.stride, "element")
        return f"`{variable.element_at(offset)}`, outside its {extent}"

    if variable.owner is Owner.ALL:
        return access.Place(memory, offsets, inside, describe, [offsets])
    copies = (threads.groups if variable.owner is Owner.GROUP else threads.ids) * memory.pitch
    return access.Place(memory, offsets + copies, inside, describe, [offsets])


def _parts(call: Call, of: Type) -> list[tuple[Type, int]] | None:
    """The members of a struct or array, with their offsets."""
    module = call.batch.program.module
    if of.kind not in (TypeKind.NAMED, TypeKind.STRUCT, TypeKind.ARRAY) or of.text == HANDLE:
        return None
    count, parts = module.types.parts(of)
    indices = range(count * len(parts))
    return [(module.types.member(of, [n]), module.data_layout.offset_of(of, [n])) for n in indices]


def _place(call: Call, pointer: Value, of: Type, start: int) -> access.Place:
    parts: Array | int = start
    if of.kind is TypeKind.VECTOR:
        parts = start + np.arange(of.lanes)[:, None] * call.batch.program.module.data_layout.size_of(
            of.scalar
        )
    return variable_place(call, pointer, dtype_of(of.scalar).itemsize, parts)


@operation("load")
def _load(call: Call) -> Value:
    (pointer,) = call.operands
    which, offset = map(bare, members(pointer))
    variable = call.batch.program.variables[which[0]]
    if resource := variable.resource:
        descriptors, declared = call.batch.descriptors, resource.properties
        registers = resource.lower_bound + offset // (
            call.batch.program.module.data_layout.size_of(call.step.type) or 1
        )
        bound = (descriptors.bound(declared.resource_class, resource.space, n) for n in registers.tolist())
        return np.array([descriptors.handle(Descriptor(found, declared)) for found in bound], np.uint32)
    return _loaded(call, pointer, call.step.type, 0)


def _loaded(call: Call, pointer: Value, of: Type, start: int) -> Value:
    if (parts := _parts(call, of)) is not None:
        return tuple(_loaded(call, pointer, member, start + offset) for member, offset in parts)
    return access.load(call, _place(call, pointer, of, start), dtype_of(of.scalar))


@operation("store")
def _store(call: Call) -> None:
    value, pointer = call.operands
    subject = Store.of(call.step.instruction)
    assert subject
    _stored(call, pointer, subject.form.operands[Store.value.index].type, 0, value)


def _stored(call: Call, pointer: Value, of: Type, start: int, value: Value) -> None:
    if (parts := _parts(call, of)) is None:
        assert not isinstance(value, tuple)
        access.store(call, _place(call, pointer, of, start), value)
        return
    for (member, offset), part in zip(parts, members(value), strict=True):
        _stored(call, pointer, member, start + offset, part)
