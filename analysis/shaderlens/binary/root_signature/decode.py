"""`RTS0`, versions 1.0 to 1.2."""

from shaderlens.binary.region import Region
from shaderlens.binary.root_signature.model import (
    Constants,
    Descriptor,
    Parameter,
    Range,
    RootSignature,
    StaticSampler,
    Table,
)
from shaderlens.model.enums import ResourceClass

_TABLE, _CONSTANTS = 0, 1
_DESCRIPTORS = {2: ResourceClass.CBuffer, 3: ResourceClass.SRV, 4: ResourceClass.UAV}
_VERSIONS = {1: "1.0", 2: "1.1", 3: "1.2"}


def decode_root_signature(part: Region) -> RootSignature:
    version, count, offset, sampler_count, sampler_offset, flags = part.words(0, 6, "its header")
    if version not in _VERSIONS:
        raise part.corrupt(0, f"version {version} is none of 1.0 to 1.2")
    parameters, spare_ranges = [], len(part)
    for index, (kind, visibility, at) in enumerate(part.rows("3I", offset, count, "the list of parameters")):
        if kind not in (_TABLE, _CONSTANTS, *_DESCRIPTORS):
            raise part.corrupt(offset + 12 * index, f"parameter {index} has the unknown type {kind}")
        parameter = _parameter(part, version > 1, kind, visibility, at)
        spare_ranges -= len(parameter.ranges) if isinstance(parameter, Table) else 0
        if spare_ranges < 0:  # Tables can name the same bytes.
            raise part.corrupt(at, "its tables have more ranges than it has bytes")
        parameters.append(parameter)
    samplers = part.rows(
        "4If3I2f3I" + "I" * (version > 2), sampler_offset, sampler_count, "the list of static samplers"
    )
    return RootSignature(
        flags, tuple(parameters), tuple(StaticSampler(*row) for row in samplers), _VERSIONS[version]
    )


def _parameter(part: Region, has_flags: bool, kind: int, visibility: int, at: int) -> Parameter:
    if kind == _CONSTANTS:
        register, space, dwords = part.words(at, 3, "root constants")
        return Constants(register, dwords, space, visibility)
    if kind != _TABLE:
        register, space, *flags = part.words(at, 2 + has_flags, "a root descriptor")
        return Descriptor(_DESCRIPTORS[kind], register, space, visibility, *flags)
    count, start = part.words(at, 2, "a descriptor table")
    ranges = []
    for of, size, register, space, *flags, offset in part.rows(
        f"{5 + has_flags}I", start, count, "a table's ranges"
    ):
        if of >= len(ResourceClass):
            raise part.corrupt(start, f"a range has the unknown type {of}")
        ranges.append(Range(ResourceClass(of), register, size, space, offset, *flags))
    return Table(tuple(ranges), visibility)
