"""The values of a signature, one for each row and column of each element."""

from collections.abc import Iterable, Iterator

from shaderlens.engine.stages import Register
from shaderlens.model.entries import Element


def rows_of(elements: Iterable[Element]) -> Iterator[tuple[Element, int, list[Register]]]:
    for element in elements:
        for row in range(element.rows):
            yield element, row, [(element.id, row, column) for column in range(element.columns)]


def semantic_key(name: str) -> str:
    """Equal for `TexCoord` and `TEXCOORD0`."""
    return name.upper() + "0" * (not name[-1:].isdecimal())


def is_float(element: Element) -> bool:
    return element.component_type.name.rpartition("Norm")[2].startswith("F")
