"""Handles: which resource a register, an array's member or a heap's slot holds."""

from collections.abc import Callable

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.descriptors import UNKNOWN, Descriptor
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.resources.bindings import HEAP
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.table import operation
from shaderlens.engine.values import Value, bare, members, taint_of, tainted, uniform
from shaderlens.model.enums import ResourceClass
from shaderlens.model.handles import annotation_of
from shaderlens.model.resources import Properties
from shaderlens.model.views import DxilCall


def _handles(
    call: Call, declared: Properties, space: int, registers: range, describe: Callable[[int], str]
) -> Value:
    index, descriptors = call.short_address("index"), call.batch.descriptors
    distinct, positions = np.unique(index, return_inverse=True)
    found = [
        descriptors.bound(declared.resource_class, space, register) if register in registers else None
        for register in distinct.tolist()
    ]
    made = [
        0 if resource is None else descriptors.handle(Descriptor(resource, declared)) for resource in found
    ]
    handles = np.array(made, np.uint32)[positions] if len(made) > 1 else uniform(made[0])
    if call.batch.origins is None or all(made):
        return handles
    return tainted(
        handles, call.batch.origins.begin(call, Taint.OUT_OF_BOUNDS, handles == 0, describe, [index])
    )


def _from_range(call: Call, declared: Properties, name: str, space: int, registers: range) -> Value:
    def describe(register: int) -> str:
        why = "where nothing is bound" if register in registers else f"outside its {len(registers)} resources"
        return f"takes `{name}[{register - registers.start}]`, {why}"

    return _handles(call, declared, space, registers, describe)


@operation("CreateHandle")
def _from_metadata(call: Call) -> Value:
    by_class = call.batch.program.module.shader.resources_by_class
    resource = by_class[ResourceClass(call.constant("resourceClass"))][call.constant("rangeId")]
    registers = range(resource.lower_bound, resource.lower_bound + resource.range_size)
    return _from_range(call, resource.properties, resource.title, resource.space, registers)


@operation("CreateHandleFromBinding")
def _from_binding(call: Call) -> Value:
    lower, upper, space, of = (int(bare(field)[0]) for field in members(call.value("bind")))
    resource = call.batch.program.module.shader.resource_by_binding.get((of, space, lower))
    declared = resource.properties if resource else UNKNOWN._replace(resource_class=ResourceClass(of))
    return _from_range(
        call, declared, resource.title if resource else "resources", space, range(lower, upper + 1)
    )


@operation("CreateHandleFromHeap")
def _from_heap(call: Call) -> Value:
    is_sampler = call.constant("samplerHeap")
    declared = UNKNOWN._replace(resource_class=ResourceClass.Sampler) if is_sampler else UNKNOWN
    heap = "SamplerDescriptorHeap" if is_sampler else "ResourceDescriptorHeap"
    return _handles(
        call, declared, HEAP, range(1 << 32), lambda slot: f"takes `{heap}[{slot}]`, which is empty"
    )


@operation("CreateHandleForLib")
def _from_global(call: Call) -> Value:
    return call.value("Resource")


@operation("AnnotateHandle")
def _annotate(call: Call) -> Value:
    subject, descriptors, handle = (
        DxilCall.of(call.step.instruction),
        call.batch.descriptors,
        call.value("res"),
    )
    assert subject
    resource, declared = descriptors.made[int(bare(handle)[0])]
    wanted = annotation_of(subject.form) or UNKNOWN
    if resource is None:
        return handle
    if declared == UNKNOWN and isinstance(resource, Buffer) and wanted.kind is not resource.kind:
        return _misread(call, resource, wanted)
    return tainted(uniform(descriptors.handle(Descriptor(resource, wanted))), taint_of(handle))


def _misread(call: Call, resource: Buffer, wanted: Properties) -> Value:
    """Only a run can tell what a computed index finds in a heap. Another kind counts as an empty slot."""

    def describe() -> str:
        return f"takes `{resource.name}` as a `{wanted.hlsl_type}`, which is not its 'Kind' in the pipeline"

    origins = call.batch.origins
    return tainted(
        uniform(0), origins.begin(call, Taint.OUT_OF_BOUNDS, np.ones(1, bool), describe) if origins else None
    )
