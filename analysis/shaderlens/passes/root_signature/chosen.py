"""The root signatures that a module is held to: its own, and the one in the settings."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from shaderlens.binary.container import region
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.parts.runtime_data import RuntimeData, SubobjectKind
from shaderlens.binary.region import Region
from shaderlens.binary.root_signature.decode import decode_root_signature
from shaderlens.binary.root_signature.model import RootSignature
from shaderlens.binary.root_signature.parse import parse_root_signature
from shaderlens.model.container import ROOT_SIGNATURE_METADATA
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.passes.root_signature.coverage import Coverage


class Chosen(NamedTuple):
    title: str
    """`the given root signature`."""
    coverage: Coverage

    @property
    def signature(self) -> RootSignature:
        return self.coverage.signature


def own_root_signature(module: Module) -> RootSignature | None:
    """Raises `Corrupt`. The compiler moves it from the metadata to the container."""
    if module.compiled and (part := module.compiled.container.part("RTS0")):
        return decode_root_signature(region(part))
    listed = module.symbols.listed(ROOT_SIGNATURE_METADATA)
    serialized = listed[0].get(0) if listed else None
    return (
        decode_root_signature(Region(serialized.data, f"`{ROOT_SIGNATURE_METADATA}`"))
        if serialized and serialized.data
        else None
    )


@memoized
def root_signatures(module: Module, given_text: str) -> list[Chosen]:
    """The given one first. An own one that is corrupt, or the same, is left out."""
    given = parse_root_signature(given_text) if given_text else None
    found = {"the given root signature": given}
    with suppress(Corrupt):
        if (own := own_root_signature(module)) and own._replace(version="") != given:
            found["the shader's root signature"] = own
    return [Chosen(title, Coverage(each, module.shader.stage)) for title, each in found.items() if each]


def subobject_root_signatures(module: Module) -> Iterator[tuple[str, bool, RootSignature]]:
    """A library's: each one's name, and whether it is local."""
    part = module.compiled.container.part("RDAT") if module.compiled else None
    with suppress(Corrupt):
        for each in RuntimeData(region(part)).subobjects if part else ():
            if each.root_signature:
                yield (
                    each.name,
                    each.kind is SubobjectKind.LocalRootSignature,
                    decode_root_signature(each.root_signature),
                )
