"""Say why a file has its flags, or what a mask, a rule or a validator's message means.

examples:
  shaderlens explain shader.ll                  every flag's causes, and each minimum shader model
  shaderlens explain shader.ll Doubles          one flag's causes
  shaderlens explain 0x80810                    a mask, in hex or decimal
  shaderlens explain MetaFlagsUsage             a rule
  shaderlens explain "Flags declared=16, actual=524304"
  shaderlens explain shader.ll "error: Assignment of undefined values to UAV."
  shaderlens explain shader.ll Float64          what needs a SPIR-V capability
  shaderlens explain dxc.log                    the messages in a file, or - for standard input
  shaderlens explain shader.ll dxc.log          the same, with their lines in the shader
"""

import os
import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.ide.explain.questions import Explanation, Unexplained, explain
from shaderlens.ide.markdown import to_plain
from shaderlens.model.source import Source
from shaderlens.passes.spirv.capabilities import find_capability
from shaderlens.passes.spirv.target import has_spirv_triple
from shaderlens_server.cli.console import CLEAN, CommandError
from shaderlens_server.cli.files import NotLlvmText, loaded_from, read_bytes, require_one_standard_input
from shaderlens_server.cli.findings import place
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options
from shaderlens_server.encoding import decode

_FILE_NAME = re.compile(r"-|[^\s=]*[/\\][^\s=]*|[^\n=]*\.(?:ll|d3dasm|dxil|h|txt|log)", re.IGNORECASE)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="FILE|QUESTION", help="a file, a question, or both")
    add_compiler_options(parser)


def _is_file_name(word: str) -> bool:
    return os.path.isfile(word) or bool(_FILE_NAME.fullmatch(word))


def run(arguments: Namespace) -> int:
    words: list[str] = arguments.words
    require_one_standard_input(words)
    name, source, question, finder = "", None, [], SettingsFinder(arguments)
    refusal: CommandError | None = None
    for word in words:
        # Among the words of a message that was pasted without quotes, a path is only a word.
        if not (_is_file_name(word) if len(words) <= 2 else os.path.isfile(word) and not source):
            question.append(word)
            continue
        data = read_bytes(word)
        try:
            settings = finder.for_file(word)
            if not word.lower().endswith(".hlsl"):  # A compiler's log quotes HLSL too.
                settings = replace(settings, compiler=None)
            loaded = None if source else loaded_from(word, data, settings)
        except NotLlvmText as error:
            loaded, refusal = None, refusal or error
        if loaded and any(module.functions or module.symbols.definitions for module in loaded.modules):
            name, source = word, loaded
        elif decode(data).strip():
            question.append(decode(data))
        else:
            raise CommandError(f"{word}: there is nothing to explain: it is empty")
    try:
        text, places = _answer(
            " ".join(question).strip(), source, finder.for_file(name) if source else Settings()
        )
    except Unexplained as error:
        raise (refusal or CommandError(str(error))) from error
    print(to_plain(text) + "\n" * bool(places))
    for where, label in places:
        print(f"{place(name, where)}: {printable(label)}")
    return CLEAN


def _answer(question: str, source: Source | None, settings: Settings) -> Explanation:
    if not (question or source):
        raise Unexplained("there is nothing to explain: the input is empty")
    if source and find_capability(question):
        from shaderlens_server.llvm.spirv import requirements  # Most runs do without it.

        for module in filter(has_spirv_triple, source.modules):
            requirements(module, settings)
    return explain(question, source, settings=settings)
