"""Words the findings about root signatures. It is imported only for a module that has one."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.base.settings import Settings
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.root_signature import keywords
from shaderlens.binary.root_signature.model import MOST_DWORDS
from shaderlens.model.container import ROOT_SIGNATURE_METADATA
from shaderlens.model.enums import Dialect, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED
from shaderlens.passes.flags.catalog import Bit, flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.root_signature.chosen import (
    Chosen,
    own_root_signature,
    root_signatures,
    subobject_root_signatures,
)
from shaderlens.passes.root_signature.coverage import Coverage
from shaderlens.passes.root_signature.uses import first_uses
from shaderlens.passes.root_signature.validity import faults_of
from shaderlens.rules.checks.dxil.container.root_signature import INCOMPATIBLE
from shaderlens.rules.checks.loading.root_signature import HEAP_DENIED, NOT_CHECKED, TOO_LARGE
from shaderlens.rules.rule import Finding, Note, Severity
from shaderlens.rules.whole_module import declaration_span
from shaderlens.syntax.layout import layout

_MOST_FAULTS = 10
_HEAPS = {
    Bit.ResourceHeap: ("ResourceDescriptorHeap", keywords.RESOURCE_HEAP),
    Bit.SamplerHeap: ("SamplerDescriptorHeap", keywords.SAMPLER_HEAP),
}


def root_signature_findings(module: Module, settings: Settings) -> Iterator[Finding]:
    if not module.runs:
        return
    whole = declaration_span(module, ROOT_SIGNATURE_METADATA)
    if not (module.dialect is Dialect.DXIL and module.shader.has_metadata):
        if settings.root_signature:
            yield NOT_CHECKED.at(
                whole, "The root signature is not checked: only whole DXIL lists its resources."
            )
        return
    try:
        own_root_signature(module)
    except Corrupt as error:
        yield INCOMPATIBLE.at(whole, f"The root signature cannot be read: {error}")
    for chosen in root_signatures(module, settings.root_signature):
        title = chosen.title.capitalize()
        for fault in islice(faults_of(chosen.signature), _MOST_FAULTS):
            yield INCOMPATIBLE.at(whole, f"{title} is invalid: {fault}.")
        if (size := chosen.signature.dwords) > MOST_DWORDS:
            yield TOO_LARGE.at(
                whole, f"{title} takes {size:,} DWORDs, and Direct3D's limit is {MOST_DWORDS}."
            )
        yield from _unbound_resources(module, chosen)
        yield from _heaps(module, chosen)


def _unbound_resources(module: Module, chosen: Chosen) -> Iterator[Finding]:
    obstacles = {each: why for each in module.shader.resources if (why := chosen.coverage.obstacle(each))}
    is_library = module.shader.stage is Stage.LIBRARY
    if is_library:  # The application may add local root signatures, and assign the registers that are open.
        local = [Coverage(each, None) for _, is_local, each in subobject_root_signatures(module) if is_local]
        obstacles = {
            each: f"{why} A local root signature may bind it instead."
            for each, why in obstacles.items()
            if each.lower_bound != UNBOUNDED and all(coverage.obstacle(each) for coverage in local)
        }
    for resource, span in first_uses(module, obstacles).items():
        subject = f"{resource.name} ({resource.binding})" if resource.name else resource.binding
        declared = layout(module.symbols.definitions[resource.node]).name
        yield INCOMPATIBLE.at(
            span,
            f"{chosen.title.capitalize()} does not bind {subject}. {obstacles[resource]}",
            (Note(declared, "It is declared here."),) * (declared != span),
            severity=Severity.WARNING if is_library else None,
        )


def _heaps(module: Module, chosen: Chosen) -> Iterator[Finding]:
    flags = module_flags(module)
    for bit, (heap, root_flag) in _HEAPS.items():
        if flags.mask & bit and not chosen.signature.flags & root_flag:
            for cause in islice(flags.causes(flags_in(bit)[0], flags.reach(None), of_module=True), 1):
                needed = f"`RootFlags({keywords.ROOT_FLAGS[root_flag]})`"
                message = f"{chosen.title.capitalize()} needs {needed} for {heap}."
                yield HEAP_DENIED.at(layout(cause.statement).whole, message)
