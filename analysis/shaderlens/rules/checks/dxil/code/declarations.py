"""What a module may declare without defining it, and what it must use."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shaderlens.model.debug_info.nodes import has_debug_info
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.model.views import Cast
from shaderlens.rules.rule import Fix, Note
from shaderlens.rules.validator.dispatch import Marked, on_marked, on_metadata, on_module
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Targets
from shaderlens.rules.validator.memory import is_shader_memory, pointee_of
from shaderlens.rules.validator.sites import Findings, name_span
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import has_prefix, short_name
from shaderlens.syntax.statements import Form, FunctionHeader, GlobalVariable, Statement
from shaderlens.syntax.types import I32, TypeKind
from shaderlens.syntax.values import Value, ValueKind

UNUSED_FUNCTION = validator_rule(
    "DeclUsedExternalFunction",
    "External function '.*' is unused",
    "Every declared function must be called. When its last call goes, so must the declaration.",
    "«declare float @dx.op.unary.f32(i32, float)\n|»%sum = add i32 1, 2",
)
UNUSED_GLOBAL = validator_rule(
    "DeclUsedInternal",
    "Internal declaration '.*' is unused",
    "Every `static` and `groupshared` variable must be used.",
    "@count = internal global i32 0«|\n%value = load i32, i32* @count»",
)
FOREIGN_FUNCTION = validator_rule(
    "DeclDxilFnExtern",
    "External function '.*' is not a DXIL function",
    "Only a library may call a function that it does not define, apart from the `dx.op` ones.",
    "; «cs|lib»_6_3\ndeclare void @shade()\ncall void @shade()",
)
FOREIGN_VARIABLE = validator_rule(
    "DeclNotUsedExternal",
    "External declaration '.*' is unused",
    """Despite the validator's words, this is about a variable that is used, and is neither `internal`,
    group-shared nor a library's resource. Nothing outside the shader can give it a value.""",
    "@count = «|internal »global i32 0\n%value = load i32, i32* @count",
)
NOT_CALLED = validator_rule(
    "DeclFnIsCalled",
    "is used for something other than calling",
    "A declared function may only be called. DXIL has no pointers to functions.",
    """; lib_6_3
    declare void @shade()
    «%same = icmp eq void ()* @shade, null|call void @shade()»""",
)

_HELPER_FLAG = "@dx.ishelper"


def _is_external(statement: Statement, facts: Facts) -> bool:
    """Debug information is stripped before validation, and lifetime markers are exempt from DXIL 1.6."""
    if not isinstance(statement, FunctionHeader) or statement.is_definition:
        return False
    is_marker = has_prefix(statement.name or "", "llvm.lifetime.") and facts.has_dxil_1_6
    return not (is_marker or has_prefix(statement.name or "", "llvm.dbg."))


def _is_operation(header: Statement) -> bool:
    return (
        isinstance(header, FunctionHeader)
        and bool(header.parameters)
        and has_prefix(header.name or "", "dx.op.")
    )


class _Declared(NamedTuple):
    awaiting_use: dict[str, Statement]
    """What must be used, and no top-level statement uses."""
    foreign_variables: frozenset[str]
    functions: frozenset[str]
    """Those that may be declared here, and then only called."""


@memoized
def _declared(symbols: Symbols, facts: Facts) -> _Declared:
    variables = {s.name: s for s in symbols.declarations if isinstance(s, GlobalVariable) and s.name}
    functions = {
        s.name: s
        for s in symbols.declarations
        if s.name and _is_external(s, facts) and (facts.is_library or _is_operation(s))
    }
    records = (symbols.node(resource.node) for resource in facts.shader.resources)
    cast = {node.global_name(1) for node in records if node and Cast.of(node.get(1))}
    # The validator looks through the cast around a resource's variable from shader model 6.6.
    provided = facts.shader.resource_by_symbol.keys() - (cast if facts.is_before((6, 6)) else ())
    provided |= {
        name for name, variable in variables.items() if name == _HELPER_FLAG and variable.type is I32
    }
    internal = {
        name: v
        for name, v in variables.items()
        if is_shader_memory(v) or (facts.is_library and name in provided)
    }
    # Metadata is no use, unless through a cast. But a debug build's text still has what DXC later drops.
    users: Iterable[Run | Statement] = symbols.runs if has_debug_info(symbols) else variables.values()
    used = cast.union(*(user.mentions for user in users))
    needed: dict[str, Statement] = {**internal, **functions}
    return _Declared(
        {name: statement for name, statement in needed.items() if name not in used},
        frozenset(variables.keys() - internal),
        facts.functions.like_operations.union(functions),
    )


@on_metadata
def foreign_functions(symbols: Symbols, targets: Targets) -> Findings:
    for header in () if targets.facts.is_library else symbols.declarations:
        if _is_external(header, targets.facts) and not _is_operation(header):
            message = (
                f"{short_name(header.name or '')} is no DXIL operation, "
                "and only a library may leave it undefined."
            )
            yield FOREIGN_FUNCTION.at(layout(header).name, message)


@on_module
def unused_declarations(module: Module, targets: Targets) -> Findings:
    awaiting = _declared(module.symbols, targets.facts).awaiting_use
    unused = set(awaiting)
    unused.difference_update(*(function.mentions for function in module.functions))
    for name in sorted(unused):
        parts = layout(awaiting[name])
        if isinstance(awaiting[name], GlobalVariable):
            yield UNUSED_GLOBAL.at(parts.name, f"Nothing uses {short_name(name)}.")
        else:
            is_annotated = any(name in run.mentions for run in module.symbols.runs)
            fixes = (
                ()
                if is_annotated
                else (Fix("Remove the declaration", (Edit(parts.whole, ""),), is_certain=True),)
            )
            yield UNUSED_FUNCTION.at(parts.name, f"Nothing calls {short_name(name)}.", fixes=fixes)


def _globals_in(form: Form) -> Iterator[tuple[Value, bool]]:
    """Each with whether it is an operand itself, and not part of an expression."""
    pending = [(operand, True) for operand in form.operands]
    for value, is_direct in pending:
        if value.kind is ValueKind.GLOBAL:
            yield value, is_direct
        # LLVM folds a cast that changes nothing.
        pending += [
            (each, is_direct and each.type is value.type and len(value.elements) == 1)
            for each in value.elements
        ]


@on_module
def foreign_variables(module: Module, targets: Targets) -> Findings:
    unseen = set(_declared(module.symbols, targets.facts).foreign_variables)
    runs = (
        run
        for function in module.functions
        if not unseen.isdisjoint(function.mentions)
        for run in function.runs
    )
    for run in runs if unseen else ():
        for form, (user, *_) in () if unseen.isdisjoint(run.mentions) else run.by_form.items():
            for name in [
                value.text for value, is_direct in _globals_in(form) if is_direct and value.text in unseen
            ][:1]:
                unseen.remove(name)
                message = (
                    f"{short_name(name)} is used, so it must be internal or group-shared. "
                    "Nothing outside can set it."
                )
                note = Note(layout(user).mention(name), "It is used here.")
                yield FOREIGN_VARIABLE.at(name_span(module.symbols, name), message, (note,))


def _functions_taken(form: Form, facts: Facts) -> list[str]:
    """The validator lets a function pass as an argument."""
    taken = (
        (value for value, is_direct in _globals_in(form) if not (is_direct and form.callee))
        if form.mentions
        else ()
    )
    return [value.text for value in taken if pointee_of(value.type).kind is TypeKind.FUNCTION]


@on_marked(_functions_taken)
def uncalled_functions(marked: Marked, symbols: Symbols, facts: Facts) -> Findings:
    for user in (group[0] for _, groups in marked for group in groups):
        for name in _declared(symbols, facts).functions.intersection(_functions_taken(user.form, facts)):
            yield NOT_CALLED.at(layout(user).mention(name), f"{short_name(name)} may only be called.")
