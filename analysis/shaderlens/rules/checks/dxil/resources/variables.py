"""The global variables that stand for a library's resources."""

from shaderlens.model.resources import Resource
from shaderlens.model.symbols import Symbols
from shaderlens.rules.validator.dispatch import on_each, on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Targets
from shaderlens.rules.validator.fields import field_span, record_field
from shaderlens.rules.validator.handles import HANDLE
from shaderlens.rules.validator.memory import pointee_of, root_of, without_arrays
from shaderlens.rules.validator.sites import Findings, Site
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import Type, TypeKind

_VARIABLE = '%Sampler = type { i32 }\n@"Linear" = external constant %Sampler'


def _sampler(number: int, name: str, kind: str = "0") -> str:
    fields = f'i32 {number}, %Sampler* @Linear, !"{name}", i32 0, i32 {number}, i32 1, i32 {kind}, null'
    return f"!{3 + number} = !{{{fields}}}"


TWO_RESOURCES = validator_rule(
    "InstrResourceMapToSingleEntry",
    "Fail to map resource to resource table",
    "In a library, one variable cannot stand for two resources that differ in kind or format.",
    f"""; lib_6_3
{_VARIABLE}
%loaded = load %Sampler, %Sampler* @Linear
!1 = !{{null, null, null, !{{!3, !4}}}}
{_sampler(0, "Linear")}
{_sampler(1, "Shadow", "«1|0»")}""",
)
MISUSED = validator_rule(
    "InstrResourceUser",
    "Resource should only be used by Load/GEP/Call",
    """A library indexes a resource's variable, loads it, and passes it to a call. It does not store, cast or
    choose between resources: choose between indices instead.""",
    f"""; lib_6_3
{_VARIABLE}
%loaded = load %Sampler, %Sampler* @Linear«
%chosen = select i1 %flag, %Sampler %loaded, %Sampler %loaded|»
!1 = !{{null, null, null, !{{!3}}}}
{_sampler(0, "Linear")}""",
)

_STEPS = ("getelementptr", "load")


@on_metadata
def shared_variables(symbols: Symbols, targets: Targets) -> Findings:
    firsts: dict[object, Resource] = {}
    for resource in targets.facts.shader.resources if targets.facts.is_library else ():
        first = firsts.setdefault(resource.symbol or resource.node, resource)
        if first.properties != resource.properties:
            span = field_span(symbols, record_field(symbols, resource.node, 1))
            yield TWO_RESOURCES.at(
                span,
                f"{resource.title} has the variable of {first.title}, which is another kind of resource.",
            )


def _may_hold_resource(of: Type) -> bool:
    held = without_arrays(pointee_of(of))
    return held.kind is TypeKind.NAMED and (held is HANDLE or not has_prefix(held.text, "dx."))


def _may_misuse(form: Form, facts: Facts) -> bool:
    is_candidate = facts.is_library and facts.is_complete and not form.callee and form.opcode not in _STEPS
    return is_candidate and any(_may_hold_resource(operand.type) for operand in form.operands)


@on_each(_may_misuse)
def resource_uses(site: Site) -> Findings:
    for place, operand in enumerate(site.instruction.operands):
        root = root_of(operand, site.scope, *_STEPS) if _may_hold_resource(operand.type) else None
        if resource := root and site.facts.shader.resource_by_symbol.get(root.text):
            yield site.at(MISUSED, f"{site.form.opcode} cannot take the resource {resource.title}.", place)
