"""The command line. Each file in `commands/` is a command, imported only when it is asked for."""

import argparse
import errno
import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from shaderlens.base.registry import log
from shaderlens.base.version import VERSION
from shaderlens_server.cli import commands
from shaderlens_server.cli.console import FAILED, CommandError, complain

_READER_IS_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
"""As in `shaderlens analyze x.ll | head`."""


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shaderlens", description="Analyses, runs and debugs compiled shaders and their LLVM IR."
    )
    parser.add_argument("--version", action="version", version=f"shaderlens {VERSION}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]
    for name in [wanted] if wanted in names else names:
        command = importlib.import_module(f"{commands.__name__}.{name.replace('-', '_')}")
        description = command.__doc__ or ""
        subparser = subparsers.add_parser(
            name,
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.configure(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def tune_process() -> None:
    # Parsing makes millions of objects and almost no cycles.
    gc.set_threshold(3_000_000, 20, 20)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    tune_process()
    if sys.stderr is None:  # Python's way to say that it was closed.
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        print("shaderlens: standard output is closed", file=sys.stderr)
        return FAILED
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(argv)
        sys.stdout.flush()
    except OSError as error:  # Such as a full disk behind standard output.
        # Python would try again to flush what is left when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in _READER_IS_GONE:
            complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return 130
    except Exception:  # Python's own status would be 1, which means that the shader has errors.
        log.exception("shaderlens: this is a fault in shaderlens")
        return FAILED
    return status


def _run(argv: Sequence[str]) -> int:
    arguments = _parser(argv[0] if argv else "").parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except CommandError as error:
        complain(str(error))
        return FAILED
    return status
