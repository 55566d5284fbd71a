"""What handles stand for: a bound resource, as the shader declares it."""

from typing import NamedTuple

from shaderlens.engine.memory import WORD, BufferMemory
from shaderlens.engine.resources.bindings import Bindings
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.model.enums import ResourceClass, ResourceKind
from shaderlens.model.resources import Properties

UNKNOWN = Properties(ResourceClass.SRV, ResourceKind.Invalid)


class Descriptor(NamedTuple):
    resource: Buffer | Sampler | None
    properties: Properties


class Descriptors:
    """A handle is an index into `made`. The first, which a zero or undefined handle gives, holds nothing."""

    def __init__(self, bindings: Bindings, has_16_bit_types: bool) -> None:
        self.bindings = bindings
        self.made = [Descriptor(None, UNKNOWN)]
        self._handles = {self.made[0]: 0}
        self.narrowest = 2 if has_16_bit_types else WORD
        self.memories = {buffer: BufferMemory(buffer, self.narrowest) for buffer in bindings.buffers()}

    def handle(self, descriptor: Descriptor) -> int:
        if descriptor not in self._handles:
            self._handles[descriptor] = len(self.made)
            self.made.append(descriptor)
        return self._handles[descriptor]

    def bound(self, of: ResourceClass, space: int, register: int) -> Buffer | Sampler | None:
        return self.bindings.descriptors[self.bindings.handle(of, space, register)]
