"""Picks the functions in which an undefined lane could do harm. Most compiled code has none to solve."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from shaderlens.model.function import Function
from shaderlens.model.memo import having, memoized
from shaderlens.model.module import Module
from shaderlens.model.needs import needs_of
from shaderlens.model.runs import Run
from shaderlens.model.shader import Shader
from shaderlens.model.views import Alloca, InsertElement
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.lanes.accesses import variables
from shaderlens.passes.lanes.flow import flow_of, load_mask, may_be_origin
from shaderlens.passes.lanes.memory import loads_by_run
from shaderlens.passes.lanes.shapes import all_lanes
from shaderlens.passes.lanes.sinks import sinks_of
from shaderlens.passes.lanes.taken import AS_A_WHOLE, taken_from
from shaderlens.syntax.statements import Form, Instruction, Statement


class _Leads(NamedTuple):
    origins: list[Instruction]
    """Those that the run alone does not show to be harmless."""
    absent: dict[str, int]
    """The lanes that each load's mask leaves out."""
    building: list[str]
    """Vectors that are being built, and that nothing in the run sees before they are whole."""


@memoized
def _starts_undefined(form: Form, shader: Shader) -> bool:
    if not may_be_origin(form):
        return False
    return flow_of(form, shader.types).is_origin or any(sink.literal for sink in sinks_of(form, shader))


def _users_in(run: Run, name: str) -> list[Instruction]:
    return [found for found in run.instructions if name in found.names]


def _partial_vectors(
    first: Instruction, users_of: Callable[[str], Iterable[Statement]], shader: Shader
) -> list[str] | None:
    """The steps of `insertelement undef, ...`, if each only leads to the next and the last is whole."""
    names, step, missing = list[str](), InsertElement.of(first), all_lanes(first.form.type, shader.types)
    while step and not step.value.is_undef and (lane := step.index.unsigned) is not None:
        if lane >= missing.bit_length() or not missing >> lane & 1:
            break
        if not (missing := missing ^ 1 << lane):
            return names
        names.append(name := first.name or "")
        match list(users_of(name)):
            case [Instruction() as first]:
                step = InsertElement.of(first)
            case _:
                break
    return None


@memoized
def _leads(run: Run, shader: Shader) -> _Leads | None:
    origins = [form for form in having(may_be_origin, run.by_form) if _starts_undefined(form, shader)]
    if not origins:
        return None
    leads = _Leads([], {}, [])
    for form in origins:
        mask = load_mask(form)
        for instruction in run.by_form[form]:
            if mask is not None and not any(sink.literal for sink in sinks_of(form, shader)):
                leads.absent[instruction.name or ""] = 0b1111 & ~mask
            elif (steps := _partial_vectors(instruction, partial(_users_in, run), shader)) is not None:
                leads.building.extend(steps)
            else:
                leads.origins.append(instruction)
    return leads


@memoized
def _has_origin(function: Function, shader: Shader) -> bool:
    absent, building = dict[str, int](), set[str]()
    for run in function.runs:
        if leads := _leads(run, shader):
            if any(_partial_vectors(found, function.users, shader) is None for found in leads.origins):
                return True
            absent.update(leads.absent)
            building.update(leads.building)
    if building and not all(building.isdisjoint(needs_of(run).values) for run in function.runs):
        return True
    if any(lanes & (absent[name] | AS_A_WHOLE) for name, lanes in taken_from(function, absent).items()):
        return True
    if not variables(function, shader.types):
        return False
    flows = (flow for loads in loads_by_run(function, shader.types) for flow in loads.values())
    return any(wire.literal for flow in flows for wire in flow.wires)


def suspects(module: Module) -> list[Function]:
    """Those with an origin of their own, and their callers."""
    shader = module.shader
    candidates = module.functions_with(lambda form: Alloca.of(form) or _starts_undefined(form, shader))
    found = {function for function in candidates if _has_origin(function, shader)}
    if found:
        graph = call_graph(module)
        for function in (function for members in graph.components for function in members):
            if not found.isdisjoint(graph.callees[function]):
                found.add(function)
    return [function for function in module.functions if function in found] if found else []
