"""Lanes that are computed or loaded and never used."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.memo import memoized, once
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.passes.lanes.arithmetic import is_per_component
from shaderlens.passes.lanes.demand import demanded
from shaderlens.passes.lanes.fixpoint import remembered
from shaderlens.passes.lanes.flow import load_mask
from shaderlens.passes.lanes.frames import Frame, frame_of
from shaderlens.passes.lanes.shapes import all_lanes, is_fixed_vector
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
    for function in module.functions:
        yield from _findings(frame_of(module, function))


@memoized
def _computed_lanes(form: Form, types: TypeTable) -> int:
    if not is_fixed_vector(form.type):
        return (load_mask(form) or 0) & 0b1111
    return all_lanes(form.type, types) if is_per_component(form) and form.type.lanes > 1 else 0


@memoized
def _computations(run: Run, types: TypeTable) -> list[tuple[Instruction, str, int]]:
    forms = [(lanes, group) for form, group in run.by_form.items() if (lanes := _computed_lanes(form, types))]
    return [(found, found.name, lanes) for lanes, group in forms for found in group if found.name]


@once
def _findings(frame: Frame) -> list[Finding]:
    function, types = frame.function, frame.types
    computations = [_computations(run, types) for run in function.runs]
    if not any(computations) or not function.is_whole:
        return []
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
