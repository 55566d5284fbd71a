"""Tells, for a search of a folder, which files are worth loading."""

import mmap

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.binary import magic
from shaderlens.binary.errors import Corrupt
from shaderlens_server.encoding import decode

SEARCHED_SUFFIXES = frozenset((".d3dasm", ".dxil", ".cso", ".dxbc", ".bin", ".pdb", ".h"))
"""Besides `.ll`. Other formats use them too, so the content decides."""

_TEXT_SUFFIXES = (".d3dasm", ".dxil")


def may_hold_shader(path: str) -> bool:
    """Cheap, also for a huge file. Where it says yes, loading may still raise `NotAShader` or `LoadError`."""
    if path.lower().endswith(_TEXT_SUFFIXES):
        return True
    try:
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if data[: len(magic.PDB)] == magic.PDB:
                from shaderlens.binary.pdb import Pdb

                return Pdb(data).holds_shader()
            if magic.is_compiled(data):
                return True
            text = decode(data[:MAX_FILE_BYTES]) if path.lower().endswith(".h") else ""
            return magic.may_embed_container(text) or f"\n{magic.LISTING}" in text
    except ValueError:  # It is empty.
        return False
    except (OSError, Corrupt):  # Loading says why.
        return True
