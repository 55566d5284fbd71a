"""Lanes that are computed or loaded and never used."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.model.function import Function
from shaderlens.model.memo import having, memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.lanes.arithmetic import is_per_component
from shaderlens.passes.lanes.demand import demanded
from shaderlens.passes.lanes.fixpoint import remembered
from shaderlens.passes.lanes.flow import load_mask
from shaderlens.passes.lanes.frames import Frame, frame_of
from shaderlens.passes.lanes.shapes import all_lanes, is_fixed_vector
from shaderlens.passes.lanes.taken import AS_A_WHOLE, taken_from, taken_lanes
from shaderlens.passes.lanes.words import lane_list, sentence
from shaderlens.rules.rule import Finding, Rule, Severity, checks, in_module
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Form, Instruction

UNUSED = Rule(
    "LaneUnused",
    Severity.HINT,
    """A vector operation computes lanes, or a `RawBufferLoad` reads lanes, that nothing uses.

    GPUs do the work lane by lane, so a narrower operation is cheaper unless the driver removes the rest. It
    can also be the sign of a wrong swizzle. In a chain of operations only the last is marked.""",
    wrong="""
    define float @height(<2 x float> %v) {
      %twice = fadd <2 x float> %v, %v
      %y = extractelement <2 x float> %twice, i32 1
      ret float %y
    }""",
    right="""
    define float @height(<2 x float> %v) {
      %y = extractelement <2 x float> %v, i32 1
      %twice = fadd float %y, %y
      ret float %twice
    }""",
    scaffold=in_module,
    faded=True,
)


@checks.add()
def unused_lanes(module: Module, settings: Settings) -> Iterator[Finding]:
    types = module.types
    for function in module.functions_with(lambda form: form.type.length > 1 or load_mask(form)):
        loads, has_vectors = _candidates(function, types)
        if has_vectors:
            yield from _vector_findings(frame_of(module, function))
        if loads:
            yield from _load_findings(function, types)


class _Candidates(NamedTuple):
    loads: list[Instruction]
    """Those that read lanes which their own run does not take."""
    has_vectors: bool


@memoized
def _candidates(function: Function, types: TypeTable) -> _Candidates:
    parts = [part for run in function.runs if (part := _run_candidates(run, types))]
    if not (parts and function.is_whole):
        return _Candidates([], False)
    return _Candidates([load for part in parts for load in part.loads], any(p.has_vectors for p in parts))


@memoized
def _run_candidates(run: Run, types: TypeTable) -> _Candidates | None:
    loads = [
        load
        for form in having(load_mask, run.by_form)
        for load in run.by_form[form]
        if load.name and _loaded_lanes(form) & ~taken_lanes(run).get(load.name, 0)
    ]
    has_vectors = bool(_computations(run, types))
    return _Candidates(loads, has_vectors) if loads or has_vectors else None


def _loaded_lanes(form: Form) -> int:
    return (load_mask(form) or 0) & 0b1111


@memoized
def _load_findings(function: Function, types: TypeTable) -> list[Finding]:
    loads = {load.name or "": load for load in _candidates(function, types).loads}
    return [
        _hint(loads[name], unused, types)
        for name, taken in taken_from(function, loads).items()
        if not taken & AS_A_WHOLE and (unused := _loaded_lanes(loads[name].form) & ~taken)
    ]


@memoized
def _computations(run: Run, types: TypeTable) -> list[tuple[Instruction, str, int]]:
    vectors = [form for form in run.by_form if form.type.length > 1]
    forms = [form for form in vectors if is_fixed_vector(form.type) and is_per_component(form)]
    return [(i, i.name, all_lanes(form.type, types)) for form in forms for i in run.by_form[form] if i.name]


@memoized
def _vector_findings(frame: Frame) -> list[Finding]:
    function, types = frame.function, frame.types
    computations = [_computations(run, types) for run in function.runs]
    needed, undefined = demanded(function, types), frame.solution.sometimes_undefined
    # An undefined lane is padding, not work.
    unused = [
        {
            found: rest
            for found, name, lanes in each
            if (rest := lanes & ~needed.get(name, 0) & ~undefined(name))
        }
        for each in computations
    ]
    passed_on: dict[str, int] = {}
    for instruction, lanes in (pair for each in unused for pair in each.items()):
        for name in instruction.names:
            passed_on[name] = passed_on.get(name, 0) | lanes
    last = [
        [(i, lanes) for i, lanes in each.items() if lanes & ~passed_on.get(i.name or "", 0)]
        for each in unused
    ]
    return [
        found
        for run, each in zip(function.runs, last, strict=True)
        if each
        for found in _hints(run, each, types)
    ]


def _hints(run: Run, unused: list[tuple[Instruction, int]], types: TypeTable) -> list[Finding]:
    return remembered(run, _hints, (unused, types), lambda: [_hint(*pair, types) for pair in unused])


def _hint(instruction: Instruction, lanes: int, types: TypeTable) -> Finding:
    form = instruction.form
    verb = "loaded" if load_mask(form) else "computed"
    subject = f"{lane_list(form.type, lanes, types)} {'is' if lanes.bit_count() == 1 else 'are'}"
    return UNUSED.at(layout(instruction).name, sentence(f"{subject} {verb} and never used"))
