"""The quick fix that fills undefined lanes with zero."""

from itertools import count, pairwise

from shaderlens.base.wording import shortened
from shaderlens.model.enums import Dialect
from shaderlens.model.module import Module
from shaderlens.model.views import Alloca
from shaderlens.passes.lanes.accesses import variables
from shaderlens.passes.lanes.frames import Frame, frame_of
from shaderlens.passes.lanes.hazards import traced
from shaderlens.passes.lanes.paths.guards import Guards
from shaderlens.passes.lanes.shapes import each_lane
from shaderlens.passes.lanes.solution import Hit
from shaderlens.passes.lanes.trace import Link, Trace
from shaderlens.passes.lanes.wires import Carry
from shaderlens.passes.lanes.words import lane_list
from shaderlens.rules.rule import Fix
from shaderlens.syntax.edits import Edit, insert_after
from shaderlens.syntax.layout import Layout, layout
from shaderlens.syntax.statements import Span
from shaderlens.syntax.types import I1, KEYWORD_TYPES, Type, TypeKind

_MOST_INSERTIONS = 16
_SHADER_FLOATS = ("half", "float", "double")


def fill_with_zero(hit: Hit, is_certain: bool, module: Module) -> tuple[Fix, ...]:
    """At the origins where each can be repaired, else at the use. No defined lane changes its value."""
    if (function := module.function_of(hit.instruction)) is None:
        return ()
    frame = frame_of(module, function)
    trace = traced(frame, hit, None if is_certain else Guards(function))
    edits = _at_origins(trace) or (_at_use(frame, hit) if is_certain else ())
    value = hit.instruction.operands[hit.sink.operand]
    lanes = lane_list(value.type, hit.lanes, frame.types) or "the undefined part"
    name = shortened(value.text) if value.is_local else "this constant"
    return (Fix(f"Fill {lanes} of {name} with zero", edits),) if edits else ()


def _zero(of: Type) -> str:
    if of.kind is TypeKind.INTEGER:
        return "false" if of is I1 else "0"
    return "0.000000e+00" if of.text in _SHADER_FLOATS else "zeroinitializer"


def _at_origins(trace: Trace) -> tuple[Edit, ...]:
    operands = {(origin.holder, origin.operand): origin for origin in trace.origins}
    layouts = {holder: layout(holder) for holder in {holder for holder, _ in operands}}
    repairs = [_repair(origin, layouts[origin.holder]) for origin in operands.values()]
    is_repaired = trace.is_complete and all(repairs)
    return tuple(edit for repair in repairs for edit in repair) if is_repaired else ()


def _repair(origin: Link, found: Layout) -> list[Edit]:
    if origin.is_unwritten_memory:
        return _initialise(origin)
    # Arithmetic on zero does not give zero, and may divide by it.
    if origin.lane.value.is_local or origin.carry is not Carry.MOVE:
        return []
    if origin.lane.value.is_undef:
        return [Edit(found.value_of(origin.operand), _zero(origin.lane.value.type))]
    operand = found.operand(origin.operand)
    tokens = [token for token in found.tokens if operand.start <= token.start < operand.end]
    return [
        Edit(token, _zero(KEYWORD_TYPES.get(before.text, origin.lane.value.type)))
        for before, token in pairwise(tokens)
        if token.text in ("undef", "poison")
    ]


def _initialise(origin: Link) -> list[Edit]:
    holder, frame = origin.holder, origin.lane.frame
    alloca = holder if Alloca.of(holder) else frame.function.producer(holder.operands[-1])
    held = alloca.form.element_type if alloca and Alloca.of(alloca) else None
    if alloca is None or held is None or alloca.name is None or alloca.form.type.address_space:
        return []
    if any(length.integer != 1 for length in alloca.form.operands):
        return []
    is_lowered = frame.shader.dialect is Dialect.DXIL
    if is_lowered and held.kind not in (TypeKind.INTEGER, TypeKind.FLOAT):  # DXIL stores no aggregate.
        return []
    accesses = (access.instruction for access in variables(frame.function, frame.types)[alloca].accesses)
    is_typed = any(
        value.type.kind is TypeKind.POINTER and value.type.element
        for access in accesses
        for value in access.form.operands
    )
    store = f"store {held} {_zero(held)}, {f'{held}*' if is_typed else 'ptr'} {alloca.name}"
    return [insert_after(holder, f"\n{_indent(layout(holder).whole)}{store}")]


def _indent(whole: Span) -> str:
    return whole.statement.text[: whole.start]


def _at_use(frame: Frame, hit: Hit) -> tuple[Edit, ...]:
    instruction, sink, lanes = hit
    value, found = instruction.operands[sink.operand], layout(instruction)
    if value.type.kind in (TypeKind.INTEGER, TypeKind.FLOAT):
        return (Edit(found.value_of(sink.operand), _zero(value.type)),)
    if not value.is_local or value.type.kind is not TypeKind.VECTOR or lanes.bit_count() > _MOST_INSERTIONS:
        return ()
    # Named values leave the numbers of unnamed ones alone.
    names = (name for n in count() if not frame.function.definition(name := f"%filled{n or ''}"))
    scalar, latest, lines = value.type.scalar, value.text, ""
    for lane, name in zip(each_lane(lanes), names, strict=False):
        lines += f"{name} = insertelement {value.type} {latest}, {scalar} {_zero(scalar)}, i32 {lane}\n"
        lines += _indent(found.whole)
        latest = name
    return Edit(found.whole._replace(end=found.whole.start), lines), Edit(
        found.value_of(sink.operand), latest
    )
