"""The header's list of a ray-tracing library's subobjects."""

from collections.abc import Iterator

from shaderlens.binary.bitcode.constants import Value
from shaderlens.binary.bitcode.module import Module
from shaderlens.binary.parts.runtime_data import Subobject, SubobjectKind

_STATE_FLAGS = {
    1: "STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS",
    2: "STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS",
    4: "STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS",
}
_PIPELINE_FLAGS = {
    0x100: "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES",
    0x200: "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES",
    0x400: "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS",
}
_HIT_GROUP_TYPES = {0: "Triangle", 1: "ProceduralPrimitive"}


def metadata_subobjects(module: Module) -> Iterator[Subobject]:
    """Where the compiler has not yet moved them to `RDAT`."""
    listed = module.metadata.named.get("dx.subobjects")
    for node in listed.children() if listed else ():
        kind, data = SubobjectKind(node.number(1)), node.child(2).get(0)
        numbers, strings = (node.number(2), node.number(3)), (node.string(4), node.string(5), node.string(3))
        if kind is SubobjectKind.SubobjectToExportsAssociation:
            exports = node.child(3)
            yield Subobject(
                kind,
                node.string(0),
                numbers,
                (node.string(2), *map(exports.string, range(len(exports.operands)))),
            )
        elif isinstance(data, Value):
            yield Subobject(kind, node.string(0), (0, data.type.size), (node.string(3),))
        else:
            yield Subobject(kind, node.string(0), numbers, strings)


def subobject_lines(subobjects: list[Subobject]) -> Iterator[str]:
    if subobjects:
        yield from ("", " Subobjects:", "")
        yield from (f"  {each.kind.name} {each.name} = {{ {_fields(each)} }};" for each in subobjects)
        yield ""


def _flags(mask: int, names: dict[int, str], unknown: str) -> str:
    return (
        " | ".join(names.get(1 << bit, f"<invalid {unknown}>") for bit in range(32) if mask >> bit & 1) or "0"
    )


def _fields(subobject: Subobject) -> str:
    first, second, *_ = subobject.numbers
    quoted = [f'"{text}"' for text in subobject.strings]
    match subobject.kind:
        case SubobjectKind.StateObjectConfig:
            return _flags(first, _STATE_FLAGS, "StateObjectFlag")
        case SubobjectKind.GlobalRootSignature | SubobjectKind.LocalRootSignature:
            return ", ".join([f"<{second} bytes>", *(text for text in quoted if text != '""')])
        case SubobjectKind.SubobjectToExportsAssociation:
            return f"{quoted[0]}, {{ {', '.join(quoted[1:])} }} "
        case SubobjectKind.RaytracingShaderConfig:
            return f"MaxPayloadSizeInBytes = {first}, MaxAttributeSizeInBytes = {second}"
        case SubobjectKind.RaytracingPipelineConfig:
            return f"MaxTraceRecursionDepth = {first}"
        case SubobjectKind.HitGroup:
            kind = _HIT_GROUP_TYPES.get(first, "<invalid HitGroupType>")
            return "HitGroupType = {}, Anyhit = {}, Closesthit = {}, Intersection = {}".format(kind, *quoted)
        case SubobjectKind.RaytracingPipelineConfig1:
            flags = _flags(second, _PIPELINE_FLAGS, "RaytracingPipelineFlags")
            return f"MaxTraceRecursionDepth = {first}, Flags = {flags}"
