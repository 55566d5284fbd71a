"""`ISG1`, `OSG1` and `PSG1` against the signatures in the metadata."""

from collections.abc import Iterator

from shaderlens.binary.container import PURPOSES, region
from shaderlens.binary.parts.signatures import NO_REGISTER, SignatureRow, read_signature
from shaderlens.model.container import Part
from shaderlens.model.entries import Element
from shaderlens.model.entry_properties import DOMAIN_PATCH_DOMAIN, HULL_PATCH_DOMAIN, entry_property
from shaderlens.model.enums import ComponentType, SemanticKind, Stage
from shaderlens.model.module import Module
from shaderlens.passes.container.problems import Fault, Problem, differences, is_before
from shaderlens.passes.flags.catalog import Bit

DYNAMIC_MASK_TAG, _USAGE_TAG = 2, 3
_HEADER_SIZE, _ROW_SIZE, _PAD_OFFSET = 8, 32, 26
_SYSTEM_VALUES = {
    "Position": 1, "ClipDistance": 2, "CullDistance": 3, "RenderTargetArrayIndex": 4, "ViewPortArrayIndex": 5,
    "VertexID": 6, "PrimitiveID": 7, "InstanceID": 8, "IsFrontFace": 9, "SampleIndex": 10, "Barycentrics": 23,
    "ShadingRate": 24, "CullPrimitive": 25, "Target": 64, "Depth": 65, "Coverage": 66,
    "DepthGreaterEqual": 67, "DepthLessEqual": 68, "StencilRef": 69, "InnerCoverage": 70,
}  # fmt: skip
_ISOLINE, _LINE_DETAIL = 1, 15
_FACTORS = {
    SemanticKind.TessFactor: {_ISOLINE: 16, 2: 13, 3: 11},
    SemanticKind.InsideTessFactor: {2: 14, 3: 12},
}
"""By the patch's domain."""
_TYPES = {"I1": 1, "U32": 1, "I32": 2, "F32": 3, "U16": 4, "I16": 5, "F16": 6, "U64": 7, "I64": 8, "F64": 9}
_MIN_PRECISIONS = {ComponentType.F16: 1, ComponentType.I16: 4, ComponentType.U16: 5}


def part_type(module: Module, element: Element) -> int:
    """Parts number component types as Direct3D does, not as DXIL does."""
    is_unknown = element.component_type is ComponentType.I1 and is_before(module.shader, (1, 5))
    return 0 if is_unknown else _TYPES.get(element.component_type.name, 0)


def tagged(module: Module, element: Element, tag: int) -> int:
    node = module.symbols.node(element.node)
    extra = node.child(10) if node else None
    return (extra.unsigned(extra.tags().get(tag, -1)) or 0) if extra else 0


def signature_problems(module: Module, part: Part, side: int) -> Iterator[Problem]:
    entry = module.shader.entries[0]
    is_input = side == 0 or (side == 2 and entry.stage is Stage.DOMAIN)
    elements = (entry.inputs, entry.outputs, entry.patch_constants)[side]
    expected = [(element, row) for element in elements for row in _rows(module, element, is_input)]
    found, title = read_signature(region(part)), f"The {PURPOSES[part.name]} ({part.name})"
    unmatched = list(found)
    for element, row in expected:
        same = [each for each in unmatched if each[:3] == row[:3]]
        if not same:
            yield Problem(Fault.DIFFERS, f"{title} lacks {_semantic(row)}.", element.node)
            continue
        nearest = row if row in same else same[0]
        unmatched.remove(nearest)
        if changed := differences(_fields(nearest), _fields(row)):
            yield Problem(Fault.DIFFERS, f"{title} differs for {_semantic(row)}: {changed}.", element.node)
    for row in unmatched:
        yield Problem(Fault.DIFFERS, f"{title} has {_semantic(row)}, which the module lacks.", entry.node)
    if found != sorted(found, key=lambda row: (row.stream, row.register)):
        yield Problem(Fault.DIFFERS, f"{title} is not in the order of its registers.", entry.node)
    elif not unmatched and len(found) == len(expected) and not _is_plain(module, part.data, elements):
        yield Problem(Fault.DIFFERS, f"{title} is not laid out as the validator expects.", entry.node)


def _is_plain(module: Module, data: bytes, elements: tuple[Element, ...]) -> bool:
    """Header, rows and names follow one another, with no other byte."""
    is_packed = not is_before(module.shader, (1, 7))  # From then on, equal names are stored once.
    names = {(e.name, 0 if is_packed or e.kind.spelling else e.id) for e in elements}
    rows_end = _HEADER_SIZE + _ROW_SIZE * int.from_bytes(data[:4], "little")
    end = rows_end + sum(len(name.encode()) + 1 for name, _ in names)
    pads = (data[at : at + 2] for at in range(_HEADER_SIZE + _PAD_OFFSET, rows_end, _ROW_SIZE))
    is_sized = len(data) == end + -end % 4 * is_packed
    return (
        is_sized and data[4:8] == _HEADER_SIZE.to_bytes(4, "little") and not any(b"".join(pads) + data[end:])
    )


def _semantic(row: SignatureRow) -> str:
    return f"{row.name}{row.semantic_index}"


def _fields(row: SignatureRow) -> dict[str, object]:
    return {f"the {name.replace('_', ' ')}": value for name, value in row._asdict().items()}


def _rows(module: Module, element: Element, is_input: bool) -> Iterator[SignatureRow]:
    shader, entry = module.shader, module.shader.entries[0]
    shift = max(element.start_column, 0) & 3 if element.start_row >= 0 else 0
    mask = (1 << min(element.columns, 4)) - 1 << shift
    if is_before(shader, (1, 5)):
        usage = 0 if is_input else ~mask & 0xFF
    else:
        usage = tagged(module, element, _USAGE_TAG) << shift
        usage = usage if is_input else ~usage & 0xF
    domain = entry_property(
        module.symbols, entry, HULL_PATCH_DOMAIN if entry.stage is Stage.HULL else DOMAIN_PATCH_DOMAIN
    )
    system_value = _FACTORS.get(element.kind, {}).get(domain or 0) or _SYSTEM_VALUES.get(element.kind.name, 0)
    is_native = module.declared_flags and module.declared_flags.mask & Bit.NativeLowPrecisionMode
    for row, index in enumerate(element.semantic_indices or (0,)):
        yield SignatureRow(
            element.stream,
            element.kind.spelling or element.name,
            index,
            _LINE_DETAIL
            if row and domain == _ISOLINE and element.kind is SemanticKind.TessFactor
            else system_value,
            part_type(module, element),
            element.start_row + row if element.start_row >= 0 else NO_REGISTER,
            mask,
            usage,
            0 if is_native else _MIN_PRECISIONS.get(element.component_type, 0),
        )
