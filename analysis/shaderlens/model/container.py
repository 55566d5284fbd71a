"""What travels beside the text of a compiled shader. `binary/` makes it, and reads its parts."""

from dataclasses import dataclass, field
from typing import NamedTuple

from shaderlens.syntax.statements import Memo

ROOT_SIGNATURE_METADATA = "!dx.rootSignature"
"""Where a module holds its root signature until it is put in a container."""


class Part(NamedTuple):
    name: str
    offset: int
    """Of its data, from the start of the container."""
    data: bytes


@dataclass(eq=False)
class Container:
    data: bytes = field(repr=False)
    parts: tuple[Part, ...] = field(repr=False)
    is_pdb: bool = False
    memo: Memo = field(default_factory=dict, repr=False)

    def part(self, name: str) -> Part | None:
        return next((part for part in self.parts if part.name == name), None)


class Compiled(NamedTuple):
    """Where a module's text came from."""

    container: Container
    pdb: Container | None = None
    """The PDB that was found for a stripped container. The text is then the PDB's."""
    pdb_path: str = ""
    refusals: tuple[str, ...] = ()
    """Why each other PDB of that name was not used."""
    sources: tuple[tuple[str, str], ...] = ()
    """Names and texts, where a PDB keeps them outside the module."""
