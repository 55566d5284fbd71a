"""A thread's inputs and outputs."""

from collections.abc import Callable
from functools import partial

import numpy as np

from shaderlens.engine.debugging.items import Item, listing, number_item, vector_item
from shaderlens.engine.history.showing import taint_kind
from shaderlens.engine.history.timeline import History
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.stages import Grid, Invocations
from shaderlens.engine.values import bare, signed
from shaderlens.model.entries import Element

NOT_WRITTEN = "not written yet"
_POSITIONS = {
    "SV_DispatchThreadID": Grid.in_dispatch,
    "SV_GroupID": Grid.group,
    "SV_GroupThreadID": Grid.in_group,
}


def signal_items(history: History, lane: int, time: int) -> list[Callable[[], Item]]:
    stage, entry, index = history.recorder.stage, history.program.entry, history.index_of(lane)
    own = [partial(Item, "WaveGetLaneIndex", str(lane), "uint", lane)]
    if isinstance(stage, Grid):
        flat = stage.flat_indices[index % stage.group_size]
        ids = [
            partial(_position, name, partial(find, stage, np.array([index])))
            for name, find in _POSITIONS.items()
        ]
        return [*ids, partial(number_item, "SV_GroupIndex", "uint", flat, None), *own]
    inputs = _rows(entry.inputs, partial(_input, stage, index))
    # An output may have the semantic of an input, so it is a member: `out.TEXCOORD0`.
    outputs = _rows(entry.outputs, partial(_output, history, lane, time))
    return [*inputs, *([partial(listing, "out", outputs)] if outputs else []), *own]


def _rows(elements: tuple[Element, ...], column: Callable[..., Item]) -> list[Callable[[], Item]]:
    return [
        partial(_row, element.semantic(row), element, partial(column, element, row))
        for element in elements
        for row in range(min(element.rows, 32))
    ]


def _position(name: str, along: Callable[[int], Array]) -> Item:
    return vector_item(name, "uint3", 3, lambda label, axis: number_item(label, "uint", along(axis)[0], None))


def _row(name: str, element: Element, column: Callable[[str, int], Item]) -> Item:
    return vector_item(name, "", element.columns, column) if element.columns > 1 else column(name, 0)


def _typed(element: Element, numbers: Array) -> np.generic:
    is_signed = numbers.dtype.kind == "u" and element.component_type.name.startswith("I")
    number: np.generic = (signed(numbers) if is_signed else numbers)[0]
    return number


def _input(stage: Invocations, index: int, element: Element, row: int, name: str, column: int) -> Item:
    given = stage.inputs.get((element.id, row, column))
    if given is None:
        return Item(name, "not given")
    return number_item(name, element.component_type.name, _typed(element, given[index : index + 1]), None)


def _output(
    history: History, lane: int, time: int, element: Element, row: int, name: str, column: int
) -> Item:
    """What the latest store to it stored."""
    latest, item = -1, Item(name, NOT_WRITTEN)
    for step in history.steps_named("StoreOutput"):
        when: int | None = time
        for _ in range(element.rows):
            if when is None or (when := history.last_run(step, lane, when)) is None or when < latest:
                break
            *place, value = (history.value(slot, lane, when) for slot in step.operands)
            if value is not None and [at is not None and bare(at)[0] for at in place] == [
                element.id,
                row,
                column,
            ]:
                number = _typed(element, bare(value))
                latest, item = when, number_item(name, element.component_type.name, number, taint_kind(value))
                break
    return item
