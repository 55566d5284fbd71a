"""Writes a command's result to a file, and never loses what the file held."""

import errno
import os
import shutil
import sys
from pathlib import Path

from shaderlens_server.cli.console import CommandError

_MOST_LINKS = 40


def require_other_file(output: str, source: str) -> None:
    """For a result that is not LLVM text, where `-o` with the input's name would lose the shader."""
    if all(name != "-" and os.path.isfile(name) for name in (output, source)) and os.path.samefile(
        output, source
    ):
        raise CommandError(f"{output}: the output would replace its own source")


def write_output(name: str, data: bytes) -> None:
    """`-` is standard output. A file keeps its owner, its permissions and its other names."""
    if name == "-":
        sys.stdout.buffer.write(data)
        return
    path = Path(name)
    try:
        if (descriptor := _descriptor(path)) is not None:
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise CommandError(f"{name}: cannot write: {error.strerror}") from error


def _descriptor(path: Path) -> int | None:
    """1 for `/dev/stdout`. Opening that name again would empty a file that the shell appends to."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _replace(path: Path, data: bytes) -> None:
    """`data` is on the disk before the file changes, so a full disk leaves the file as it was."""
    if path.exists() and not os.access(path, os.W_OK):  # Such as a file that is not checked out of Perforce.
        raise PermissionError(errno.EACCES, "the file is read-only")
    scratch = path.with_name(f".shaderlens.{os.getpid()}.tmp")
    try:
        with scratch.open("xb") as file:
            can_stand_in = not path.exists() or _take_identity(scratch, path)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if can_stand_in:
            scratch.replace(path)
            return
    finally:
        scratch.unlink(missing_ok=True)
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def _take_identity(scratch: Path, path: Path) -> bool:
    """Gives `scratch` the owner and permissions of `path`. False if it still could not take its place."""
    status = path.stat()
    shutil.copystat(path, scratch)
    if sys.platform == "win32":  # There a new file gets the folder's access list, and the writer as owner.
        return False
    try:
        os.chown(scratch, status.st_uid, status.st_gid)
    except OSError:
        return False
    return status.st_nlink == 1
