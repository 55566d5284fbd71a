"""The parameters of the call that is being typed. It reads tokens, since such a call rarely parses."""

from typing import NamedTuple

from shaderlens.base.wording import printable
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.phrases.decoding import general_text
from shaderlens.model.operations import Operand
from shaderlens.model.prototypes import FIXED_TYPES
from shaderlens.passes.decode.catalog import Description, best_version, descriptions_by_callee
from shaderlens.passes.decode.enumerations import LANES, enumeration_of
from shaderlens.syntax.names import canonical, short_name
from shaderlens.syntax.statements import FunctionHeader
from shaderlens.syntax.tokens import END, Tokens

_OPENERS, _CLOSERS = frozenset("([{<"), frozenset(")]}>")
_LONGEST_CALL = 20_000


class Parameter(NamedTuple):
    label: str
    documentation: str = ""


class Signature(NamedTuple):
    name: str
    parameters: list[Parameter]
    documentation: str = ""
    """Markdown."""


class SignatureHelp(NamedTuple):
    signatures: list[Signature]
    """Several while the opcode that tells operations apart is missing."""
    active_parameter: int


class _OpenCall(NamedTuple):
    callee: str
    arguments: list[list[str]]
    """The tokens of each."""
    active: int


def signature_help(cursor: Cursor) -> SignatureHelp | None:
    call = _open_call(cursor)
    if call is None:
        return None
    found = cursor.module.symbols.definitions.get(call.callee)
    header = found if isinstance(found, FunctionHeader) and not found.recovered else None
    declared = [parameter.type.text for parameter in header.parameters] if header else []
    signatures = [_described(description, declared) for description in _candidates(call, declared)]
    if header and not signatures:
        labels = (f"{parameter.type} {parameter.name or ''}".rstrip() for parameter in header.parameters)
        signatures = [
            Signature(printable(short_name(call.callee)), [Parameter(printable(t)) for t in labels])
        ]
    return SignatureHelp(signatures, call.active) if signatures else None


def _open_call(cursor: Cursor) -> _OpenCall | None:
    """The call whose parentheses hold the cursor."""
    if cursor.statement is None or len(cursor.statement.text) > _LONGEST_CALL:
        return None
    tokens = Tokens(cursor.statement.text)
    items = tokens.items[: tokens.items.index(END)]
    opening = next((n for n in range(1, len(items)) if items[n] == "(" and items[n - 1][0] == "@"), None)
    if opening is None or "call" not in items[:opening] or cursor.offset < tokens.offsets[opening][1]:
        return None
    arguments, active, depth = [list[str]()], 0, 0
    for token, (_, end) in zip(items[opening + 1 :], tokens.offsets[opening + 1 :], strict=False):
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if depth < 0:
            if end <= cursor.offset:
                return None
            break
        if token == "," and not depth:
            arguments.append([])
            active += end <= cursor.offset
        else:
            arguments[-1].append(token)
    return _OpenCall(canonical(items[opening - 1]), arguments, active)


def _candidates(call: _OpenCall, declared: list[str]) -> list[Description]:
    found = descriptions_by_callee(call.callee)
    if found and found[0].is_intrinsic:
        return [best_version(found, declared or [tokens[0] if tokens else "" for tokens in call.arguments])]
    opcode = call.arguments[0][-1] if call.arguments[0] else ""
    number = int(opcode) % 2**32 if opcode.removeprefix("-").isdecimal() and len(opcode) < 12 else None
    return [each for each in found if each.operation and each.operation.opcode == number] or found


def _described(description: Description, declared: list[str]) -> Signature:
    operands = description.operands
    is_declared = len(declared) == len(operands)
    types = declared if is_declared else [_general_type(description, operand) for operand in operands]
    parameters = [
        Parameter(printable(f"{of} {operand.name}".lstrip()), _choices(operand))
        for of, operand in zip(types, operands, strict=True)
    ]
    if description.operation and not description.is_intrinsic:
        parameters[0] = Parameter(f"i32 {description.operation.opcode}", "The opcode.")
    return Signature(description.name, parameters, general_text(description))


def _general_type(description: Description, operand: Operand) -> str:
    """`T` is the overload's type."""
    return "" if description.is_intrinsic else str(FIXED_TYPES.get(operand.type, "T"))


def _choices(operand: Operand) -> str:
    enumeration = enumeration_of(operand)
    if enumeration is None:
        return "Must be a constant." if operand.is_constant else ""
    if enumeration is LANES:
        return "A sum of: 1 x, 2 y, 4 z, 8 w"
    choices = ", ".join(
        f"{n} {name}" for n, name in enumeration.names.items() if n or not enumeration.is_mask
    )
    return f"{'A sum' if enumeration.is_mask else 'One'} of: {choices}"
