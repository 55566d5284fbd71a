"""A `dx.op` call or an intrinsic in words, and the resource, member or semantic behind a value."""

from collections.abc import Iterator

from shaderlens.base.wording import listed
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.ide.phrases.decoding import availability, general_text, origin_text
from shaderlens.ide.phrases.root_signatures import root_binding
from shaderlens.model.operations import Operand
from shaderlens.passes.decode.bindings import Origin
from shaderlens.passes.decode.catalog import Description, best_version, description_of, descriptions_by_callee
from shaderlens.passes.decode.constants import literal
from shaderlens.passes.decode.glossary import Naming, naming_in
from shaderlens.passes.decode.origins import is_handle, origins, result_of, with_binding
from shaderlens.passes.decode.places import ELEMENT_ID, signature_element, value_lane
from shaderlens.passes.decode.properties import operand_meaning
from shaderlens.passes.decode.reading import reading
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import FunctionHeader, Instruction
from shaderlens.syntax.values import Value

_MOST_ORIGINS = 4


@sections.add(20)
def operation(cursor: Cursor) -> Iterator[str]:
    function, instruction = cursor.function, cursor.instruction
    if function is None:
        return
    naming = naming_in(cursor.module, function)
    description = description_of(instruction.form) if instruction else None
    if instruction and description and instruction is cursor.statement:
        yield from _call(cursor, instruction, description, naming)
        return
    if instruction:
        yield _value(cursor, instruction, naming)
    yield _role(cursor)


def _call(cursor: Cursor, call: Instruction, description: Description, naming: Naming) -> Iterator[str]:
    callee = call.form.callee_name
    title, requirements = _title(description, callee), _requirements(description, callee)
    yield f"{title}: {description.meaning} {requirements}".rstrip()
    if is_handle(call.form.type):
        yield _resources(cursor, result_of(call), naming, "\n\n")
    elif hlsl := reading(call, naming):
        yield f"HLSL: {markdown.code(hlsl, 300)}"
    rows = list(_operand_rows(cursor, call, description, naming))
    if any(meaning for _, _, meaning in rows):
        yield markdown.table(("operand", "value", "meaning"), rows)
    elif rows:
        yield "Operands: " + "; ".join(f"{names} {values}" for names, values, _ in rows)


def _title(description: Description, callee: str) -> str:
    if description.operation and not description.is_intrinsic:
        return f"**{description.name}** (opcode {description.operation.opcode})"
    return f"**llvm.{'spv' if has_prefix(callee, 'llvm.spv.') else 'dx'}.{description.name}**"


def _requirements(description: Description, callee: str) -> str:
    if has_prefix(callee, "llvm.spv."):
        return ""
    if description.operation is None:
        return "It has no DXIL operation of its own, and needs no particular shader model or stage."
    lowering = (
        f"Its counterpart in DXIL is {description.operation_name}. " if description.is_intrinsic else ""
    )
    return lowering + availability(description.operation)


def _operand_rows(
    cursor: Cursor, call: Instruction, description: Description, naming: Naming
) -> Iterator[tuple[str, str, str]]:
    """The lanes of a vector share a row."""
    values = call.operands
    for group in description.arguments:
        names = (description.operands[index].name for index in group)
        marked = (f"**{n}**" if i == cursor.operand_index else n for i, n in zip(group, names, strict=True))
        given = [index for index in group if index < len(values)]
        meanings = [_meaning(cursor, call, description.operands[at], values[at], naming) for at in given]
        written = ", ".join(_written(values[index]) for index in given)
        yield (
            ", ".join(marked),
            markdown.code(written) if given else "missing",
            ", ".join(meaning or "…" for meaning in meanings).rstrip("…, ") if any(meanings) else "",
        )


def _written(value: Value) -> str:
    fields = value.elements if literal(value) == "{…}" else ()
    return f"{{{', '.join(map(literal, fields))}}}" if 0 < len(fields) <= 4 else literal(value)


def _meaning(cursor: Cursor, call: Instruction, operand: Operand, value: Value, naming: Naming) -> str:
    if is_handle(value.type):
        return _resources(cursor, value, naming, "; or ")
    if operand.name in ELEMENT_ID and (element := signature_element(call, naming)):
        declaration = cursor.module.symbols.definitions[element.node]
        return f"{markdown.code(element.semantic())} ({cursor.line_link(declaration)})"
    producer = naming.scope.producer(value)
    lane = producer and value_lane(producer, naming)
    text = str(lane) if lane else operand_meaning(operand, value)
    return markdown.code(text, 300) if text else ""


def _resources(cursor: Cursor, handle: Value, naming: Naming, separator: str) -> str:
    found = [origin for origin in origins(handle, naming) if origin.name or origin.properties]
    texts = [_resource(cursor, origin) for origin in found[:_MOST_ORIGINS]]
    return separator.join(texts + [f"{len(found) - _MOST_ORIGINS} more"] * (len(found) > _MOST_ORIGINS))


def _resource(cursor: Cursor, origin: Origin) -> str:
    declaration = origin.resource and cursor.module.symbols.definitions.get(origin.resource.node)
    link = f" ({cursor.line_link(declaration)})" if declaration else ""
    root = root_binding(cursor.module, cursor.settings, origin.resource)
    return origin_text(with_binding(origin, cursor.module)) + link + (root and f"; {root}")


def _value(cursor: Cursor, producer: Instruction, naming: Naming) -> str:
    """One line about a value that is used here, or that no operation makes."""
    if is_handle(producer.form.type):
        return _resources(cursor, result_of(producer), naming, "\n\nor ")
    hlsl = str(value_lane(producer, naming) or reading(producer, naming))
    return f"HLSL: {markdown.code(hlsl, 300)}" if hlsl else ""


def _role(cursor: Cursor) -> str:
    call, index = cursor.statement, cursor.operand_index
    description = description_of(call.form) if isinstance(call, Instruction) else None
    if description is None or index is None or index >= len(description.operands):
        return ""
    return f"Operand **{description.operands[index].name}** of {description.name}."


@sections.add(20)
def declaration(cursor: Cursor) -> Iterator[str]:
    header, symbol = cursor.statement, cursor.symbol
    if not (isinstance(header, FunctionHeader) and symbol and symbol.name == header.name):
        return
    found = descriptions_by_callee(symbol.name)
    if found and (len(found) == 1 or found[0].is_intrinsic):
        description = best_version(found, [parameter.type.text for parameter in header.parameters])
        yield f"{_title(description, symbol.name)}: {general_text(description)}"
        yield _requirements(description, symbol.name)
    elif found:
        choices = (f"{each.name} ({each.operation.opcode})" for each in found if each.operation)
        yield f"The first operand chooses {listed(choices, 'or')}."
