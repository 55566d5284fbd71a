"""Single numbers among a DXIL entry point's properties."""

from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import EntryTag
from shaderlens.model.symbols import Node, Symbols

Place = tuple[EntryTag, int | None]
"""A tag, and a field if the tag's value is a node."""

RAY_PAYLOAD: Place = (EntryTag.RayPayloadSize, None)
AMPLIFICATION_PAYLOAD: Place = (EntryTag.ASState, 1)
MESH_PAYLOAD: Place = (EntryTag.MSState, 4)
GEOMETRY_PRIMITIVE: Place = (EntryTag.GSState, 0)
GEOMETRY_STREAMS: Place = (EntryTag.GSState, 2)
GEOMETRY_TOPOLOGY: Place = (EntryTag.GSState, 3)
HULL_INPUT_POINTS: Place = (EntryTag.HSState, 1)
HULL_OUTPUT_POINTS: Place = (EntryTag.HSState, 2)
HULL_PATCH_DOMAIN: Place = (EntryTag.HSState, 3)
DOMAIN_PATCH_DOMAIN: Place = (EntryTag.DSState, 0)
DOMAIN_INPUT_POINTS: Place = (EntryTag.DSState, 1)


def properties_node(symbols: Symbols, entry: EntryPoint) -> Node | None:
    node = symbols.node(entry.node)
    return node.child(4) if node else None


def entry_property(symbols: Symbols, entry: EntryPoint, place: Place) -> int | None:
    tag, field = place
    properties = properties_node(symbols, entry)
    if properties is None:
        return None
    index = properties.tags().get(tag, -1)
    if field is None:
        return properties.unsigned(index)
    state = properties.child(index)
    return state.unsigned(field) if state else None
