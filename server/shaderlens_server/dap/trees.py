"""The frames and values that the editor holds by number. The numbers last until the next stop."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from shaderlens.engine.debugging.expressions import ExpressionError, spelled
from shaderlens.engine.debugging.items import Item
from shaderlens.engine.debugging.scopes import Moment
from shaderlens.engine.history.timeline import History
from shaderlens_server.dap.wire import Json, Refusal

PAGE = 100
_MOST_AT_ONCE = 1000


class Node(NamedTuple):
    item: Item
    at: Moment
    in_lane: Callable[[int], Item] | None
    """The same value in another thread, unless all threads share it."""
    expression: str = ""
    span: range | None = None
    """Of its parts, where it stands for a page of them."""

    @property
    def parts(self) -> range:
        return range(self.item.size) if self.span is None else self.span

    def child(self, index: int) -> "Node":
        part, in_lane = self.item.at(index), self.in_lane
        joint = "" if part.name.startswith("[") else "."
        expression = self.expression + joint + part.name if self.expression else spelled(part.name)
        other = None if in_lane is None else lambda lane: _part(in_lane(lane), index)
        return Node(part, self.at, other, expression)


def _part(item: Item, index: int) -> Item:
    """A thread that has not computed the whole says so for each part."""
    return item.at(index) if index < item.size else item


class Trees:
    def __init__(self) -> None:
        self.client_pages = False
        self._numbers = count(1)
        self._frames: dict[int, Moment] = {}
        self._nodes: dict[int, Node] = {}

    def forget(self) -> None:
        self._frames.clear()
        self._nodes.clear()

    def frame_id(self, moment: Moment) -> int:
        self._frames[number := next(self._numbers)] = moment
        return number

    def frame(self, number: int) -> Moment:
        if number not in self._frames:
            raise Refusal("This frame is of an earlier stop.")
        return self._frames[number]

    def reference(self, node: Node) -> Json:
        self._nodes[number := next(self._numbers)] = node
        is_paged = self.client_pages and len(node.parts) > PAGE
        return {"variablesReference": number, **({"indexedVariables": len(node.parts)} if is_paged else {})}

    def described(self, node: Node) -> Json:
        """A value with parts opens into them, and a thread's scalar into the wave."""
        opening = self.reference(node) if node.item.size or node.in_lane else {"variablesReference": 0}
        return {**opening, **({"type": node.item.type} if node.item.type else {})}

    def variables(self, number: int, filter: str, start: int, most: int, history: History) -> list[Json]:
        if number not in self._nodes:
            raise Refusal("This value is of an earlier stop.")
        node = self._nodes[number]
        is_indexed = self.client_pages and len(node.parts) > PAGE
        if filter == ("named" if is_indexed else "indexed"):
            return []
        if not node.item.size:
            return _across_wave(node, history)[max(start, 0) :][: most or None]
        parts = node.parts[max(start, 0) :][: most or None]
        if len(parts) > (_MOST_AT_ONCE if most else PAGE):
            return self._pages(node, parts)
        return [self._variable(node.child(index)) for index in parts]

    def _variable(self, node: Node) -> Json:
        return {
            "name": node.item.name,
            "value": node.item.preview(),
            "evaluateName": node.expression,
            "presentationHint": {"attributes": ["readOnly"]},
            **self.described(node),
        }

    def _pages(self, node: Node, parts: range) -> list[Json]:
        """For an editor that asks for all at once."""
        size = PAGE
        while len(parts) > size * PAGE:
            size *= PAGE
        pages = (parts[start : start + size] for start in range(0, len(parts), size))
        return [
            {"name": f"[{page[0]}..{page[-1]}]", "value": "", **self.reference(node._replace(span=page))}
            for page in pages
        ]


def thread_marks(history: History, lane: int, time: int) -> str:
    marks = ["inactive"] * (not history.active(time)[lane]) + ["helper"] * bool(history.helpers(time)[lane])
    return f" ({', '.join(marks)})" if marks else ""


def _across_wave(node: Node, history: History) -> list[Json]:
    def text(in_lane: Callable[[int], Item], lane: int) -> str:
        try:
            return in_lane(lane).preview()
        except ExpressionError as error:
            return str(error)

    return [
        {
            "name": history.thread_name(lane),
            "value": text(node.in_lane, lane) + thread_marks(history, lane, node.at.time),
            "variablesReference": 0,
            "presentationHint": {"kind": "virtual", "attributes": ["readOnly"]},
        }
        for lane in range(history.lanes)
        if node.in_lane and node.item.name
    ]
