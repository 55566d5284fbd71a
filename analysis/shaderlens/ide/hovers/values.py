"""What a name stands for: a value's type, a function's signature, a global's or a type's definition."""

from collections.abc import Iterator

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.model.debug_info.markers import variable_names
from shaderlens.model.function import Function
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Broken, FunctionHeader, Instruction, Statement
from shaderlens.syntax.tokens import Role
from shaderlens.syntax.types import OPAQUE, VOID


@sections.add(10)
def local_value(cursor: Cursor) -> Iterator[str]:
    function, symbol = cursor.function, cursor.symbol
    name = symbol.name if symbol and symbol.role is Role.VALUE else None
    found = cursor.instruction or (function.definition(name) if function and name else None)
    if function and isinstance(found, Instruction):
        yield _instruction(cursor, function, found, name or found.name)
    elif function and name and isinstance(found, FunctionHeader) and name in function.parameter_names:
        position = function.parameter_names.index(name)
        typed = markdown.code(f"{name}: {found.parameters[position].type}")
        yield f"{typed}, parameter {position + 1} of {markdown.code(function.title)}"
    elif name and isinstance(found, Broken):
        yield f"{markdown.code(name)}, defined on {cursor.line_link(found)}, which does not parse"
    elif name:
        yield f"{markdown.code(name)}, which this text does not define"


def _instruction(cursor: Cursor, function: Function, instruction: Instruction, name: str | None) -> str:
    of = cursor.module.types.result(instruction.form)
    if of is VOID:
        return ""
    parts = [markdown.code(f"{name or instruction.opcode}" + ("" if of is OPAQUE else f": {of}"))]
    if instruction is not cursor.statement:
        parts.append(f"from {markdown.code(instruction.opcode)} on {cursor.line_link(instruction)}")
    variables = variable_names(name, function, cursor.module.symbols) if name else []
    if variables:
        parts.append("source variable " + ", ".join(map(markdown.code, variables[:4])))
    return ", ".join(parts)


@sections.add(10)
def top_level_name(cursor: Cursor) -> Iterator[str]:
    symbol = cursor.symbol
    if (
        symbol is None
        or symbol.role in (Role.VALUE, Role.LABEL)
        or cursor.instruction
        or cursor.named_function
    ):
        return
    found = cursor.module.symbols.definitions.get(symbol.name)
    if found and (found is not cursor.statement or symbol.role is Role.GLOBAL):
        yield markdown.code(_one_line(found), 300)


def _one_line(statement: Statement) -> str:
    text = statement.text[:400] if len(statement.text) > 10_000 else layout(statement).whole.text
    return " ".join(text.split())
