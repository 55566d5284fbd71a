"""Undefined lanes that reach a place where they do harm."""

from collections.abc import Iterator
from functools import partial

from shaderlens.base.settings import Settings
from shaderlens.base.wording import lane_name, shortened
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.views import Phi
from shaderlens.passes.decode.glossary import Glossary, Naming, glossary_of
from shaderlens.passes.lanes.frames import Frame, frame_of
from shaderlens.passes.lanes.hazards import Hazard, hazards
from shaderlens.passes.lanes.sinks import Use
from shaderlens.passes.lanes.solution import Hit
from shaderlens.passes.lanes.suspects import suspects
from shaderlens.passes.lanes.trace import Link
from shaderlens.passes.lanes.words import instruction_name, lane_list, sentence
from shaderlens.rules.checks.lanes.fills import fill_with_zero
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks, in_module
from shaderlens.syntax.layout import layout

UNDEFINED = Rule(
    "LaneUndefined",
    Severity.WARNING,
    """A lane that is undefined, always or on some paths, reaches a store, an output, a coordinate, an index,
    a `dx.op` operation, a branch or a return.

    The shader then depends on whatever a register happened to hold, which differs between drivers. The
    validator only sees an `undef` that is written as the operand itself. The usual cause is a variable, or
    one component of it, that some path never assigns. The notes lead back to the origin. Where no
    inputs are found that take such a path, the finding is only a hint.""",
    wrong="""
    define void @save(ptr %out, float %u) {
      %uv = insertelement <2 x float> poison, float %u, i32 0
      store <2 x float> %uv, ptr %out
      ret void
    }""",
    right="""
    define void @save(ptr %out, float %u) {
      %uv = insertelement <2 x float> zeroinitializer, float %u, i32 0
      store <2 x float> %uv, ptr %out
      ret void
    }""",
    scaffold=in_module,
)

_MOST_PATHS, _NOTES_AT_EACH_END = 4, 3
_PLACES = {
    Use.STORE: "a store ({})",
    Use.OUTPUT: "the output {}",
    Use.COORDINATE: "a coordinate of {}",
    Use.INDEX: "an index ({})",
    Use.ARITHMETIC: "{}",
    Use.OPERAND: "an operand of {}",
    Use.BRANCH: "the condition of {}",
    Use.RETURN: "the return",
    Use.ARGUMENT: "a call of {}",
}


@checks.add()
def undefined_lanes(module: Module, settings: Settings) -> Iterator[Finding]:
    for function in suspects(module):
        frame = frame_of(module, function)
        if frame.solution.hits:
            yield from _findings(frame, glossary_of(module))


@memoized
def _findings(frame: Frame, glossary: Glossary) -> list[Finding]:
    return [_finding(frame, hazard, glossary) for hazard in hazards(frame)]


def _finding(frame: Frame, hazard: Hazard, glossary: Glossary) -> Finding:
    hit, paths = hazard.hit, hazard.trace.paths[:_MOST_PATHS]
    verb, reach = ("is", "reaches") if hit.lanes.bit_count() == 1 else ("are", "reach")
    state = "undefined" if hazard.is_certain else "undefined on some paths"
    if not hazard.is_shown:
        verb, state, reach = "may be", "undefined", "reach"
    message = sentence(f"{_subject(frame, hit)} {verb} {state} and {reach} {_place(frame, hit, glossary)}")
    notes = [note for path in paths for note in _notes(path)]
    if hazard.in_callee:
        callee, harm = hazard.in_callee
        span = layout(harm.instruction).operand(harm.sink.operand)
        notes.insert(
            0,
            Note(span, f"In {shortened(callee.function.title)} it reaches {_place(callee, harm, glossary)}."),
        )
    span = layout(hit.instruction).operand(hit.sink.operand)
    if not hazard.is_shown:
        message += " No path to that was found, and none is ruled out."
    severity = None if hazard.is_shown else Severity.HINT
    return UNDEFINED.at(
        span, message, tuple(dict.fromkeys(notes)), partial(fill_with_zero, hit, hazard.is_certain), severity
    )


def _subject(frame: Frame, hit: Hit) -> str:
    value, first = hit.instruction.operands[hit.sink.operand], hit.sink.component
    name = shortened(value.text) if value.is_local else "this constant"
    if lanes := lane_list(value.type, hit.lanes, frame.types):
        return f"{lanes} of {name}"
    if first is None:
        return name
    return f"lane {lane_name(first)}" + (f" ({name})" if value.is_local else "")


def _place(frame: Frame, hit: Hit, glossary: Glossary) -> str:
    if hit.sink.use is Use.STORE and not hit.instruction.form.callee:
        return "a store"
    naming = Naming(glossary, frame.function, frame.function.name)
    return _PLACES[hit.sink.use].format(instruction_name(hit.instruction, naming))


def _notes(path: list[Link]) -> Iterator[Note]:
    steps = path[1:-1]
    if len(steps) > 2 * _NOTES_AT_EACH_END:
        steps = steps[:_NOTES_AT_EACH_END] + steps[-_NOTES_AT_EACH_END:]
    # Without its first link, which is the warning's own operand, unless that is also the origin.
    for link in steps + path[1:][-1:] * path[-1].lane.value.is_local:
        yield Note(layout(link.holder).operand(link.operand), f"It comes through {link.lane.title}.")
    if len(path) > 1 or path[0].lane.value.is_local:
        yield _origin(path[-1])


def _origin(link: Link) -> Note:
    lane, holder = link.lane, layout(link.holder)
    if link.is_unwritten_memory:
        return Note(holder.name, "It is read from this variable before anything is written there.")
    if producer := lane.producer:
        reason = lane.frame.flow(producer).reason
        return Note(layout(producer).name, f"{lane.title} is undefined because {reason}.")
    written = lane.value.text if lane.value.is_undef else "constant"
    phi = Phi.of(link.holder)
    path = f", on the path from {phi.label_of(link.operand).text}" if phi else ""
    part = f"lane {lane.label} of " if lane.label else ""
    return Note(holder.operand(link.operand), f"It starts as {part}this {written}{path}.")
