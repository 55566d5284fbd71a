"""Check that two adjacent stages link by Direct3D 12's rules.

Exits 0 when they link, 1 when they do not, and 2 when a file cannot be read or has no such stage.

    shaderlens link vertex.ll pixel.ll
"""

from argparse import ArgumentParser, Namespace

from shaderlens.ide.reports.linkage import File, link_files
from shaderlens.passes.signatures.shaders import SignatureError
from shaderlens_server.cli.console import CLEAN, FOUND_ERRORS, CommandError
from shaderlens_server.cli.files import load_all
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options, add_settings_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("earlier", metavar="EARLIER", help="the file of the stage that outputs")
    parser.add_argument("later", metavar="LATER", help="the file of the stage that follows it")
    parser.add_argument("--from", dest="producer", metavar="NAME", help="the entry point in EARLIER")
    parser.add_argument("--to", dest="consumer", metavar="NAME", help="the entry point in LATER")
    add_compiler_options(parser)
    add_settings_options(parser, "rules")


def run(arguments: Namespace) -> int:
    settings_for = SettingsFinder(arguments).for_file
    first, second = load_all((arguments.earlier, arguments.later), settings_for)
    earlier = File(arguments.earlier, first, arguments.producer)
    later = File(arguments.later, second, arguments.consumer)
    try:
        linkage = link_files(earlier, later, settings=settings_for(earlier.name))
    except SignatureError as error:
        raise CommandError(str(error)) from error
    print(*linkage.lines(), sep="\n")
    return FOUND_ERRORS if linkage.errors else CLEAN
