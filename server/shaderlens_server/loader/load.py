"""Reads a file, tells from its content what it is, and gives its text as a `Source`."""

import os
from pathlib import Path
from typing import BinaryIO

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.base.settings import Settings
from shaderlens.binary import magic
from shaderlens.model.source import Source
from shaderlens.syntax.foreign import recognise
from shaderlens_server.encoding import decode
from shaderlens_server.loader.errors import LoadError, NotAShader
from shaderlens_server.loader.hlsl import is_hlsl


def load_file(name: str, settings: Settings) -> Source:
    """Raises `LoadError`."""
    return load_bytes(name, read_file(name), settings)


def load_bytes(name: str, data: bytes, settings: Settings) -> Source:
    """`name` stands in messages, and says where to look for the files that belong to this one."""
    text = "" if magic.is_compiled(data) else decode(data)
    if magic.is_compiled(data) or _may_be_header(text):
        from shaderlens_server.loader.compiled import load_compiled  # Text does without the readers.

        if source := load_compiled(name, data, text, settings):
            return source
    foreign = recognise(text)
    if settings.compiler is not None and is_hlsl(name, text, foreign):
        from shaderlens_server.hlsl.loading import load_hlsl

        return load_hlsl(name, text, settings)
    if foreign:
        raise NotAShader(name, foreign)
    return Source.parse(text)


def related_files(name: str, data: bytes, settings: Settings) -> list[Path]:
    """The other files that `load_bytes` may read for this one, if they exist: PDBs. Raises `LoadError`."""
    if not (magic.is_compiled(data) or _may_be_header(decode(data))):
        return []
    from shaderlens_server.loader.compiled import containers_in
    from shaderlens_server.loader.pdbs import pdb_candidates

    return [path for _, found in containers_in(name, data) for path in pdb_candidates(name, found, settings)]


def _may_be_header(text: str) -> bool:
    """The first test spares a large module the search."""
    return (magic.LISTING not in text or "#endif" in text) and magic.may_embed_container(text)


def read_file(name: str) -> bytes:
    if os.path.isdir(name):  # Opening it on Windows would say "Permission denied".
        raise LoadError(f"{name}: this is a directory, not a file")
    try:
        with open(name, "rb") as file:
            _require_within_limit(name, os.fstat(file.fileno()).st_size)
            return read_stream(name, file)
    except OSError as error:
        raise LoadError(f"{name}: {error.strerror}") from error


def read_stream(name: str, stream: BinaryIO) -> bytes:
    try:
        data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LoadError(f"{name}: {error.strerror}") from error
    _require_within_limit(name, len(data))
    return data


def _require_within_limit(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LoadError(f"{name}: larger than shaderlens's limit of {MAX_FILE_BYTES >> 20} MB")
