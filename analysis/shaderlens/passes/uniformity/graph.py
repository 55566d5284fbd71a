"""What each node needs, for one question. A call needs only the inputs that matter to its callee."""

from collections.abc import Callable

from shaderlens.base.cancel import checkpoint
from shaderlens.model.flow.search import NO_NODE
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.views import ExtractElement, Load, Phi, Return, view
from shaderlens.passes.lanes.flow import flow_of
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.contents import Contents
from shaderlens.passes.uniformity.extents import Question
from shaderlens.passes.uniformity.ids import grain, without_id
from shaderlens.passes.uniformity.inputs import input_extent, is_read_only
from shaderlens.passes.uniformity.joins import Arrival
from shaderlens.passes.uniformity.nodes import (
    Kind,
    Needs,
    Node,
    Place,
    branch_nodes,
    join_nodes,
    lane_nodes,
    operand_nodes,
    value_nodes,
)
from shaderlens.passes.uniformity.pointers import EVERY_BYTE, byte_mask
from shaderlens.passes.uniformity.program import Program
from shaderlens.passes.uniformity.sources import FOLLOWS, READS_RESOURCE, source_of
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import LABEL, METADATA, TOKEN


@memoized
def plain_slots(form: Form) -> tuple[int, ...] | None:
    """The local operands of an instruction that follows them and nothing else."""
    if source_of(form) is not FOLLOWS or is_mark(form) or grain(form):
        return None
    if isinstance(view(form), Phi | Load | ExtractElement):
        return None
    return tuple(v.slot for v in form.operands if v.is_local and v.type not in (LABEL, METADATA, TOKEN))


def is_mark(form: Form) -> bool:
    return intrinsic_name(form) == "resource.nonuniformindex"


class Graph:
    def __init__(self, program: Program, question: Question) -> None:
        self._program, self._question = program, question
        self._contents = Contents(program, question.extent)
        self._summaries: dict[Node, tuple[Node | None, list[Node]]] = {}

    def needs(self, node: Node) -> Needs:
        body, kind, position, _ = node
        if kind is Kind.VALUE and (slots := plain_slots(body.instructions[position].form)) is not None:
            names, block = body.instructions[position].names, body.block_at[position]
            return [found for slot in slots for found in value_nodes(body, names[slot], block)]
        return _RULES[kind](self, node)

    def _value(self, node: Node) -> Needs:
        body, position = node.body, node.at
        instruction = body.instructions[position]
        if phi := Phi.of(instruction):
            return self._phi(body, position, phi)
        if load := Load.of(instruction):
            return self._load(node, load, byte_mask(self._program.pointers(body).size(load)))
        if (pick := ExtractElement.of(instruction)) and pick.index.unsigned in range(4):
            return lane_nodes(body, position, pick.vector, 1 << (pick.index.unsigned or 0))
        is_guess_welcome = body.entry and body.entry.thread_group and not self._question.is_cautious
        if (
            is_guess_welcome
            and grain(instruction.form)
            and (rest := without_id(body, instruction)) is not None
        ):
            return operand_nodes(body, position, *rest)
        if callee := self._program.callee(instruction.form):
            return self._through_call(body, position, Node(callee, Kind.RESULT))
        source, extent = source_of(instruction.form), self._question.extent
        widest = input_extent(instruction.form, source, body.stage, body.entry)
        if widest is None:
            return [Node(body, Kind.UNKNOWN, position)]
        if extent > widest and not (
            source is READS_RESOURCE and is_read_only(instruction, body, self._program.shader)
        ):
            return None
        if extent <= source.evens_out or (self._question.heeds_marks and is_mark(instruction.form)):
            return operand_nodes(body, position, *instruction.operands[-1:] if source.has_selector else ())
        return operand_nodes(body, position, *instruction.operands)

    def _load(self, node: Node, load: Load, wanted: int) -> Needs:
        held = self._contents.held(node.body, node.at, load.pointer, wanted)
        return held if held is None else operand_nodes(node.body, node.at, load.pointer) + held

    def _lanes(self, node: Node) -> Needs:
        body, _, position, place = node
        instruction, lanes = body.instructions[position], place.wanted if place else 0
        if load := Load.of(instruction):
            sizes = self._program.pointers(body).lane_bytes(load.accessed)
            return self._load(node, load, sum(each for n, each in enumerate(sizes) if lanes >> n & 1))
        wires = flow_of(instruction.form, self._program.shader.types).wires
        if not wires or Phi.of(instruction) or source_of(instruction.form) is not FOLLOWS:
            return [Node(body, Kind.VALUE, position)]
        sources = ((wire.value.filled(instruction.names), wire.backward(lanes)) for wire in wires)
        return [found for source in sources for found in lane_nodes(body, position, *source)]

    def _phi(self, body: Body, position: int, phi: Phi) -> Needs:
        incoming = phi.incoming
        # An undefined value may as well be the other one, but nothing promises that it is.
        counted = [each for each in incoming if self._question.is_cautious or not each.value.is_undef]
        arrivals: list[Arrival] = [(body.block_named.get(label.text, NO_NODE), v) for v, label, _ in counted]
        values = operand_nodes(body, position, *dict.fromkeys(each.value for each in incoming))
        return join_nodes(body, body.block_at[position], arrivals) + values

    def _merge(self, node: Node) -> Needs:
        return self._contents.merge(node)

    def _write(self, node: Node) -> Needs:
        body, _, position, place = node
        callee = self._program.callee(body.instructions[position].form)
        if callee is None or place is None:
            return self._contents.write(node)
        arguments, pointers = body.instructions[position].operands, self._program.pointers(body)
        names, found, rest = callee.function.parameter_names, list[Node](), place.wanted
        inner = [place] if self._program.is_static(place.root) else []
        for index in self._program.variable(body, place.root).operands(position):
            pointer = pointers.resolve(arguments[index])
            wanted = EVERY_BYTE if pointer.among else place.wanted >> pointer.offset
            if wanted and index < len(names):
                inner.append(Place(names[index], wanted, wanted))
                found += operand_nodes(body, position, arguments[index])
                rest &= EVERY_BYTE if pointer.among else ~(EVERY_BYTE << pointer.offset)
        for each in inner:
            found += self._through_call(body, position, Node(callee, Kind.RESULT, NO_NODE, each))
        if rest and place not in inner:
            found += self._contents.before(body, position, place._replace(wanted=rest))
        return found

    def _result(self, node: Node) -> Needs:
        body, place = node.body, node.place
        if not body.has_known_flow:
            return [Node(body, Kind.UNKNOWN)]
        arrivals: list[Arrival] = []
        found = []
        for position in body.positions_of(
            b.instructions[-1] for b in body.function.blocks if Return.of(b.terminator)
        ):
            values = body.instructions[position].operands
            state = (
                self._contents.before(body, position, place)
                if place
                else operand_nodes(body, position, *values)
            )
            if (block := body.block_at[position]) in body.joins.ranks:
                arrivals.append((block, tuple(state) if place else values))
                found += state
        return branch_nodes(body, body.joins.deciders(arrivals), NO_NODE) + found

    def _through_call(self, body: Body, position: int, result: Node) -> list[Node]:
        if result not in self._summaries:
            self._summaries[result] = self._summary(result)
        source, inputs = self._summaries[result]
        return [source] if source else [n for each in inputs for n in self._given(body, position, each)]

    def _summary(self, result: Node) -> tuple[Node | None, list[Node]]:
        """A source that the result needs; failing that, the callee's inputs that it needs."""
        nodes, seen, inputs = [result], {result}, []
        for node in nodes:
            checkpoint()
            if node.body is result.body and node.kind in (Kind.PARAMETER, Kind.ENTRY):
                inputs.append(node)
            elif (needs := self.needs(node)) is None:
                return node, []
            else:
                nodes += [found for found in dict.fromkeys(needs) if found not in seen]
                seen.update(needs)
        return None, inputs

    def _given(self, caller: Body, position: int, asked: Node) -> list[Node]:
        """What a call gives for one of its callee's parameters, or for memory at its entry."""
        place, names = asked.place, asked.body.function.parameter_names
        if place and place.root not in names:
            return self._contents.before(caller, position, place) if place.root[0] == "@" else []
        argument = caller.instructions[position].operand(names.index(place.root) if place else asked.at)
        if argument is None:
            return [Node(caller, Kind.UNKNOWN, position)]
        if place is None:
            return operand_nodes(caller, position, argument)
        held = self._contents.held(caller, position, argument, place.whole)
        return [Node(caller, Kind.UNKNOWN, position)] if held is None else held

    def _input(self, node: Node) -> Needs:
        body, place = node.body, node.place
        is_parameter = place is None or place.root in body.function.parameter_names
        if place and not is_parameter and place.root[0] == "%":
            return []
        if is_parameter and self._program.is_entry(body):  # A ray's payload and attributes.
            return None if place else []
        sites = self._program.call_sites(body)
        found = [each for caller, position in sites for each in self._given(caller, position, node)]
        return None if self._question.is_cautious and self._program.has_unseen_callers(body) else found

    def _block(self, node: Node) -> Needs:
        body, block = node.body, node.at
        if block and not body.has_known_flow:
            return [Node(body, Kind.UNKNOWN)]
        if block:
            branches = body.controllers[block]
            deciding = [Node(body, Kind.VALUE, body.last_of(branch)) for branch in branches]
            return deciding + [Node(body, Kind.BLOCK, branch) for branch in (*branches, 0)]
        sites = self._program.call_sites(body)
        found = [Node(caller, Kind.BLOCK, caller.block_at[position]) for caller, position in sites]
        return None if self._question.is_cautious and self._program.has_unseen_callers(body) else found

    def _exit(self, node: Node) -> Needs:
        return branch_nodes(node.body, node.body.joins.of_exit(node.at), node.at)

    def _unknown(self, node: Node) -> Needs:
        return None if self._question.is_cautious else []


_RULES: dict[Kind, Callable[[Graph, Node], Needs]] = {
    Kind.VALUE: Graph._value,
    Kind.LANES: Graph._lanes,
    Kind.PARAMETER: Graph._input,
    Kind.BLOCK: Graph._block,
    Kind.EXIT: Graph._exit,
    Kind.RESULT: Graph._result,
    Kind.ENTRY: Graph._input,
    Kind.WRITE: Graph._write,
    Kind.MERGE: Graph._merge,
    Kind.UNKNOWN: Graph._unknown,
}
