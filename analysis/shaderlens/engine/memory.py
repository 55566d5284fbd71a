"""The bytes that a shader can reach, with what the findings need to know of them."""

import numpy as np

from shaderlens.base.lazy import lazy
from shaderlens.engine.findings.races import Races
from shaderlens.engine.program import Owner, Variable
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.textures import Texture
from shaderlens.engine.values import DType
from shaderlens.model.data_layout import aligned

WORD = 4
UNWRITTEN, WRITTEN = 0, 1
"""In a variable's shadow. Any other number there is the taint that was stored."""


class Memory:
    title: str
    is_shared: bool
    """Whether threads can race on it."""
    mapped_bytes: int | None = None
    shadow: Array | None = None

    def __init__(self, data: Array, cell_size: int) -> None:
        self.data = data
        self.cell_size = cell_size
        """The fewest bytes that one access touches."""
        self._views: dict[DType, Array] = {}

    def view(self, dtype: DType) -> Array:
        """Indexed by `indices`. Eight-byte numbers overlap in it, as they need only be aligned to a word."""
        if dtype not in self._views:
            step = min(dtype.itemsize, WORD)
            count = max(0, (len(self.data) - dtype.itemsize) // step + 1)
            self._views[dtype] = np.ndarray((count,), dtype, self.data.data, 0, (step,))
        return self._views[dtype]

    @staticmethod
    def indices(offsets: Array, dtype: DType) -> Array:
        return offsets >> min(dtype.itemsize, WORD).bit_length() - 1

    def cells(self, offsets: Array, width: int) -> Array:
        """Those that accesses of that many bytes cover, on a new first axis."""
        first = (offsets // self.cell_size)[None]
        if width <= self.cell_size:
            return first
        return np.asarray(np.add.outer(np.arange(width // self.cell_size), first[0]))

    @lazy
    def races(self) -> Races:
        return Races(len(self.data) // self.cell_size + 1, isinstance(self, VariableMemory))

    def element(self, offset: int) -> str:
        raise NotImplementedError


class BufferMemory(Memory):
    def __init__(self, buffer: Buffer, narrowest: int) -> None:
        is_texture = isinstance(buffer, Texture)
        super().__init__(buffer.data, buffer.stride if is_texture else int(np.gcd(buffer.stride, narrowest)))
        self.buffer, self.title = buffer, buffer.name
        self.is_shared, self.mapped_bytes = buffer.is_writable, buffer.mapped_bytes

    def element(self, offset: int) -> str:
        buffer = self.buffer
        index, inner = divmod(offset, buffer.stride)
        if isinstance(buffer, Texture):
            level = int(np.searchsorted(buffer.starts, index, "right")) - 1
            place = np.unravel_index(index - buffer.starts[level], buffer.shape.size(level), order="F")
            axes = 3 if buffer.shape.depth > 1 else buffer.shape.axes
            return f"`{self.title}[{', '.join(map(str, place[:axes]))}]`"
        return (f"byte {inner} of " if inner else "") + f"`{self.title}[{index}]`"


class VariableMemory(Memory):
    """A copy for each owner in a batch, one after another."""

    def __init__(self, variable: Variable, owners: int, narrowest: int, has_shadow: bool) -> None:
        self.variable, self.title = variable, variable.title
        self.is_shared = variable.owner is Owner.GROUP
        self.pitch = aligned(max(variable.size, 1), 8)
        copies = np.zeros((owners, self.pitch), np.uint8)
        if variable.initial is not None:
            copies[:, : variable.size] = variable.initial
        super().__init__(copies.reshape(-1), min(narrowest, variable.scalar_size) or 1)
        if has_shadow:
            self.shadow = np.zeros(len(self.data) // self.cell_size, np.int64)
            if variable.initial is not None:
                self.shadow.fill(WRITTEN)

    def element(self, offset: int) -> str:
        return f"`{self.variable.element_at(offset % self.pitch)}`"
