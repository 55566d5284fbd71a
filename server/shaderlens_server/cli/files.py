"""Reads modules from files."""

import glob
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.model.source import Source
from shaderlens.syntax.foreign import DXIL_CONTAINER, Foreign, recognise
from shaderlens_server.cli.console import CommandError
from shaderlens_server.encoding import decode

_DXC_SECONDS = 120


class NotLlvmText(CommandError):
    def __init__(self, name: str, foreign: Foreign) -> None:
        super().__init__(f"{name}: {foreign.message}")
        self.foreign = foreign


def expanded(names: Iterable[str]) -> Iterator[str]:
    """Windows's shells leave `*.ll` to the program."""
    for name in names:
        yield from [name] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True)) or [name]


def read_bytes(name: str) -> bytes:
    """`-` is standard input."""
    if name != "-" and os.path.isdir(name):  # Opening it on Windows would say "Permission denied".
        raise CommandError(f"{name}: this is a directory, and only `check` takes one")
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with open(name, "rb") as file:
                too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
                data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES or (name != "-" and too_large):
        raise CommandError(f"{name}: larger than shaderlens's limit of {MAX_FILE_BYTES >> 20} MB")
    return data


def load(name: str, dxc: str = "") -> Source:
    """Raises `CommandError` for a file that is missing, unreadable or not LLVM text."""
    data = read_bytes(name)
    text = decode(data)
    foreign = recognise(text)
    if foreign is DXIL_CONTAINER and (
        dxc := dxc or os.environ.get("SHADERLENS_DXC") or shutil.which("dxc") or ""
    ):
        text = _disassemble(name, data, dxc)
    elif foreign:
        raise NotLlvmText(name, foreign)
    return Source.parse(text)


def load_both(first: str, second: str, dxc: str) -> tuple[Source, Source]:
    if first == second == "-":
        raise CommandError("only one of the two files can be standard input")
    return load(first, dxc), load(second, dxc)


def _disassemble(name: str, container: bytes, dxc: str) -> str:
    # A copy under our own name serves standard input too, and cannot be mistaken for an option.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "shader.dxil")
        copy.write_bytes(container)
        try:
            done = subprocess.run([dxc, "-dumpbin", copy], capture_output=True, timeout=_DXC_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise CommandError(f"{name}: cannot run {dxc} to disassemble it: {error}") from error
    if done.returncode:
        raise CommandError(f"{name}: {dxc} cannot disassemble it: {decode(done.stderr).strip()[:300]}")
    return decode(done.stdout)
