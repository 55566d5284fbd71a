"""Completes whole `dx.op` calls, together with the declaration and the types that they need."""

from collections.abc import Iterator, Mapping

from shaderlens.base.cancel import checkpoint
from shaderlens.base.wording import printable
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.navigation.completion.hlsl_names import hlsl_names
from shaderlens.ide.navigation.completion.item import Blank, Completion
from shaderlens.ide.navigation.completion.place import Place, Wanted
from shaderlens.ide.navigation.declarations import add_declaration, add_standard_types, dxil_declaration
from shaderlens.ide.navigation.kinds import Kind
from shaderlens.ide.navigation.renumbering import unused_name
from shaderlens.model.enums import Stage
from shaderlens.model.module import Module
from shaderlens.model.operations import Operation, operations
from shaderlens.model.prototypes import Prototype, function_stem, numeric_overloads, prototype, vector_lengths
from shaderlens.model.shader import Shader
from shaderlens.passes.flags.catalog import Bit
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.names import has_prefix, plain_name
from shaderlens.syntax.statements import FunctionHeader
from shaderlens.syntax.types import I1, VOID, Type, TypeKind

_VECTOR_MODEL = (6, 9)


def _is_available(operation: Operation, shader: Shader) -> bool:
    is_library = shader.stage in (None, Stage.LIBRARY)
    needed = operation.library_model if is_library else operation.model
    in_stage = is_library or not operation.stages or shader.stage in operation.stages
    return in_stage and (shader.model is None or needed <= shader.model)


def _declared(module: Module) -> dict[str, list[Prototype]]:
    """The module's own `dx.op` functions, by `function_stem`."""
    found: dict[str, list[Prototype]] = {}
    for header in module.symbols.declarations:
        if isinstance(header, FunctionHeader) and header.name and has_prefix(header.name, "dx.op."):
            stem = "@" + ".".join(plain_name(header.name).split(".")[:3])
            parameters = tuple(parameter.type for parameter in header.parameters)
            found.setdefault(stem, []).append(Prototype(header.name, header.result, parameters))
    return found


def _prototypes(module: Module, operation: Operation, declared: list[Prototype]) -> list[Prototype]:
    """Overloads for structs and for vectors other than of four are endless, so they must be declared."""
    has_vectors = (module.shader.model or operation.model) >= _VECTOR_MODEL
    is_native = bool(module.declared_flags and module.declared_flags.mask & Bit.NativeLowPrecisionMode)
    overloads = list(
        numeric_overloads(operation, vector_lengths(declared, module.types) if has_vectors else ())
    )
    fitting = {
        known.name: known for known in declared if len(known.parameters) == len(operation.operands) + 1
    }
    # The common 32-bit overloads first.
    standard = (
        prototype(operation, of, is_native) for of in sorted(overloads, key=lambda of: of.scalar.bits != 32)
    )
    return (
        [fitting.get(function.name, function) for function in standard] if overloads else [*fitting.values()]
    )


def _arguments(operation: Operation, function: Prototype, given: Mapping[str, int]) -> Iterator[str | Blank]:
    yield f"(i32 {operation.opcode}"
    for operand, of in zip(operation.operands, function.parameters[1:], strict=True):
        yield f", {of} "
        if operand.name in given:
            yield _constant(of, given[operand.name])
        else:
            yield Blank(_constant(of, 0) if operand.is_constant else "undef")
    yield ")"


def _constant(of: Type, number: int) -> str:
    if of is I1:
        return "true" if number else "false"
    if of.kind is not TypeKind.INTEGER:
        return "zeroinitializer"
    return str(number - (1 << of.bits) if number >> (of.bits - 1) else number)


def _opening(
    cursor: Cursor, place: Place, operation: Operation, result: Type
) -> tuple[str | Blank, ...] | None:
    """What the line lacks before the callee; None where this result cannot stand there."""
    if "=" in place.before and result is VOID:
        return None
    if place.wanted is Wanted.CALLEE:
        return () if result is place.type else None
    if place.wanted is Wanted.RESULT:
        return (f"{result} ",)
    if place.before or result is VOID or cursor.function is None:
        return (f"call {result} ",)
    # A named result leaves the function's numbering alone.
    name = unused_name(cursor.function, f"%{operation.name.lower()}")
    return "%", Blank(name[1:]), f" = call {result} "


def _filter_text(word: str, label: str, callee: str) -> str:
    """Some editors match only prefixes, so it starts the way that the user did."""
    if word.startswith(("@", "dx.")):
        return f"{callee if word[0] == '@' else callee[1:]} {label}"
    return f"{label} {callee}"


def dxil_calls(cursor: Cursor, place: Place, ends_line: bool) -> Iterator[Completion]:
    """What the shader's model and stage allow, one for each overload."""
    module, declared = cursor.module, _declared(cursor.module)
    for operation in (each for each in operations().values() if _is_available(each, module.shader)):
        checkpoint()
        stem, names = function_stem(operation), ",".join(operand.name for operand in operation.operands)
        for function in _prototypes(module, operation, declared.get(stem, [])):
            opening = _opening(cursor, place, operation, function.result)
            if opening is None:
                continue
            edits: list[Edit] = []
            if function.name not in module.symbols.definitions:
                edits += add_standard_types(module, (function.result, *function.parameters))
                edits += add_declaration(module, dxil_declaration(operation, function))
            comment = f"  ; {operation.name}({names})" if ends_line else ""
            callee = "@" + printable(plain_name(function.name))
            label = operation.name + callee.removeprefix(stem)
            detail = f"{callee}({names.replace(',', ', ')})"
            for shown, given in _spellings(operation, label, place.word):
                pieces = (*opening, function.name, *_arguments(operation, function, given), comment)
                filter_text = _filter_text(place.word, shown, callee)
                yield Completion(shown, Kind.FUNCTION, detail, pieces, filter_text, tuple(edits))


def _spellings(operation: Operation, label: str, word: str) -> Iterator[tuple[str, Mapping[str, int]]]:
    """Its own label; and once the user has begun one of its names in HLSL, that too."""
    yield label, {}
    for name, given in hlsl_names(operation) if word else ():
        if word.lower() in name.lower():
            yield f"{name} ({label})", given
