"""Print a compiled shader as `dxc -dumpbin` prints it.

FILE is a container, a PDB, bitcode, or a C header that holds containers. Exits 2 if it is corrupt.
"""

import sys
from argparse import ArgumentParser, Namespace

from shaderlens_server.cli.console import CLEAN, FAILED, CommandError, complain
from shaderlens_server.cli.files import read_bytes
from shaderlens_server.cli.output import require_other_file, write_output
from shaderlens_server.loader.errors import LoadError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="write here (default: standard output)"
    )


def run(arguments: Namespace) -> int:
    from shaderlens_server.loader.compiled import listing_of  # `--help` imports every command.

    name = arguments.file
    require_other_file(arguments.output, name)
    try:
        listing = listing_of(name, read_bytes(name), None)
    except LoadError as error:
        raise CommandError(str(error)) from error
    if listing is None:
        raise CommandError(f"{name}: this is not a container, a PDB or bitcode, and holds no C array of one")
    write_output(arguments.output, listing.text.encode())
    sys.stdout.flush()
    for fault in listing.faults:
        complain(fault)
    return FAILED if listing.faults else CLEAN
