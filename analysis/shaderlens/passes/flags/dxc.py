"""DXC's rule set: from instructions to functions, over calls, to the module."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial, reduce
from operator import or_
from typing import NamedTuple

from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import Stage, Version
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_name
from shaderlens.model.runs import Run
from shaderlens.model.shader import Shader
from shaderlens.model.symbols import Symbols
from shaderlens.passes.callgraph import CallGraph, call_graph
from shaderlens.passes.flags import dxc_metadata, minimum_model
from shaderlens.passes.flags.catalog import Bit, feature_mask
from shaderlens.passes.flags.dxc_handles import HANDLE_RULES, validator_of
from shaderlens.passes.flags.dxc_instructions import CLAMPED_SAMPLES, Versions, form_reasons
from shaderlens.passes.flags.dxc_metadata import UNCOLLECTED_BITS
from shaderlens.passes.flags.results import ModelNeed, ModuleFlags, Reason, Site, Sites
from shaderlens.syntax.statements import Form, Instruction

_FUNCTION_ONLY_BITS = Bit.UsesDerivatives | Bit.RequiresGroup
_MESH_STAGES = (Stage.MESH, Stage.AMPLIFICATION)
_COMPARISONS = ("SampleCmpBias", "SampleCmpGrad")


class _Context(NamedTuple):
    """All that one function's own flags depend on."""

    shader: Shader
    versions: Versions
    target: minimum_model.Profile
    enabled: int


class _FormFlags(NamedTuple):
    reasons: tuple[Reason, ...]
    operation: str
    need: tuple[Version, str]


class _Scan(NamedTuple):
    sites: Sites = Sites()
    compares: bool = False
    need: ModelNeed = minimum_model.BASELINE


_NOTHING = _Scan()


@memoized
def _form_flags(form: Form, context: _Context) -> _FormFlags | None:
    reasons, name = form_reasons(form, context.versions), operation_name(form)
    return (
        _FormFlags(reasons, name, minimum_model.form_model(form, context.target)) if reasons or name else None
    )


def _scan(run: Run, scope: Definitions, context: _Context) -> _Scan:
    sites: list[Site] = []
    is_relevant, compares, need = False, False, minimum_model.BASELINE
    for form, group in run.by_form.items():
        if flags := _form_flags(form.like or form, context):
            is_relevant = True
            for reason in flags.reasons:
                sites.append(Site(reason, group))
            if rule := HANDLE_RULES.get(flags.operation):
                sites += [
                    Site(reason, (call,)) for call in group for reason in rule(call, scope, context.shader)
                ]
            compares |= flags.operation in _COMPARISONS
            if flags.need[0] > need.model:
                need = ModelNeed(*flags.need, group[0])
    return _Scan(Sites.of(sites), compares, need) if is_relevant else _NOTHING


@memoized
def _samples(run: Run) -> list[tuple[str, Instruction]]:
    names = {form: name for form in run.by_form if (name := operation_name(form)) in CLAMPED_SAMPLES}
    return [(names[each.form], each) for each in run.instructions if each.form in names] if names else []


def _comparison_sites(function: Function) -> Iterator[Site]:
    """DXC assigns this flag at each sample instead of adding it, so the last sample decides."""
    samples = [sample for run in function.runs for sample in _samples(run)]
    for name, call in samples:
        if name in _COMPARISONS and samples[-1][0] in _COMPARISONS:
            yield Site(Reason(Bit.SampleCmpGradientOrBias, f"`{name}`"), (call,))
        elif name in _COMPARISONS:
            quirk = f"a later `{samples[-1][0]}` makes DXC forget it"
            yield Site(Reason(0, f"`{name}`", quirk, Bit.SampleCmpGradientOrBias), (call,))


@memoized
def _code_flags(function: Function, context: _Context) -> _Scan:
    scans = [scan for scan in function.per_run(_scan, context) if scan is not _NOTHING]
    if not scans:
        return _NOTHING
    sites = Sites.joined([scan.sites for scan in scans])
    if any(scan.compares for scan in scans):
        sites = Sites.joined([sites, Sites.of(_comparison_sites(function))])
    return _Scan(sites.limited_to(context.enabled), need=minimum_model.highest([scan.need for scan in scans]))


def _disabled_bits(shader: Shader, declared: int) -> int:
    """Bits that the rules report and this module cannot have."""
    may_alias = declared != 0 and not declared & Bit.MayNotAlias
    is_too_old = (1, 0) <= (shader.dxil_version or (1, 0)) < (1, 7)  # The major version 0 is the newest.
    disabled = Bit.MayNotAlias if may_alias or is_too_old else 0
    return disabled | (_FUNCTION_ONLY_BITS if validator_of(shader) < (1, 8) else 0)


def _mesh_derivative_sites(sites: Sites) -> Sites:
    return Sites.of(
        Site(Reason(Bit.MeshDerivatives, f"{site.reason.text}, which takes derivatives"), site.statements)
        for site in sites.all()
        if site.reason.bits & Bit.UsesDerivatives
    )


def _entry_sites(module: Module, entry: EntryPoint, code: Sites, validator: Version) -> Sites:
    counts_derivatives = validator >= (1, 8) or module.shader.stage in _MESH_STAGES
    derivatives = (
        _mesh_derivative_sites(code) if entry.stage in _MESH_STAGES and counts_derivatives else Sites()
    )
    return Sites.joined([code, derivatives, Sites.of(dxc_metadata.signature_sites(module, entry))])


@lru_cache(maxsize=1024)
def _flag_need(mask: int, validator: Version) -> ModelNeed:
    return minimum_model.highest(minimum_model.flag_needs(mask, validator))


@memoized
def _context(symbols: Symbols, shader_and_mask: tuple[Shader, int]) -> _Context:
    """Its shader omits what no instruction's flags depend on, so an edit to an entry point redoes none."""
    shader, declared = shader_and_mask
    knows_resources = shader.has_metadata or bool(shader.resources)
    validator = validator_of(shader)
    reduced = replace(shader, entries=(), stage=None, validator=validator, has_metadata=knows_resources)
    target = minimum_model.Profile(validator, shader.stage is Stage.LIBRARY)
    return _Context(reduced, Versions(validator, shader.types), target, ~_disabled_bits(shader, declared))


def dxc_flags(module: Module, declared: int) -> ModuleFlags:
    """`declared` is the mask in the metadata, which is also where DXC keeps its options."""
    shader, graph = module.shader, call_graph(module)
    context = _context(module.symbols, (shader, declared))
    validator = context.target.validator
    shared = Sites.of(dxc_metadata.shared_sites(module)).limited_to(context.enabled)
    scans = [_code_flags(function, context) for function in module.functions]
    sites = [scan.sites for scan in scans]
    by_name = shader.entry_by_function
    entries = {n: by_name[each.name] for n, each in enumerate(module.functions) if each.name in by_name}
    for position, entry in entries.items():
        sites[position] = _entry_sites(module, entry, sites[position], validator).limited_to(context.enabled)
    masks = [shared.mask | each.mask for each in sites]
    if includes_callees := validator >= (1, 8):
        masks = graph.joined(masks, or_)
    find_models = partial(_models, scans, masks.copy(), entries, graph, validator)

    # A stage's own flag comes after the callers have taken the function's mask.
    for position, entry in entries.items() if includes_callees else ():
        if entry.stage in _MESH_STAGES and masks[position] & Bit.UsesDerivatives:
            masks[position] |= Bit.MeshDerivatives
            callees = list(graph.reach([module.functions[position]]))[1:]
            derivatives = (_mesh_derivative_sites(sites[graph.positions[callee]]) for callee in callees)
            sites[position] = Sites.joined([sites[position], *derivatives])
    combined = reduce(or_, masks, 0)
    own = Sites.of([*dxc_metadata.resource_sites(module), *_kept_sites(module)])
    if combined & Bit.UsesDerivatives and shader.stage in _MESH_STAGES:
        combined |= Bit.MeshDerivatives
    mask = (combined | own.mask) & ~_FUNCTION_ONLY_BITS & ~UNCOLLECTED_BITS | declared & UNCOLLECTED_BITS
    is_partial = module.is_fragment or not shader.has_metadata
    return ModuleFlags(
        module.dialect, module.document, graph, sites, masks, mask, feature_mask(mask),
        shared, own, includes_callees, is_partial, find_models=find_models,
    )  # fmt: skip


def _higher(need: ModelNeed, other: ModelNeed) -> ModelNeed:
    return other if other.model > need.model else need


def _models(
    scans: list[_Scan], masks: list[int], entries: dict[int, EntryPoint], graph: CallGraph, validator: Version
) -> list[ModelNeed]:
    needs = [scan.need for scan in scans]
    if includes_callees := validator >= (1, 8):
        needs = graph.joined(needs, _higher)
    needs = [_higher(need, _flag_need(mask, validator)) for need, mask in zip(needs, masks, strict=True)]
    for position, entry in entries.items() if includes_callees else ():
        of_stage = minimum_model.entry_needs(entry, masks[position])
        needs[position] = minimum_model.highest([needs[position], *of_stage])
    return needs


def _kept_sites(module: Module) -> Iterator[Site]:
    has_rov = any(resource.properties.is_rov for resource in module.shader.resources)
    explained_elsewhere = dxc_metadata.OPTION_BITS | (Bit.Rovs if has_rov else 0)
    return dxc_metadata.declared_sites(module, UNCOLLECTED_BITS & ~explained_elsewhere)
