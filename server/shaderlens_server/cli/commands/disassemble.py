"""Print a compiled shader as `dxc -dumpbin` prints it.

FILE is a container, a PDB, bitcode, or a C header that holds containers. Exits 2 if it is corrupt.
For HLSL it prints the IR that the other commands work on.
"""

import sys
from argparse import ArgumentParser, Namespace

from shaderlens_server.cli.console import CLEAN, FAILED, CommandError, complain
from shaderlens_server.cli.files import loaded_from, read_bytes
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options, add_settings_options
from shaderlens_server.cli.output import require_other_file, write_output
from shaderlens_server.encoding import decode
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.hlsl import is_hlsl


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="write here (default: standard output)"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument(
        "--pdb", action="store_true", help="use a stripped container's PDB, as the other commands do"
    )
    shown.add_argument("--root-signature", action="store_true", help="print only that, in HLSL's syntax")
    add_compiler_options(parser)
    add_settings_options(parser, "source.pdbFolders")


def run(arguments: Namespace) -> int:
    # `--help` imports every command, and does without the readers.
    from shaderlens_server.loader.compiled import required_listing
    from shaderlens_server.loader.root_signatures import compiled_root_signature

    name, faults = arguments.file, tuple[str, ...]()
    require_other_file(arguments.output, name)
    data = read_bytes(name)
    try:
        if arguments.root_signature:
            text = compiled_root_signature(name, data) + "\n"
        elif is_hlsl(name, decode(data), None):
            text = loaded_from(name, data, SettingsFinder(arguments).for_file(name)).document.text
        else:
            text, _, faults = required_listing(
                name, data, SettingsFinder(arguments).for_file(name) if arguments.pdb else None
            )
    except LoadError as error:
        raise CommandError(str(error)) from error
    write_output(arguments.output, text.encode())
    sys.stdout.flush()
    for fault in faults:
        complain(fault)
    return FAILED if faults else CLEAN
