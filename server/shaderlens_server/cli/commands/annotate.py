"""Write PIX's registers and instruction numbers into the text, as metadata.

Vector stores to allocas are split into lanes, as DXC's pass splits them. Annotations that the
text already has are replaced. The result keeps the input's encoding and line ends.
"""

import re
from argparse import ArgumentParser, Namespace

from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import CannotAnnotate, annotated
from shaderlens.syntax.foreign import recognise
from shaderlens_server.cli.console import CLEAN, CommandError
from shaderlens_server.cli.files import NotLlvmText, read_bytes
from shaderlens_server.cli.output import write_output
from shaderlens_server.encoding import decode, encoding_of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="write here (default: standard output)"
    )
    where.add_argument("-i", "--in-place", action="store_true", help="replace FILE")


def run(arguments: Namespace) -> int:
    name, data = arguments.file, read_bytes(arguments.file)
    if foreign := recognise(decode(data)):
        raise NotLlvmText(name, foreign)
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding, "surrogateescape")  # Keeps a Latin-1 comment's bytes.
        line_end = re.search(r"\r\n?|\n", text + "\n")
        result = annotated(Source.parse(text)).replace("\n", line_end[0] if line_end else "\n")
        written = result.encode(encoding, "surrogateescape")
    except (CannotAnnotate, UnicodeError) as error:
        raise CommandError(f"{name}: {error}") from error
    write_output(name if arguments.in_place else arguments.output, written)
    return CLEAN
