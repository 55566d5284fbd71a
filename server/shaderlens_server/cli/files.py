"""The loader as commands use it: `-` is standard input, and a failure is a `CommandError`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.model.source import Source
from shaderlens.syntax.foreign import Foreign
from shaderlens_server.cli.console import CommandError, standard_input
from shaderlens_server.loader.errors import CompileFailed, LoadError, NotAShader
from shaderlens_server.loader.load import load_bytes, read_file, read_stream


class NotLlvmText(CommandError):
    def __init__(self, name: str, foreign: Foreign) -> None:
        super().__init__(f"{name}: {foreign.message}")
        self.foreign = foreign


def read_bytes(name: str) -> bytes:
    if name != "-" and os.path.isdir(name):
        raise CommandError(f"{name}: this is a directory, and only `check`, `report` and `diff` take one")
    with as_command_errors(name):
        return read_stream(name, standard_input()) if name == "-" else read_file(name)


def load(name: str, settings: Settings) -> Source:
    """Raises `CommandError` for a file that is missing, unreadable or no shader."""
    return loaded_from(name, read_bytes(name), settings)


def loaded_from(name: str, data: bytes, settings: Settings) -> Source:
    with as_command_errors(name):
        return load_bytes(name, data, settings)


@contextmanager
def as_command_errors(name: str) -> Iterator[None]:
    try:
        yield
    except NotAShader as error:
        raise NotLlvmText(name, error.foreign) from error
    except LoadError as error:
        # In the compiler's own form, which editors and CI logs know how to follow.
        for line in error.lines if isinstance(error, CompileFailed) else ():
            print(printable(line), file=sys.stderr)
        raise CommandError(str(error)) from error


def require_one_standard_input(names: Sequence[str]) -> None:
    if names.count("-") > 1:
        raise CommandError("only one of the two files can be standard input")


def load_all(names: Sequence[str], settings_for: Callable[[str], Settings]) -> list[Source]:
    require_one_standard_input(names)
    return [load(name, settings_for(name)) for name in names]
