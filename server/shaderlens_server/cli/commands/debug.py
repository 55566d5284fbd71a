"""Run the debugger, as a Debug Adapter Protocol server on standard input and output."""

from argparse import ArgumentParser, Namespace

from shaderlens_server.cli.console import CLEAN, standard_input


def configure(parser: ArgumentParser) -> None:
    """An editor says what to debug, in its `launch` request."""


def run(arguments: Namespace) -> int:
    standard_input()
    from shaderlens_server.dap.start import serve  # `--help` must not wait for numpy.

    serve()
    return CLEAN
