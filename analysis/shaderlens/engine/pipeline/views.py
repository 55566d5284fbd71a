"""A pipeline's buffer as the kind of resource that it is bound as."""

import numpy as np

from shaderlens.base.wording import shortened
from shaderlens.engine.pipeline.description import KINDS, BufferData, Descriptor
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.resources.buffers import TILE_BYTES, Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Shape, Texture
from shaderlens.model.enums import ResourceKind

_CONSTANT_ALIGNMENT = 256


def view_of(descriptor: Descriptor, data: BufferData, name: str, member: Array) -> Buffer:
    view = KINDS[descriptor.kind]
    kind, stride = view.kind, 4 if view.kind is ResourceKind.RawBuffer else data.element_size
    if kind is ResourceKind.CBuffer:
        member = np.pad(member, (0, -len(member) % _CONSTANT_ALIGNMENT))
    elif kind.is_typed:
        stride = data.format.size * data.channels
        if data.channels > 4:
            raise PipelineError(f"'Channels' of '{shortened(data.name)}' must be from 1 to 4.", data.line)
    layout = name, np.ascontiguousarray(member), data.format, data.channels, stride
    is_texture = kind.is_typed and kind is not ResourceKind.TypedBuffer
    made = Texture(*layout, shape=_shape(data, kind)) if is_texture else Buffer(*layout)
    made.is_writable, made.kind = view.is_uav, kind
    made.counter = 0 if descriptor.has_counter else None
    made.mapped_bytes = None if descriptor.mapped_tiles is None else descriptor.mapped_tiles * TILE_BYTES
    return made


def _shape(data: BufferData, kind: ResourceKind) -> Shape:
    def error(message: str) -> PipelineError:
        return PipelineError(f"'{shortened(data.name)}' {message}", data.line)

    if data.shape is None or 0 in data.shape[:3]:
        raise error("is a texture, and needs 'OutputProps' with its size.")
    shape = data.shape._replace(kind=kind)
    if shape.is_cube and (shape.depth % 6 or shape.width != shape.height):
        raise error("is a cube, and needs square faces and a 'Depth' of 6 for each cube.")
    needed = shape.texels_before(shape.levels) * data.format.size * data.channels
    if needed != data.members.shape[1]:
        raise error(f"has {data.members.shape[1]:,} bytes, and its 'OutputProps' need {needed:,}.")
    return shape
