"""The undefined lanes that do harm in a function, each with the way back to its origin."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.limits import MAX_DIAGNOSTICS
from shaderlens.model.views import Store
from shaderlens.passes.lanes.accesses import variable_named
from shaderlens.passes.lanes.frames import Frame
from shaderlens.passes.lanes.paths.facts import Facts
from shaderlens.passes.lanes.paths.guards import Guards
from shaderlens.passes.lanes.paths.search import Verdict
from shaderlens.passes.lanes.paths.undefined import UndefinedPaths
from shaderlens.passes.lanes.shapes import each_lane
from shaderlens.passes.lanes.sinks import Use, sinks_of
from shaderlens.passes.lanes.solution import Hit
from shaderlens.passes.lanes.trace import Link, Trace, operand_link, trace_undefined

_FEWEST_STEPS, _MOST_STEPS, _STEPS_PER_FUNCTION = 4, 2000, 4000
_STEPS_PER_LINE = 24
_MOST_LANES_TRIED = 16

Harm = tuple[Frame, Hit]


class Hazard(NamedTuple):
    hit: Hit
    is_certain: bool
    """Whether the lanes are undefined on every path."""
    trace: Trace
    in_callee: Harm | None
    """For an argument: where it does its harm."""
    is_shown: bool
    """Whether a path was found on which they are undefined, rather than just not ruled out."""


def hazards(frame: Frame) -> Iterator[Hazard]:
    harmful = (found for hit in frame.solution.hits for found in _harmful(frame, hit))
    # The steps go first to what is always reported.
    ordered = sorted(islice(harmful, MAX_DIAGNOSTICS), key=lambda found: found[0].sink.use is Use.ARITHMETIC)
    steps = min(_STEPS_PER_LINE * frame.function.size, _STEPS_PER_FUNCTION)
    guards = Guards(frame.function)
    paths: UndefinedPaths | None = None

    for hit, in_callee in ordered:
        checkpoint()
        always = frame.undefined(hit.instruction.operands[hit.sink.operand]).always
        for lanes in filter(None, (hit.lanes & always, hit.lanes & ~always)):
            part, most = hit._replace(lanes=lanes), min(max(steps, _FEWEST_STEPS), _MOST_STEPS)
            trace = traced(frame, part, None if lanes & always else guards, most)
            steps -= trace.steps
            if trace.is_complete and not trace.origins:
                continue
            if hit.sink.use is Use.ARITHMETIC and _is_knock_on(trace):
                continue
            verdict = Verdict.SHOWN if lanes & always else Verdict.UNDECIDED
            if not lanes & always and frame.function.is_whole:
                paths = paths or UndefinedPaths(frame)
                verdict = paths.verdict(part, trace)
            if verdict is not Verdict.RULED_OUT:
                yield Hazard(part, bool(lanes & always), trace, in_callee, verdict is Verdict.SHOWN)


def traced(frame: Frame, hit: Hit, guards: Guards | None, most_steps: int = _MOST_STEPS) -> Trace:
    """Back to the origins, without the ways that `guards` rule out."""
    starts = [operand_link(frame, hit.instruction, hit.sink.operand, n) for n in each_lane(hit.lanes)]
    if guards is None:
        return trace_undefined(starts, most_steps)

    def facts_before(link: Link, facts: Facts) -> Facts | None:
        return guards.facts_before(link.holder, link.operand, facts) if link.lane.frame is frame else facts

    return trace_undefined(starts, most_steps, guards.facts_at(hit.instruction), facts_before)


def _is_knock_on(trace: Trace) -> bool:
    """In a chain of arithmetic only the first operation is worth a warning."""
    return all(
        any(
            sink.use is Use.ARITHMETIC
            for link in path[1:]
            for sink in sinks_of(link.holder.form, link.lane.frame.shader)
        )
        for path in trace.paths
    )


def _harmful(frame: Frame, hit: Hit) -> Iterator[tuple[Hit, Harm | None]]:
    if hit.sink.use is not Use.ARGUMENT:
        if not _stays_local(frame, hit):
            yield hit, None
        return
    is_few = hit.lanes.bit_count() <= _MOST_LANES_TRIED
    groups = [1 << lane for lane in each_lane(hit.lanes)] if is_few else [hit.lanes]
    harms = {lanes: harm for lanes in groups if (harm := _harm_in_callee(frame, hit._replace(lanes=lanes)))}
    if harms:
        yield hit._replace(lanes=sum(harms)), next(iter(harms.values()))


def _stays_local(frame: Frame, hit: Hit) -> bool:
    """Unoptimised code fills a variable lane by lane, so what counts is the use after a load."""
    store = Store.of(hit.instruction)
    return bool(store and store.pointer.is_local and variable_named(store.pointer.text, frame.function))


def _harm_in_callee(caller: Frame, argument: Hit) -> Harm | None:
    """What is returned is left out: it is followed in the caller."""
    pending, seen = [(caller, argument)], set()
    for frame, call in pending:
        given = tuple(call.lanes * (n == call.sink.operand) for n in range(len(call.instruction.operands)))
        callee = frame.enter(call.instruction, given)
        if callee is None or callee.solution in seen:
            continue
        seen.add(callee.solution)
        its_own = set(callee.plain.hits)
        for hit in callee.solution.hits:
            if hit in its_own or hit.sink.use is Use.RETURN or _stays_local(callee, hit):
                continue
            if hit.sink.use is not Use.ARGUMENT:
                return callee, hit
            pending.append((callee, hit))
    return None
