"""A pipeline for a shader that has none: one group or one invocation, on small seeded numbers."""

from math import prod
from random import Random
from typing import Any

import numpy as np
import yaml

from shaderlens.engine.graphics.alone import system_default
from shaderlens.engine.graphics.signatures import is_float, rows_of
from shaderlens.engine.limits import MAX_GROUP_THREADS
from shaderlens.engine.pipeline.description import kind_word
from shaderlens.engine.pipeline.usage import Usage, resource_usage
from shaderlens.engine.resources.bindings import HEAP
from shaderlens.engine.resources.formats import FORMATS, Format
from shaderlens.engine.resources.textures import Shape
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import ResourceClass, ResourceKind, SemanticKind, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import Properties, Resource
from shaderlens.syntax.types import I32, Type, TypeKind

_INTEGERS = 8
"""Integers stay below this and arrays are this long, so that data can serve as an index."""
_ELEMENTS_PER_THREAD = 4
_LEAST_SIDE = 16
_RAW_ELEMENT = 32
_LEVELS = 4
_MOST_NUMBERS = 1 << 16
"""A larger buffer is filled with one value."""
_SLOPE = 1 / 64


def made_up_pipeline(module: Module, entry: EntryPoint, seed: int = 0) -> str:
    maker = _Maker(entry, Random(seed))
    usage = resource_usage(module)
    # In a heap, fixed slots come first. What can be written also serves a computed index that only reads.
    for resource in sorted(
        usage, key=lambda r: (r.range_size, not r.properties.is_uav) if r.space == HEAP else ()
    ):
        maker.add(resource, usage[resource])
    parts = {
        "Shaders": [{"Stage": str(entry.stage).title(), "Entry": entry.name}],
        "DispatchParameters": {"DispatchGroupCount": [1, 1, 1]} if entry.stage is Stage.COMPUTE else None,
        "Inputs": maker.inputs(),
        "DescriptorSets": [{"Resources": maker.descriptors}],
        "Samplers": maker.samplers,
        "Buffers": maker.buffers,
    }
    text = yaml.safe_dump(
        {k: v for k, v in parts.items() if v}, sort_keys=False, default_flow_style=None, width=100
    )
    return f"# Made-up inputs for `shaderlens run`, from seed {seed}. Replace them with real ones.\n{text}"


class _Maker:
    def __init__(self, entry: EntryPoint, random: Random) -> None:
        self._entry, self._random = entry, random
        self._group = (*(min(size, MAX_GROUP_THREADS) for size in entry.thread_group), 1, 1, 1)[:3]
        self._names: set[str] = set()
        self._taken: set[tuple[bool, int]] = set()
        self.buffers: list[dict[str, Any]] = []
        self.samplers: list[dict[str, Any]] = []
        self.descriptors: list[dict[str, Any]] = []

    def inputs(self) -> list[dict[str, Any]]:
        inputs = []
        for element, row, keys in rows_of(self._entry.inputs):
            found: dict[str, Any] = {"Name": element.semantic(row)}
            if element.kind is not SemanticKind.Arbitrary:
                found["Data"] = list(system_default(element.kind)[: len(keys)])
            else:
                found["Data"] = [self._number(is_float(element)) for _ in keys]
                if self._entry.stage is Stage.PIXEL and is_float(element):
                    found |= {"Ddx": [_SLOPE], "Ddy": [0, _SLOPE][: len(keys)]}
            inputs.append(found)
        return inputs

    def add(self, resource: Resource, usage: Usage) -> None:
        properties, count = resource.properties, min(resource.range_size, _INTEGERS)
        name = resource.name or resource.binding.replace(", ", "_")
        while name in self._names:
            name += "_"
        self._names.add(name)
        is_sampler = properties.resource_class is ResourceClass.Sampler
        is_array = not is_sampler and resource.space != HEAP
        if is_sampler:
            comparison = (
                {"Kind": "SamplerComparison", "ComparisonOp": "Less"} if properties.is_comparison else {}
            )
            self.samplers.append({"Name": name, "Address": "Repeat", **comparison})
        else:
            self.buffers.append({"Name": name, **self._buffer(properties, usage, count if is_array else 1)})
        for register in range(resource.lower_bound, resource.lower_bound + (1 if is_array else count)):
            descriptor: dict[str, Any] = {"Name": name, "Kind": kind_word(properties)}
            descriptor |= {"HasCounter": True} if properties.has_counter else {}
            if resource.space != HEAP:
                self.descriptors.append(
                    descriptor | {"DirectXBinding": {"Register": register, "Space": resource.space}}
                )
            elif (is_sampler, register) not in self._taken:
                self._taken.add((is_sampler, register))
                self.descriptors.append(descriptor | {"HeapIndex": register})

    def _buffer(self, properties: Properties, usage: Usage, members: int) -> dict[str, Any]:
        elements = max(prod(self._group), _LEAST_SIDE) * _ELEMENTS_PER_THREAD
        format = (
            _typed_format(properties, usage)
            if properties.kind.is_typed
            else _format_of(usage, properties.size)
        )
        layout: dict[str, Any] = {"Format": format.name}
        if properties.kind.is_typed:
            layout["Channels"] = min(max(properties.component_count, 1), 4, 16 // format.size)
            stride = layout["Channels"] * format.size
            if properties.kind is not ResourceKind.TypedBuffer:
                shape = self._shape(properties)
                layout["OutputProps"] = {"Width": shape.width, "Height": shape.height, "Depth": shape.depth}
                layout["OutputProps"] |= {"MipLevels": shape.levels} if shape.levels > 1 else {}
                elements = shape.texels_before(shape.levels)
        elif properties.kind is ResourceKind.StructuredBuffer:
            stride = layout["Stride"] = properties.size
        elif properties.kind is ResourceKind.RawBuffer:
            stride = _RAW_ELEMENT
        elif properties.kind is ResourceKind.TBuffer:
            format, stride = FORMATS["Hex32"], 16
            layout = {"Format": format.name, "Channels": 4}
        else:
            stride, elements = -(-properties.size // 16) * 16, 1
        layout |= {"ArraySize": members} if members > 1 else {}
        size = stride * elements
        if properties.is_uav and not usage.is_read:
            return layout | {"FillSize": size}
        if size * members > _MOST_NUMBERS * format.size:
            return layout | {"FillSize": size, "FillValue": self._word(format, usage.scalars.get(None))}
        scalars = [
            usage.scalars.get(at % stride, usage.scalars.get(None)) for at in range(0, size, format.size)
        ]
        data = [[self._word(format, scalar) for scalar in scalars] for _ in range(members)]
        return layout | {"Data": data if members > 1 else data[0]}

    def _shape(self, properties: Properties) -> Shape:
        width, height, depth = (max(size, _LEAST_SIDE) for size in self._group)
        levels = 1 if properties.is_uav and not properties.kind.is_multisampled else _LEVELS
        shape = Shape(width, height, depth, levels, properties.kind)
        if shape.is_cube:
            return shape._replace(width=_INTEGERS, height=_INTEGERS, depth=6)
        has_slices = shape.axes == 3 or shape.is_array
        return shape._replace(height=height if shape.axes > 1 else 1, depth=depth if has_slices else 1)

    def _number(self, is_fraction: bool) -> float:
        """Never 0, which shaders divide by."""
        return self._random.randrange(1, 100) / 100 if is_fraction else self._random.randrange(1, _INTEGERS)

    def _word(self, format: Format, scalar: Type | None) -> float:
        if format.is_normalized:
            return self._random.randrange(1, np.iinfo(format.dtype).max)
        if format.name == "Float16":
            return int(np.float16(self._number(True)).view(np.uint16))
        if format.name.startswith("Hex") and (scalar is None or scalar.bits > 8 * format.size):
            return 0 if scalar is None or scalar.kind is TypeKind.FLOAT else self._number(False)
        return self._number(format.is_float or (format.name == "Hex32" and scalar is not I32))


def _typed_format(properties: Properties, usage: Usage) -> Format:
    if usage.is_wide:
        return FORMATS["UInt64"]
    name = properties.component_type.name
    if "Norm" in name:
        return FORMATS[f"{name[0]}Norm8"]
    word = {"F": "Float", "I": "Int", "U": "UInt"}.get(name[0], "")
    return FORMATS.get(word + name[1:], FORMATS["UInt32"])


def _format_of(usage: Usage, stride: int) -> Format:
    scalars = set(usage.scalars.values()) or {I32}
    if len(scalars) == 1 and (only := scalars.pop()).bits >= 16 and stride % (only.bits // 8) == 0:
        return FORMATS.get(
            f"{'Float' if only.kind is TypeKind.FLOAT else 'Int'}{only.bits}", FORMATS["Hex32"]
        )
    return FORMATS["Hex16" if stride % 4 else "Hex32"]
