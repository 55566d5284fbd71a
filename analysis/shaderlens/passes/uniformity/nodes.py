"""The things that can differ between threads. Each differs if it is a source, or needs one that does."""

from enum import Enum, auto
from typing import NamedTuple

from shaderlens.model.flow.search import NO_NODE
from shaderlens.passes.uniformity.body import Body
from shaderlens.passes.uniformity.joins import Arrival
from shaderlens.syntax.types import Type
from shaderlens.syntax.values import Value


class Kind(Enum):
    VALUE = auto()  # An instruction's result, or the way that a branch goes. `at` is its position.
    LANES = auto()  # Those lanes of a result that `place` has bits for.
    PARAMETER = auto()  # `at` is its index.
    BLOCK = auto()  # Whether a thread runs block `at`.
    EXIT = auto()  # The turn in which a thread leaves the loop whose header is `at`.
    RESULT = auto()  # What the function returns, or leaves in `place`.
    ENTRY = auto()  # What `place` holds when the function starts.
    WRITE = auto()  # What it holds after the instruction at position `at`.
    MERGE = auto()  # What it holds at the start of block `at`.
    UNKNOWN = auto()  # What the text does not tell about the instruction at `at`, or about the function.

    __hash__ = object.__hash__  # `Enum` has one in Python, and nodes are hashed at every step.


class Place(NamedTuple):
    """Part of a variable that each thread has to itself, as a bit for each byte."""

    root: str
    whole: int
    wanted: int
    """Without what later writes in the same block replace."""


class Node(NamedTuple):
    body: Body
    kind: Kind
    at: int = NO_NODE
    place: Place | None = None


Needs = list[Node] | None
"""None for a source."""


def value_nodes(body: Body, name: str, used_in: int) -> list[Node]:
    """A local value as block `used_in` sees it."""
    position = body.position(name)
    if position is not None:
        return [Node(body, Kind.VALUE, position), *exit_nodes(body, body.block_at[position], used_in)]
    names = body.function.parameter_names
    return [Node(body, Kind.PARAMETER, names.index(name)) if name in names else Node(body, Kind.UNKNOWN)]


def exit_nodes(body: Body, source: int, target: int) -> list[Node]:
    """Threads that leave a loop in different turns take different values out of it."""
    if source == target or body.loop_of[source] == NO_NODE or not body.has_known_flow:
        return []
    return [Node(body, Kind.EXIT, header) for header in body.joins.loops_left(source, target)]


def branch_nodes(body: Body, branches: list[int], joined_in: int) -> list[Node]:
    nodes = [Node(body, Kind.VALUE, body.last_of(branch)) for branch in branches]
    return nodes + [node for branch in branches for node in exit_nodes(body, branch, joined_in)]


def operand_nodes(body: Body, position: int, *values: Value) -> list[Node]:
    block = body.block_at[position]
    return [node for value in values if value.is_local for node in value_nodes(body, value.text, block)]


def is_short_vector(of: Type) -> bool:
    return 1 < of.lanes <= 4


def lane_nodes(body: Body, position: int, value: Value, lanes: int) -> list[Node]:
    """Some lanes of an operand. Unoptimised code packs what varies into one vector with what does not."""
    nodes = operand_nodes(body, position, value) if lanes else []
    if nodes and nodes[0].kind is Kind.VALUE and is_short_vector(value.type):
        nodes[0] = Node(body, Kind.LANES, nodes[0].at, Place("", lanes, lanes))
    return nodes


def join_nodes(body: Body, block: int, arrivals: list[Arrival]) -> list[Node]:
    if not body.has_known_flow:
        return [Node(body, Kind.UNKNOWN)]
    # Where a cycle has two ways in, no rule says which threads run a turn together.
    is_unruled = body.loop_of[block] != NO_NODE and body.function.flow.irreducible_edges
    branches = branch_nodes(body, body.joins.at(block, arrivals), block)
    return [*branches, Node(body, Kind.UNKNOWN)] if is_unruled else branches
