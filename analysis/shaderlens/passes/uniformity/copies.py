"""Sees through the variables in which unoptimised code keeps every value."""

from shaderlens.model.views import Load, Store
from shaderlens.passes.uniformity.analysis import Uniformity
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.nodes import Kind, Node, Place
from shaderlens.passes.uniformity.pointers import byte_mask
from shaderlens.syntax.values import Value

_MOST_COPIES = 16


def original(analysis: Uniformity, body: Body, value: Value) -> Node:
    return original_of(analysis, analysis.value(body.function, value.text))


def original_of(analysis: Uniformity, node: Node) -> Node:
    """Two loads that surely give the same value have the same original."""
    body = node.body
    for _ in range(_MOST_COPIES):
        load = Load.of(body.instructions[node.at]) if node.kind is Kind.VALUE else None
        if load is None:
            break
        pointers = analysis.program.pointers(body)
        pointer = pointers.resolve(load.pointer)
        if pointer.among or not analysis.program.is_private(body, pointer.root, load.pointer.type):
            break
        wanted = pointer.bytes_at(byte_mask(pointers.size(load)))
        variable = analysis.program.variable(body, pointer.root)
        state = variable.before(node.at, Place(pointer.root, wanted, wanted), body.block_at[node.at])[:1]
        if not state or state[0].kind is Kind.UNKNOWN:
            break
        store = Store.of(body.instructions[state[0].at]) if state[0].kind is Kind.WRITE else None
        if not (store and store.value.is_local and variable.bytes_of(state[0].at)[1] == wanted):
            return state[0]
        node = analysis.value(body.function, store.value.text)
    return node
