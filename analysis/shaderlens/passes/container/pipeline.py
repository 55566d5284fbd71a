"""`PSV0` against the module."""

from collections.abc import Iterator
from itertools import accumulate

from shaderlens.binary.errors import Malformed
from shaderlens.binary.parts import pipeline_state as psv
from shaderlens.binary.parts.dependences import read_view_id_state
from shaderlens.binary.parts.pipeline_state import Binding, PackedElement, PipelineState
from shaderlens.binary.region import Region
from shaderlens.binary.spelling import as_unicode
from shaderlens.model.entries import Element
from shaderlens.model.enums import ResourceClass, ResourceKind, SemanticKind, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource
from shaderlens.passes.container.library import has_wide_atomics, listed_resources
from shaderlens.passes.container.problems import Fault, Problem, differences, is_before
from shaderlens.passes.container.runtime_info import expected_info
from shaderlens.passes.container.signatures import DYNAMIC_MASK_TAG, part_type, tagged

_LATER_VERSIONS = ((1, 1), (1, 6), (1, 8), (1, 10))
"""The first validator of each version after 0."""
_VIEW_ID_STATE = "!dx.viewIdState"
_TITLE = "The pipeline state (PSV0)"


def pipeline_problems(module: Module, part: Region) -> Iterator[Problem]:
    shader, entry = module.shader, module.shader.entries[0]
    state = psv.read_pipeline_state(part, list(Stage).index(shader.stage or Stage.LIBRARY))
    version = sum(not is_before(shader, first) for first in _LATER_VERSIONS)
    sizes = {
        "the size of the runtime info": (state.info_size, psv.INFO_SIZES[version]),
        **(
            {"the size of a resource": (state.binding_size, 24 if version > 1 else 16)}
            if state.bindings
            else {}
        ),
        **({"the size of an element": (state.element_size, psv.ELEMENT_SIZE)} if any(state.elements) else {}),
    }
    if changed := differences(
        {n: size for n, (size, _) in sizes.items()}, {n: size for n, (_, size) in sizes.items()}
    ):
        yield Problem(Fault.CONTENT_DIFFERS, f"{_TITLE} is for another validator: {changed}.", "!dx.valver")
        return
    problems = [*_resource_problems(module, state, version), *_info_problems(module, state)]
    if version and state.stage is entry.stage:
        problems += [*_element_problems(module, state), *_dependence_problems(module, state)]
        yield from _unused_items(state)
    yield from problems
    if problems and state.stage is entry.stage:
        yield Problem(
            Fault.DIFFERS, f"{_TITLE} does not describe this module. Compile the shader again.", entry.node
        )


def _differs(subject: str, changed: str, node: str) -> Iterator[Problem]:
    if changed:
        yield Problem(Fault.CONTENT_DIFFERS, f"{_TITLE} differs{subject}: {changed}.", node)


def _info_problems(module: Module, state: PipelineState) -> Iterator[Problem]:
    entry = module.shader.entries[0]
    info = expected_info(module, entry)
    found: dict[str, object] = dict(state.info)
    expected: dict[str, object] = {name: info[name] for name in found}
    if "ShaderStage" in found and state.stage is not entry.stage:
        found = {"ShaderStage": found["ShaderStage"]}
    elif state.info.get("EntryFunctionName", -1) >= len(state.strings):
        del found["EntryFunctionName"]
        yield Problem(
            Fault.MALFORMED, f"{_TITLE} has its entry point's name outside its strings.", entry.node
        )
    elif "EntryFunctionName" in found:
        found["EntryFunctionName"], expected["EntryFunctionName"] = (
            f"`{as_unicode(state.entry_name)}`",
            f"`{entry.name}`",
        )
    yield from _differs("", differences(found, expected), entry.node)


def _resource_problems(module: Module, state: PipelineState, version: int) -> Iterator[Problem]:
    resources = listed_resources(module)
    if len(resources) != len(state.bindings):
        counts = f"it has {len(state.bindings):,} resources, and the module {len(resources):,}"
        yield from _differs("", counts, "!dx.resources")
        return
    for resource, found in zip(resources, state.bindings, strict=True):
        expected = _binding(module, resource)
        changed = differences(
            found._asdict(), (expected if version > 1 else Binding(*expected[:4]))._asdict()
        )
        yield from _differs(f" for {resource.title}", changed, resource.node)


def _binding(module: Module, resource: Resource) -> Binding:
    properties = resource.properties
    if properties.resource_class in (ResourceClass.Sampler, ResourceClass.CBuffer):
        of = 1 if properties.resource_class is ResourceClass.Sampler else 2
    elif properties.kind is ResourceKind.StructuredBuffer:
        of = 8 + properties.has_counter if properties.is_uav else 5
    else:
        of = (6 if properties.is_uav else 3) + (
            properties.kind in (ResourceKind.RawBuffer, ResourceKind.RTAccelerationStructure)
        )
    return Binding(
        of,
        resource.space,
        resource.lower_bound,
        resource.last_register,
        int(properties.kind),
        int(has_wide_atomics(module, resource)),
    )


def _element_problems(module: Module, state: PipelineState) -> Iterator[Problem]:
    entry = module.shader.entries[0]
    for elements, packed in zip(
        (entry.inputs, entry.outputs, entry.patch_constants), state.elements, strict=True
    ):
        for element, found in zip(elements, packed, strict=True) if len(elements) == len(packed) else ():
            if found.name_offset >= len(state.strings) or found.indices_offset + found.rows > len(
                state.indices
            ):
                message = f"{_TITLE} has the name or the indices of {element.semantic()} outside its tables."
                yield Problem(Fault.MALFORMED, message, element.node)
                continue
            stated, expected = found._asdict(), _packed(module, element, found)._asdict()
            stated["indices"], expected["indices"] = (
                state.indices[found.indices_offset :][: found.rows],
                element.semantic_indices or (0,),
            )
            if element.kind is SemanticKind.Arbitrary:
                stated["name"], expected["name"] = (
                    as_unicode(state.strings.string(found.name_offset, "a semantic")),
                    element.name,
                )
            yield from _differs(f" for {element.semantic()}", differences(stated, expected), element.node)


def _packed(module: Module, element: Element, found: PackedElement) -> PackedElement:
    is_placed = element.start_row >= 0
    return PackedElement(
        found.name_offset,
        found.indices_offset,
        element.rows,
        max(element.start_row, 0),
        element.columns & 0xF | (0x40 | element.start_column << 4 if is_placed else 0),
        int(element.kind),
        part_type(module, element),
        element.interpolation,
        (element.stream & 3) << 4 | tagged(module, element, DYNAMIC_MASK_TAG) & 0xF,
        0,
    )


def _unused_items(state: PipelineState) -> Iterator[Problem]:
    packed = [element for elements in state.elements for element in elements]
    used = {element.name_offset for element in packed} | {state.info.get("EntryFunctionName", 0)}
    strings = state.strings.data.split(b"\0")
    for start, text in zip(accumulate((len(text) + 1 for text in strings), initial=0), strings, strict=False):
        if start not in used and (text or 0 < start <= len(state.strings) - 4):
            yield Problem(
                Fault.UNUSED_ITEM,
                f"{_TITLE} has the string `{text.decode(errors='replace')[:80]}`, which nothing uses.",
            )
            break
    read = {index for each in packed for index in range(each.indices_offset, each.indices_offset + each.rows)}
    if unused := set(range(len(state.indices))) - read:
        yield Problem(
            Fault.UNUSED_ITEM,
            f"{_TITLE} has a semantic index, entry {min(unused)} of its table, that nothing uses.",
        )


def _dependence_problems(module: Module, state: PipelineState) -> Iterator[Problem]:
    listed, info = module.symbols.listed(_VIEW_ID_STATE), state.info
    serialized = listed[0].get(0) if listed else None
    words = [element.unsigned or 0 for element in serialized.elements] if serialized else []
    try:
        view = read_view_id_state(words, state.stage, bool(info["UsesViewID"])) if words else None
    except Malformed:
        view = None
    if view is None:
        expected = [0] * len(state.dependences)
    else:
        patch = info.get("SigPatchConstOrPrimVectors", 0)
        tables = [
            (table, info["SigInputVectors"], info[name])
            for table, name in zip(view.streams, psv.VECTOR_FIELDS, strict=False)
        ]
        if view.patch and state.stage is not Stage.DOMAIN:
            tables.append((view.patch, info["SigInputVectors"], patch))
        masks = [(table.on_view, outputs) for table, _, outputs in tables if info["UsesViewID"]]
        if view.patch and state.stage is Stage.DOMAIN:
            tables.append((view.patch, patch, info[psv.VECTOR_FIELDS[0]]))
        masks += [
            (mask, outputs)
            for table, inputs, outputs in tables
            for mask in (table.on_inputs + [0] * 4 * inputs)[: 4 * inputs]
        ]
        expected = [
            mask >> 32 * word & 0xFFFFFFFF
            for mask, outputs in masks
            for word in range(psv.mask_words(outputs))
        ]
    if list(state.dependences) != expected:
        yield from _differs("", "its outputs depend on other inputs, or on the view", _VIEW_ID_STATE)
