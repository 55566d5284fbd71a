"""Run the debugger, as a Debug Adapter Protocol server on standard input and output."""

from argparse import ArgumentParser, Namespace

from shaderlens_server.cli.console import CLEAN


def configure(parser: ArgumentParser) -> None:
    """An editor says what to debug, in its `launch` request."""


def run(arguments: Namespace) -> int:
    from shaderlens_server.dap.start import serve  # `--help` must not wait for numpy.

    serve()
    return CLEAN
