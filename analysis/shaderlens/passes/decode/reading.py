"""Writes a call as the HLSL that it stands for."""

import re
from collections.abc import Callable
from functools import cache

from shaderlens.model.enums import ResourceKind
from shaderlens.passes.decode.catalog import Description, description_of
from shaderlens.passes.decode.constants import literal, type_text
from shaderlens.passes.decode.enumerations import enumeration_of
from shaderlens.passes.decode.glossary import Naming
from shaderlens.passes.decode.members import LaneName, swizzled
from shaderlens.passes.decode.origins import origins, resource_name, result_of
from shaderlens.passes.decode.places import (
    BUFFER_INDEX,
    OFFSET_IN_ELEMENT,
    buffer_lanes,
    moved_type,
    signature_lane,
    value_lane,
)
from shaderlens.passes.decode.pointers import variable_title
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import I32
from shaderlens.syntax.values import Value, ValueKind

_PLACEHOLDER = re.compile(r"\{([^}]*)\}")
_ELLIPSES = re.compile(r"…(?:, …)+")
_METHOD_CALL = re.compile(r"(?<=.)\.(\w+)(?:<.*>)?\(.*\)$")
BARRIERS = {
    8: "GroupMemoryBarrier()", 9: "GroupMemoryBarrierWithGroupSync()",
    2: "DeviceMemoryBarrier()", 3: "DeviceMemoryBarrierWithGroupSync()",
    10: "AllMemoryBarrier()", 11: "AllMemoryBarrierWithGroupSync()",
}  # fmt: skip
_VERTEX_ARRAYS = {
    "gsVertexAxis": "input",
    "index": "output",
    "vertexIndex": "vertices",
    "primitiveIndex": "primitives",
}
_GENERAL_PHRASES = {
    "$semantic": "SEMANTIC.x", "$member": "buffer.member", "$element": "buffer[index]", "$ray": "ray",
    "$barrier": "‹Group|Device|All›MemoryBarrier[WithGroupSync]()", "$unpacked": "‹type›", "$width": "",
    "$resource": "",
}  # fmt: skip


def reading(call: Instruction, naming: Naming) -> str:
    """`Albedo.SampleLevel(Linear, uv, lod)`, without debug info `(Linear, TEXCOORD0.xy, %9)`.

    Empty where HLSL has no counterpart.
    """
    description = description_of(call.form)
    return _Reader(call, description, naming, is_brief=False).text() if description else ""


def brief_reading(call: Instruction, naming: Naming) -> str:
    """`Albedo.SampleLevel(Linear, …)`: the names without the values."""
    description = description_of(call.form)
    return _ELLIPSES.sub("…", _Reader(call, description, naming, is_brief=True).text()) if description else ""


def short_reading(call: Instruction, naming: Naming) -> str:
    """For messages: `Albedo.SampleLevel`, `Image[…]`, `SV_Target.w`, `sqrt`; else the operation's name."""
    description = description_of(call.form)
    if description is None:
        return ""
    text = brief_reading(call, naming).removesuffix(" = …")
    if names_something(description) and not text.startswith("…"):
        return _METHOD_CALL.sub(r".\1", text) or description.name
    function = text.partition("(")[0]
    return function if function.replace(".", "").isidentifier() else description.name


def names_something(description: Description) -> bool:
    """Whether its reading holds a resource, a member or a semantic."""
    template = description.hlsl[""]
    return bool(description.handles) or "{$semantic}" in template or "{$resource}" in template


def general_reading(description: Description) -> str:
    """With the operands' names in place of a call's values."""

    def name(placeholder: re.Match[str]) -> str:
        key = placeholder[1]
        if key[0] == "?":
            return f"[{key[1:]}]" if placeholder.string[placeholder.start() - 1] == "(" else f"[, {key[1:]}]"
        is_in_word = placeholder.string[placeholder.start() - 1 : placeholder.start()].isidentifier()
        return _GENERAL_PHRASES.get(key, f"‹{key}›" if is_in_word else key.replace("+", ", "))

    return _PLACEHOLDER.sub(name, description.hlsl[""])


@cache
def _parts(template: str) -> list[str]:
    """Text at even indices, placeholders at odd ones."""
    return _PLACEHOLDER.split(template)


class _Reader:
    def __init__(self, call: Instruction, description: Description, naming: Naming, is_brief: bool) -> None:
        self._call = call
        self._description = description
        self._naming = naming
        self._is_brief = is_brief
        self._operands = call.operands

    def text(self) -> str:
        parts = list(_parts(self._template()))
        is_last = True
        for index in range(len(parts) - 2, 0, -2):
            key = parts[index]
            if key[0] == "$":
                parts[index] = _PHRASES[key](self)
            elif key[0] != "?":
                parts[index] = self._vector(key)
            elif self._is_left_out(key[1:], is_last):
                parts[index] = ""
            else:
                parts[index] = ("" if parts[index - 1].endswith("(") else ", ") + self._vector(key[1:])
                is_last = False
        return "".join(parts)

    def _template(self) -> str:
        templates = self._description.hlsl
        found = origins(self._handle(), self._naming) if len(templates) > 1 else []
        # Even with the handle unknown, only a byte-address buffer has no offset within the element.
        offset = self._argument("elementOffset")
        kind = ResourceKind.RawBuffer if offset and offset.is_undef else ResourceKind.Invalid
        kind = found[0].properties.kind if found and found[0].properties else kind
        variant = "raw" if kind is ResourceKind.RawBuffer else "multisampled" if kind.is_multisampled else ""
        return templates.get(variant, templates[""])

    def _handle(self) -> Value | None:
        return self._call.operand(self._description.handles[0])

    def _indices(self, key: str) -> list[int]:
        """Of the operands that a placeholder names, less any `undef` that only pads a vector."""
        found = []
        mask = self._argument("mask") if key == "value" else None
        written = (mask.unsigned or 0).bit_length() if mask else 0
        for name in key.split("+"):
            group = [index for index in self._description.groups.get(name, ()) if index < len(self._operands)]
            while len(group) > written and self._operands[group[-1]].is_undef:
                group.pop()
            found += group
        return found

    def _is_left_out(self, key: str, is_last: bool) -> bool:
        values = [self._operands[index] for index in self._indices(key)]
        is_zero = all(value.kind is ValueKind.ZERO or value.integer == 0 for value in values)
        return not values or (key == "offset" and is_last and is_zero)

    def _vector(self, key: str) -> str:
        indices = self._indices(key)
        if len(indices) == 1:
            return self._operand(indices[0])
        if self._is_brief or not indices:
            return "…" if self._is_brief else "undef"
        values = [self._operands[index] for index in indices]
        names = swizzled(map(self._lane, values))
        lanes = sum(value.type.lanes for value in values)
        return (
            names[0] if len(names) == 1 else f"{type_text(values[0].type.scalar, lanes)}({', '.join(names)})"
        )

    def _operand(self, index: int) -> str:
        value, operand = self._operands[index], self._description.operands[index]
        if operand.type == "res":
            return resource_name(value, self._naming) or literal(value)
        if enumeration := enumeration_of(operand):
            word = None if value.unsigned is None else enumeration.spelling(value.unsigned)
            if not enumeration.is_mask:
                return "…" if word is None else word
            if word and not self._is_brief:
                return word
        return "…" if self._is_brief else str(self._lane(value))

    def _lane(self, value: Value) -> LaneName:
        if value.kind is ValueKind.GLOBAL:
            return LaneName(variable_title(value.text))
        variables, producer = self._naming.variables, self._naming.scope.producer(value)
        return (
            (variables and variables.name(value, self._call))
            or (producer and value_lane(producer, self._naming))
            or LaneName(literal(value))
        )

    def _argument(self, *names: str) -> Value | None:
        return self._description.argument(self._call, *names)

    def semantic(self) -> str:
        lane = str(signature_lane(self._call, self._naming) or "…")
        for operand, array in _VERTEX_ARRAYS.items():
            if (vertex := self._argument(operand)) and not vertex.is_undef:
                return f"{array}[{literal(vertex)}].{lane}"
        return lane

    def resource(self) -> str:
        return resource_name(result_of(self._call), self._naming)

    def member(self) -> str:
        names = swizzled(filter(None, buffer_lanes(self._call, self._naming)))
        if names:
            buffer = resource_name(self._handle(), self._naming) + "."
            return ", ".join([names[0], *(name.removeprefix(buffer) for name in names[1:])])
        place, unit = (
            self._argument("regIndex", "byteOffset"),
            "row" if self._argument("regIndex") else "byte",
        )
        return f"{self._operand(self._description.handles[0])}.‹{unit} {literal(place)}›" if place else ""

    def element(self) -> str:
        lanes = buffer_lanes(self._call, self._naming)
        if lanes and lanes[0]:
            # A load without a mask covers more than its member.
            return swizzled(lane for lane in lanes if lane and lane.stem == lanes[0].stem)[0]
        handle, index = self._handle(), self._argument(*BUFFER_INDEX)
        if handle is None or index is None:
            return "…"
        name = self._operand(self._description.handles[0])
        found = origins(handle, self._naming)
        properties = found[0].properties if found else None
        if properties and properties.kind.is_typed and len(self._indices("offset")) > 1:
            return f"{name}[{self._vector('offset')}]"
        offset = self._argument(*OFFSET_IN_ELEMENT)
        inside = (
            f".‹byte {literal(offset)}›" if offset and not offset.is_undef and offset.integer != 0 else ""
        )
        return f"{name}[{literal(index)}]{inside}"

    def width(self) -> str:
        scalar, count = moved_type(self._call, self._description, self._naming)
        if scalar is I32 and count <= 4:
            return str(count) if count > 1 else ""
        return f"<{type_text(scalar, count)}>"

    def ray(self) -> str:
        names = {name.lower(): name for name in self._description.groups}
        fields = (self._vector(names[field]) for field in ("origin", "tmin", "direction", "tmax"))
        return "…" if self._is_brief else f"RayDesc{{{', '.join(fields)}}}"

    def barrier(self) -> str:
        mode = self._argument("barrierMode")
        return BARRIERS.get(mode.unsigned or 0, "") if mode else ""

    def unpacked(self) -> str:
        return self._vector("unpackMode") + ("16" if self._call.form.type.text.endswith("16") else "32")


_PHRASES: dict[str, Callable[[_Reader], str]] = {
    "$semantic": _Reader.semantic,
    "$resource": _Reader.resource,
    "$member": _Reader.member,
    "$element": _Reader.element,
    "$width": _Reader.width,
    "$ray": _Reader.ray,
    "$barrier": _Reader.barrier,
    "$unpacked": _Reader.unpacked,
}
