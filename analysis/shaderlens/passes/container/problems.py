"""What can be wrong with a container's parts."""

from enum import Enum, auto
from typing import NamedTuple

from shaderlens.model.enums import Version
from shaderlens.model.shader import Shader


class Fault(Enum):
    DIFFERS = auto()
    REPEATED = auto()
    MISSING = auto()
    MISPLACED = auto()
    CONTENT_DIFFERS = auto()
    MALFORMED = auto()
    UNUSED_ITEM = auto()
    PROGRAM_VERSION = auto()


class Problem(NamedTuple):
    fault: Fault
    message: str
    node: str = ""
    """The metadata that the part disagrees with."""


def is_before(shader: Shader, version: Version) -> bool:
    """Whether the module is for an earlier validator. Version 0.0 asks for the latest."""
    return (0, 0) < (shader.validator or (1, 0)) < version


def differences(found: dict[str, object], expected: dict[str, object]) -> str:
    """Of the fields that `found` has; empty where they agree."""
    return "; ".join(
        f"{name} is {value}, and the module needs {expected[name]}"
        for name, value in found.items()
        if value != expected[name]
    )
