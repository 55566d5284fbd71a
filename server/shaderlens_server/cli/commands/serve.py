"""Run the language server on standard input and output."""

import sys
from argparse import ArgumentParser, Namespace

from shaderlens_server.cli.console import CLEAN, CommandError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="accepted and ignored; editors pass it")


def run(arguments: Namespace) -> int:
    if sys.stdin is None:
        raise CommandError("standard input is closed")
    from shaderlens_server.lsp.start import serve  # `--help` should not wait for pygls.

    serve()
    return CLEAN
