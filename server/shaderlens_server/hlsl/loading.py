"""HLSL and the offload suite's `.test` files, as inputs of the loader."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.syntax.document import Document
from shaderlens_server.hlsl import lit
from shaderlens_server.hlsl.arguments import BadArgument, Recipe
from shaderlens_server.hlsl.compiler import Compilation, compile_file, compile_in, scratch_folder
from shaderlens_server.hlsl.programs import find_compiler
from shaderlens_server.hlsl.recipes import recipe_for
from shaderlens_server.loader.errors import CompileFailed, LoadError
from shaderlens_server.loader.hlsl import HlslSource, is_offload_test

_PART_NAME = re.compile(r"\w[-\w.]*(?:/\w[-\w.]*)*")


class OffloadTest(NamedTuple):
    pipeline: str
    shaders: list[str]
    """Their IR, in the pipeline's order."""
    has_file_checks: bool


def load_hlsl(name: str, text: str, settings: Settings) -> HlslSource:
    """Raises `LoadError`."""
    if is_offload_test(name, text):
        shaders = compile_test(name, text, settings).shaders
        titles = (f";--- shader{number}.ll\n" * (len(shaders) > 1) for number in range(1, len(shaders) + 1))
        return source_of("".join(title + shader for title, shader in zip(titles, shaders, strict=True)))
    recipe = recipe_for(name, text, settings)
    if name != "-" and os.path.isfile(name):
        path = Path(os.path.abspath(name))
        return source_of(_text(name, compile_file(find_compiler(settings.compiler or ""), recipe, path)))
    recipe = recipe._replace(includes=(Path.cwd(), *recipe.includes))
    return source_of(_compile_parts(name, {"input.hlsl": text}, [("input.hlsl", recipe)], settings)[0])


def source_of(text: str) -> HlslSource:
    return HlslSource(Document.parse(text))


def compile_test(name: str, text: str, settings: Settings) -> OffloadTest:
    """Follows the first `%offloader` line: the pipeline that it names, and the shaders after it."""
    parts = lit.parts(text)
    try:
        words = next((each.arguments for each in lit.commands(text) if each.program == "%offloader"), [])
        commands = list(lit.compile_commands(text))
    except BadArgument as error:
        raise LoadError(f"{name}: in a RUN line, {error}") from error
    pipeline = next((parts[word[3:]] for word in words if word.startswith("%t/") and word[3:] in parts), "")
    by_output = {command.output: command for command in reversed(commands)}
    chosen = [by_output[word] for word in words if word in by_output] or commands
    jobs = [(each.source[3:], recipe_for(name, "", settings, each.arguments)) for each in chosen]
    if missing := next((f"%t/{part}" for part, _ in jobs if part not in parts), None if jobs else "a shader"):
        raise LoadError(f"{name}: its RUN lines need {missing}, and it has no such part")
    return OffloadTest(pipeline, _compile_parts(name, parts, jobs, settings), "FileCheck" in text)


def _compile_parts(
    name: str, parts: dict[str, str], jobs: list[tuple[str, Recipe]], settings: Settings
) -> list[str]:
    program = find_compiler(settings.compiler or "")
    with scratch_folder() as scratch:
        folder = Path(scratch, "parts")
        for part, text in parts.items():
            if not _PART_NAME.fullmatch(part):
                raise LoadError(f"{name}: the part '{part}' must have a plain name, below the test's folder")
            try:
                (folder / part).parent.mkdir(parents=True, exist_ok=True)
                (folder / part).write_text(text, "utf-8")
            except OSError as error:
                raise LoadError(f"{name}: cannot write its part '{part}': {error.strerror}") from error
        compiled = (compile_in(folder.parent, program, recipe, f"parts/{part}") for part, recipe in jobs)
        return [_text(name, each, folder) for each in compiled]


def _text(name: str, compilation: Compilation, scratch: Path | None = None) -> str:
    """The parts in `scratch` have the lines of the file that they come from."""
    if not compilation.text:
        messages = (each for message in compilation.messages for each in (message, *message.notes))
        moved = (
            each._replace(path=Path(name)) if scratch and each.path and scratch in each.path.parents else each
            for each in messages
        )
        raise CompileFailed(f"{name}: it does not compile", [message.as_line() for message in moved])
    return compilation.text
