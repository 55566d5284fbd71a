"""Functions and globals: what may be declared, what must be used, and what an entry point looks like."""

from shaderlens.base.wording import listed, plural, shortened
from shaderlens.model.enums import Stage
from shaderlens.model.function import Function
from shaderlens.model.memo import once
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols
from shaderlens.passes.callgraph import call_graph
from shaderlens.rules.checks.dxil.code.instructions import is_shader_memory
from shaderlens.rules.rule import Fix
from shaderlens.rules.validator.dispatch import on_function, on_metadata, on_module
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Target, Targets
from shaderlens.rules.validator.sites import Findings, a_shader, function_span
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import has_prefix, short_name
from shaderlens.syntax.statements import FunctionHeader, GlobalVariable, Statement
from shaderlens.syntax.types import VOID, TypeKind


def _ray_shader(kind: int, parameters: str) -> str:
    return f"""; lib_6_3
%Data = type {{ float }}
define void @main({parameters}) {{
  ret void
}}
!0 = !{{i32 8, i32 {kind}, i32 6, i32 4{", i32 7, i32 4" * (kind == 10)}}}"""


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
UNKNOWN_ATTRIBUTE = validator_rule(
    "DeclFnAttribute",
    "contains invalid attribute",
    "Only a library has string attributes other than `fp32-denorm-mode` and `waveops-include-helper-lanes`.",
    'define void @main() "fp32-denorm-mode"="«flush|ftz»" {\n  ret void\n}',
)
RECURSION = validator_rule(
    "FlowNoRecursion",
    "Recursion is not permitted",
    "A shader has no stack, so no function may call itself, directly or through others.",
    "define void @step() {\n«  call void @step()\n|»  ret void\n}\ncall void @step()",
)
ENTRY_RESULT = validator_rule(
    "DeclShaderReturnVoid",
    "must have void return type",
    "An entry point writes its outputs with operations, and returns nothing.",
    "define «float|void» @main() {\n  ret «float 0.0|void»\n}",
)
ENTRY_PARAMETERS = validator_rule(
    "FlowFunctionCall",
    "with parameter is not permitted",
    "An entry point reads its inputs with operations. Only hit, miss and callable shaders have parameters.",
    "define void @main(«float %u|») {\n  ret void\n}",
)
EXTRA_PARAMETER = validator_rule(
    "DeclExtraArgs",
    "Extra argument '.*' not allowed",
    "A hit shader takes a payload and attributes. A miss or callable shader takes one struct.",
    _ray_shader(11, "%Data* %payload«, i32 %extra|»"),
)
MISSING_PARAMETER = validator_rule(
    "DeclShaderMissingArg",
    r"missing required \w+ parameter",
    "A hit, miss or callable shader must take its structs even if it uses none.",
    _ray_shader(11, "«|%Data* %payload»"),
)
_NOT_A_STRUCT = {
    "payload": validator_rule(
        "DeclPayloadStruct",
        "must be a struct type for payload",
        "A ray's payload is a struct.",
        _ray_shader(11, "«float|%Data»* %payload"),
    ),
    "attributes": validator_rule(
        "DeclAttrStruct",
        "must be a struct type for attributes",
        "A hit's attributes are a struct.",
        _ray_shader(10, "%Data* %payload, «float|%Data»* %attributes"),
    ),
    "parameter": validator_rule(
        "DeclParamStruct",
        "must be a struct type for callable",
        "A callable shader's parameter is a struct.",
        _ray_shader(12, "«float|%Data»* %parameter"),
    ),
}

_PARAMETERS: dict[Stage | None, tuple[str, ...]] = {
    Stage.ANY_HIT: ("payload", "attributes"),
    Stage.CLOSEST_HIT: ("payload", "attributes"),
    Stage.MISS: ("payload",),
    Stage.CALLABLE: ("parameter",),
}
_DENORM_MODES = [f'"fp32-denorm-mode"="{mode}"' for mode in ("any", "ftz", "preserve")]


def _is_external(statement: Statement) -> bool:
    """Debug information is stripped before validation, and lifetime markers are exempt."""
    is_declared = isinstance(statement, FunctionHeader) and not statement.is_definition
    return is_declared and not has_prefix(statement.name or "", "llvm.dbg.", "llvm.lifetime.")


@once
def _awaiting_use(symbols: Symbols) -> dict[str, Statement]:
    """What must be used, and no top-level statement mentions."""
    mentioned = frozenset().union(*(run.mentions for run in symbols.runs))
    return {
        s.name: s
        for s in symbols.declarations
        if s.name
        and s.name not in mentioned
        and (is_shader_memory(s) if isinstance(s, GlobalVariable) else _is_external(s))
    }


@on_module
def unused_declarations(module: Module, targets: Targets) -> Findings:
    awaiting = _awaiting_use(module.symbols)
    unused = set(awaiting)
    unused.difference_update(*(function.mentions for function in module.functions))
    for name in sorted(unused):
        if isinstance(awaiting[name], GlobalVariable):
            yield UNUSED_GLOBAL.at(layout(awaiting[name]).name, f"Nothing uses {short_name(name)}.")
        elif targets.facts.is_library or has_prefix(name, "dx.op."):
            parts = layout(awaiting[name])
            fix = Fix("Remove the declaration", (Edit(parts.whole, ""),))
            yield UNUSED_FUNCTION.at(parts.name, f"Nothing calls {short_name(name)}.", fixes=(fix,))


def _is_unknown_attribute(attribute: str) -> bool:
    is_known = attribute in _DENORM_MODES or attribute.startswith('"waveops-include-helper-lanes"')
    return attribute[0] == '"' and not is_known


@on_metadata
def function_declarations(symbols: Symbols, targets: Targets) -> Findings:
    for header in () if targets.facts.is_library else symbols.declarations:
        name = header.name or ""
        if _is_external(header) and not has_prefix(name, "dx.op."):
            message = f"{short_name(name)} is no DXIL operation, and only a library may leave it undefined."
            yield FOREIGN_FUNCTION.at(layout(header).name, message)
        elif isinstance(header, FunctionHeader) and header.is_definition:
            unknown = sorted(filter(_is_unknown_attribute, symbols.attributes(header)))
            if unknown:
                message = f"DXIL does not allow {shortened(listed(unknown), 200)}."
                yield UNKNOWN_ATTRIBUTE.at(layout(header).name, message)


@on_module
def recursion(module: Module, targets: Targets) -> Findings:
    graph = call_graph(module)
    cycles = [cycle for cycle in graph.components if len(cycle) > 1 or cycle[0] in graph.callees[cycle[0]]]
    if not cycles:
        return
    is_library = targets.facts.is_library
    exported = {
        f for f in module.functions if is_library and f.header and "internal" not in f.header.keywords
    }
    reached = graph.reach(f for f in module.functions if f in exported or f.name in targets.by_function)
    for first, *others in cycles:
        if first in reached:
            through = f" through {others[0].title}" if others else ""
            yield RECURSION.at(function_span(first), f"{first.title} calls itself{through}.")


@on_function
def entry_header(function: Function, target: Target) -> Findings:
    header, roles = function.header, _PARAMETERS.get(target.stage, ())
    if header is None or header.recovered or not target.entries:
        return
    if header.result is not VOID:
        yield ENTRY_RESULT.at(
            function_span(function), f"{function.title} must return void, not {header.result}."
        )
    if len(header.parameters) != len(roles):
        is_short = len(header.parameters) < len(roles)
        rule = MISSING_PARAMETER if is_short else EXTRA_PARAMETER if roles else ENTRY_PARAMETERS
        taken = f"its {listed(roles)}" if roles else "none"
        given = f"{function.title} has {plural(len(header.parameters), 'parameter')}"
        yield rule.at(function_span(function), f"{given}, but {a_shader(target.stage)} takes {taken}.")
    for index, (parameter, role) in enumerate(zip(header.parameters, roles, strict=False)):
        of = parameter.type.element if parameter.type.kind is TypeKind.POINTER else parameter.type
        if of and of.kind not in (TypeKind.NAMED, TypeKind.STRUCT):
            yield _NOT_A_STRUCT[role].at(
                layout(header).operand(index), f"The {role} must be a struct, not {of}."
            )
