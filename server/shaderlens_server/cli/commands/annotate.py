"""Write PIX's registers and instruction numbers into the text, as metadata.

It adds the code that PIX's passes add: in a debug build, allocas and stores for the source variables,
and a store for each lane of a vector. The result keeps the input's encoding and line ends.
"""

from argparse import ArgumentParser, Namespace

from shaderlens.binary.magic import is_compiled
from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import AlreadyAnnotated, CannotAnnotate, annotation_steps
from shaderlens.syntax.foreign import recognise
from shaderlens_server.cli.console import CLEAN, CommandError
from shaderlens_server.cli.files import loaded_from, read_bytes
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options
from shaderlens_server.cli.output import require_other_file, write_output
from shaderlens_server.cli.rewriting import Rewriter
from shaderlens_server.encoding import decode


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="write here (default: standard output)"
    )
    where.add_argument("-i", "--in-place", action="store_true", help="replace FILE")
    parser.add_argument(
        "--replace", action="store_true", help="replace annotations that the text already has"
    )
    add_compiler_options(parser)


def run(arguments: Namespace) -> int:
    name, data = arguments.file, read_bytes(arguments.file)
    output = name if arguments.in_place else arguments.output
    if is_compiled(data) or recognise(decode(data)):
        data = loaded_from(name, data, SettingsFinder(arguments).for_file(name)).document.text.encode()
        require_other_file(output, name)
    try:
        written = _annotated(data, arguments.replace)
    except AlreadyAnnotated as error:
        raise CommandError(f"{name}: {error}. --replace numbers it afresh") from error
    except (CannotAnnotate, UnicodeError) as error:
        raise CommandError(f"{name}: {error}") from error
    if written != data or output != name or name == "-":
        write_output(output, written)
    return CLEAN


def _annotated(data: bytes, replace: bool) -> bytes:
    rewriter = Rewriter(data)
    source = Source.parse(rewriter.text)
    steps = annotation_steps(source, replace)
    for step in steps:
        if edits := step(source):
            data = rewriter.edited(edits)
            if step is not steps[-1]:
                rewriter = Rewriter(data)
                source = Source.parse(rewriter.text)
    return data
