"""`RDAT` against a library's resources and functions."""

from collections.abc import Iterator

from shaderlens.binary.parts.runtime_data import LibraryFunction, RuntimeData
from shaderlens.binary.region import Region
from shaderlens.binary.spelling import as_unicode
from shaderlens.model.entry_properties import RAY_PAYLOAD, entry_property
from shaderlens.model.enums import RAY_STAGES, EntryTag, ResourceClass, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.passes.container.problems import Fault, Problem, differences, is_before
from shaderlens.passes.flags.catalog import feature_mask
from shaderlens.passes.flags.masks import module_flags
from shaderlens.syntax.names import plain_name, short_name

_TITLE = "The runtime data (RDAT)"
_SIZES = RAY_PAYLOAD, (EntryTag.RayAttribSize, None)


def listed_resources(module: Module) -> list[Resource]:
    """In the order of a part's table."""
    order = ResourceClass.CBuffer, ResourceClass.Sampler, ResourceClass.SRV, ResourceClass.UAV
    return [resource for of in order for resource in module.shader.resources_by_class[of]]


def upper_bound(resource: Resource) -> int:
    return (
        UNBOUNDED
        if resource.range_size == UNBOUNDED
        else resource.lower_bound + resource.range_size - 1 & UNBOUNDED
    )


def runtime_data_problems(module: Module, part: Region) -> Iterator[Problem]:
    data, resources = RuntimeData(part), listed_resources(module)
    if len(data.resources) != len(resources):
        counts = f"{len(data.resources):,} resources, and the module {len(resources):,}"
        yield Problem(Fault.DIFFERS, f"{_TITLE} has {counts}.", "!dx.resources")
    for found, resource in (
        zip(data.resources, resources, strict=True) if len(data.resources) == len(resources) else ()
    ):
        expected = found._replace(
            resource_class=int(resource.properties.resource_class),
            kind=int(resource.properties.kind),
            id=resource.id,
            space=resource.space,
            lower_bound=resource.lower_bound,
            upper_bound=upper_bound(resource),
            name=found.name if not resource.name.isascii() else resource.name,
        )
        if changed := differences(found._asdict(), expected._asdict()):
            yield Problem(Fault.DIFFERS, f"{_TITLE} differs for {resource.title}: {changed}.", resource.node)
    listed = {as_unicode(function.name): function for function in data.functions}
    for name in module.function_by_name:
        entry, function = module.shader.entry_by_function.get(name), listed.pop(plain_name(name), None)
        kind = list(Stage).index(entry.stage or Stage.LIBRARY) if entry else None
        if function is None:
            yield Problem(Fault.DIFFERS, f"{_TITLE} lacks the function {short_name(name)}.", name)
        elif entry and function.kind != kind:
            yield Problem(
                Fault.DIFFERS,
                f"{_TITLE} does not call {short_name(name)} a {entry.stage} shader.",
                entry.node,
            )
        else:
            yield from _function_problems(module, name, function)
    for function in listed.values():
        yield Problem(
            Fault.DIFFERS,
            f"{_TITLE} has the function {as_unicode(function.plain_name)}, which the module lacks.",
        )


def _function_problems(module: Module, name: str, listed: LibraryFunction) -> Iterator[Problem]:
    entry, expected = module.shader.entry_by_function.get(name), listed
    if entry and entry.stage in RAY_STAGES:
        payload, attributes = (entry_property(module.symbols, entry, place) or 0 for place in _SIZES)
        expected = listed._replace(payload_size=payload, attribute_size=attributes)
    if not is_before(module.shader, (1, 8)):  # Earlier validators leave out what a function's callees need.
        expected = expected._replace(
            features=feature_mask(module_flags(module).mask_of(module.function_by_name[name]))
        )
    if changed := differences(listed._asdict(), expected._asdict()):
        yield Problem(Fault.DIFFERS, f"{_TITLE} differs for {short_name(name)}: {changed}.", name)
