"""From a pipeline's text to its description."""

from collections.abc import Mapping
from math import prod

from shaderlens.base.wording import shortened, suggestion
from shaderlens.engine.limits import MAX_GROUPS, MAX_RESOURCES, MAX_VERTICES
from shaderlens.engine.pipeline.buffers import read_buffers
from shaderlens.engine.pipeline.description import (
    KINDS,
    Attribute,
    BufferData,
    Descriptor,
    Draw,
    Expectation,
    Input,
    Pipeline,
    ShaderEntry,
)
from shaderlens.engine.pipeline.nodes import Node, read_nodes
from shaderlens.engine.resources.bindings import HEAP
from shaderlens.engine.resources.formats import FORMATS
from shaderlens.engine.resources.samplers import ADDRESS_MODES, COMPARISONS, Sampler
from shaderlens.model.enums import STAGE_BY_NAME, Stage

_KEYS = (
    "Shaders", "Buffers", "Samplers", "DescriptorSets", "Results", "Bindings", "DispatchParameters",
    "RuntimeSettings", "Inputs", "PushConstants",
)  # fmt: skip
_RAY_TRACING_KEYS = ("AccelerationStructures", "RayTracingPipelineConfig", "HitGroups", "ShaderBindingTable")
_STAGES = {"Compute": Stage.COMPUTE, "Vertex": Stage.VERTEX, "Pixel": Stage.PIXEL}
_CORNERS = {"PointList": 1, "LineList": 2, "TriangleList": 3}
_TOLERANCES = {"BufferExact": "", "BufferFloatULP": "ULPT", "BufferFloatEpsilon": "Epsilon"}


def read_pipeline(text: str) -> Pipeline:
    """Raises `PipelineError`."""
    root = read_nodes(text)
    for key in _RAY_TRACING_KEYS:
        if key in root:
            raise root[key].error("is for ray tracing, which cannot run here.")
    shaders = _shaders(root.with_keys(*_KEYS)["Shaders"])
    buffers = read_buffers(root.get("Buffers", []).items())
    samplers = {sampler.name: sampler for sampler in map(_sampler, root.get("Samplers", []).items()[::-1])}
    sets = root.get("DescriptorSets", [])
    tables = tuple(
        tuple(_descriptor(node, buffers, samplers) for node in table.get("Resources", []).items())
        for table in (table.with_keys("Resources") for table in sets.items())
    )
    sizes = (len(buffers[d.name].members) if d.name in buffers else 1 for table in tables for d in table)
    if sum(sizes) > MAX_RESOURCES:
        raise sets.error(f"binds more than the limit of {MAX_RESOURCES:,} resources.")
    directx = root.get("RuntimeSettings", {}).with_keys("DirectX").get("DirectX", {})
    parameters = directx.with_keys("RootParameters").get("RootParameters", [])
    dispatch = root.get("DispatchParameters", {}).with_keys("DispatchGroupCount", "VertexCount")
    return Pipeline(
        shaders,
        buffers,
        samplers,
        tables,
        tuple(_root_parameter(node, buffers) for node in parameters.items()),
        tuple(_expectation(node, buffers) for node in root.get("Results", []).items()),
        _groups(dispatch),
        _draw(root["Bindings"], dispatch, buffers) if len(shaders) > 1 else None,
        tuple(map(_input, root.get("Inputs", []).items())),
        sets.line,
    )


def _shaders(node: Node) -> tuple[ShaderEntry, ...]:
    shaders = []
    for item in node.items():
        stage = item.with_keys("Stage", "Entry", "SpecializationConstants")["Stage"]
        if stage.text().lower() in STAGE_BY_NAME.keys() - _STAGES.values():
            raise stage.error(f"is {stage.text()}, and only compute, vertex and pixel shaders can run.")
        shaders.append(ShaderEntry(_STAGES[stage.choice(_STAGES)], item["Entry"].text(), item.line))
    if len(shaders) != 1 and sorted(shader.stage for shader in shaders) != [Stage.PIXEL, Stage.VERTEX]:
        raise node.error("must have one shader, or a vertex and a pixel shader.")
    return tuple(shaders)


def _named(node: Node, known: Mapping[str, object], where: str = "Buffers") -> str:
    if (name := node.text()) not in known:
        raise node.error(f"names '{shortened(name)}', which is not in '{where}'.{suggestion(name, known)}")
    return name


def _sampler(node: Node) -> Sampler:
    filters = ("MinFilter", "MagFilter", "MipFilter")
    node.with_keys("Name", "Kind", *filters, "Address", "MinLOD", "MaxLOD", "MipLODBias", "ComparisonOp")
    compares = node.get("Kind", "Sampler").choice(("Sampler", "SamplerComparison")) != "Sampler"
    comparison = node.get("ComparisonOp", "Never")
    if compares == (comparison.choice(COMPARISONS) == "Never"):
        raise comparison.error("is needed by 'Kind: SamplerComparison', and goes with no other kind.")
    minify, magnify, mip = (
        node.get(key, default).choice(("Nearest", "Linear")) == "Linear"
        for key, default in zip(filters, ("Linear", "Linear", "Nearest"), strict=True)
    )
    address = node.get("Address", "Clamp").choice(ADDRESS_MODES)
    return Sampler(
        node["Name"].text(),
        minify,
        magnify,
        mip,
        (address, address, address),
        node.get("MinLOD", "0").number(),
        node.get("MaxLOD", "inf").number(),
        node.get("MipLODBias", "0").number(),
        comparison.text(),
    )


def _descriptor(node: Node, buffers: Mapping[str, BufferData], samplers: Mapping[str, Sampler]) -> Descriptor:
    node.with_keys(
        "Name",
        "Kind",
        "DirectXBinding",
        "HeapIndex",
        "HasCounter",
        "IsReserved",
        "TilesMapped",
        "VulkanBinding",
    )
    kind = node["Kind"].choice(KINDS)
    name = _named(node["Name"], samplers, "Samplers") if kind == "Sampler" else _named(node["Name"], buffers)
    if ("DirectXBinding" in node) == ("HeapIndex" in node):
        raise node.error(f"must give '{shortened(name)}' either 'DirectXBinding' or 'HeapIndex'.")
    if "HeapIndex" in node:
        space, register = HEAP, node["HeapIndex"].integer()
    else:
        binding = node["DirectXBinding"].with_keys("Register", "Space")
        space, register = binding["Space"].integer(), binding["Register"].integer()
    is_partial = node.get("IsReserved", "false").switch() and "TilesMapped" in node
    tiles = node["TilesMapped"].integer() if is_partial else None
    return Descriptor(name, kind, node.line, space, register, node.get("HasCounter", "false").switch(), tiles)


def _root_parameter(node: Node, buffers: Mapping[str, BufferData]) -> Descriptor | None:
    kind = node.with_keys("Kind", "Name", "Resource")["Kind"]
    if kind.choice(("Constant", "RootDescriptor", "DescriptorTable")) == "DescriptorTable":
        return None
    view = "ConstantBuffer"
    if kind.text() == "RootDescriptor":
        node = node["Resource"].with_keys("Name", "Kind")
        view = node["Kind"].choice(
            [word for word in KINDS if word.endswith("Buffer") and not KINDS[word].kind.is_typed]
        )
    name = _named(node["Name"], buffers)
    if len(buffers[name].members) > 1:
        raise node["Name"].error("names an array, which a root parameter cannot hold.")
    return Descriptor(name, view, node.line)


def _expectation(node: Node, buffers: Mapping[str, BufferData]) -> Expectation:
    node.with_keys("Result", "Rule", "Actual", "Expected", "ULPT", "Epsilon", "DenormMode", "ZeroTolerance")
    rule = node["Rule"].choice(_TOLERANCES)
    actual, expected = _named(node["Actual"], buffers), _named(node["Expected"], buffers)
    format = buffers[actual].format
    if _TOLERANCES[rule] and not (format.is_float and format.dtype == buffers[expected].format.dtype):
        raise node["Rule"].error(f"{rule} needs two buffers of one floating-point format.")
    return Expectation(
        node["Result"].text(),
        rule,
        actual,
        expected,
        node[_TOLERANCES[rule]].number() if _TOLERANCES[rule] else 0,
        node.get("ZeroTolerance", "0").number(),
        node.get("DenormMode", "Any").choice(("Any", "FTZ", "Preserve")) == "Any",
        node.line,
    )


def _groups(dispatch: Node) -> tuple[int, int, int]:
    counts = dispatch.get("DispatchGroupCount", [])
    if len(counts.items()) > 3:
        raise counts.error("takes three numbers.")
    x, y, z, *_ = *(count.integer(0, 65535) for count in counts.items()), 1, 1, 1
    if prod((x, y, z)) > MAX_GROUPS:
        raise counts.error(f"asks for more than the limit of {MAX_GROUPS:,} groups.")
    return x, y, z


def _draw(node: Node, dispatch: Node, buffers: Mapping[str, BufferData]) -> Draw:
    node.with_keys("VertexBuffer", "VertexAttributes", "RenderTarget", "Topology")
    attributes = tuple(map(_attribute, node.get("VertexAttributes", []).items()))
    vertices = buffers[_named(node["VertexBuffer"], buffers)] if attributes else None
    if vertices and "VertexCount" not in dispatch:
        count = vertices.members.shape[1] // sum(each.format.size * each.channels for each in attributes)
    else:
        count = dispatch["VertexCount"].integer()
    if count > MAX_VERTICES:
        raise dispatch.get("VertexCount", "").error(f"is over the limit of {MAX_VERTICES:,}.")
    target = buffers[_named(node["RenderTarget"], buffers)]
    corners = _CORNERS[node.get("Topology", "TriangleList").choice(_CORNERS)]
    return Draw(target, vertices, attributes, count, corners, node.line)


def _attribute(node: Node) -> Attribute:
    format = FORMATS[node.with_keys("Name", "Format", "Channels", "Offset")["Format"].choice(FORMATS)]
    return Attribute(
        node["Name"].text(),
        format,
        node["Channels"].integer(1, 4),
        node["Offset"].integer(0, 2048),
        node.line,
    )


def _input(node: Node) -> Input:
    node.with_keys("Name", "Data", "Ddx", "Ddy")
    lists = (node["Data"], node.get("Ddx", []), node.get("Ddy", []))
    values, ddx, ddy = (tuple(item.number() for item in each.items()) for each in lists)
    return Input(node["Name"].text(), values, ddx, ddy, node.line)
