"""Run the language server on standard input and output."""

from argparse import ArgumentParser, Namespace

from shaderlens_server.cli.console import CLEAN, standard_input


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="accepted and ignored; editors pass it")


def run(arguments: Namespace) -> int:
    standard_input()
    from shaderlens_server.lsp.start import serve  # `--help` should not wait for pygls.

    serve()
    return CLEAN
