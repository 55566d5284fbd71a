"""Show which flags, shader models, resources and pressure figures changed, and why.

The line of something removed is in OLD; every other line is in NEW.
"""

from argparse import ArgumentParser, Namespace

from shaderlens.base.wording import plural, printable
from shaderlens.ide.markdown import to_plain
from shaderlens.ide.reports.comparison import differences
from shaderlens_server.cli.console import CLEAN, FOUND_ERRORS, CommandError
from shaderlens_server.cli.files import load_both
from shaderlens_server.cli.options import add_dxc_option


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("--exit-code", action="store_true", help="exit 1 if anything changed")
    add_dxc_option(parser)


def run(arguments: Namespace) -> int:
    old, new = (source.modules for source in load_both(arguments.old, arguments.new, arguments.dxc))
    if len(old) != len(new):
        counts = f"{plural(len(old), 'module')} and {arguments.new} has {len(new)}"
        raise CommandError(f"{arguments.old} has {counts}; modules are compared in order.")
    paragraphs = []
    for before, after in zip(old, new, strict=True):
        found = list(map(to_plain, differences(before, after)))
        paragraphs += [printable(f"== {after.title}")] * bool(found and len(new) > 1) + found
    print("\n\n".join(paragraphs) or "No flag, shader model, resource or figure changed.")
    return FOUND_ERRORS if paragraphs and arguments.exit_code else CLEAN
