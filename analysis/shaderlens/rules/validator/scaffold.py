"""Builds a whole module around the example of a validator rule."""

import re
from typing import NamedTuple

from shaderlens.model.enums import ResourceClass, ResourceKind
from shaderlens.model.operations import is_dxil_call
from shaderlens.model.prototypes import standard_body
from shaderlens.model.source import Source
from shaderlens.passes.flags.masks import module_flags

_PROFILE = re.compile(r"; (\w\w\w?)_6_([0-9]+)")
_TOP_LEVEL = re.compile(
    r"^(?:define (?s:.*?)^\}|(?:[!@]|declare |attributes |target |\S+ = type ).*(?:\n .*)*)\n?", re.MULTILINE
)
_MATRIX = re.compile(r"%dx\.types\.LinAlgMatrixC([0-9]+)M([0-9]+)N([0-9]+)U([0-9])S([0-9])\b")
_FLOAT = 9


class _Stock(NamedTuple):
    """A resource whose handle an example may use without making it."""

    resource_class: ResourceClass
    kind: ResourceKind
    detail: int = _FLOAT
    """The component type, the stride, the size, or 1 for a comparison sampler."""
    has_counter: bool = False


_STOCK = {
    "texture": _Stock(ResourceClass.SRV, ResourceKind.Texture2D),
    "integers": _Stock(ResourceClass.SRV, ResourceKind.Texture2D, 5),
    "volume": _Stock(ResourceClass.SRV, ResourceKind.Texture3D),
    "multisampled": _Stock(ResourceClass.SRV, ResourceKind.Texture2DMS),
    "buffer": _Stock(ResourceClass.SRV, ResourceKind.TypedBuffer),
    "bytes": _Stock(ResourceClass.SRV, ResourceKind.RawBuffer, 0),
    "scene": _Stock(ResourceClass.SRV, ResourceKind.RTAccelerationStructure, 4),
    "rw.texture": _Stock(ResourceClass.UAV, ResourceKind.Texture2D),
    "rw.buffer": _Stock(ResourceClass.UAV, ResourceKind.TypedBuffer),
    "rw.bytes": _Stock(ResourceClass.UAV, ResourceKind.RawBuffer, 0),
    "rw.structured": _Stock(ResourceClass.UAV, ResourceKind.StructuredBuffer, 16),
    "rw.counted": _Stock(ResourceClass.UAV, ResourceKind.StructuredBuffer, 16, has_counter=True),
    "cbuffer": _Stock(ResourceClass.CBuffer, ResourceKind.CBuffer, 32),
    "sampler": _Stock(ResourceClass.Sampler, ResourceKind.Sampler, 0),
    "comparison": _Stock(ResourceClass.Sampler, ResourceKind.Sampler, 1),
}
_PIXEL_INPUT = '!{i32 0, !"TEXCOORD", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 2, i32 0, i8 0, null}'
_DEFAULT_PROPERTIES = {
    "cs": "!{i32 4, !{i32 4, i32 1, i32 1}}",
    "as": "!{i32 10, !{!{i32 4, i32 1, i32 1}, i32 4}}",
    "ms": "!{i32 9, !{!{i32 4, i32 1, i32 1}, i32 3, i32 1, i32 2, i32 4}}",
    "gs": "!{i32 1, !{i32 3, i32 3, i32 1, i32 5, i32 1}}",
    "lib": "!{i32 8, i32 7}",
}
_EDGE_FACTORS = (
    '!{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 0, i8 3, null}'
)
_PATCH_FUNCTION = """define internal void @patch() {
call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0)
ret void
}
"""


def _record(name: str, stock: _Stock, number: int) -> str:
    head = f'i32 {number}, %Resource* undef, !"{name}", i32 0, i32 {number}, i32 1'
    if stock.resource_class in (ResourceClass.CBuffer, ResourceClass.Sampler):
        return f"!{{{head}, i32 {stock.detail}, null}}"
    flags = f"i1 false, i1 {stock.has_counter:d}, i1 false" if stock.resource_class else "i32 0"
    tags = (
        f"!{{i32 {stock.kind is ResourceKind.StructuredBuffer:d}, i32 {stock.detail}}}"
        if stock.detail
        else "null"
    )
    return f"!{{{head}, i32 {stock.kind:d}, {flags}, {tags}}}"


def _handle(name: str, stock: _Stock, number: int, minor: int) -> str:
    call, of = "call %dx.types.Handle @dx.op", int(stock.resource_class)
    if minor < 6:
        return f"%{name} = {call}.createHandle(i32 57, i8 {of}, i32 {number}, i32 {number}, i1 false)"
    has_extra = stock.has_counter or name == "comparison"
    basic = stock.kind | (stock.resource_class is ResourceClass.UAV) << 12 | has_extra << 15
    binding = f"%dx.types.ResBind {{ i32 {number}, i32 {number}, i32 0, i8 {of} }}"
    properties = f"%dx.types.ResourceProperties {{ i32 {basic}, i32 {stock.detail} }}"
    return (
        f"%{name}.bound = {call}.createHandleFromBinding(i32 217, {binding}, i32 {number}, i1 false)\n"
        f"%{name} = {call}.annotateHandle(i32 216, %dx.types.Handle %{name}.bound, {properties})"
    )


def _stock(example: str, minor: int) -> tuple[list[str], str]:
    """The instructions that make the stock values that an example uses, and the resources' metadata."""
    used = set(re.findall(r"%([\w.]+)", example)) - set(re.findall(r"%([\w.]+) =", example))
    lines = ["%n = add i32 1, 2"] * ("n" in used) + ["%flag = icmp eq i32 1, 2"] * ("flag" in used)
    records: list[list[str]] = [[] for _ in ResourceClass]
    for name, stock in _STOCK.items():
        if name in used:
            same_class = records[stock.resource_class]
            lines.append(_handle(name, stock, len(same_class), minor))
            same_class.append(_record(name, stock, len(same_class)))
    return lines, _node(*(_node(*same_class) if same_class else "null" for same_class in records))


def _node(*elements: str) -> str:
    return "!{" + ", ".join(elements) + "}"


def _declarations(text: str) -> str:
    forms = (i.form for function in Source.parse(text).modules[0].functions for i in function.instructions)
    calls = {form.callee_name: form for form in filter(is_dxil_call, forms)}
    return "".join(
        f"declare {form.type} {name}({', '.join(operand.type.text for operand in form.operands)})\n"
        for name, form in calls.items()
    )


def _type_definitions(text: str) -> str:
    names = dict.fromkeys(re.findall(r"%dx\.types\.[\w.]+", text))
    return "%Resource = type { float }\n" + "".join(
        f"{name} = type {standard_body(name)}\n" for name in names
    )


def _matrices(example: str) -> list[str]:
    found = {match[0]: match.groups() for match in _MATRIX.finditer(example)}
    return [_node(f"{name} undef", *(f"i32 {n}" for n in numbers)) for name, numbers in found.items()]


def _main_type(example: str) -> str:
    found = re.search(r"define (\w+) @main\((.*)\)", example)
    parameters = re.sub(r" %[\w.]+(?=,|$)", "", found[2]) if found else ""
    return f"{found[1] if found else 'void'} ({parameters})*"


def _metadata(example: str, profile: str, minor: int, resources: str) -> dict[str, str]:
    entries = "!90, !91" if profile == "lib" else "!91"
    matrices = {f"!{100 + index}": node for index, node in enumerate(_matrices(example))}
    return {
        "target datalayout": '"e-p:32:32"',
        "target triple": '"dxil-ms-dx"',
        "!dx.version": "!{!92}",
        "!dx.valver": "!{!93}",
        "!dx.shaderModel": "!{!94}",
        "!dx.resources": "!{!1}",
        "!dx.entryPoints": _node(entries),
        **({"!dx.targetTypes": _node(*matrices), **matrices} if matrices else {}),
        "!0": _DEFAULT_PROPERTIES.get(profile, "!{}"),
        "!1": resources,
        "!2": _node(
            _node(_PIXEL_INPUT) if profile == "ps" else "null",
            "null",
            "!{!96}" if profile == "hs" else "null",
        ),
        "!90": '!{null, !"", null, !1, !95}',
        "!91": f'!{{{_main_type(example)} @main, !"main", !2, !1, !0}}',
        "!92": f"!{{i32 1, i32 {minor}}}",
        "!93": "!{i32 1, i32 10}",
        "!94": f'!{{!"{profile}", i32 6, i32 {minor}}}',
        "!95": "!{}",
        **({"!96": _EDGE_FACTORS} if "@patch" in example else {}),
    }


def scaffold(example: str) -> str:
    """A module whose `@main` holds the example's instructions.

    A first line such as `; cs_6_6` gives the profile, which is otherwise ps_6_5. The example may use the
    handles in `_STOCK`, `i32 %n` and `i1 %flag`, and may define `!0` (the entry point's properties),
    `!1` (the resources), `!2` (the signatures) or any named metadata itself. `@patch` is a patch constant
    function that writes `!96`, the edge factors of an isoline.
    """
    found = _PROFILE.match(example)
    profile, minor = (found[1], int(found[2])) if found else ("ps", 5)
    values, resources = _stock(example, minor)
    body = "\n".join([*values, _TOP_LEVEL.sub("", example)])
    main = (
        "" if re.search(r"define .*@main\(", example) else f"define void @main() {{\n{body}\nret void\n}}\n"
    )
    code = "".join(line.rstrip() + "\n" for line in _TOP_LEVEL.findall(example)) + main
    code += _PATCH_FUNCTION * ("@patch," in example and "@patch()" not in example)
    defaults = _metadata(example, profile, minor, resources)
    metadata = "".join(f"{name} = {node}\n" for name, node in defaults.items() if f"{name} = " not in example)
    text = _type_definitions(code) + code + _declarations(code) + metadata
    return _with_flags(text, "!95" if profile == "lib" else "!0")


def _with_flags(text: str, node: str) -> str:
    if f"{node} = !{{i32 0," in text:
        return text
    tag = f"{node} = !{{i32 0, i64 {module_flags(Source.parse(text).modules[0]).mask}"
    return text.replace(f"{node} = !{{", f"{tag}, ").replace(f"{tag}, }}", f"{tag}}}")
