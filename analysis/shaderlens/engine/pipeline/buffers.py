"""The entries of `Buffers`."""

import numpy as np

from shaderlens.engine.limits import MAX_PIPELINE_BYTES, MAX_RESOURCES, MAX_TEXTURE_SIDE
from shaderlens.engine.pipeline.description import BufferData
from shaderlens.engine.pipeline.nodes import Node
from shaderlens.engine.resources.formats import FORMATS, Array, Format
from shaderlens.engine.resources.textures import Shape

_KEYS = ("Name", "Format", "Channels", "Stride", "ArraySize", "Data", "FillSize", "FillValue", "OutputProps")
_MOST_LEVELS = 16


def read_buffers(nodes: list[Node]) -> dict[str, BufferData]:
    """Where a name is used twice, the first counts."""
    buffers: dict[str, BufferData] = {}
    room, members = MAX_PIPELINE_BYTES, 0
    for node in nodes:
        buffer = _buffer(node.with_keys(*_KEYS), room)
        room -= buffer.members.size
        members += len(buffer.members)
        if members > MAX_RESOURCES:
            raise node.error(f"has more than the limit of {MAX_RESOURCES:,}, with the members of arrays.")
        buffers.setdefault(buffer.name, buffer)
    return buffers


def _buffer(node: Node, room: int) -> BufferData:
    format = FORMATS[node["Format"].choice(FORMATS)]
    channels, stride = node.get("Channels", "1").integer(1, 1024), node.get("Stride", "0").integer()
    if stride and channels > 1:
        raise node["Stride"].error("cannot go with more than one channel.")
    members = _members(node, format, room)
    members.flags.writeable = False
    shape = _shape(node["OutputProps"]) if "OutputProps" in node else None
    return BufferData(node["Name"].text(), format, channels, stride, members, shape, node.line)


def _members(node: Node, format: Format, room: int) -> Array:
    count = node.get("ArraySize", "1").integer(1, MAX_RESOURCES)
    if size := node.get("FillSize", "0").integer(most=2**63):
        if "Data" in node:
            raise node["Data"].error("cannot go with 'FillSize'.")
        if size * count > room:
            raise node["FillSize"].error(
                f"takes the buffers past their limit of {MAX_PIPELINE_BYTES >> 20} MB."
            )
        value = _encoded([node.get("FillValue", "0")], format)
        return np.broadcast_to(np.tile(value, -(-size // format.size))[:size], (count, size))
    if "FillValue" in node:
        raise node["FillValue"].error("needs 'FillSize'.")
    data = node["Data"]
    rows = [_encoded(row.items(), format) for row in (data.items() if count > 1 else [data])]
    if len(rows) != count:
        raise data.error(f"has {len(rows)} lists, and 'ArraySize' is {count}.")
    if len(set(map(len, rows))) > 1:
        raise data.error("must have lists of one length.")
    return np.stack(rows)


def _encoded(words: list[Node], format: Format) -> Array:
    if format.is_float and format.size > 2:
        with np.errstate(over="ignore"):
            return np.array([word.number() for word in words], format.dtype).view(np.uint8)
    span = 1 << 8 * format.size  # `Float16` is written as its bits.
    numbers = [
        _float_bits(word)
        if format.name == "Hex32" and "." in word.text()
        else word.integer(-span // 2, span - 1) % span
        for word in words
    ]
    return np.array(numbers, f"u{format.size}").view(np.uint8)


@np.errstate(over="ignore")
def _float_bits(word: Node) -> int:
    """Lets one buffer hold a structure of integers and floats."""
    return int(np.float32(word.number()).view(np.uint32))


def _shape(node: Node) -> Shape:
    node.with_keys("Width", "Height", "Depth", "MipLevels")
    width, height, depth = (node[key].integer(0, MAX_TEXTURE_SIDE) for key in ("Width", "Height", "Depth"))
    return Shape(width, height, depth, node.get("MipLevels", "1").integer(1, _MOST_LEVELS))
