"""Tells, for a search of a folder, which files are worth loading."""

import mmap
import re

from shaderlens.binary.magic import is_compiled, may_embed_container

SEARCHED_SUFFIXES = frozenset((".d3dasm", ".dxil", ".cso", ".dxbc", ".bin", ".pdb", ".h"))
"""Besides `.ll`. Other formats use them too, so the content decides."""

_DISASSEMBLY = re.compile(rb'^target triple = "|^define .*@', re.MULTILINE)
_TEXT_SUFFIXES = (".d3dasm", ".dxil")


def may_hold_shader(path: str) -> bool:
    """Cheap, also for a huge file. Where it says yes, loading may still raise `NotAShader` or `LoadError`."""
    if path.lower().endswith(_TEXT_SUFFIXES):
        return True
    try:
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if is_compiled(data):
                return True
            return path.lower().endswith(".h") and (
                may_embed_container(data) or bool(_DISASSEMBLY.search(data))
            )
    except ValueError:  # It is empty.
        return False
    except OSError:  # Loading says why.
        return True
