"""What a thread is given and hands on: its ids, inputs and outputs."""

import numpy as np

from shaderlens.engine.call import Call
from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.stages import Grid, Invocations
from shaderlens.engine.table import operation
from shaderlens.engine.values import Value, bare, taint_of, tainted, uniform, widened
from shaderlens.model.entries import Element

_POSITIONS = {"ThreadId": Grid.in_dispatch, "GroupId": Grid.group, "ThreadIdInGroup": Grid.in_group}


@operation(*_POSITIONS)
def _position(call: Call) -> Value:
    assert isinstance(call.stage, Grid)
    return _POSITIONS[call.name](call.stage, call.indices, call.constant("component"))


@operation("FlattenedThreadIdInGroup")
def _flat_index(call: Call) -> Value:
    assert isinstance(call.stage, Grid)
    return call.stage.flat_indices.take(call.threads.in_group)


@operation("IsDebuggingEnabled")
def _is_debugged(call: Call) -> Value:
    """Never, so that a debugger shows what a run computes."""
    return uniform(False, bool)


@operation("IsHelperLane")
def _is_helper(call: Call) -> Value:
    real = call.batch.real(call.threads)
    return uniform(False, bool) if real is None else ~real


@operation("Discard")
def _discard(call: Call) -> None:
    """The thread goes on as a helper, for the derivatives of its neighbours."""
    batch, stage = call.batch, call.stage
    assert isinstance(stage, Invocations)
    leaves = widened(call.effect(call.value("condition"), "a branch"), call.count)
    if batch.helpers is None:
        batch.helpers = np.zeros(batch.seating.size, bool)
    batch.helpers[call.threads.ids[leaves]] = stage.discarded[call.indices[leaves]] = True


def _outside_rows(call: Call, element: Element, verb: str) -> Value:
    rows = call.address("rowIndex")
    if call.batch.origins is None or not (is_outside := rows >= element.rows).any():
        return rows

    def describe(row: int) -> str:
        return f"{verb} row {row} of `{element.name}`, which has {element.rows}"

    return tainted(rows, call.batch.origins.begin(call, Taint.OUT_OF_BOUNDS, is_outside, describe, [rows]))


@operation("LoadInput")
def _load_input(call: Call) -> Value:
    stage, element = call.stage, call.batch.program.entry.inputs[call.constant("inputSigId")]
    assert isinstance(stage, Invocations)
    rows, column, numbers = (
        _outside_rows(call, element, "reads"),
        call.constant("colIndex"),
        np.zeros(call.count, call.dtype),
    )
    for row in np.unique(bare(rows)).tolist():
        if (given := stage.inputs.get((element.id, row, column))) is not None:
            numbers = np.where(bare(rows) == row, given[call.indices].astype(call.dtype), numbers)
    return tainted(numbers, taint_of(rows))


@operation("StoreOutput")
def _store_output(call: Call) -> None:
    stage, element = call.stage, call.batch.program.entry.outputs[call.constant("outputSigId")]
    assert isinstance(stage, Invocations)
    rows = call.effect(_outside_rows(call, element, "writes"), "an address")
    numbers = widened(call.effect(call.value("value"), "an output", counts_nan=True), call.count)
    for row in np.unique(rows[rows < element.rows]).tolist():
        register = element.id, row, call.constant("colIndex")
        if register not in stage.outputs:
            stage.outputs[register] = np.zeros(stage.count, numbers.dtype)
        stage.outputs[register][call.indices[rows == row]] = numbers[rows == row]
