"""What the contents of memory need, within one function."""

from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.operations import is_dxil_call
from shaderlens.model.views import Store
from shaderlens.passes.lanes.shapes import as_mask
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.extents import Extent
from shaderlens.passes.uniformity.inputs import spirv_input_extent
from shaderlens.passes.uniformity.joins import Arrival
from shaderlens.passes.uniformity.nodes import (
    Kind,
    Needs,
    Node,
    Place,
    is_short_vector,
    join_nodes,
    lane_nodes,
    operand_nodes,
)
from shaderlens.passes.uniformity.pointers import EVERY_BYTE
from shaderlens.passes.uniformity.program import Program
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.values import Value, ValueKind

_GROUPSHARED, _SPIRV_INPUT = 3, 7


class Contents:
    def __init__(self, program: Program, extent: Extent) -> None:
        self._program, self._extent = program, extent

    def held(self, body: Body, position: int, address: Value, relative: int) -> Needs:
        """What some bytes at an address hold before an instruction."""
        pointer = self._program.pointers(body).resolve(address)
        root, extent, space = pointer.root, self._extent, address.type.address_space
        declared = self._program.symbols.definitions.get(root) if root[:1] == "@" else None
        if self._program.is_private(body, root, address.type):
            wanted = pointer.bytes_at(relative)
            return self.before(body, position, Place(root, wanted, wanted))
        if isinstance(declared, GlobalVariable):
            widest = Extent.GROUP if declared.address_space == _GROUPSHARED else Extent.DISPATCH
            if declared.address_space == _SPIRV_INPUT:
                widest = spirv_input_extent(declared, self._program.symbols, body.stage)
            return None if extent > widest else []
        call = body.producer(Value(address.type, ValueKind.LOCAL, root))
        if space or (call and (is_dxil_call(call.form) or intrinsic_name(call.form))):
            return None if extent > Extent.GROUP else []  # Memory that threads share.
        return [Node(body, Kind.UNKNOWN, position)]

    def before(self, body: Body, position: int, place: Place, used_in: int | None = None) -> list[Node]:
        variable = self._program.variable(body, place.root)
        found = variable.before(position, place, body.block_at[position] if used_in is None else used_in)
        return [*found, Node(body, Kind.UNKNOWN, position)] if variable.escapes else found

    def write(self, node: Node) -> Needs:
        body, _, position, place = node
        assert place
        instruction, variable = body.instructions[position], self._program.variable(body, place.root)
        name, operands = intrinsic_name(instruction.form), instruction.operands
        rest = place.wanted & ~variable.bytes_of(position)[1]
        earlier = self.before(body, position, place._replace(wanted=rest)) if rest else []
        if name.startswith(("memcpy", "memmove")) and len(operands) > 2:
            target = self._program.pointers(body).resolve(operands[0])
            copied = EVERY_BYTE if target.among else (place.wanted & ~rest or EVERY_BYTE) >> target.offset
            held = self.held(body, position, operands[1], copied)
            return held if held is None else held + operand_nodes(body, position, *operands) + earlier
        if (store := Store.of(instruction)) and is_short_vector(store.value.type):
            pointer = self._program.pointers(body).resolve(store.pointer)
            sizes = self._program.pointers(body).lane_bytes(store.value.type)
            lanes = as_mask(n for n, each in enumerate(sizes) if pointer.bytes_at(each) & place.wanted)
            stored = lane_nodes(body, position, store.value, lanes)
            return stored + operand_nodes(body, position, store.pointer) + earlier
        if store or name.startswith(("memset", "lifetime")):
            return operand_nodes(body, position, *operands) + earlier
        # A ray's payload, for one.
        return None if is_dxil_call(instruction.form) else [Node(body, Kind.UNKNOWN, position), *earlier]

    def merge(self, node: Node) -> Needs:
        body, _, block, place = node
        assert place
        sources = body.function.flow.predecessors[block]
        states = {source: self.before(body, body.last_of(source), place, block) for source in sources}
        arrivals: list[Arrival] = [(source, tuple(state)) for source, state in states.items()]
        return join_nodes(body, block, arrivals) + [found for state in states.values() for found in state]
