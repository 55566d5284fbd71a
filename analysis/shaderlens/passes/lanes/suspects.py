"""Picks the functions in which an undefined lane could do harm. Most compiled code has none to solve."""

from typing import NamedTuple

from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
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
from shaderlens.syntax.statements import Form, Instruction


class _Leads(NamedTuple):
    is_suspect: bool
    absent: dict[str, int]
    """The lanes that each load's mask leaves out."""
    partial: list[str]
    """Vectors that are being built, and that nothing in the run sees before they are whole."""


@memoized
def _starts_undefined(form: Form, shader: Shader) -> bool:
    if not may_be_origin(form):
        return False
    return flow_of(form, shader.types).is_origin or any(sink.literal for sink in sinks_of(form, shader))


def _partial_vectors(first: Instruction, run: Run, shader: Shader) -> list[str] | None:
    """The steps of `insertelement undef, ...`, if each only leads to the next and the last is whole."""
    names, step, missing = list[str](), InsertElement.of(first), all_lanes(first.form.type, shader.types)
    while step and not step.value.is_undef and (lane := step.index.unsigned) is not None:
        if lane >= missing.bit_length() or not missing >> lane & 1:
            break
        if not (missing := missing ^ 1 << lane):
            return names
        names.append(name := first.name or "")
        users = [found for found in run.instructions if name in found.names]
        first, step = (users[0], InsertElement.of(users[0])) if len(users) == 1 else (first, None)
    return None


@memoized
def _leads(run: Run, shader: Shader) -> _Leads | None:
    origins = [form for form in run.by_form if _starts_undefined(form, shader)]
    if not origins:
        return None
    leads = _Leads(False, {}, [])
    for form in origins:
        mask = load_mask(form)
        for instruction in run.by_form[form]:
            if mask is not None and not any(sink.literal for sink in sinks_of(form, shader)):
                leads.absent[instruction.name or ""] = 0b1111 & ~mask
            elif (steps := _partial_vectors(instruction, run, shader)) is not None:
                leads.partial.extend(steps)
            else:
                return _Leads(True, {}, [])
    return leads


@memoized
def _has_origin(function: Function, shader: Shader) -> bool:
    absent, homes = dict[str, int](), dict[str, Run]()
    for run in function.runs:
        if leads := _leads(run, shader):
            if leads.is_suspect:
                return True
            absent.update(leads.absent)
            homes.update(dict.fromkeys(leads.partial, run))
    for run in function.runs if homes else ():
        if any(homes[name] is not run for name in homes.keys() & run.uses):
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
