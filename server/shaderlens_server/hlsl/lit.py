"""Reads a lit test's `RUN` lines, and the parts that `split-file` makes of it. Nothing here runs them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from shaderlens.syntax.document import split_lines
from shaderlens_server.hlsl.arguments import split_arguments

_RUN = re.compile(r"^\W*RUN:(.*)")
_CONDITION = re.compile(r"%if\s+(\S+)\s+%\{([^%]*)%\}(?:\s*%else\s+%\{([^%]*)%\})?")
_FEATURES = ("DirectX", "dxil")
_COMPILER = re.compile(r"%?(?:dxc\w*|clang[-_]dxc|clang_cc1)(?:\.exe)?")
_SHELL = re.compile(r"\||&&|;|\d?>")
_PART = re.compile(r"(?://|\S)--- +(\S.*?)\s*")
_TRIPLE = re.compile(r"dxil[^-]*-\w*-shadermodel(\d+)\.(\w+)-(\w+)")
_STAGES = {"amplification": "as", "library": "lib"}


class Command(NamedTuple):
    program: str
    arguments: list[str]


class CompileCommand(NamedTuple):
    arguments: list[str]
    """In DXC's spelling, without the input."""
    source: str
    output: str


def commands(text: str) -> Iterator[Command]:
    """The first of each `RUN` line's pipeline."""
    pending = ""
    for found in filter(None, map(_RUN.match, split_lines(text) if "RUN:" in text else ())):
        line, pending = pending + found[1].rstrip(), ""
        if line.endswith("\\"):
            pending = line[:-1]
            continue
        line = _CONDITION.sub(lambda each: each[2] if each[1] in _FEATURES else each[3] or "", line)
        words = list(takewhile(lambda word: not _SHELL.match(word), split_arguments(line.partition("|")[0])))
        if words := words[words[:1] == ["not"] :]:
            yield Command(words[0], words[1:])


def compile_commands(text: str) -> Iterator[CompileCommand]:
    for program, words in commands(text):
        if _COMPILER.fullmatch(program):
            pairs = list(zip(["", *words], words, strict=False))
            inputs = [
                word
                for before, word in pairs
                if word.startswith(("%s", "%t/")) and before[1:2] not in ("F", "I")
            ]
            output = next((word for before, word in pairs if before[1:] == "Fo"), "")
            arguments = _from_cc1(pairs) if program.endswith("cc1") else (w for w in words if w not in inputs)
            yield CompileCommand(
                [re.sub(r"%[Spt]\b", ".", w) for w in arguments], "".join(inputs[:1]), output
            )


def _from_cc1(pairs: list[tuple[str, str]]) -> Iterator[str]:
    """Clang's own tests call its front end, which spells things otherwise."""
    for before, word in pairs:
        if triple := _TRIPLE.search(word):
            yield f"-T{_STAGES.get(triple[3], triple[3][0] + 's')}_{triple[1]}_{triple[2]}"
        elif before in ("-hlsl-entry", "-D", "-I"):
            yield ("-E" if before == "-hlsl-entry" else before) + word
        elif word[:2] in ("-D", "-I") and word[2:]:
            yield word
        elif word == "-fnative-half-type":
            yield "-enable-16bit-types"


def parts(text: str) -> dict[str, str]:
    """By name. Empty lines stand for those above each, so that its lines keep their numbers."""
    found: dict[str, list[str]] = {}
    current: list[str] = []
    for number, line in enumerate(split_lines(text), 1):
        if separator := _PART.fullmatch(line):
            current = found[separator[1]] = ["\n" * (number - 1)]
        else:
            current.append(line)
    return {name: "\n".join(lines) + "\n" for name, lines in found.items()}
