"""The root signature that a setting or an option names. Imported only where one does."""

import os
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from shaderlens.binary.container import region
from shaderlens.binary.region import Region
from shaderlens.binary.root_signature.decode import decode_root_signature
from shaderlens.binary.root_signature.parse import RootSignatureError, parse_root_signature
from shaderlens.binary.root_signature.text import root_signature_text
from shaderlens_server.encoding import decode
from shaderlens_server.loader.compiled import blaming, containers_in
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.load import read_file

_SERIALIZED = (b"\1\0\0\0", b"\2\0\0\0", b"\3\0\0\0")


def resolved_root_signature(given: str, folder: str, watch: Callable[[Path], object]) -> str:
    """As text that parses. `given` is text, or a file in `folder`. Raises `LoadError`."""
    path = os.path.join(folder, given)
    # Merely looking at a network share would contact a host that a cloned project chose.
    is_local = not PureWindowsPath(given).drive.startswith("\\")
    if is_local:
        watch(Path(path))
    is_file = is_local and os.path.isfile(path)
    if not is_file and "(" not in given:
        raise LoadError(f"{given}: no such file, and no root signature in HLSL's syntax")
    try:
        return root_signature_text(parse_root_signature(_file_text(path) if is_file else given))
    except RootSignatureError as error:
        raise LoadError(f"{path}: {error}" if is_file else str(error)) from error


def _file_text(path: str) -> str:
    data = read_file(path)
    is_compiled = data.startswith(_SERIALIZED) or containers_in(path, data)
    return compiled_root_signature(path, data) if is_compiled else decode(data)


def compiled_root_signature(name: str, data: bytes) -> str:
    """Of a container, of those in a header, or of `RTS0` alone; a clause a line. Raises `LoadError`."""
    parts = [region(part) for _, each in containers_in(name, data) if (part := each.part("RTS0"))]
    if data.startswith(_SERIALIZED):
        parts = [Region(data, "the root signature")]
    with blaming(name):
        texts = {root_signature_text(decode_root_signature(part), ",\n") for part in parts}
    if len(texts) != 1:
        raise LoadError(f"{name}: it holds {len(texts) or 'no'} root signatures, and one is needed")
    return texts.pop()
