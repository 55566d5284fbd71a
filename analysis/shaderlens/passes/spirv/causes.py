"""Ties each capability and extension that the back end declared to the IR that calls for it."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.views import Access, Atomic, Call
from shaderlens.passes.spirv.needs import REASONS, form_needs, type_needs
from shaderlens.passes.spirv.requirements import Requirements
from shaderlens.syntax.names import plain_name
from shaderlens.syntax.statements import FunctionHeader, GlobalVariable, Statement, TypeDefinition
from shaderlens.syntax.types import TypeKind

_FROM_TRIPLE = ("Shader", "Kernel", "Addresses")
_WITH_EFFECTS = Call.opcodes | Atomic.opcodes
_UNTYPED_POINTER = "a pointer that no use gives a type, so it points to `i8`"


class Cause(NamedTuple):
    reason: str
    """Code is in backticks."""
    statements: list[Statement]


@memoized
def causes(module: Module, requirements: Requirements) -> dict[str, list[Cause]]:
    """For each capability and extension; an empty list where no IR can be blamed."""
    users: dict[str, list[Statement]] = {name: [] for name in requirements.names}
    for statement, needs in _needs(module):
        for name in users.keys() & needs:
            users[name].append(statement)
    found = {
        name: [Cause(REASONS[name], statements)] if statements else [] for name, statements in users.items()
    }
    triple = module.symbols.directives.get("triple")
    for name in found.keys() & _FROM_TRIPLE:
        found[name] = [Cause("the target triple", [triple] if triple else [])]
    if "Linkage" in found:
        found["Linkage"] = _linkage_causes(module, requirements)
    if found.get("Int8") == [] and (headers := list(_untyped_pointers(module))):
        found["Int8"] = [Cause(_UNTYPED_POINTER, headers)]
    return found


def _needs(module: Module) -> Iterator[tuple[Statement, frozenset[str]]]:
    """Instructions come first: they are what one would change."""
    for function in module.functions:
        yield from _instruction_needs(function)
    mentioned = frozenset().union(*(run.mentions for run in module.runs))
    for statement in module.symbols.declarations:
        if isinstance(statement, FunctionHeader) and statement.is_definition:
            yield (
                statement,
                type_needs(statement.result, *(parameter.type for parameter in statement.parameters)),
            )
        elif isinstance(statement, GlobalVariable) or (
            isinstance(statement, TypeDefinition) and statement.name in mentioned
        ):
            yield statement, type_needs(statement.type)


def _instruction_needs(function: Function) -> Iterator[tuple[Statement, frozenset[str]]]:
    used = frozenset().union(*(run.uses for run in function.runs))
    for run in function.runs:
        checkpoint()
        for instruction in run.instructions:
            is_dropped = instruction.name and instruction.name not in used
            if (needs := form_needs(instruction.form)) and (
                not is_dropped or instruction.opcode in _WITH_EFFECTS
            ):
                yield instruction, needs


def _untyped_pointers(module: Module) -> Iterator[Statement]:
    """Functions with a pointer parameter that is unused, or only stored and passed on."""
    for function in module.functions:
        typed = {access.pointer.text for access in map(Access.of, function.instructions) if access}
        parameters = zip(
            function.header.parameters if function.header else (), function.parameter_names, strict=True
        )
        if any(
            parameter.type.kind is TypeKind.POINTER and name not in typed for parameter, name in parameters
        ):
            yield function.start


def _linkage_causes(module: Module, requirements: Requirements) -> list[Cause]:
    linkages = dict(requirements.linkages)
    groups: dict[str, list[Statement]] = {} if requirements.has_entry_point else {"no entry point": []}
    for statement in module.symbols.declarations:
        name = statement.name or "%"
        if name[0] == "@" and (linkage := linkages.get(plain_name(name))):
            noun = "function" if isinstance(statement, FunctionHeader) else "global"
            reason = f"an external {noun}" if linkage == "Import" else f"an exported {noun}"
            groups.setdefault(reason, []).append(statement)
    if any(name.startswith("__spirv_BuiltIn") for name in linkages):
        groups["built-in variables, which a kernel imports"] = []
    return [Cause(reason, statements) for reason, statements in groups.items()]
