"""The comments that DXC adds after an instruction."""

from functools import cache

from shaderlens.binary.bitcode import debug_nodes
from shaderlens.binary.bitcode.constants import Value
from shaderlens.binary.bitcode.metadata import Item, Node
from shaderlens.binary.spelling import unquoted
from shaderlens.model.enums import ComponentType, ResourceKind, member_or
from shaderlens.model.operations import operations

DEBUG_FUNCTIONS = ("llvm.dbg.declare", "llvm.dbg.value")
ANNOTATE_HANDLE = 216
_DEEPEST_SCOPE = 1000
_FEEDBACK_TYPES = {0: "MinMip", 1: "MipRegionUsed"}


def source_place(location: Node) -> str:
    return f" ; line:{location.record[1]} col:{location.record[2]}" if location.record[1] else ""


def variable(described: Item, expression: Item) -> str:
    if not (
        isinstance(described, Node)
        and isinstance(expression, Node)
        and expression.code == debug_nodes.EXPRESSION
    ):
        return ""
    text = f' ; var:"{_name(described)}" {debug_nodes.node_text(expression.code, expression.record, [])}'
    scope = described.labelled("scope")
    for _ in range(_DEEPEST_SCOPE):
        if not isinstance(scope, Node) or scope.code not in debug_nodes.BLOCKS:
            break
        scope = scope.labelled("scope")
    return f'{text} func:"{_name(scope)}"' if isinstance(scope, Node) else text


def _name(node: Node) -> str:
    name = node.labelled("name")
    return unquoted(name) if isinstance(name, str) else ""


def operation(opcode: int) -> str:
    return _signatures().get(opcode) or f"  ; invalid DXIL opcode #{opcode}"


@cache
def _signatures() -> dict[int, str]:
    return {
        opcode: f"  ; {found.name}({','.join(operand.name for operand in found.operands)})"
        for opcode, found in operations().items()
    }


def resource(properties: Value) -> str:
    """For `annotateHandle`."""
    basic, detail = (part.number or 0 for part in properties.parts) if len(properties.parts) == 2 else (0, 0)
    return f"  resource: {_resource_type(basic, detail)}"


def _resource_type(basic: int, detail: int) -> str:
    kind = member_or(basic & 0xFF, ResourceKind.Invalid)
    is_uav, is_rov, is_coherent, has_extra, is_reorder_coherent = (basic >> bit & 1 for bit in range(12, 17))
    access = (
        "globallycoherent " * is_coherent + "reordercoherent " * is_reorder_coherent + ("RW", "ROV")[is_rov]
    ) * is_uav
    if kind.is_typed:
        component, count = member_or(detail & 0xFF, ComponentType.Invalid), detail >> 8 & 0xFF
        name = (
            component.name
            if ComponentType.I1 <= component <= ComponentType.UNormF64
            else "<invalid CompType>"
        )
        return f"{access}{kind.name}<{f'{count}x' if count > 1 else ''}{name}>"
    match kind:
        case ResourceKind.Sampler:
            return "SamplerComparisonState" if has_extra else "SamplerState"
        case ResourceKind.RawBuffer:
            return f"{access}ByteAddressBuffer"
        case ResourceKind.StructuredBuffer:
            return f"{access}StructuredBuffer<stride={detail}{', counter' * (is_uav & has_extra)}>"
        case ResourceKind.FeedbackTexture2D | ResourceKind.FeedbackTexture2DArray:
            return f"{kind.name}<{_FEEDBACK_TYPES.get(detail, '<invalid sampler feedback type>')}>"
    is_invalid = kind is ResourceKind.Invalid or (kind is ResourceKind.TBuffer and is_uav)
    return "<invalid resource properties>" if is_invalid else kind.name
