"""DXIL's operations, and which one a call performs."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from shaderlens.model.enums import Stage, Version
from shaderlens.model.memo import memoized
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.values import Value


class Operand(NamedTuple):
    name: str
    type: str
    """`$o` is the overload type and `res` a handle; docs/architecture.md has the notation."""
    is_constant: bool
    enumeration: str
    """The name of the enumeration that its values come from, if any."""


@dataclass(frozen=True, eq=False, slots=True)
class Operation:
    opcode: int
    name: str
    class_name: str
    """Operations of one class share a function, `dx.op.` and the class name in lower camel case."""
    result: str
    operands: tuple[Operand, ...]
    """Without the opcode, so `operands[0]` describes operand 1 of the call."""
    overloads: str
    model: Version
    library_model: Version
    """Lower than `model` for what the linker can translate to older operations."""
    stages: frozenset[Stage]
    """Empty where every stage may use it."""
    traits: frozenset[str]
    attribute: str
    """What its declaration has besides `nounwind`, such as `readnone`."""
    positions: dict[str, int]
    """Each operand's index in the call."""

    def argument(self, call: Instruction, name: str) -> Value | None:
        """None where the operation or the call has no such operand."""
        return call.operand(self.positions[name]) if name in self.positions else None


def _version(text: str) -> Version:
    major, minor = text.split(".")
    return int(major), int(minor)


def _operation(row: dict[str, Any]) -> Operation:
    operands = tuple(
        Operand(operand["name"], operand["type"], operand.get("const", False), operand.get("enum", ""))
        for operand in row["operands"]
    )
    return Operation(
        row["opcode"],
        row["name"],
        row["class"],
        row["result"],
        operands,
        row["overloads"],
        _version(row["model"]),
        _version(row.get("translated_from", row["model"])),
        frozenset(map(Stage, row.get("stages", ()))),
        frozenset(row.get("traits", ())),
        row.get("attribute", ""),
        {operand.name: index for index, operand in enumerate(operands, 1)},
    )


@cache
def operations() -> dict[int, Operation]:
    """By opcode."""
    rows = json.loads(Path(__file__).with_name("operations.json").read_bytes())
    return {row["opcode"]: _operation(row) for row in rows}


def is_dxil_call(form: Form) -> bool:
    return has_prefix(form.callee_name, "dx.op.")


@memoized
def operation_of(form: Form) -> Operation | None:
    """The operation of a `dx.op` call with a valid, constant opcode."""
    opcode = form.operands[0].unsigned if is_dxil_call(form) and form.operands else None
    return None if opcode is None else operations().get(opcode)


@memoized
def operation_name(form: Form) -> str:
    """Empty for anything but a `dx.op` call."""
    operation = operation_of(form)
    return operation.name if operation else ""
