"""Buffers as people read them: tables in their own format, and pictures."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

import numpy as np

from shaderlens.base.wording import plural
from shaderlens.engine.launch import Outcome
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array, Format
from shaderlens.engine.resources.textures import Texture

_SCALARS_IN_A_ROW = 8
_MOST_COLUMNS = 16


class Table(NamedTuple):
    title: str
    rows: list[list[str]]
    """Each starts with the index of its first element. A row of one cell says what is left out."""
    header: Sequence[str] = ()


def value_text(value: np.generic, format: Format | None = None) -> str:
    if format and format.name.startswith("Hex"):
        return f"0x{value.item():0{2 * format.size}X}"
    if format and format.is_normalized:
        return f"{format.decode(np.array([value]), np.dtype(float))[0]:.4g}"
    return str(value).removesuffix(".0").replace("nan", "NaN")


def outcome_tables(outcome: Outcome, most_rows: int) -> Iterator[Table]:
    if outcome.outputs is None:
        yield Table("The pixel is discarded", [])
    elif outcome.outputs:
        yield Table("Outputs", [[name, *map(value_text, values)] for name, values in outcome.outputs.items()])
    for members in outcome.memory.written.values():
        yield from (_buffer_table(member, most_rows) for member in members[:most_rows])
    for verdict in outcome.verdicts:
        format = outcome.memory.pipeline.buffers[verdict.expectation.expected].format
        rows = [
            [f"[{position}]", value_text(actual, format), value_text(expected, format)]
            for position, actual, expected in verdict.differences
        ]
        yield Table(verdict.summary, rows, ("", "actual", "expected"))


def _buffer_table(buffer: Buffer, most_rows: int) -> Table:
    """Rows that repeat the one above are folded."""
    format = buffer.format
    values = buffer.data[: len(buffer.data) // format.size * format.size].view(format.dtype)
    per_element = max(buffer.stride // format.size, 1)
    is_flat = per_element == 1
    in_a_row = (
        gcd(buffer.shape.width, _SCALARS_IN_A_ROW) if isinstance(buffer, Texture) else _SCALARS_IN_A_ROW
    )
    columns = max(min(in_a_row if is_flat else per_element, _MOST_COLUMNS, len(values)), 1)
    whole = values[: len(values) // columns * columns].view(f"u{format.size}").reshape(-1, columns)
    count = -(-len(values) // columns)
    is_new = np.ones(count, bool)
    is_new[1 : len(whole)] = (whole[1:] != whole[:-1]).any(axis=1)
    is_new[1:] |= (
        is_new[:-1] & np.append(is_new[2:], True)[: count - 1]
    )  # To fold one row would save nothing.
    shown = np.flatnonzero(is_new)[: most_rows + 1].tolist()

    is_colour = not is_flat and buffer.channels == columns <= 4
    names = (
        "xyzw"[:columns] if is_colour else [f"+{n * (1 if is_flat else format.size)}" for n in range(columns)]
    )

    def rows() -> Iterator[list[str]]:
        for row, following in zip(shown[:most_rows], [*shown[1:], count], strict=False):
            cells = values[row * columns : (row + 1) * columns]
            yield [
                _label(buffer, *divmod(row * columns, per_element)),
                *(value_text(v, format) for v in cells),
            ]
            if following > row + 1:
                yield [f"… {plural(following - row - 1, 'row')} of the same"]
        if shown[most_rows:]:
            yield [f"… {plural(count - shown[most_rows], 'more row')}"]

    return Table(_title(buffer), list(rows()), ["", *names])


def _title(buffer: Buffer) -> str:
    size = plural(buffer.count, "element")
    if isinstance(buffer, Texture):
        size = " × ".join(map(str, buffer.shape[: 3 if buffer.shape.depth > 1 else 2])) + " texels"
    width = buffer.stride // buffer.format.size
    counter = "" if buffer.counter is None else f", counter {buffer.counter}"
    return f"{buffer.name}: {size} of {f'{width} × ' * (width > 1)}{buffer.format.name}{counter}"


def _label(buffer: Buffer, element: int, scalar: int) -> str:
    if not isinstance(buffer, Texture):
        return f"[{element}]" + (f"+{scalar * buffer.format.size}" if scalar else "")
    level = int(np.searchsorted(buffer.starts, element, "right")) - 1
    z, y, x = np.unravel_index(element - buffer.starts[level], buffer.shape.size(level)[::-1])
    return f"({x}, {y}{f', {z}' * (buffer.shape.depth > 1)})" + (f" mip {level}" if level else "")


@np.errstate(all="ignore")
def picture(texture: Texture, side: int | None = None) -> bytes:
    """A PNG of the top level, its slices stacked. Floats from 0 to 1 and integers to 255 span its range.

    With `side`, it is scaled to about that many pixels.
    """
    width, height, depth = texture.shape.size(0)
    longest = max(width, height * depth)
    step, repeats = (-(-longest // side), max(side // longest, 1)) if side else (1, 1)
    texels = texture.elements[: width * height * depth].reshape(height * depth, width, -1)[::step, ::step, :4]
    if texture.format.is_float or texture.format.is_normalized:
        texels = np.nan_to_num(texture.format.decode(texels, np.dtype(np.float32))) * 255
    pixels = np.rint(np.clip(texels, 0, 255)).astype(np.uint8).repeat(repeats, 0).repeat(repeats, 1)
    return _png(np.pad(pixels, [(0, 0), (0, 0), (0, pixels.shape[2] == 2)]))


def _png(pixels: Array) -> bytes:
    height, width, channels = pixels.shape
    header = struct.pack(">2I5B", width, height, 8, {1: 0, 3: 2, 4: 6}[channels], 0, 0, 0)
    unfiltered = np.pad(pixels.reshape(height, -1), [(0, 0), (1, 0)])
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(unfiltered.tobytes()), b"IEND")
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
