"""The names of the fields in DXIL's metadata, which has only positions and tags."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from shaderlens.model.enums import STAGE_BY_KIND, EntryTag, ResourceKind, SemanticKind
from shaderlens.passes.decode.enumerations import (
    COMPONENT_TYPE,
    LANES,
    NODE_IO_FLAGS,
    SAMPLER_FEEDBACK,
    Enumeration,
    counted,
    mask,
    members_of,
)


class Takes(Enum):
    """What DXC must find in a slot in order to load it. One that holds a shape takes a node."""

    INTEGER = "an integer"
    REAL = "a float"
    TEXT = "a string"
    FUNCTION = "a function"
    POINTER = "a pointer to the HLSL type"
    STRUCT = "a constant of a struct type"
    CONSTANT = "a constant"
    BYTES = "an array of i8"
    WORDS = "an array of i32"
    ANYTHING = "anything"


class Slot(NamedTuple):
    name: str
    holds: "Enumeration | Shape | None" = None
    takes: Takes = Takes.INTEGER
    may_be_null: bool = False


@dataclass(frozen=True, eq=False)
class Shape:
    """One kind of node."""

    title: str
    fixed: tuple[Slot, ...] = ()
    repeated: tuple[Slot, ...] = ()
    """What follows the fixed slots, over and over."""
    tags: Mapping[int, Slot] = field(default_factory=dict)
    """For a list of tags and values."""
    variants: Mapping[int, "Shape"] = field(default_factory=dict)
    """By the number in the last fixed slot, the shape to use instead."""
    other_variant: int | None = None
    """The one that DXC takes for an unknown number. Without it, DXC refuses the node."""
    may_be_longer: bool = False
    """Whether DXC ignores what follows the fixed slots."""


def _slots(*slots: Slot | str) -> tuple[Slot, ...]:
    return tuple(Slot(slot) if isinstance(slot, str) else slot for slot in slots)


def _record(title: str, *slots: Slot | str) -> Shape:
    return Shape(title, _slots(*slots))


def _open_record(title: str, *slots: Slot | str) -> Shape:
    return Shape(title, _slots(*slots), may_be_longer=True)


def _list(title: str, item: Slot | str, holds: Shape | None = None) -> Shape:
    return Shape(title, repeated=(Slot(item, holds) if isinstance(item, str) else item,))


def _tagged(title: str, *slots: Slot | str) -> Shape:
    """With tags from 0 up."""
    return Shape(title, tags=dict(enumerate(_slots(*slots))))


def _nested(shape: Shape) -> Slot:
    return Slot(shape.title[0].lower() + shape.title[1:], shape)


def _optional(slot: Slot) -> Slot:
    return slot._replace(may_be_null=True)


def _text(name: str) -> Slot:
    return Slot(name, takes=Takes.TEXT)


def _unread(name: str) -> Slot:
    return Slot(name, takes=Takes.ANYTHING, may_be_null=True)


_FUNCTION_SLOT = Slot("function", takes=Takes.FUNCTION)
_ROOT_SIGNATURE = _record("Serialised root signature", Slot("bytes", takes=Takes.BYTES))
_COMPONENT = Slot("component type", COMPONENT_TYPE)
_INTERPOLATION = Slot(
    "interpolation mode",
    counted("""Undefined Constant Linear LinearCentroid LinearNoperspective LinearNoperspectiveCentroid
        LinearSample LinearNoperspectiveSample"""),
)
_SEMANTIC_INDICES = _nested(_list("Semantic indices", "index of a row"))
_ELEMENT = (
    "ID", _text("semantic name"), _COMPONENT, Slot("system value", members_of(SemanticKind)),
    _SEMANTIC_INDICES, _INTERPOLATION, "rows", "columns", "start row", "start column",
)  # fmt: skip
_USED, _INDEXED = Slot("usage mask", LANES), Slot("dynamically indexed lanes", LANES)
_ELEMENT_TAGS = _tagged(
    "Extra properties of a signature element", "stream", _unread("global symbol"), _INDEXED, _USED
)
SIGNATURE_ELEMENT = _record(
    "Signature element", *_ELEMENT, _optional(Slot("extra properties", _ELEMENT_TAGS))
)
_SIGNATURES = _record(
    "Signatures",
    *(
        _optional(_nested(_list(f"{side} signature", "element", SIGNATURE_ELEMENT)))
        for side in ("Input", "Output", "Patch constant or primitive")
    ),
)

_BINDING = ("ID", Slot("variable", takes=Takes.POINTER), _text("name"), "space", "lower bound", "range size")
_KIND = Slot("kind", members_of(ResourceKind))


def _extra(owner: str, *slots: Slot | str) -> Slot:
    return _optional(Slot("extra properties", _tagged(f"Extra properties of {owner}", *slots)))


_FORMAT = (Slot("element type", COMPONENT_TYPE), "stride in bytes")
_UAV_TAGS = _extra(
    "a resource",
    *_FORMAT,
    Slot("feedback kind", SAMPLER_FEEDBACK),
    "used by 64-bit atomics",
    "reorder coherent",
)
_RESOURCE_SHAPES = (
    _record("SRV", *_BINDING, _KIND, "sample count", _extra("a resource", *_FORMAT)),
    _record("UAV", *_BINDING, _KIND, "globally coherent", "has counter", "rasterizer ordered", _UAV_TAGS),
    _record("Constant buffer", *_BINDING, "size in bytes", _extra("a constant buffer", "is a tbuffer")),
    _record(
        "Sampler", *_BINDING, Slot("kind", counted("Default Comparison Mono")), _unread("extra properties")
    ),
)
_RESOURCES = _record(
    "Resources",
    *(_optional(Slot(f"{of.title}s", _list(f"{of.title}s", "resource", of))) for of in _RESOURCE_SHAPES),
)

_THREADS = _nested(_open_record("Thread group size", "x", "y", "z"))
_DOMAIN = Slot("domain", counted("Undefined IsoLine Tri Quad"))
_PATCHES = " ".join(f"ControlPointPatch{count}" for count in range(1, 33))
_GEOMETRY = _record(
    "Geometry shader state",
    Slot("input primitive", counted(f"Undefined Point Line Triangle - - LineAdj TriangleAdj {_PATCHES}")),
    "max vertex count",
    Slot("active streams", mask("none", "stream0 stream1 stream2 stream3")),
    Slot("output topology", counted("Undefined PointList LineList LineStrip TriangleList TriangleStrip")),
    "instance count",
)
_HULL = _record(
    "Hull shader state", _FUNCTION_SLOT._replace(name="patch constant function"), "input control points",
    "output control points", _DOMAIN,
    Slot("partitioning", counted("Undefined Integer Pow2 FractionalOdd FractionalEven")),
    Slot("output primitive", counted("Undefined Point Line TriangleCW TriangleCCW")),
    Slot("max tessellation factor", takes=Takes.REAL),
)  # fmt: skip
_MESH = _record(
    "Mesh shader state", _THREADS, "max vertex count", "max primitive count",
    Slot("output topology", counted("Undefined Line Triangle")), "payload size in bytes",
)  # fmt: skip
_NODE_ID = _open_record("Node ID", _text("name"), "array index")
_GRID_FIELD = _record("SV_DispatchGrid field", "byte offset", _COMPONENT, "component count")
_NODE_IO = _tagged(
    "Node input or output", Slot("receiving node", _NODE_ID), Slot("kind", NODE_IO_FLAGS),
    _nested(_tagged("Record type", "size in bytes", Slot("SV_DispatchGrid", _GRID_FIELD), "alignment")),
    "max records", "shares max records with output", "array size", "allows sparse nodes",
)  # fmt: skip
PROPERTIES = Shape(
    "Properties of an entry point",
    tags={
        EntryTag.ShaderFlags: Slot("shader flags"),
        EntryTag.GSState: _nested(_GEOMETRY),
        EntryTag.DSState: _nested(_record("Domain shader state", _DOMAIN, "input control points")),
        EntryTag.HSState: _nested(_HULL),
        EntryTag.NumThreads: Slot("numthreads", _THREADS.holds),
        EntryTag.AutoBindingSpace: _nested(_open_record("Automatic binding space", "space")),
        EntryTag.RayPayloadSize: Slot("payload size in bytes"),
        EntryTag.RayAttribSize: Slot("attribute size in bytes"),
        EntryTag.ShaderKind: Slot("shader kind", Enumeration(STAGE_BY_KIND)),
        EntryTag.MSState: _nested(_MESH),
        EntryTag.ASState: _nested(_record("Amplification shader state", _THREADS, "payload size in bytes")),
        EntryTag.WaveSize: _nested(_open_record("Wave size", "lanes")),
        EntryTag.EntryRootSig: _nested(_ROOT_SIGNATURE),
        EntryTag.NodeLaunchType: Slot("launch type", counted("Invalid Broadcasting Coalescing Thread Mesh")),
        EntryTag.NodeIsProgramEntry: Slot("is a program entry"),
        EntryTag.NodeId: _nested(_NODE_ID),
        EntryTag.NodeLocalRootArgumentsTableIndex: Slot("local root arguments table index"),
        EntryTag.ShareInputOf: Slot("shares the input of", _NODE_ID),
        EntryTag.NodeDispatchGrid: _nested(_open_record("Dispatch grid", "x", "y", "z")),
        EntryTag.NodeMaxRecursionDepth: Slot("max recursion depth"),
        EntryTag.NodeInputs: _nested(_list("Node inputs", "input", _NODE_IO)),
        EntryTag.NodeOutputs: _nested(_list("Node outputs", "output", _NODE_IO)),
        EntryTag.NodeMaxDispatchGrid: _nested(_open_record("Max dispatch grid", "x", "y", "z")),
        EntryTag.RangedWaveSize: _nested(_open_record("Wave size range", "minimum", "maximum", "preferred")),
        EntryTag.GroupSharedLimit: Slot("groupshared limit in bytes"),
    },
)
_ENTRY = _record(
    "Entry point",
    _optional(_FUNCTION_SLOT),
    _text("name"),
    _optional(_nested(_SIGNATURES)),
    _optional(_nested(_RESOURCES)),
    _optional(Slot("properties", PROPERTIES)),
)

_MATRIX = _record("Matrix", "rows", "columns", Slot("orientation", counted("Undefined RowMajor ColumnMajor")))
_FIELD = _tagged(
    "Field annotation", _unread("template arguments"), "unorm", _nested(_MATRIX), "constant buffer offset",
    _text("semantic"), _INTERPOLATION, _text("name"), _COMPONENT, "precise", "is used",
    Slot("resource properties", takes=Takes.CONSTANT), _unread("bit fields"), "bit width", "vector size",
)  # fmt: skip
_QUALIFIER = counted("""In Out Inout InputPatch OutputPatch OutStream0 OutStream1 OutStream2 OutStream3
    InputPrimitive OutIndices OutVertices OutPrimitives InPayload NodeIO""")
_PARAMETER = _record(
    "Parameter annotation", Slot("qualifier", _QUALIFIER), _nested(_FIELD), _SEMANTIC_INDICES
)
_STRUCT = Shape("Struct annotation", _slots("size in a constant buffer"), _slots(Slot("field", _FIELD)))
_FUNCTION = Shape(
    "Function annotation", _slots(Slot("result", _PARAMETER)), _slots(Slot("parameter", _PARAMETER))
)
_ANNOTATED = _slots(Slot("subject", counted("structs functions")))
_ANNOTATIONS = Shape(
    "Type annotations",
    _ANNOTATED,
    variants={
        0: Shape(
            "Annotations of structs",
            _ANNOTATED,
            _slots(Slot("struct", takes=Takes.STRUCT), Slot("annotation", _STRUCT)),
        ),
        1: Shape(
            "Annotations of functions", _ANNOTATED, _slots(_FUNCTION_SLOT, Slot("annotation", _FUNCTION))
        ),
    },
    other_variant=1,
)

_QUALIFIERS = _list("Payload fields", "field", _tagged("Payload field", "access qualifiers"))
_PAYLOAD = _open_record(
    "Payload annotation", "subject", Slot("struct", takes=Takes.STRUCT), _nested(_QUALIFIERS)
)

_SUBOBJECT_FIELDS: dict[int, tuple[str, *tuple[Slot | str, ...]]] = {
    0: ("StateObjectConfig", "flags"),
    1: ("GlobalRootSignature", _nested(_ROOT_SIGNATURE), _text("text")),
    2: ("LocalRootSignature", _nested(_ROOT_SIGNATURE), _text("text")),
    8: ("SubobjectToExportsAssociation", _text("subobject"), _nested(_list("Exports", _text("name")))),
    9: ("RaytracingShaderConfig", "max payload size in bytes", "max attribute size in bytes"),
    10: ("RaytracingPipelineConfig", "max recursion depth"),
    11: (
        "HitGroup",
        "is procedural",
        _text("intersection shader"),
        _text("any-hit shader"),
        _text("closest-hit shader"),
    ),
    12: ("RaytracingPipelineConfig1", "max recursion depth", "flags"),
}
_SUBOBJECT_HEAD = _slots(
    _text("name"), Slot("kind", Enumeration({n: row[0] for n, row in _SUBOBJECT_FIELDS.items()}))
)
_SUBOBJECT = Shape(
    "Subobject",
    _SUBOBJECT_HEAD,
    variants={
        n: _open_record("Subobject", *_SUBOBJECT_HEAD, *row[1:]) for n, row in _SUBOBJECT_FIELDS.items()
    },
)

_LLVM_ELEMENT = _record("Signature element", *_ELEMENT, _USED, _INDEXED, "stream")
_LLVM_SIGNATURES = _record(
    "Signatures",
    "function",
    *(_nested(_list(f"{side} signature", "element", _LLVM_ELEMENT)) for side in ("Input", "Output")),
)

LISTED_BY_NAME = {
    "!dx.version": _record("DXIL version", "major", "minor"),
    "!dx.valver": _record("Validator version", "major", "minor"),
    "!dx.shaderModel": _record("Shader model", _text("stage"), "major", "minor"),
    "!dx.resources": _RESOURCES,
    "!dx.entryPoints": _ENTRY,
    "!dx.typeAnnotations": _ANNOTATIONS,
    "!dx.subobjects": _SUBOBJECT,
    "!dx.viewIdState": _record(
        "View ID state", Slot("which outputs depend on which inputs, packed", takes=Takes.WORDS)
    ),
    "!dx.dxrPayloadAnnotations": _PAYLOAD,
    "!dx.rootSignature": _ROOT_SIGNATURE,
    "!dx.source.contents": _record("Source file", "name", "text"),
    "!dx.semantic.signatures": _LLVM_SIGNATURES,
    "!hlsl.cbs": Shape("Constant buffer", _slots("handle"), _slots("member")),
}
"""The shape of the nodes that each named metadata lists."""
