"""One compilation of an HLSL file for the editor: its IR, and the compiler's messages as diagnostics."""

import os
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens_server.encoding import decode
from shaderlens_server.hlsl.answers import answer_for, answers_file, remember
from shaderlens_server.hlsl.compiler import Compilation, compile_file
from shaderlens_server.hlsl.messages import Message
from shaderlens_server.hlsl.programs import find_compiler
from shaderlens_server.hlsl.recipes import NoProfile, guess, recipe_for
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.load import read_file
from shaderlens_server.lsp.diagnostics import Marks
from shaderlens_server.lsp.documents import Json, length_in
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.sources import lines_of, word_range
from shaderlens_server.sources import FoundSource

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Build(NamedTuple):
    text: str
    marks: Marks
    last_ir: str
    files: frozenset[Path]
    """All that the compiler is known to read."""


def question_about(path: Path, settings: Settings, answer: object) -> Json | None:
    """None once it is known how to compile the file. Raises `LoadError`."""
    find_compiler(settings.compiler or "")
    text, given = decode(read_file(str(path))), answer if isinstance(answer, str) else answer_for(path)
    question = {"prompt": f"Compiler arguments for {printable(path.name)}", "value": given or guess(text)}
    if answer is True:
        return question
    try:
        recipe_for(str(path), text, settings, answer=given)
        if isinstance(answer, str):
            remember(path, answer)
    except NoProfile:
        return question
    except OSError as error:
        raise LoadError(f"cannot remember the arguments in {answers_file()}: {error.strerror}") from error
    return None


def build(path: Path, settings: Settings, inputs: Inputs, encoding: str, earlier: Build | None) -> Build:
    """Where it fails, the last IR stays under a first line that says so, and no line moves."""
    known = earlier.files if earlier else frozenset([path])
    for file in (*known, answers_file()):
        inputs.file(file)
    source, (text, messages, included) = _compiled(path, settings)
    files = frozenset([path, *included, *(message.path for message in messages if message.path)])
    for file in files:
        inputs.file(file)
    marks = _marks(messages, path, source, encoding)
    if text:
        return Build(text, marks, text, files)
    error = next(message for message in messages if message.severity == "error")
    last = earlier.last_ir if earlier else ""
    notice = f"; OUT OF DATE, since {path.name}" if last else f"; {path.name}"
    rest = last.partition("\n")[2] if last.startswith(";") else last
    return Build(
        printable(f"{notice} does not compile: {error.text}") + f"\n{rest}", marks, last, files | known
    )


def _compiled(path: Path, settings: Settings) -> tuple[str, Compilation]:
    try:
        program = find_compiler(settings.compiler or "")
        recipe = recipe_for(str(path), decode(read_file(str(path))), settings, answer=answer_for(path))
        return program.stem, compile_file(program, recipe, path)
    except LoadError as error:
        return "shaderlens", Compilation("", [Message("error", str(error).removeprefix(f"{path}: "))], [])


def _marks(messages: list[Message], main: Path, source: str, encoding: str) -> Marks:
    lines = cache(lambda path: lines_of(FoundSource(path, None)))

    def location(message: Message) -> types.Location:
        # After a `#line`, the compiler may name a file that is not there.
        path = message.path if message.path and os.path.isfile(message.path) else None
        line, column = (message.line, message.column) if path else (1, 0)
        where = word_range(lines(path or main), line, column, partial(length_in, encoding))
        return types.Location((path or main).as_uri(), where)

    marks: dict[str, list[types.Diagnostic]] = {}
    for message in messages:
        notes = [types.DiagnosticRelatedInformation(location(each), each.text) for each in message.notes]
        where, severity = location(message), _SEVERITIES[message.severity]
        mark = types.Diagnostic(where.range, message.text, severity, source=source, related_information=notes)
        marks.setdefault(where.uri, []).append(mark)
    return marks
