"""Finds the PDB of a container whose debug info was stripped."""

import hashlib
import mmap
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.base.settings import Settings
from shaderlens.binary import magic
from shaderlens.binary.container import debug_name, program_bitcode, read_container, region, shader_hash
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.pdb import Pdb
from shaderlens.binary.spelling import as_unicode
from shaderlens.model.container import Compiled, Container


def with_pdb(name: str, container: Container, settings: Settings) -> Compiled:
    refusals = []
    for path in filter(os.path.isfile, pdb_candidates(name, container, settings)):
        try:
            found, pdb = _read(path)
        except (Corrupt, OSError) as error:
            refusals.append(
                f"{path} cannot be read: {error.strerror if isinstance(error, OSError) else error}"
            )
            continue
        if found not in _hashes(container):
            refusals.append(f"{path} is of another build: its hash is {found}, not {_hashes(container)[0]}.")
        elif pdb.part("ILDB"):
            return Compiled(container, pdb, str(path))
    return Compiled(container, refusals=tuple(refusals))


def pdb_candidates(name: str, container: Container, settings: Settings) -> Iterator[Path]:
    """The paths of its debug name and hash, which need not exist; then other PDBs that state its hash."""
    if container.is_pdb or container.part("ILDB") or not container.part("DXIL"):
        return
    beside = [] if name == "-" else [Path(name).parent]
    # Merely looking at a network share would contact a host that the shader or a cloned project chose.
    local = (folder for folder in settings.pdb_folders if not PureWindowsPath(folder).drive.startswith("\\"))
    folders = [*beside, *(Path(settings.project_folder, folder) for folder in local)]
    hashes, recorded = _hashes(container), _recorded_name(container)
    is_below = not recorded.anchor and ".." not in recorded.parts
    names = [*[recorded.as_posix()] * is_below, recorded.name, *(f"{digest}.pdb" for digest in hashes)]
    named = dict.fromkeys(folder / each for folder in folders for each in names if each not in ("", "."))
    yield from named
    for folder in folders:
        with suppress(OSError):
            index = _pdbs_by_hash(os.path.abspath(folder), folder.stat().st_mtime_ns)
            yield from (
                path for digest in hashes if digest in index and (path := folder / index[digest]) not in named
            )


def _recorded_name(container: Container) -> PureWindowsPath:
    try:
        return PureWindowsPath(as_unicode(debug_name(container)))
    except Corrupt:
        return PureWindowsPath()


def _hashes(container: Container) -> list[str]:
    """Before validator 1.5 no part held the hash. It was that of the code, or stood in the PDB's name."""
    with suppress(Corrupt):
        if stated := shader_hash(container):
            return [stated[0]]
        if code := container.part("DXIL"):
            digest = hashlib.md5(program_bitcode(region(code)).data, usedforsecurity=False).hexdigest()
            stem = _recorded_name(container).stem
            return [digest, stem] if len(stem) == len(digest) else [digest]
    return ["unknown"]


def _read(path: Path) -> tuple[str, Container]:
    """The hash of its shader, and its container. Early versions of DXC wrote the container alone."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES)
    if data.startswith(magic.PDB):
        pdb = Pdb(data)
        return pdb.shader_hash(), read_container(pdb.container(), is_pdb=True)
    container = read_container(data, is_pdb=True)
    return _hashes(container)[0], container


@lru_cache(maxsize=64)
def _pdbs_by_hash(folder: str, _changed_at: int) -> dict[str, str]:
    found = {}
    for entry in os.scandir(folder):
        if entry.name.lower().endswith(".pdb") and entry.is_file():
            with (
                suppress(Corrupt, OSError, ValueError),
                open(entry, "rb") as file,
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
            ):
                found[Pdb(data).shader_hash()] = entry.name
    return found
