"""Say why a file has its flags, or what a mask, a rule or a validator's message means.

examples:
  shaderlens explain shader.ll                  every flag's causes, and each minimum shader model
  shaderlens explain shader.ll Doubles          one flag's causes
  shaderlens explain 0x80810                    a mask, in hex or decimal
  shaderlens explain MetaFlagsUsage             a rule
  shaderlens explain "Flags declared=16, actual=524304"
  shaderlens explain shader.ll "error: Assignment of undefined values to UAV."
  shaderlens explain shader.ll dxc.log          the messages in a second file, or - for standard input
"""

import os
import re
from argparse import ArgumentParser, Namespace

from shaderlens.base.wording import printable
from shaderlens.ide.explain.questions import Unexplained, explain
from shaderlens.ide.markdown import to_plain
from shaderlens_server.cli.console import CLEAN, CommandError
from shaderlens_server.cli.files import load, read_bytes
from shaderlens_server.cli.options import add_dxc_option
from shaderlens_server.encoding import decode

_FILE_NAME = re.compile(r"-|[^\s=]*[/\\][^\s=]*|[^\n=]*\.(?:ll|d3dasm|dxil|h|txt|log)", re.IGNORECASE)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="FILE|QUESTION", help="a file, a question, or both")
    add_dxc_option(parser)


def _is_file_name(word: str) -> bool:
    return os.path.isfile(word) or bool(_FILE_NAME.fullmatch(word))


def run(arguments: Namespace) -> int:
    words: list[str] = arguments.words
    name = next(filter(_is_file_name, words), None)
    rest = list(words)
    if name:
        rest.remove(name)
    question = decode(read_bytes(rest[0])) if len(rest) == 1 and _is_file_name(rest[0]) else " ".join(rest)
    try:
        text, places = explain(question, load(name, arguments.dxc) if name else None)
    except Unexplained as error:
        raise CommandError(str(error)) from error
    print(to_plain(text) + "\n" * bool(places))
    for where, label in places:
        print(printable(f"{name}:{where.start.line + 1}:{where.start.column + 1}: {label}"))
    return CLEAN
