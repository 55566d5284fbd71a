"""Constant, typed, raw and structured buffers. Outside one, a read gives zero and a write is dropped."""

import numpy as np

from shaderlens.base.wording import plural
from shaderlens.engine import access
from shaderlens.engine.call import Call
from shaderlens.engine.memory import WORD
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.table import operation
from shaderlens.engine.typed_access import load_element, resource_place, status, store_element
from shaderlens.engine.values import DType, Leaf, Value, bare, rearranged, taint_of, tainted, uniform
from shaderlens.model.enums import ResourceKind

_ROW = 16


def buffer_of(call: Call) -> tuple[Buffer | None, ResourceKind, int]:
    """What a call's first operand holds, and the kind and stride that the shader declares."""
    resource, declared = call.descriptor(next(iter(call.step.positions)))
    return resource if isinstance(resource, Buffer) else None, declared.kind, declared.size


def byte_place(call: Call, buffer: Buffer | None, offsets: Array, width: int) -> access.Place:
    size = len(buffer.data) if buffer else 0

    def describe(offset: int) -> str:
        return f"byte {offset} of `{buffer and buffer.name}`, outside its {plural(size, 'byte')}"

    place = access.Place(None, offsets, offsets <= size - width, describe, [offsets])
    return resource_place(call, buffer, place)


def addressed_place(call: Call, names: tuple[str, str], parts: Array | int, width: int) -> access.Place:
    """In a raw or structured buffer. `parts` is added to the offset that the named operands give."""
    buffer, kind, stride = buffer_of(call)
    index = call.short_address(names[0]).astype(np.int64)
    if kind is not ResourceKind.StructuredBuffer:
        return byte_place(call, buffer, (index & -min(width, WORD)) + parts, width)
    inner = call.short_address(names[1]).astype(np.int64) + parts
    count = len(buffer.data) // stride if buffer and stride else 0

    def describe(element: int, offset: int) -> str:
        name = f"`{buffer and buffer.name}[{element}]`"
        if element < count:
            return f"byte {offset} of {name}, outside its {plural(stride, 'byte')}"
        return f"{name}, outside its {plural(count, 'element')}"

    inside = (index < count) & (inner <= stride - width)
    return resource_place(
        call, buffer, access.Place(None, index * stride + inner, inside, describe, [index, inner])
    )


def _stored_type(call: Call, dtype: DType) -> DType:
    """A minimum-precision number takes a word."""
    is_narrow = dtype.itemsize == 2 and not call.batch.program.has_16_bit_types
    return np.dtype(f"{dtype.kind}{WORD}") if is_narrow else dtype


def _load(call: Call, place: access.Place, dtype: DType) -> Leaf:
    loaded = access.load(call, place, dtype)
    return loaded if dtype == call.dtype else tainted(bare(loaded).astype(call.dtype), taint_of(loaded))


def _row(value: Value, row: int) -> Value:
    return rearranged(lambda rows: rows[row], value)


@operation("CBufferLoad")
def _load_constant(call: Call) -> Value:
    dtype, offsets = _stored_type(call, call.dtype), call.short_address("byteOffset").astype(np.int64)
    return _load(call, byte_place(call, buffer_of(call)[0], offsets, dtype.itemsize), dtype)


@operation("CBufferLoadLegacy")
def _load_constant_row(call: Call) -> Value:
    count = len(call.batch.program.module.types.resolve(call.step.type).members)
    dtype = np.dtype(f"{call.dtype.kind}{_ROW // count}")
    offsets = (
        call.short_address("regIndex").astype(np.int64) * _ROW + np.arange(0, _ROW, dtype.itemsize)[:, None]
    )
    loaded = _load(call, byte_place(call, buffer_of(call)[0], offsets, dtype.itemsize), dtype)
    return tuple(_row(loaded, row) for row in range(count))


@operation("BufferLoad", "RawBufferLoad")
def _load_components(call: Call) -> Value:
    buffer, kind, _ = buffer_of(call)
    if kind is ResourceKind.TypedBuffer:
        index = call.address("index")
        return load_element(call, buffer, index, index < (buffer.count if buffer else 0), [index])
    mask = call.constant("mask") if call.has("mask") else call.step.used_members
    read = [component for component in range(4) if mask >> component & 1] or [0]
    dtype, names = _stored_type(call, call.dtype), ("index", "elementOffset" if call.has("mask") else "wot")
    parts = np.array(read)[:, None] * dtype.itemsize
    if kind is ResourceKind.TBuffer:
        offsets = call.short_address("index").astype(np.int64) * _ROW + parts
        place = byte_place(call, buffer, offsets, dtype.itemsize)
    else:
        place = addressed_place(call, names, parts, dtype.itemsize)
    loaded, unread = _load(call, place, dtype), uniform(0, call.dtype)
    return (*(_row(loaded, read.index(n)) if n in read else unread for n in range(4)), status(place))


@operation("RawBufferVectorLoad")
def _load_vector(call: Call) -> Value:
    of, dtype = call.batch.program.module.types.member(call.step.type, [0]), _stored_type(call, call.dtype)
    parts = np.arange(of.lanes)[:, None] * dtype.itemsize
    place = addressed_place(call, ("index", "elementOffset"), parts, dtype.itemsize)
    loaded = _load(call, place, dtype)
    return _row(loaded, 0) if of is of.scalar else loaded, status(place)


def _store(call: Call, names: tuple[str, str], components: Array, numbers: Array) -> None:
    dtype = _stored_type(call, numbers.dtype)
    place = addressed_place(call, names, components[:, None] * dtype.itemsize, dtype.itemsize)
    access.store(call, place, numbers.astype(dtype, copy=False))


@operation("BufferStore", "RawBufferStore")
def _store_components(call: Call) -> None:
    buffer, kind, _ = buffer_of(call)
    names = ("coord0", "coord1") if call.has("coord0") else ("index", "elementOffset")
    if kind is ResourceKind.TypedBuffer:
        index = call.address(names[0])
        store_element(call, buffer, index, index < (buffer.count if buffer else 0), [index])
    elif written := [component for component in range(4) if call.constant("mask") >> component & 1]:
        _store(call, names, np.array(written), np.array([call.stored(f"value{n}") for n in written]))


@operation("RawBufferVectorStore")
def _store_vector(call: Call) -> None:
    numbers = np.atleast_2d(call.stored("value0"))
    _store(call, ("index", "elementOffset"), np.arange(len(numbers)), numbers)


@operation("CheckAccessFullyMapped")
def _is_mapped(call: Call) -> Value:
    return np.asarray(call["status"] != 0)


@operation("BufferUpdateCounter")
def _count(call: Call) -> Value:
    """An increment gives the count before it, and a decrement the count after."""
    buffer, real = buffer_of(call)[0], call.batch.real(call.threads)
    if buffer is None:
        return uniform(0)
    counted = np.arange(1, call.count + 1) if real is None else np.cumsum(real)
    is_up, start = call.constant("inc") < 0x80, buffer.counter or 0
    buffer.counter = (start + int(counted[-1]) * (1 if is_up else -1)) % (1 << 32)
    return np.asarray(start + counted - 1 if is_up else start - counted).astype(np.uint32)
