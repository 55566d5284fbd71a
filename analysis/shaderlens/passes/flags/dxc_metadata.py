"""DXC's rules for what the metadata declares: options, resources and signatures."""

from collections.abc import Iterator

from shaderlens.model.entries import Element, EntryPoint
from shaderlens.model.enums import SemanticKind, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.model.semantics import load_signatures
from shaderlens.model.symbols import Symbols
from shaderlens.passes.flags.catalog import Bit, flags_in
from shaderlens.passes.flags.dxc_handles import validator_of
from shaderlens.passes.flags.dxc_instructions import TAKEN_AS_DECLARED, for_validator, since
from shaderlens.passes.flags.results import Reason, Site

OPTION_BITS = Bit.DisableOptimizations | Bit.AllResourcesBound | Bit.NativeLowPrecisionMode
UNCOLLECTED_BITS = (
    OPTION_BITS
    | Bit.DisableMathRefactoring
    | Bit.ForceEarlyDepthStencil
    | Bit.Level9Comparison
    | Bit.Rovs
    | Bit.Reserved
    | -(Bit.RequiresGroup << 1)
)
"""The validator takes these as declared."""
GEOMETRY_STAGES = (Stage.VERTEX, Stage.HULL, Stage.DOMAIN, Stage.GEOMETRY)
BASIC_UAV_SLOTS = 8
_ARRAY_INDICES = (SemanticKind.ViewPortArrayIndex, SemanticKind.RenderTargetArrayIndex)
_STATE_OBJECT_CONFIG, _PIPELINE_CONFIG_1, _ALLOW_ADDITIONS = 0, 12, 4


def at_node(symbols: Symbols, node: str, reason: Reason) -> Site:
    return Site(reason, (symbols.definitions[node],))


def slots_text(slots: int) -> str:
    count = "an unbounded number of" if slots >= UNBOUNDED else f"{slots:,}"
    return f"{count} UAV slots (the limit is {BASIC_UAV_SLOTS})"


def _at_resource(module: Module, resource: Resource, bits: int, quirk: str = "", among: str = "") -> Site:
    size = "unbounded " if resource.range_size == UNBOUNDED else ""
    text = f"the {size}`{resource.properties.hlsl_type}` `{resource.title}`"
    slots = (
        f" with {resource.range_size} slots"
        if bits == Bit.ManyUavs and 1 < resource.range_size < UNBOUNDED
        else ""
    )
    return at_node(module.symbols, resource.node, Reason(bits, among + text + slots, quirk))


def declared_sites(module: Module, bits: int) -> Iterator[Site]:
    declared = module.declared_flags
    if declared and declared.properties:
        for flag in flags_in(declared.mask & bits):
            reason = Reason(flag.mask, "an option that the declared mask records")
            yield at_node(module.symbols, declared.properties.name, reason)


def shared_sites(module: Module) -> Iterator[Site]:
    """What old validators give every function, whatever it uses."""
    yield from declared_sites(module, OPTION_BITS)
    validator = validator_of(module.shader)
    if validator >= (1, 8):
        return
    quirk = "before validator 1.8 a declaration sets it in every function, used or not"
    for resource in module.shader.resources:
        if resource.properties.is_uav:
            bits = Bit.MayNotAlias | (Bit.WriteableMsaa if resource.properties.kind.is_multisampled else 0)
            yield _at_resource(module, resource, bits, quirk)
    for node in module.symbols.listed("!dx.subobjects") if validator >= (1, 5) else ():
        kind, options = node.integer(1), node.integer(2) or 0
        if kind == _PIPELINE_CONFIG_1 or (kind == _STATE_OBJECT_CONFIG and options & _ALLOW_ADDITIONS):
            yield at_node(
                module.symbols, node.name, Reason(Bit.Raytracing11, "a raytracing 1.1 subobject", quirk)
            )


def resource_sites(module: Module) -> Iterator[Site]:
    shader, validator = module.shader, validator_of(module.shader)
    uavs = [resource for resource in shader.resources if resource.properties.is_uav]
    slots = sum(uav.range_size for uav in uavs)
    for resource in shader.resources:
        if resource.properties.kind.is_raw_or_structured:
            yield _at_resource(module, resource, Bit.RawBuffers)
    if (slots if validator >= (1, 6) else len(uavs)) > BASIC_UAV_SLOTS:
        among = f"a total of {slots_text(slots)}, with "
        yield from (_at_resource(module, uav, Bit.ManyUavs, among=among) for uav in uavs)
    elif slots > BASIC_UAV_SLOTS:
        reason = since((1, 6), validator, Reason(Bit.ManyUavs, f"a total of {slots_text(slots)} in arrays"))
        yield at_node(module.symbols, max(uavs, key=lambda uav: uav.range_size).node, reason)
    needed = shader.stage in GEOMETRY_STAGES
    if slots and (needed or (validator < (1, 8) and shader.stage not in (Stage.COMPUTE, Stage.PIXEL))):
        quirk = "" if needed else f"before validator 1.8 it is set for {shader.stage} shaders too"
        yield from (_at_resource(module, uav, Bit.UavsAtEveryStage, quirk) for uav in uavs)
    for uav in (uav for uav in uavs if uav.properties.is_rov):
        site = _at_resource(module, uav, Bit.Rovs)
        if not (module.declared_flags and module.declared_flags.mask & Bit.Rovs):
            site = site._replace(reason=Reason(0, site.reason.text, TAKEN_AS_DECLARED, Bit.Rovs))
        yield site


def signature_sites(module: Module, entry: EntryPoint) -> Iterator[Site]:
    validator = validator_of(module.shader)
    inputs, outputs, _ = load_signatures(entry, entry.stage)
    for direction, elements in (("input", inputs.elements), ("output", outputs.elements)):
        for element in elements:
            if bits := _element_bits(element, entry.stage, direction == "input"):
                reason = for_validator(Reason(bits, f"the {direction} `{element.name}`"), validator)
                if bits == Bit.ViewportIndex and direction == "input" and entry.stage is not Stage.GEOMETRY:
                    reason = since((1, 4), validator, reason)
                yield at_node(module.symbols, element.node, reason)


def _element_bits(element: Element, stage: Stage | None, is_input: bool) -> int:
    if element.kind in _ARRAY_INDICES:
        edge = Stage.GEOMETRY if is_input else Stage.VERTEX
        return Bit.ViewportIndex if stage in (edge, Stage.HULL, Stage.DOMAIN) else 0
    if element.kind is SemanticKind.ShadingRate:
        return Bit.ShadingRate
    if is_input:
        return Bit.Barycentrics if element.kind is SemanticKind.Barycentrics else 0
    pixel_outputs = {SemanticKind.StencilRef: Bit.StencilRef, SemanticKind.InnerCoverage: Bit.InnerCoverage}
    return pixel_outputs.get(element.kind, 0) if stage is Stage.PIXEL else 0
