"""`RDAT` against a library's resources and functions."""

from collections.abc import Iterator

from shaderlens.binary.parts.runtime_data import LibraryFunction, RuntimeData
from shaderlens.binary.region import Region
from shaderlens.binary.spelling import as_unicode
from shaderlens.model.entry_properties import RAY_PAYLOAD, entry_property
from shaderlens.model.enums import EntryTag, ResourceClass, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource
from shaderlens.passes.container.problems import Fault, Problem, differences, is_before
from shaderlens.passes.flags.catalog import feature_mask
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.minimum_model import BASELINE
from shaderlens.syntax.names import plain_name, short_name

_TITLE = "The runtime data (RDAT)"
_SIZES = RAY_PAYLOAD, (EntryTag.RayAttribSize, None)
_SIZE_COUNTS = {Stage.ANY_HIT: 2, Stage.CLOSEST_HIT: 2, Stage.MISS: 1, Stage.CALLABLE: 1}
_ATOMIC_64_TAG = 3


def listed_resources(module: Module) -> list[Resource]:
    """In the order of a part's table."""
    order = ResourceClass.CBuffer, ResourceClass.Sampler, ResourceClass.SRV, ResourceClass.UAV
    return [resource for of in order for resource in module.shader.resources_by_class[of]]


def has_wide_atomics(module: Module, resource: Resource) -> bool:
    node = module.symbols.node(resource.node)
    extra = node.child(10) if node and resource.properties.is_uav else None
    return bool(extra and extra.integer(extra.tags().get(_ATOMIC_64_TAG, -1)))


def _flags(module: Module, resource: Resource) -> int:
    view, atomics = resource.properties, has_wide_atomics(module, resource)
    bits = view.is_globally_coherent, view.has_counter, view.is_rov, False, atomics, view.is_reorder_coherent
    return sum(is_set << bit for bit, is_set in enumerate(bits))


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
            upper_bound=resource.last_register,
            flags=_flags(module, resource),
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
            yield from _function_problems(module, name, function, resources)
    for function in listed.values():
        yield Problem(
            Fault.DIFFERS,
            f"{_TITLE} has the function {as_unicode(function.plain_name)}, which the module lacks.",
        )


def _function_problems(
    module: Module, name: str, listed: LibraryFunction, resources: list[Resource]
) -> Iterator[Problem]:
    function, entry = module.function_by_name[name], module.shader.entry_by_function.get(name)
    stage = (entry and entry.stage) or Stage.LIBRARY
    kind = list(Stage).index(stage)
    payload, attributes = (
        entry_property(module.symbols, entry, place) or 0 if entry and n < _SIZE_COUNTS.get(stage, 0) else 0
        for n, place in enumerate(_SIZES)
    )
    called = {callee for run in function.runs for callee in run.own_callees}
    elsewhere = called.difference(module.function_by_name)
    # The order of both lists is that of LLVM's uses, which the text does not show.
    listed = listed._replace(
        resources=tuple(sorted(listed.resources)),
        dependencies=tuple(sorted(map(as_unicode, listed.dependencies))),
    )
    expected = listed._replace(
        plain_name=listed.name[2:].partition("@")[0] if listed.name.startswith("\1?") else listed.name,
        resources=tuple(n for n, resource in enumerate(resources) if resource.symbol in function.mentions),
        dependencies=tuple(sorted(map(plain_name, elsewhere))),
        kind=kind,
        payload_size=payload,
        attribute_size=attributes,
        stages=1 << kind if entry else listed.stages,
    )
    if not is_before(module.shader, (1, 8)):  # Earlier validators leave out what a function's callees need.
        flags = module_flags(module)
        major, minor = (flags.function(function).minimum_model or BASELINE).model
        expected = expected._replace(
            features=feature_mask(flags.mask_of(function)), target=kind << 16 | major << 4 | minor
        )
    if changed := differences(listed._asdict(), expected._asdict()):
        yield Problem(Fault.DIFFERS, f"{_TITLE} differs for {short_name(name)}: {changed}.", name)
