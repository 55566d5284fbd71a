"""The short cut for the lines that compilers print by the thousand.

An instruction's line without its names and comment is a *key*. Few keys occur, and the grammar sees each
once. The text is cut up many lines at a time, since a call for each would cost more than the work.
"""

import re
from collections.abc import Sequence
from weakref import WeakValueDictionary

from shaderlens.base.limits import MAX_LINE_LENGTH
from shaderlens.syntax.grammar.statements import parse_line
from shaderlens.syntax.statements import DebugRecord, Form, Formed, Instruction, Statement
from shaderlens.syntax.units import starts_instruction

# Names that compilers give to types stay in the key; a line with any other type name takes the long way.
_LOCAL = r"%(?:[0-9]++|(?!dx\.types\.|struct\.|class\.|hostlayout\.)[-a-zA-Z0-9_$.]++)"
_VALUES = re.compile(f"({_LOCAL})")
_VALUES_AND_NODES = re.compile(rf"({_LOCAL}|![0-9]++(?![-\w$.\\]))")
_CODE = re.compile(r'(?:[^";]++|"[^"]*+")*+')
_HOLE, _BEFORE_NODE = "\r", "\r!"
"""No line holds a CR."""

_forms: WeakValueDictionary[str, Form] = WeakValueDictionary()

_Shape = tuple[int, Form | None, bool]
"""How many names a key lacks, its form if it is an instruction, and whether the first name is the result."""
Shapes = dict[str, _Shape]


def known_instructions(lines: Sequence[str], shapes: Shapes) -> list[Statement | None]:
    """For each line, the instruction that it is by itself. The calls for one text share `shapes`."""
    keys, holes = _blanked(lines)
    found: list[Statement | None] = []
    end = 0
    for line, key in zip(lines, keys, strict=True):
        count, form, is_named = shapes.get(key) or _learn(line, key, holes, end, shapes)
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
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        return [""] * len(lines), ()
    text = "\n".join(["" if line[:1] in "!@;" else _code(line) if ";" in line else line for line in lines])
    # The second pattern is slower, and must keep `!7` and `%7` apart.
    parts = (
        _VALUES_AND_NODES.split(text.replace("!", f"{_BEFORE_NODE}!")) if "!" in text else _VALUES.split(text)
    )
    names, first_spellings = parts[1::2], dict[str, str]()
    return _HOLE.join(parts[::2]).split("\n"), tuple(map(first_spellings.setdefault, names, names))


def _learn(line: str, key: str, holes: tuple[str, ...], first: int, shapes: Shapes) -> _Shape:
    count, is_named = key.count(_HOLE) - key.count(_BEFORE_NODE), key.lstrip(" \t").startswith(_HOLE)
    form = _forms.get(key)
    if form is None and key and starts_instruction(line) and isinstance(parsed := parse_line(line), Formed):
        names = (parsed.name, *parsed.names) if parsed.name else parsed.names
        if names == holes[first : first + count] and bool(parsed.name) == is_named:
            form = _forms[key] = parsed.form
    shape = shapes[key] = (count, form, is_named)
    return shape
