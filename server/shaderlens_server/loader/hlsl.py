"""Tells HLSL from other files. What compiles it is imported only when there is some."""

import os
import re

from shaderlens.model.source import Source
from shaderlens.syntax.foreign import HLSL, Foreign
from shaderlens_server.loader.search import SEARCHED_SUFFIXES

_SUFFIXES = (".hlsl", ".fx")
_IR = re.compile(r"^(?:define|target) ", re.MULTILINE)


class HlslSource(Source):
    """IR that was compiled just now. The user has not seen it, so findings belong on the HLSL's lines."""


def is_offload_test(name: str, text: str) -> bool:
    return name.lower().endswith(".test") and "%dxc_target" in text


def is_hlsl(name: str, text: str, foreign: Foreign | None) -> bool:
    """Under a name that promises a compiled shader, HLSL is a mistake. So is what a search finds."""
    suffix = os.path.splitext(name)[1].lower()
    if suffix == ".ll" or suffix in SEARCHED_SUFFIXES:
        return False
    return foreign is HLSL or (suffix in _SUFFIXES and not _IR.search(text)) or is_offload_test(name, text)
