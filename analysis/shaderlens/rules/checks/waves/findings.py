"""Indices, derivatives and barriers that need threads to agree, where they may not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import shortened
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols
from shaderlens.passes.decode.catalog import lowered_name
from shaderlens.passes.decode.glossary import Glossary, glossary_of
from shaderlens.passes.lanes.words import sentence
from shaderlens.passes.uniformity.analysis import Uniformity
from shaderlens.passes.uniformity.edits import Outline, answers_hold, outline_of
from shaderlens.passes.uniformity.hazards import Hazard, hazards
from shaderlens.passes.uniformity.nodes import Node
from shaderlens.passes.uniformity.program import Program
from shaderlens.passes.uniformity.search import Cause
from shaderlens.passes.uniformity.sinks import Derivative, Index, sink_of
from shaderlens.passes.uniformity.words import step_of
from shaderlens.rules.checks.waves import rules
from shaderlens.rules.checks.waves.marks import set_mark
from shaderlens.rules.rule import Finding, Note, checks
from shaderlens.syntax.layout import first_token, mention
from shaderlens.syntax.statements import Instruction


class _Verdict(NamedTuple):
    outlines: list[Outline]
    asked: dict[str, set[str]]
    findings: list[Finding]


@dataclass
class _Latest:
    verdict: _Verdict | None = None


@memoized
def _latest(symbols: Symbols, glossary: Glossary) -> _Latest:
    """A finding may rest on any function, so it is kept on what outlasts an edit of one."""
    return _Latest()


@checks.add()
def disagreeing_threads(module: Module, settings: Settings) -> list[Finding]:
    if not module.forms_with(sink_of):
        return []
    latest, outlines = _latest(module.symbols, glossary_of(module)), list(map(outline_of, module.functions))
    verdict = latest.verdict
    if verdict is None or not answers_hold(verdict.outlines, outlines, verdict.asked):
        verdict = _judge(module, outlines)
    latest.verdict = verdict._replace(outlines=outlines)
    return verdict.findings


def _judge(module: Module, outlines: list[Outline]) -> _Verdict:
    functions = module.functions_with(sink_of)
    analysis = Uniformity(module)  # Not the shared one, whose chains depend on what was hovered first.
    writer = _Writer(analysis.program, glossary_of(module))
    found = (hazard for function in functions for hazard in hazards(analysis, function))
    findings = list(map(writer.finding, found))
    asked: dict[str, set[str]] = {}
    for function, body in analysis.program.bodies.items():
        asked.setdefault(function.name, set()).update(body.asked)
    return _Verdict(outlines, asked, findings)


class _Writer:
    def __init__(self, program: Program, glossary: Glossary) -> None:
        self._program, self._glossary = program, glossary
        self._steps: dict[Node, tuple[str, Note]] = {}

    def finding(self, hazard: Hazard) -> Finding:
        instruction, sink, cause = hazard
        place = instruction.form.callee_name
        if isinstance(sink, Index):
            index = instruction.form.operands[sink.operands[-1]].filled(instruction.names)
            place, subject = index.text if index.is_local else place, f"The index {shortened(index.text)}"
        span = mention(instruction, place)
        if cause is None:
            message = f"{subject} is the same across the wave, so NonUniformResourceIndex only costs time."
            return rules.NEEDLESS_MARK.at(span, message)
        source, notes = self._step(cause.source)[0], tuple(self._notes(cause))
        if isinstance(sink, Index):
            message = (
                f"{subject} can differ within a wave, because of {source}, and is not marked. "
                "Wrap it in NonUniformResourceIndex()."
            )
            return rules.NON_UNIFORM_INDEX.at(span, message, notes, partial(set_mark, instruction, sink))
        if isinstance(sink, Derivative):
            return rules.DIVERGENT_DERIVATIVE.at(span, _derivative_message(instruction, source), notes)
        message = (
            f"Only part of the group may reach this barrier, because of {source}. Move it out of the branch "
            "or loop, or test only what the whole group shares, such as SV_GroupID."
        )
        return rules.DIVERGENT_BARRIER.at(span, message, notes)

    def _step(self, node: Node) -> tuple[str, Note]:
        if node not in self._steps:
            step = step_of(node, self._program, self._glossary)
            what = step.name if step.is_code else f"the {step.name}"
            self._steps[node] = what, Note(first_token(step.statement), f"It comes through {what}.")
        return self._steps[node]

    def _notes(self, cause: Cause) -> Iterator[Note]:
        yield from (self._step(node)[1] for node in cause.steps)
        name, note = self._step(cause.source)
        yield Note(note.span, sentence(f"threads start to differ at {name}"))


def _derivative_message(instruction: Instruction, source: str) -> str:
    name = lowered_name(instruction.form) or intrinsic_name(instruction.form)
    return (
        f"{_HLSL_NAMES.get(name, name)} takes derivatives where only part of a quad may run, because of "
        f"{source}. Compute its operand before the branch{_REPAIRS.get(name, '')}."
    )


_HLSL_NAMES = {
    "DerivCoarseX": "ddx",
    "DerivCoarseY": "ddy",
    "DerivFineX": "ddx_fine",
    "DerivFineY": "ddy_fine",
    "CalculateLOD": "CalculateLevelOfDetail",
}
_REPAIRS = {
    **dict.fromkeys(("Sample", "SampleBias"), ", or use SampleGrad or SampleLevel"),
    **dict.fromkeys(("SampleCmp", "SampleCmpBias"), ", or use SampleCmpLevelZero"),
    **dict.fromkeys(
        ("WriteSamplerFeedback", "WriteSamplerFeedbackBias"), ", or use WriteSamplerFeedbackGrad"
    ),
}
