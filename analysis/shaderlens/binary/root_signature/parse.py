"""HLSL's syntax for root signatures, bare or as the strings of a `#define` or an attribute."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from shaderlens.base.wording import listed, shortened, suggestion
from shaderlens.binary.root_signature.keywords import (
    CLASS_WORDS,
    OPTIONS,
    REGISTER_LETTERS,
    ROOT_FLAGS_OPTION,
    Option,
)
from shaderlens.binary.root_signature.model import (
    Constants,
    Descriptor,
    Parameter,
    Range,
    RootSignature,
    StaticSampler,
    Table,
)
from shaderlens.binary.root_signature.text import as_float
from shaderlens.model.enums import ResourceClass

_TOKEN = re.compile(r"[-+.\w]+|\S", re.ASCII)
_FLOAT = re.compile(r"([-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|inf|nan))[fF]?")
_COMMENT = re.compile(r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_STRINGS = re.compile(r'(?:"[^"\n]*+"[\s\\]*+)++')
_STARTS = re.compile(
    r'"\s*(?:Root(?:Flags|Constants)|CBV|SRV|UAV|DescriptorTable|StaticSampler)\s*\(', re.IGNORECASE
)
_CLASSES = {word: of for of, word in CLASS_WORDS.items()}
_TOP_LEVEL = ("RootFlags", "RootConstants", "CBV", "SRV", "UAV", "DescriptorTable", "StaticSampler")
_LARGEST = 0xFFFFFFFF


class RootSignatureError(ValueError):
    """Its message is whole sentences."""


@lru_cache(maxsize=16)
def parse_root_signature(text: str) -> RootSignature:
    return _Parser(_bare(text)).signature()


def _bare(text: str) -> str:
    code = _COMMENT.sub(" ", text)
    if '"' not in code:
        return code
    literals = [found for found in _STRINGS.findall(code) if _STARTS.match(found)]
    if len(literals) != 1:
        raise RootSignatureError(f"It has {len(literals)} root signatures in quotes; give exactly one.")
    return "".join(literals[0].split('"')[1::2])


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))
        self._at = 0

    def signature(self) -> RootSignature:
        flags, parameters, samplers = None, list[Parameter](), []
        while self._peek():
            word = self._word(_TOP_LEVEL if flags is None else _TOP_LEVEL[1:])
            self._word(["("])
            if word == "RootFlags":
                flags = int(self._value(ROOT_FLAGS_OPTION))
                self._word([")"])
            elif word == "DescriptorTable":
                parameters.append(self._table())
            elif word == "RootConstants":
                parameters.append(Constants(**self._fields(Constants, "b")))
            elif word == "StaticSampler":
                samplers.append(StaticSampler(**self._fields(StaticSampler, "s")))
            else:
                parameters.append(
                    Descriptor(_CLASSES[word], **self._fields(Descriptor, REGISTER_LETTERS[_CLASSES[word]]))
                )
            if self._peek():
                self._word([","])
        return RootSignature(flags or 0, tuple(parameters), tuple(samplers))

    def _peek(self) -> str:
        return self._tokens[self._at][0] if self._at < len(self._tokens) else ""

    def _error(self, expected: str, hint: str = "") -> RootSignatureError:
        found = f"`{shortened(self._peek())}`" if self._peek() else "the end"
        return RootSignatureError(f"Expected {expected} {self._place()}, not {found}.{hint}")

    def _place(self, back: int = 0) -> str:
        if self._at == back:
            return "at the start"
        before = self._text[: self._tokens[self._at - back - 1].end()]
        return f"after `{' '.join(before.split())[-40:]}`"

    def _word(self, choices: Iterable[str], others: Iterable[str] = ()) -> str:
        """In any case, as DXC takes them. `others` describes what else might stand here."""
        by_lower = {choice.lower(): choice for choice in choices}
        found = by_lower.get(self._peek().lower())
        if found is None:
            words = [f"`{choice}`" for choice in by_lower.values()]
            expected = [*others, *(words if len(words) <= 7 else [f"a word such as {words[-1]}"])]
            raise self._error(listed(expected, "or"), suggestion(self._peek(), by_lower.values()))
        self._at += 1
        return found

    def _arguments(self) -> Iterator[None]:
        """Stops before each, up to the closing parenthesis."""
        yield
        while self._word([",", ")"]) == ",":
            yield

    def _table(self) -> Table:
        ranges, fields = [], dict[str, Any]()
        (visibility,) = OPTIONS[Table]
        for _ in self._arguments():
            word = self._word([*_CLASSES, *[visibility.keyword] * (not fields)])
            self._word(["(" if word in _CLASSES else "="])
            if word in _CLASSES:
                of: ResourceClass = _CLASSES[word]
                ranges.append(Range(of, **self._fields(Range, REGISTER_LETTERS[of])))
            else:
                fields[visibility.field] = self._value(visibility)
        return Table(tuple(ranges), **fields)

    def _fields(self, clause: type, letter: str) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        options = {option.keyword: option for option in OPTIONS[clause]}
        register = f"a register such as `{letter}0`"
        for _ in self._arguments():
            if "register" not in fields and re.fullmatch(f"{letter}[0-9]+", self._peek()):
                fields["register"] = self._number(1)
                continue
            option = options[self._word(options, [register] * ("register" not in fields))]
            if option.field in fields:
                raise RootSignatureError(
                    f"`{option.keyword}` is given twice, the second time {self._place(1)}."
                )
            self._word(["="])
            fields[option.field] = self._value(option)
        if "register" not in fields or (clause is Constants and "dwords" not in fields):
            self._at -= 1
            raise self._error("`num32BitConstants`" if "register" in fields else register)
        return fields

    def _number(self, skipped: int = 0) -> int:
        digits = self._peek()[skipped:].removeprefix("+")
        if not (digits.isascii() and digits.isdecimal() and len(digits) < 20 and int(digits) <= _LARGEST):
            raise self._error(f"a whole number up to {_LARGEST}")
        self._at += 1
        return int(digits)

    def _value(self, option: Option) -> int | float:
        if option.kind == "float":
            if not (found := _FLOAT.fullmatch(self._peek())):
                raise self._error("a number")
            self._at += 1
            return as_float(float(found[1]))
        value = self._term(option)
        while option.kind == "flags" and self._peek() == "|":
            self._at += 1
            value |= self._term(option)
        return value

    def _term(self, option: Option) -> int:
        """A number may stand for a word, so that every signature that is printed can be read again."""
        if not option.words or self._peek().lstrip("+").isdecimal():
            return self._number()
        numbers = {word: number for number, word in option.words.items()}
        return numbers[self._word(numbers, ["a number"] * (option.kind == "number"))]
