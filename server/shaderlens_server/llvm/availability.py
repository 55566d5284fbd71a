"""Whether LLVM can be run at all. llvmlite has no build for some systems, and is left out there."""

from functools import cache
from importlib.util import find_spec

NOT_INSTALLED = (
    "needs llvmlite, which is not installed (it has no build for some systems, such as Intel Macs)"
)
"""The rest of a sentence about a part of LLVM."""


@cache
def has_llvm() -> bool:
    return find_spec("llvmlite") is not None
