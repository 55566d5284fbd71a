"""What may be taken out of the structs that resource operations return."""

from collections.abc import Iterator

from shaderlens.base.wording import lane_name
from shaderlens.model.enums import ResourceKind
from shaderlens.model.operations import operation_name
from shaderlens.model.views import ExtractValue, Phi
from shaderlens.rules.rule import Note
from shaderlens.rules.validator.dispatch import on_each, on_each_call, on_operation
from shaderlens.rules.validator.examples import example_call, example_load, validator_rule
from shaderlens.rules.validator.facts import Facts
from shaderlens.rules.validator.handles import BUFFERS
from shaderlens.rules.validator.shared_rules import STRUCT_USE
from shaderlens.rules.validator.sites import Call, Findings, Site
from shaderlens.rules.validator.walk import admitted_call
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form, FunctionHeader, Instruction
from shaderlens.syntax.types import named


def _measure(resource: str, level: str = "0", member: str = "0") -> str:
    call = example_call("Dimensions", "getDimensions", f"i32 72, handle %{resource}, i32 {level}")
    return f"{call}\n%size = extractvalue %dx.types.Dimensions %result, {member}"


NO_SUCH_DIMENSION = validator_rule(
    "InstrUndefResultForGetDimension",
    "GetDimensions used undef dimension",
    """`GetDimensions` gives a texture's extents, then its number of slices, and in `.w` its number of mip
    levels or samples. A buffer has only `.x`. The other lanes are undefined and may not be extracted.""",
    _measure("texture", member="«2|3»"),
)
NO_SUCH_MEMBER = validator_rule(
    "InstrDxilStructUserOutOfBound",
    "Index out of bound when extract value",
    "The result of `GetDimensions` has four members.",
    _measure("texture", member="«5|0»"),
)
BUFFER_LEVEL = validator_rule(
    "InstrMipLevelForGetDimension",
    "Use mip level on buffer when GetDimensions",
    "A buffer has no mip levels, so the slot of the level must be `undef`.",
    _measure("buffer", "«0|undef»"),
)
UNMEASURABLE = validator_rule(
    "InstrResourceKindForGetDim",
    "Invalid resource kind on GetDimensions",
    "Only textures and buffers have dimensions.",
    _measure("«sampler|texture»"),
)
NOT_STATUS = validator_rule(
    "InstrCheckAccessFullyMapped",
    "CheckAccessFullyMapped should only be used on resource status",
    "The status is the last member of a load's or sample's result, and comes straight from `extractvalue`.",
    example_load("buffer")
    + """
%status = extractvalue %dx.types.ResRet.f32 %result, 4
%mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 «%n|%status»)""",
)

_DIMENSIONS = named("%dx.types.Dimensions")
_STATUS_MEMBER = 4
_UNDEFINED_LANES: dict[ResourceKind, tuple[int, ...]] = {
    ResourceKind.Texture1D: (1, 2),
    ResourceKind.Texture1DArray: (2,),
    ResourceKind.Texture2D: (2,),
    ResourceKind.Texture2DMS: (2,),
    ResourceKind.TextureCube: (2,),
    **dict.fromkeys(BUFFERS, (1, 2, 3)),
}
_MOST_PHIS = 256


@on_operation("GetDimensions")
def measured_resource(call: Call) -> Findings:
    resource = call.resource("handle")
    if resource and resource.kind in BUFFERS:
        if not call["mipLevel"].is_undef:
            yield call.unused(BUFFER_LEVEL, "mipLevel", f"{call.title('handle')} has no mip levels")
    elif resource and not resource.kind.is_typed:
        yield call.wrong_resource(UNMEASURABLE, "handle", "a texture or a buffer")


def _takes_dimensions(form: Form, facts: Facts) -> bool:
    extraction = ExtractValue.of(form)
    is_harmless = Phi.of(form) or (extraction and extraction.indices == (0,))
    return not is_harmless and any(operand.type is _DIMENSIONS for operand in form.operands)


def _measurements(site: Site) -> Iterator[Call]:
    """The `GetDimensions` calls whose result an instruction may take."""
    pending, seen = (
        [each for each in site.instruction.operands if each.type is _DIMENSIONS],
        set[Instruction](),
    )
    while pending and len(seen) < _MOST_PHIS:
        producer = site.scope.producer(pending.pop())
        if producer is None or producer in seen:
            continue
        seen.add(producer)
        if phi := Phi.of(producer):
            pending += [incoming.value for incoming in phi.incoming]
        elif operation_name(producer.form) == "GetDimensions":
            yield from filter(None, [admitted_call(producer, site.scope, site.target)])


@on_each(_takes_dimensions)
def extracted_dimension(site: Site) -> Findings:
    for call in _measurements(site):
        extraction = ExtractValue.of(site.form)
        member, resource = extraction.indices[0] if extraction else None, call.resource("handle")
        if member is None:
            yield site.at(
                STRUCT_USE,
                f"{site.form.opcode} cannot take the result of GetDimensions. Extract its members first.",
            )
        elif member > _STATUS_MEMBER:
            yield NO_SUCH_MEMBER.at(site.span(), f"The result of GetDimensions has no member {member}.")
        elif member == _STATUS_MEMBER or (resource and member in _UNDEFINED_LANES.get(resource.kind, ())):
            message = (
                f"{lane_name(member)} of the dimensions of {call.title('handle')} is undefined, but used."
            )
            yield NO_SUCH_DIMENSION.at(call.span(), message, (Note(site.span(), "It is extracted here."),))


def _is_status(form: Form) -> bool:
    result = extraction.aggregate.type.text if (extraction := ExtractValue.of(form)) else ""
    member = 1 if has_prefix(result, "dx.types.ResRet.v") else _STATUS_MEMBER
    return has_prefix(result, "dx.types.ResRet.") and form.indices == (member,)


@on_each_call("CheckAccessFullyMapped")
def checked_status(call: Call) -> Findings:
    status = call["status"]
    source = call.scope.definition(status.text) if status.is_local else None
    if isinstance(source, Instruction):
        is_wrong = not _is_status(source.form)
    else:
        is_wrong = not status.is_local or isinstance(source, FunctionHeader)
    if is_wrong:
        message = f"status is {call.written('status')}, not the last member of a resource result."
        yield call.fault(NOT_STATUS, "status", message)
