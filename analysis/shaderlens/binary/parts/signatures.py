"""`ISG1`, `OSG1` and `PSG1`: a signature as the runtime links it, one entry for each row."""

from typing import NamedTuple

from shaderlens.binary.region import Region

NO_REGISTER = 0xFFFFFFFF
_MOST_ROWS = 4096


class SignatureRow(NamedTuple):
    stream: int
    name: str
    semantic_index: int
    system_value: int
    component_type: int
    register: int
    mask: int
    usage: int
    """The components that an input always reads, or that an output never writes."""
    min_precision: int


def read_signature(part: Region) -> list[SignatureRow]:
    count, offset = part.words(0, 2, "its header")
    if count > _MOST_ROWS:
        raise part.corrupt(0, f"it claims {count:,} elements")
    rows = part.rows("6IBB2xI", offset, count, "the list of elements")
    return [SignatureRow(stream, part.string(name, "a semantic"), *rest) for stream, name, *rest in rows]
