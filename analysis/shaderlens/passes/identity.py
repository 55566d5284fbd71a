"""Hashes of what a module means: the same whatever its values, blocks, types and nodes are called.

Comments, layout, debug info and PIX's annotations do not count. The names of functions do.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.syntax.layout import Symbol, layout
from shaderlens.syntax.statements import (
    Broken,
    Directive,
    Form,
    FunctionHeader,
    GlobalVariable,
    Instruction,
    Statement,
)
from shaderlens.syntax.tokens import Role

_NOTES = ("!dbg", "!pix-", "!dx.dbg.", "!DIAssignID")
"""Attachments that describe an instruction and do not change it."""
_ABOUT_THE_BUILD = (
    "!llvm.ident",
    "!llvm.dbg.",
    "!llvm.module.flags",
    "!llvm.commandline",
    "!dx.source.",
    "!dx.counters",
)
_DEBUG_FLAGS = ("Dwarf Version", "Debug Info Version", "CodeView")
_LOCAL_ROLES = (Role.VALUE, Role.LABEL)


def meaningful_tokens(statement: Statement) -> Iterator[str | Symbol]:
    """Each name as a `Symbol`. The name that it defines and its notes are left out."""
    parts = layout(statement)
    symbols = {symbol.span.start: symbol for symbol in parts.symbols}
    tokens, skipped = parts.tokens, 0
    if len(tokens) > 1 and tokens[1].text == "=":
        tokens = tokens[2:]
    for position, token in enumerate(tokens):
        following = tokens[position + 1].text if position + 1 < len(tokens) else ""
        if token.text.startswith(_NOTES):
            skipped = position + 2
        elif position >= skipped and not (token.text == "," and following.startswith(_NOTES)):
            symbol = symbols.get(token.start)
            if not (symbol and symbol.defines):
                yield symbol or token.text


class _Template(NamedTuple):
    digest: bytes
    """Of the statement with every name blank."""
    names: tuple[str, ...]
    """Those that the module defines: globals, types, attribute groups and nodes."""


def _template(statement: Statement) -> _Template:
    if isinstance(statement, Broken):
        return _Template(_hash(statement.text.split()), ())
    tokens = list(meaningful_tokens(statement))
    if isinstance(statement, FunctionHeader):  # A parameter may have a name or none.
        tokens = [token for token in tokens if isinstance(token, str) or token.role not in _LOCAL_ROLES]
    names = (token.name for token in tokens if isinstance(token, Symbol) and token.role not in _LOCAL_ROLES)
    return _Template(_hash(token if isinstance(token, str) else "\0" for token in tokens), tuple(names))


def _hash(words: Iterable[str]) -> bytes:
    return blake2b(" ".join(words).encode(errors="replace"), digest_size=16).digest()


@memoized
def _templates(module: Module) -> dict[Statement | Form, _Template]:
    return {}


@memoized
def _note_slots(form: Form) -> tuple[int, ...]:
    return tuple(value.slot for kind, value in form.attachments if kind.startswith(_NOTES))


class _Hasher:
    """Numbers names in the order of their first use, and takes in each one's definition once."""

    def __init__(self, module: Module) -> None:
        self._symbols, self._templates = module.symbols, _templates(module)
        self._numbers: dict[str, int] = {}

    def statement(self, statement: Statement) -> bytes:
        template = self._template(statement, statement)
        return template.digest + self._with_definitions(template.names)

    def instruction(self, instruction: Instruction, places: dict[str, str]) -> bytes:
        form = instruction.form
        template = self._template(form, instruction)
        notes = _note_slots(form)
        names = [name for slot, name in enumerate(instruction.names) if slot not in notes]
        local = [places.get(name, name) for name in names if name[0] != "!"]
        # A form's nodes differ from one instruction to the next, and its other names do not.
        shared = [name for name in template.names if name[0] != "!"] + [n for n in names if n[0] == "!"]
        return template.digest + repr(local).encode() + self._with_definitions(shared)

    def _template(self, key: Statement | Form, example: Statement) -> _Template:
        return self._templates.get(key) or self._templates.setdefault(key, _template(example))

    def _with_definitions(self, names: Iterable[str]) -> bytes:
        parts, pending = [], list(names)
        for name in pending:
            definition = self._symbols.definitions.get(name)
            if definition is None or isinstance(definition, FunctionHeader):
                parts.append(name.encode(errors="replace"))
            elif name in self._numbers:
                parts.append(b"%d" % self._numbers[name])
            else:
                self._numbers[name] = len(self._numbers)
                template = self._template(definition, definition)
                parts.append(template.digest)
                pending += template.names
        return b" ".join(parts)


def function_parts(function: Function, module: Module) -> Iterator[tuple[Statement, bytes]]:
    """Its header and each instruction, with bytes that are equal where two functions agree so far."""
    hasher = _Hasher(module)
    code = [i for i in function.instructions if not is_debug_marker(i.form)]
    unwritten = {statement: name for name, statement in function.numbering.values.items()}
    places = {
        **{name: f"p{number}" for number, name in enumerate(function.parameter_names)},
        **{block.name: f"b{block.index}" for block in function.blocks},
        **{each.name or unwritten.get(each, ""): f"v{number}" for number, each in enumerate(code)},
    }
    if function.header:
        yield function.header, hasher.statement(function.header)
    for instruction in code:
        yield instruction, hasher.instruction(instruction, places)
    for run in function.runs:
        yield from ((broken, hasher.statement(broken)) for broken in run.broken)


def _joined(parts: Iterable[bytes]) -> str:
    return blake2b(b"\n".join(parts), digest_size=16).hexdigest()


def function_hash(function: Function, module: Module) -> str:
    return _joined(part for _, part in function_parts(function, module))


@memoized
def code_hash(module: Module) -> str:
    """Of its functions, in any order. A lone function's name does not count."""
    hashes = [function_hash(function, module) for function in module.functions]
    names = [function.name for function in module.functions] if len(hashes) > 1 else [""] * len(hashes)
    return _joined(part.encode(errors="replace") for part in sorted(map(str.__add__, names, hashes)))


def other_hashes(module: Module) -> dict[str, str]:
    """Of what is not code, by a name for people."""
    symbols = module.symbols
    statements: dict[str, list[Statement]] = {"global variables": []}
    for each in symbols.declarations:
        if isinstance(each, GlobalVariable) and each.initializer:
            statements["global variables"].append(each)
        elif isinstance(each, Directive) and each.keyword in ("triple", "datalayout"):
            statements[f"target {each.keyword}"] = [each]
        elif each.name and each.name[0] == "!" and not each.name.startswith(_ABOUT_THE_BUILD):
            statements[each.name] = [each]
    for node in symbols.listed("!llvm.module.flags"):
        if node.string(1) not in _DEBUG_FLAGS:
            statements[f"the module flag {node.string(1)}"] = [symbols.definitions[node.name]]
    return {
        name: _joined(sorted(_Hasher(module).statement(s) for s in found))
        for name, found in statements.items()
    }


def declaration_hashes(module: Module) -> dict[str, str]:
    """Of the functions that it declares and does not define."""
    return {
        each.name: _Hasher(module).statement(each).hex()
        for each in module.symbols.declarations
        if isinstance(each, FunctionHeader) and each.name and each.name not in module.function_by_name
    }


def module_hash(module: Module) -> str:
    return _joined(
        [code_hash(module).encode(), repr(sorted(other_hashes(module).items())).encode(errors="replace")]
    )
