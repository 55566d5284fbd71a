"""The names by which HLSL calls an operation, such as `WaveActiveSum` for one case of `WaveActiveOp`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from shaderlens.model.operations import Operation
from shaderlens.passes.decode.catalog import operation_descriptions
from shaderlens.passes.decode.enumerations import enumeration_of
from shaderlens.passes.decode.reading import BARRIERS

# In a template: a system value, or else the function or method, which may hold one operand's placeholder.
_CALLED = re.compile(r"^(SV_\w+)|(?:^|[.:])(\w*)(?:\{(\w+)\}(\w*))?\(")


class HlslName(NamedTuple):
    name: str
    operands: Mapping[str, int]
    """The constants that the name stands for."""


@cache
def hlsl_names(operation: Operation) -> list[HlslName]:
    """Without one that is the operation's own name."""
    return [found for found in _names(operation) if found.name.lower() != operation.name.lower()]


def _names(operation: Operation) -> Iterator[HlslName]:
    if operation.name == "Barrier":
        yield from (
            HlslName(call.removesuffix("()"), {"barrierMode": mode}) for mode, call in BARRIERS.items()
        )
    called = _CALLED.search(operation_descriptions()[operation.name].hlsl[""])
    if called is None:
        return
    system_value, start, placeholder, end = called.groups("")
    operand = next((operand for operand in operation.operands if operand.name == placeholder), None)
    if enumeration := operand and enumeration_of(operand):
        for number in enumeration.names:
            yield HlslName(f"{start}{enumeration.spelling(number)}{end}", {placeholder: number})
    elif system_value or start:
        yield HlslName(system_value or start, {})
