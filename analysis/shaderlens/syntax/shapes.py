"""The short cut for the lines that compilers print by the thousand.

An instruction's line without its names and comment is a *key*. Few keys occur, and the grammar sees each
once. The text is cut up many lines at a time, since a call for each would cost more than the work.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from weakref import WeakValueDictionary

from shaderlens.base.limits import MAX_LINE_LENGTH
from shaderlens.syntax.grammar.statements import parse_line
from shaderlens.syntax.names import canonical, has_prefix
from shaderlens.syntax.statements import DebugRecord, Form, Formed, FunctionHeader, Instruction, Statement
from shaderlens.syntax.types import PTR
from shaderlens.syntax.units import starts_instruction
from shaderlens.syntax.values import Value, ValueKind

# Names that compilers give to types stay in the key; a line with any other type name takes the long way.
_LOCAL = r"%(?:[0-9]++|(?!dx\.types\.|struct\.|class\.|hostlayout\.)[-a-zA-Z0-9_$.]++)"
_VALUES = re.compile(f"({_LOCAL})")
_VALUES_AND_NODES = re.compile(rf"\r({_LOCAL}|![0-9]++(?![-\w$.\\]))")
_CODE = re.compile(r'(?:[^";]++|"[^"]*+")*+')
_HEADER = re.compile(r'(de(?:fine|clare) [^@";]*+)(@(?:[-a-zA-Z_$.][-\w$.]*+|"[^"]++"))(?=\()', re.ASCII)
_CALL = re.compile(r'[^@"(]*?\bcall [^@"(]*+(@(?:[-a-zA-Z_$.][-\w$.]*+|"[^"\r]++"))\(', re.ASCII)
_ANY_CALLEE = "@callee"
_AFTER_NAME = attrgetter(*[each.name for each in fields(FunctionHeader)][3:])
_FORM_FIELDS = attrgetter(*[each.name for each in fields(Form)][:-2])
_HOLE, _BEFORE_NODE = "\r", "\r!"
"""No line holds a CR."""

_forms: WeakValueDictionary[str, Form] = WeakValueDictionary()

_Shape = tuple[int, Form | None, bool]
"""How many names a key lacks, its form if it is an instruction, and whether the first name is the result."""


@dataclass
class Shapes:
    """What the calls for one text have learned, by key."""

    instructions: dict[str, _Shape] = field(default_factory=dict)
    headers: dict[tuple[str, str], FunctionHeader] = field(default_factory=dict)


def known_header(line: str, shapes: Shapes) -> FunctionHeader | None:
    """The `define` or `declare` that a line is. Its key is the text on either side of its name."""
    found = _HEADER.match(line) if len(line) <= MAX_LINE_LENGTH else None
    if found is None:
        return None
    name, key = canonical(found[2]), (found[1], line[found.end() :])
    if (like := shapes.headers.get(key)) is None:
        parsed = parse_line(line)
        if not (isinstance(parsed, FunctionHeader) and parsed.name == name):
            return None
        return shapes.headers.setdefault(key, parsed)
    return FunctionHeader(line, 0, name, *_AFTER_NAME(like))


def known_instructions(lines: Sequence[str], shapes: Shapes) -> list[Statement | None]:
    """For each line, the instruction that it is by itself."""
    keys, holes = _blanked(lines)
    found: list[Statement | None] = []
    end, known = 0, shapes.instructions
    for line, key in zip(lines, keys, strict=True):
        count, form, is_named = known.get(key) or known.setdefault(key, _learn(line, key, holes, end, shapes))
        first, end = end, end + count
        if form is None:
            found.append(None)
        elif is_named:
            found.append(Instruction(line, 0, holes[first], holes[first + 1 : end], form))
        else:
            found.append(_unnamed(line, holes[first:end], form))
    return found


def _unnamed(line: str, names: tuple[str, ...], form: Form) -> Formed:
    return (DebugRecord if form.opcode[0] == "#" else Instruction)(line, 0, None, names, form)


def _code(line: str) -> str:
    code = line.partition(";")[0]
    return found[0] if '"' in code and (found := _CODE.match(line)) else code


def _blanked(lines: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    """Each line's key, and the names of all."""
    # Labels and top-level lines start at the margin, and hardly any two have one key.
    codes = [(_code(line) if ";" in line else line) if line[:1] in " %\t" else "" for line in lines]
    text = "\n".join(codes)
    if len(text) > MAX_LINE_LENGTH:
        return [""] * len(lines), ()
    if "!" in text:
        # A pattern is quick only if one character starts it, so both sigils get a CR. `!7` leaves one more
        # mark in its key than `%7`.
        parts = _VALUES_AND_NODES.split(text.replace("%", "\r%").replace("!", 2 * _BEFORE_NODE))
        keys = _HOLE.join(parts[::2]).replace("\r%", "%")
    else:
        parts = _VALUES.split(text)
        keys = _HOLE.join(parts[::2])
    names, first_spellings = parts[1::2], dict[str, str]()
    return keys.split("\n"), tuple(map(first_spellings.setdefault, names, names))


def _learn(line: str, key: str, holes: tuple[str, ...], first: int, shapes: Shapes) -> _Shape:
    call = _CALL.match(key) if "@" in key and _ANY_CALLEE not in key else None
    if (
        call is None
        or has_prefix(callee := canonical(call[1]), "dx.op.", "llvm.")
        or '@"' in key[call.end() :]  # In quotes, an argument could spell the stand-in's name.
    ):
        return _parse_shape(line, key, holes, first)
    # A library has a key for each of its functions, and the grammar need see only one.
    key = key.replace(call[1], _ANY_CALLEE, 1)
    if key not in shapes.instructions:
        shapes.instructions[key] = _parse_shape(line.replace(call[1], _ANY_CALLEE, 1), key, holes, first)
    count, like, is_named = shapes.instructions[key]
    return count, _calling(callee, like) if like and like.callee_name == _ANY_CALLEE else None, is_named


def _calling(callee: str, like: Form) -> Form:
    form = Form(*_FORM_FIELDS(like))
    form.callee, form.callee_name, form.like = Value(PTR, ValueKind.GLOBAL, callee), callee, like
    form.mentions = tuple(dict.fromkeys([callee if name == _ANY_CALLEE else name for name in like.mentions]))
    return form


def _parse_shape(line: str, key: str, holes: tuple[str, ...], first: int) -> _Shape:
    count, is_named = key.count(_HOLE) - key.count(_BEFORE_NODE), key.lstrip(" \t").startswith(_HOLE)
    form = _forms.get(key)
    if form is None and key and starts_instruction(line) and isinstance(parsed := parse_line(line), Formed):
        names = (parsed.name, *parsed.names) if parsed.name else parsed.names
        if names == holes[first : first + count] and bool(parsed.name) == is_named:
            form = _forms[key] = parsed.form
    return count, form, is_named
