"""The header's tables of signature elements and of bindings, and its dependences on the view."""

from collections.abc import Iterator

from shaderlens.binary.bitcode.constants import Value
from shaderlens.binary.bitcode.metadata import Node
from shaderlens.binary.header.reflection import Declared, Reflection
from shaderlens.binary.parts.dependences import Dependences, read_view_id_state
from shaderlens.model.enums import ResourceClass, ResourceKind, SemanticKind, Stage, member_or
from shaderlens.model.resources import UNBOUNDED

_INTERPOLATIONS = dict(enumerate((
    "", "nointerpolation", "linear", "centroid", "noperspective", "noperspective centroid", "sample",
    "noperspective sample",
)))  # fmt: skip
_DYNAMIC_MASK_TAG = 2
_CLASS_WORDS = (("texture", "T", "t"), ("UAV", "U", "u"), ("cbuffer", "CB", "cb"), ("sampler", "S", "s"))
_FORMATS = dict(enumerate((
    "invalid", "i1", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64", "snorm_f16", "unorm_f16",
    "snorm_f32", "unorm_f32", "snorm_f64", "unorm_f64", "p32i8", "p32u8",
)))  # fmt: skip
_DIMENSIONS = (
    "invalid", "1d", "2d", "2dMS", "3d", "cube", "1darray", "2darray", "2darrayMS", "cubearray", "buf",
    "rawbuf", "structbuf", "cbuffer", "sampler", "tbuffer", "ras", "fbtex2d", "fbtex2darray",
)  # fmt: skip


def element_lines(reflection: Reflection) -> Iterator[str]:
    titles = (
        ("Vertex Output", "Primitive Output")
        if reflection.stage is Stage.MESH
        else ("Output", "Patch Constant")
    )
    for index, title in enumerate(("Input", *titles)):
        elements = reflection.entry.child(2).child(index).children()
        if elements and reflection.stage is not Stage.LIBRARY:
            yield from ("", f" {title} signature:", "")
            yield " Name                 Index             InterpMode DynIdx"
            yield " -------------------- ----- ---------------------- ------"
            yield from map(_element_line, elements)


def _element_line(element: Node) -> str:
    name = member_or(element.number(3), SemanticKind.Invalid).spelling or element.string(1)
    extra = element.child(10)
    mask = extra.number(extra.position(_DYNAMIC_MASK_TAG))
    letters = "".join(letter for bit, letter in enumerate("xyzw") if mask >> bit & 1)
    interpolation = _INTERPOLATIONS.get(element.number(5), "invalid")
    return f" {name:20} {element.child(4).number(0):5} {interpolation:>22}   {letters:>4}"


def binding_lines(reflection: Reflection) -> Iterator[str]:
    yield from ("", " Resource Bindings:", "")
    yield " Name                                 Type  Format         Dim      ID      HLSL Bind  Count"
    yield " ------------------------------ ---------- ------- ----------- ------- -------------- ------"
    order = ResourceClass.CBuffer, ResourceClass.Sampler, ResourceClass.SRV, ResourceClass.UAV
    for resource in reflection.resources(*order):
        word, prefix, letter = _CLASS_WORDS[resource.resource_class]
        number, space, register, count = map(resource.node.number, (0, 3, 4, 5))
        binding = f"{letter}{register}" + f",space{space}" * bool(space)
        element, dimension = _shape(resource)
        yield (
            f" {resource.name:31}{word:>10}{element:>8}{dimension:>12}{prefix + str(number):>8}{binding:>15}"
            f"{'unbounded' if count == UNBOUNDED else count:>6}"
        )
    yield ""


def _shape(resource: Declared) -> tuple[str, str]:
    if resource.resource_class in (ResourceClass.CBuffer, ResourceClass.Sampler):
        return "NA", "NA"
    node, kind, is_uav = resource.node, resource.kind, resource.resource_class is ResourceClass.UAV
    if kind.is_raw_or_structured:
        access = "r/o" if not is_uav else "r/w+cnt" if node.number(8) else "r/w"
        return "byte" if kind is ResourceKind.RawBuffer else "struct", access
    extra = node.child(10 if is_uav else 8)
    samples = node.number(7) if kind.is_multisampled and not is_uav else 0
    return _FORMATS.get(extra.number(extra.position(0)), "invalid"), f"{_DIMENSIONS[kind]}{samples or ''}"


def view_id_lines(reflection: Reflection) -> Iterator[str]:
    serialized = reflection.module.metadata.first("dx.viewIdState").get(0)
    if not isinstance(serialized, Value):
        return
    words = [part.number or 0 for part in serialized.parts] or [0] * min(serialized.type.size, 16)
    stage = reflection.stage
    inputs, streams, patch = read_view_id_state(words, stage, reflection.uses_view_id)
    counts, tables = f"outputs: {streams[0].outputs}", [("Outputs", streams[0])]
    if stage is Stage.GEOMETRY:
        counts = f"outputs per stream: {{ {', '.join(str(stream.outputs) for stream in streams)} }}"
        tables = [
            (f"Outputs for Stream {number}", stream)
            for number, stream in enumerate(streams)
            if stream.outputs
        ]
    elif patch and stage is Stage.DOMAIN:
        counts += f", patchconst: {len(patch.on_inputs)}"
    elif patch:
        counts += f", {'patchconst' if stage is Stage.HULL else 'primitive outputs'}: {patch.outputs}"
        tables.append(("PCOutputs" if stage is Stage.HULL else "Primitive Outputs", patch))
    yield from ("", " ViewId state:", "", f" Number of inputs: {inputs}, {counts}")
    for title, table in tables:
        dependent = [output for output in range(table.outputs) if table.on_view >> output & 1]
        yield f" {title} dependent on ViewId: {_set(dependent)}"
    for title, table in tables:
        yield from _contributions("Inputs", title, table)
    if patch and stage is Stage.DOMAIN:
        yield from _contributions("PCInputs", "Outputs", patch)
    yield ""


def _set(numbers: list[int]) -> str:
    return f"{{ {', '.join(map(str, numbers))} }}"


def _contributions(source: str, target: str, table: Dependences) -> Iterator[str]:
    yield f" {source} contributing to computation of {target}:"
    for output in range(table.outputs):
        if inputs := [number for number, mask in enumerate(table.on_inputs) if mask >> output & 1]:
            yield f"   output {output} depends on inputs: {_set(inputs)}"
