"""The lanes of a vector, a resource result or a store."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.base.wording import lane_name
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.ide.phrases.lanes import Row, lane_table
from shaderlens.model.function import Function
from shaderlens.model.operations import operation_of
from shaderlens.model.views import Phi, Shuffle
from shaderlens.passes.lanes.arithmetic import arithmetic_of, is_per_component
from shaderlens.passes.lanes.frames import frame_of
from shaderlens.passes.lanes.shapes import each_lane, is_fixed_vector, number_lanes
from shaderlens.passes.lanes.sinks import Use, sinks_of
from shaderlens.passes.lanes.trace import Lane, named_lane, operand_link
from shaderlens.passes.lanes.words import swizzle
from shaderlens.syntax.keywords import CASTS
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.tokens import Role
from shaderlens.syntax.types import VOID, Type, TypeKind

_MOST_ROWS = 8
_MOVES = ("insertelement", "extractelement", "shufflevector", "insertvalue", "extractvalue")


@sections.add(30)
def lanes(cursor: Cursor) -> Iterator[str]:
    function, instruction, symbol = cursor.function, cursor.instruction, cursor.symbol
    if function and instruction:
        result = cursor.module.types.result(instruction.form)
        tables = _store(cursor, function, instruction) or _value(cursor, function, instruction.name, result)
        if tables or _takes_apart(instruction.form):
            yield _kind(instruction)
        yield from tables
    elif function and function.header and symbol and symbol.role is Role.VALUE:
        for name, parameter in zip(function.parameter_names, function.header.parameters, strict=True):
            if name == symbol.name:
                yield from _value(cursor, function, name, parameter.type)


def _takes_apart(form: Form) -> bool:
    """Whether it makes a scalar from vectors, as `extractelement` and `dot` do."""
    is_known = form.opcode in ("extractelement", "bitcast") or arithmetic_of(form) is not None
    return is_known and any(is_fixed_vector(operand.type) for operand in form.operands)


def _kind(instruction: Instruction) -> str:
    form = instruction.form
    if is_per_component(form):
        return "Per-component: each lane depends only on the same lane of the operands."
    line = f"Not per-component{_why_not(form)}."
    if (shuffle := Shuffle.of(form)) and is_fixed_vector(form.type) and not shuffle.mask.is_local:
        return f"Swizzle {markdown.code(swizzle(form, instruction.names))}. {line}"
    return line


def _why_not(form: Form) -> str:
    if form.opcode in _MOVES:
        return ": it moves lanes"
    if form.opcode in CASTS:
        return ": it changes the number of lanes"
    if Phi.of(form):
        return ": the path taken picks all lanes"
    return ": it combines lanes" if arithmetic_of(form) else ""


def _value(cursor: Cursor, function: Function, name: str | None, of: Type) -> list[str]:
    """Scalars leave before anything is solved: most hovers are on them."""
    numbers = number_lanes(of, cursor.module.types)
    if name is None or not numbers or of.kind in (TypeKind.INTEGER, TypeKind.FLOAT):
        return []
    lane = named_lane(frame_of(cursor.module, function), name, of, 0)
    shown, summary = _shown(lane, numbers)
    return [lane_table(cursor, [Row(each.label, each) for each in shown]), summary]


def _shown(first: Lane, numbers: int) -> tuple[list[Lane], str]:
    """Of a long value: its first undefined lanes, then its first lanes, and a line that says so."""
    sometimes, always = (lanes & numbers for lanes in first.frame.undefined(first.value))
    count = numbers.bit_count()
    chosen = [*islice(each_lane(sometimes), _MOST_ROWS // 2)]
    chosen += islice((n for n in each_lane(numbers) if n not in chosen), _MOST_ROWS - len(chosen))
    summary = f"{len(chosen)} of {count:,} lanes are shown."
    if sometimes:
        uncertain = (sometimes & ~always).bit_count()
        summary += f" Undefined in all: {always.bit_count():,} always, {uncertain:,} on some paths."
    return [first._replace(number=n) for n in sorted(chosen)], summary if count > len(chosen) else ""


def _store(cursor: Cursor, function: Function, store: Instruction) -> list[str]:
    form = store.form
    sinks = [sink for sink in sinks_of(form, cursor.module.shader) if sink.use in (Use.STORE, Use.OUTPUT)]
    if not sinks or form.type is not VOID:
        return []
    frame, operation = frame_of(cursor.module, function), operation_of(form)
    if operation and operation.positions.get("value3", len(form.operands)) < len(form.operands):
        written = {sink.operand for sink in sinks}
        slots = enumerate(operation.positions[f"value{n}"] for n in range(4))
        rows = []
        for lane, slot in slots:
            use = "stored" if slot in written else "outside the mask"
            rows.append(Row(lane_name(lane), operand_link(frame, store, slot, 0).lane, use, slot in written))
        return [lane_table(cursor, rows)]
    sink = sinks[0]
    shown, summary = _shown(operand_link(frame, store, sink.operand, 0).lane, sink.lanes)
    labels = (
        lane.label or "value" if sink.component is None else lane_name(sink.component + lane.number)
        for lane in shown
    )
    use = "stored" if sink.use is Use.STORE else "output"
    return [
        lane_table(cursor, [Row(label, lane, use) for label, lane in zip(labels, shown, strict=True)]),
        summary,
    ]
