"""A root signature, with Direct3D 12's numbers. Defaults are those of HLSL's syntax."""

from typing import NamedTuple

from shaderlens.model.enums import ResourceClass

APPEND = 0xFFFFFFFF
MOST_DWORDS = 64
LARGEST_FLOAT = 3.4028234663852886e38


class Range(NamedTuple):
    resource_class: ResourceClass
    register: int
    size: int = 1
    space: int = 0
    offset: int = APPEND
    flags: int = 0


class Table(NamedTuple):
    ranges: tuple[Range, ...]
    visibility: int = 0


class Constants(NamedTuple):
    register: int
    dwords: int
    space: int = 0
    visibility: int = 0


class Descriptor(NamedTuple):
    resource_class: ResourceClass
    register: int
    space: int = 0
    visibility: int = 0
    flags: int = 0


class StaticSampler(NamedTuple):
    """In the order of `RTS0`."""

    filter: int = 0x55
    address_u: int = 1
    address_v: int = 1
    address_w: int = 1
    mip_bias: float = 0.0
    max_anisotropy: int = 16
    comparison: int = 4
    border: int = 2
    min_lod: float = 0.0
    max_lod: float = LARGEST_FLOAT
    register: int = 0
    space: int = 0
    visibility: int = 0
    flags: int = 0


Parameter = Table | Constants | Descriptor


class RootSignature(NamedTuple):
    flags: int = 0
    parameters: tuple[Parameter, ...] = ()
    samplers: tuple[StaticSampler, ...] = ()
    version: str = ""
    """`1.1`; empty for one that was given as text."""

    @property
    def dwords(self) -> int:
        return sum(map(dwords_of, self.parameters))


def dwords_of(parameter: Parameter) -> int:
    return parameter.dwords if isinstance(parameter, Constants) else 1 if isinstance(parameter, Table) else 2
