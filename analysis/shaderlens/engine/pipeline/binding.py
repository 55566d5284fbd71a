"""Gives the shaders the resources that a pipeline describes, and checks that they fit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from shaderlens.base.wording import shortened
from shaderlens.engine.pipeline.description import KINDS, BufferData, Descriptor, Pipeline, kind_word
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.pipeline.usage import fixed_heap_slots
from shaderlens.engine.pipeline.views import view_of
from shaderlens.engine.resources.bindings import HEAP, Bindings
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.engine.resources.textures import Texture
from shaderlens.model.enums import ResourceClass, ResourceKind
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource

_NO_SPACE = -2


class Memory:
    """The resources of one run."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.bindings = Bindings()
        self.written: dict[str, list[Buffer]] = {}
        """By name, the members of each buffer that the run can change."""
        self._views: dict[tuple[str, str], list[Buffer]] = {}
        self._placed: dict[tuple[ResourceClass, int], list[Descriptor]] = defaultdict(list)

    def members(self, name: str) -> list[Array]:
        """A buffer's bytes as they are now."""
        if name in self.written:
            return [member.data for member in self.written[name]]
        return list(self.pipeline.buffers[name].members)

    def resources(self) -> Iterator[Buffer]:
        """One that is bound and can change comes twice."""
        yield from self.bindings.buffers()
        for members in self.written.values():
            yield from members

    def bind(self, modules: Sequence[Module]) -> None:
        """Raises `PipelineError` unless each of the shaders' resources gets one of its kind."""
        declared = [
            resource
            for module in modules
            for resource in (*module.shader.resources, *fixed_heap_slots(module))
        ]
        for table in self.pipeline.tables:
            for descriptor in table:
                self._place(descriptor)
        for parameter in filter(None, self.pipeline.root_parameters):
            self._place(
                self._at_first_vacancy(parameter, declared) if parameter.register is None else parameter
            )
        for resource in declared:
            found = list(self._bound_to(resource))
            if not found:
                raise PipelineError(
                    f"Nothing is bound to {_title(resource)}. Add a resource with "
                    f"'Kind: {kind_word(resource.properties)}' and '{_binding_text(resource)}'.",
                    self.pipeline.tables_line,
                )
            for descriptor in found:
                self._fit(descriptor, resource)

    def render_target(self, data: BufferData) -> Texture:
        """It starts as zeros, whatever the pipeline fills it with."""
        descriptor = Descriptor(data.name, "RWTexture2D", data.line)
        target = view_of(descriptor, data, data.name, np.zeros_like(data.members[0]))
        assert isinstance(target, Texture)
        self.written[data.name] = [target]
        return target

    def _view(self, descriptor: Descriptor) -> list[Buffer]:
        key = descriptor.name, descriptor.kind
        if key not in self._views:
            data, is_writable = self.pipeline.buffers[descriptor.name], KINDS[descriptor.kind].is_uav
            members = self.members(data.name) if is_writable else list(data.members)
            if is_writable and data.name not in self.written:
                members = [member.copy() for member in members]
            names = [f"{data.name}[{n}]" for n in range(len(members))] if members[1:] else [data.name]
            self._views[key] = [view_of(descriptor, data, *pair) for pair in zip(names, members, strict=True)]
            if is_writable:
                self.written.setdefault(data.name, self._views[key])
        return self._views[key]

    def _resources(self, descriptor: Descriptor) -> Sequence[Buffer | Sampler]:
        if descriptor.kind == "Sampler":
            return [self.pipeline.samplers[descriptor.name]]
        return self._view(descriptor)

    def _place(self, descriptor: Descriptor) -> None:
        self._placed[descriptor.resource_class, descriptor.space].append(descriptor)
        for register, resource in enumerate(self._resources(descriptor), descriptor.register or 0):
            self.bindings.bind(descriptor.resource_class, descriptor.space, register, resource)

    def _bound_to(self, resource: Resource) -> Iterator[Descriptor]:
        for descriptor in self._placed[resource.properties.resource_class, resource.space]:
            first = (descriptor.register or 0) - resource.lower_bound
            if -len(self._resources(descriptor)) < first < resource.range_size:
                yield descriptor

    def _at_first_vacancy(self, parameter: Descriptor, declared: Sequence[Resource]) -> Descriptor:
        """With no root signature, root parameters fill the registers that no table does, in order."""
        for resource in sorted(declared, key=lambda resource: (resource.space, resource.lower_bound)):
            is_alike = resource.properties.resource_class is parameter.resource_class
            if is_alike and not any(self._bound_to(resource)):
                return parameter._replace(space=resource.space, register=resource.lower_bound)
        return parameter._replace(space=_NO_SPACE)

    def _fit(self, descriptor: Descriptor, resource: Resource) -> None:
        wanted, name = resource.properties, shortened(descriptor.name)
        if descriptor.kind != kind_word(wanted):
            message = (
                f"'Kind' of '{name}' is {descriptor.kind}, and {_title(resource)} needs {kind_word(wanted)}."
            )
            raise PipelineError(message, descriptor.line)
        if wanted.has_counter and not descriptor.has_counter:
            raise PipelineError(f"'{name}' needs 'HasCounter: true' for {_title(resource)}.", descriptor.line)
        if wanted.kind is ResourceKind.StructuredBuffer:
            data = self.pipeline.buffers[descriptor.name]
            if data.element_size != wanted.size:
                raise PipelineError(
                    f"'Stride' of '{name}' is {data.element_size}, and an element of {_title(resource)} has "
                    f"{wanted.size} bytes.",
                    data.line,
                )


def _title(resource: Resource) -> str:
    if resource.space == HEAP:
        return f"the shader's heap slot {resource.lower_bound}"
    return (
        f"the shader's {shortened(resource.name)} ({resource.binding})" if resource.name else resource.binding
    )


def _binding_text(resource: Resource) -> str:
    if resource.space == HEAP:
        return f"HeapIndex: {resource.lower_bound}"
    return f"DirectXBinding: {{Register: {resource.lower_bound}, Space: {resource.space}}}"
