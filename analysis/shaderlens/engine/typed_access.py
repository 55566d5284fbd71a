"""Reads and writes of whole elements in a format: of typed buffers, and of textures."""

from collections.abc import Sequence

import numpy as np

from shaderlens.base.wording import plural
from shaderlens.engine.access import Place, read_taint, store
from shaderlens.engine.call import Call
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.values import Value, bare, tainted, uniform, widened

NOTHING_BOUND = "through a handle that holds no resource"


def resource_place(call: Call, buffer: Buffer | None, place: Place) -> Place:
    """Adds what the call's handle says of races."""
    descriptors = call.batch.descriptors
    declared = descriptors.made[int(bare(call.operands[0])[0])].properties
    if buffer is None:
        return Place(None, place.offsets, np.zeros(place.offsets.shape, bool), lambda: NOTHING_BOUND)
    memory = descriptors.memories[buffer]
    return place._replace(
        memory=memory, is_ordered=declared.is_rov, is_coherent=declared.is_globally_coherent
    )


def element_place(
    call: Call, buffer: Buffer | None, index: Array, inside: Array, at: Sequence[Array]
) -> Place:
    def describe(*coordinates: int) -> str:
        assert buffer
        extent = plural(buffer.count, "element")
        if isinstance(buffer, Texture):
            sizes = buffer.shape.size(0)[: 3 if buffer.shape.depth > 1 else buffer.shape.axes]
            extent = " × ".join(map(str, sizes)) + " texels"
            *place, level = coordinates
            coordinates = tuple(place)
            if level:
                noun = "sample" if buffer.shape.kind.is_multisampled else "mip level"
                extent += f" and {plural(buffer.shape.levels, noun)}, at {noun} {level}"
        return f"`{buffer.name}[{', '.join(map(str, coordinates))}]`, outside its {extent}"

    offsets, inside = np.broadcast_arrays(index.astype(np.int64) * (buffer.stride if buffer else 0), inside)
    return resource_place(call, buffer, Place(None, offsets, inside, describe, at))


def status(place: Place) -> Array:
    """1 where all that a thread read is mapped."""
    if place.memory is None or place.memory.mapped_bytes is None:
        return uniform(1)
    is_mapped = place.present() | ~place.inside
    return np.asarray(is_mapped.reshape(-1, is_mapped.shape[-1]).all(axis=0), np.uint32)


def load_element(
    call: Call, buffer: Buffer | None, index: Array, inside: Array, at: Sequence[Array]
) -> tuple[Value, ...]:
    """Four components and the status. `at` has the coordinates that a finding shows, and a texel's level."""
    place = element_place(call, buffer, index, inside, at)
    if buffer is None:
        components = [uniform(0, call.dtype)] * 4
    else:
        components = buffer.load(widened(index, len(place.offsets)), place.present(), call.dtype)
    taint = read_taint(call, place, buffer.stride if buffer else 0)
    return (*(tainted(component, taint) for component in components), status(place))


def store_element(
    call: Call, buffer: Buffer | None, index: Array, inside: Array, at: Sequence[Array]
) -> None:
    place = element_place(call, buffer, index, inside, at)
    names = [f"value{component}" for component in range(4)]
    if buffer is None:
        store(call, place, bare(call.value(names[0])))
        return
    width = bare(call.value(names[0])).itemsize
    kept = buffer.channels * (2 if buffer.format.size == 8 and width == 4 else 1)
    given = [call.stored(name) if n < kept else bare(call.value(name)) for n, name in enumerate(names)]
    channels = buffer.encode(given).T
    offsets = place.offsets + np.arange(len(channels))[:, None] * buffer.format.size
    store(
        call, place._replace(offsets=offsets, inside=np.broadcast_to(place.inside, offsets.shape)), channels
    )
