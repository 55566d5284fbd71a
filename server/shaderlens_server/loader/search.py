"""Tells, for a search of a folder, which files are worth loading."""

import mmap

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.binary import magic
from shaderlens.binary.errors import Corrupt
from shaderlens_server.encoding import decode

OUTPUT_SUFFIXES = (".ll", ".d3dasm", ".dxil", ".cso", ".dxbc", ".dxo")
"""A file with one of these that is empty, or of no known format, is a build gone wrong."""
_HEADER_SUFFIXES = (".h", ".hpp", ".inc", ".inl")
SEARCHED_SUFFIXES = (*OUTPUT_SUFFIXES, *_HEADER_SUFFIXES, ".bin", ".pdb")
"""Other formats use them too, so the content decides."""


def may_hold_shader(path: str) -> bool:
    """Cheap, also for a huge file. Where it says yes, loading may still raise `NotAShader` or `LoadError`."""
    if path.lower().endswith(OUTPUT_SUFFIXES):
        return True
    try:
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if data[: len(magic.PDB)] == magic.PDB:
                from shaderlens.binary.pdb import Pdb

                return Pdb(data).holds_shader()
            if magic.is_compiled(data):
                return True
            text = decode(data[:MAX_FILE_BYTES]) if path.lower().endswith(_HEADER_SUFFIXES) else ""
            return magic.may_embed_container(text) or f"\n{magic.LISTING}" in text
    except ValueError:  # It is empty.
        return False
    except (OSError, Corrupt):  # Loading says why.
        return True
