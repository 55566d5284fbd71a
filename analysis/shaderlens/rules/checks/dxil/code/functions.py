"""The parameters, results and attributes of functions."""

import re
from itertools import chain

from shaderlens.base.wording import listed, plural, shortened
from shaderlens.model.enums import Stage
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeFold, TypeTable
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.entries import RAY_PARAMETERS
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Target, Targets
from shaderlens.rules.validator.memory import is_struct, pointee_of, without_arrays
from shaderlens.rules.validator.sites import Findings, a_shader
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import has_prefix, plain_name, short_name
from shaderlens.syntax.statements import FunctionHeader
from shaderlens.syntax.types import VOID, Type, TypeKind


def _ray_shader(kind: int, parameters: str) -> str:
    return f"""; lib_6_3
%Data = type {{ float }}
define void @main({parameters}) {{
  ret void
}}
!0 = !{{i32 8, i32 {kind}, i32 6, i32 4{", i32 7, i32 4" * (kind == 10)}}}"""


UNKNOWN_ATTRIBUTE = validator_rule(
    "DeclFnAttribute",
    "contains invalid attribute",
    "Only a library has string attributes other than `fp32-denorm-mode` and `waveops-include-helper-lanes`.",
    'define void @main() "fp32-denorm-mode"="«flush|ftz»" {\n  ret void\n}',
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
STRUCT_PARAMETER = validator_rule(
    "DeclFnFlattenParam",
    "is a struct type but is used as a parameter",
    "Outside libraries, a function takes a struct's members one by one.",
    "define void @shade(«{ float }|float»* %light) {\n  ret void\n}",
)
OBJECT_PARAMETER = validator_rule(
    "DeclResourceInFnSig",
    "uses resource in function signature",
    """A function that is left after inlining neither takes nor returns a resource, a stream, a node's record
    or one of DXIL's own structs, not even inside another struct.""",
    """; lib_6_3
    %"class.Texture2D<float>" = type { float }
    define void @shade(«%"class.Texture2D<float>"* %albedo|i32 %index») {
      ret void
    }""",
)

_OBJECT = r"""
    dx\.types\. | (?!.*_slice_type$) (?:class\.)? (?:struct\.)? (?:
        (?: Sampler(?:Comparison)?State | RaytracingAccelerationStructure
          | EmptyNode(?:Input|Output|OutputArray) | (?:RasterizerOrdered)?(?:RW)?ByteAddressBuffer ) $
      | (?: (?:AppendStructured|ConsumeStructured|Constant|Texture)Buffer | FeedbackTexture2D(?:Array)?
          | (?:RasterizerOrdered)?(?:RW)?
            (?: (?:Structured)?Buffer | Texture3D | Texture(?:1D|2D|2DMS|Cube)(?:Array)? )
          | (?:Triangle|Point|Line)Stream | NodeOutput(?:Array)? | (?:Group|Thread)NodeOutputRecords
          | (?:RW)? (?:DispatchNodeInputRecord|GroupNodeInputRecords|ThreadNodeInputRecord) ) < )"""
"""The names of the structs that stand for HLSL's objects."""
_DENORM_MODES = [f'"fp32-denorm-mode"="{mode}"' for mode in ("any", "ftz", "preserve")]


def _is_unknown_attribute(attribute: str) -> bool:
    is_known = attribute in _DENORM_MODES or attribute.startswith('"waveops-include-helper-lanes"')
    return attribute[0] == '"' and not is_known


def _named_object(of: Type) -> Type | None:
    while of.kind in (TypeKind.POINTER, TypeKind.ARRAY) and of.element:
        of = of.element
    return of if of.kind is TypeKind.NAMED and re.match(_OBJECT, plain_name(of.text), re.VERBOSE) else None


@memoized
def _objects_within(types: TypeTable) -> TypeFold[Type | None]:
    def first(body: Type, repeat: int, inside: list[Type | None]) -> Type | None:
        return next(filter(None, chain(map(_named_object, body.members), inside)), None)

    return TypeFold(types, _named_object, first)


@on_metadata
def function_headers(symbols: Symbols, targets: Targets) -> Findings:
    clean: set[object] = set()
    for header in symbols.declarations:
        if not isinstance(header, FunctionHeader) or header.recovered:
            continue
        target = targets.by_function.get(header.name or "")
        shape = (header.is_definition, header.result, header.parameters, header.attributes)
        if (shape in clean and not target) or (
            not header.is_definition and has_prefix(header.name or "", "llvm.", "dx.op.")
        ):
            continue
        findings = [*_parameters(header, target, targets.facts), *_objects(header, targets.facts)]
        unknown = sorted(filter(_is_unknown_attribute, symbols.attributes(header)))
        if unknown and not targets.facts.is_library:
            message = f"DXIL does not allow {shortened(listed(unknown), 200)}."
            findings.append(UNKNOWN_ATTRIBUTE.at(layout(header).name, message))
        if not (findings or target):
            clean.add(shape)
        yield from findings


def _objects(header: FunctionHeader, facts: Facts) -> Findings:
    within = _objects_within(facts.shader.types)
    for place, of in enumerate((header.result, *(parameter.type for parameter in header.parameters)), -1):
        if found := _named_object(of) or within(pointee_of(of)):
            span = layout(header).operand(place) if place >= 0 else layout(header).name
            message = (
                f"A function cannot take or return {shortened(found.text)}. Inline it, or pass an index."
            )
            yield OBJECT_PARAMETER.at(span, message)


def _parameters(header: FunctionHeader, target: Target | None, facts: Facts) -> Findings:
    if not header.is_definition:
        return
    title, roles = (
        short_name(header.name or ""),
        RAY_PARAMETERS.get(target.entries[0].stage, ()) if target else (),
    )
    if target:
        yield from _entry_header(header, title, target.entries[0].stage, roles)
    for index, parameter in enumerate(() if roles or facts.is_library else header.parameters):
        if is_struct(without_arrays(pointee_of(parameter.type))):
            message = f"Only in a library may {title} take a struct. Pass its members."
            yield STRUCT_PARAMETER.at(layout(header).operand(index), message)


def _entry_header(
    header: FunctionHeader, title: str, stage: Stage | None, roles: tuple[str, ...]
) -> Findings:
    if header.result is not VOID:
        yield ENTRY_RESULT.at(layout(header).name, f"{title} must return void, not {header.result}.")
    if len(header.parameters) != len(roles):
        is_short = len(header.parameters) < len(roles)
        rule = MISSING_PARAMETER if is_short else EXTRA_PARAMETER if roles else ENTRY_PARAMETERS
        taken = f"its {listed(roles)}" if roles else "none"
        given = f"{title} has {plural(len(header.parameters), 'parameter')}"
        yield rule.at(layout(header).name, f"{given}, but {a_shader(stage)} takes {taken}.")
    for index, (parameter, role) in enumerate(zip(header.parameters, roles, strict=False)):
        if not is_struct(of := pointee_of(parameter.type)):
            yield _NOT_A_STRUCT[role].at(
                layout(header).operand(index), f"The {role} must be a struct, not {of}."
            )
