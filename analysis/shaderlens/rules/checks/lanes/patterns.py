"""What one instruction shows by itself: a lane index out of range, or a roundabout way to do little."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.limits import MAX_LANES
from shaderlens.base.settings import Settings
from shaderlens.base.wording import lane_name, plural, shortened
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.views import ExtractElement, InsertElement, Shuffle, view
from shaderlens.passes.lanes.flow import shuffle_indices
from shaderlens.passes.lanes.shapes import first_lanes, is_fixed_vector, lanes_equal_to
from shaderlens.rules.rule import Finding, Rule, Severity, checks, in_module
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Form, Instruction


def _on_vector(instruction: str) -> str:
    return in_module(f"define void @f(<4 x i32> %v, <4 x i32> %w) {{\n{instruction}\nret void\n}}")


INDEX_OUT_OF_RANGE = Rule(
    "LaneIndexOutOfRange",
    Severity.WARNING,
    """An `extractelement`, `insertelement` or `shufflevector` names a lane that the vector does not have.

    Lanes count from 0, and a shuffle's indices run on through its second vector. Past the end,
    `extractelement` and `insertelement` give `poison`, and LLVM's parser refuses a shuffle.""",
    wrong="%last = extractelement <4 x i32> %v, i32 4",
    right="%last = extractelement <4 x i32> %v, i32 3",
    scaffold=_on_vector,
)
IDENTITY_SHUFFLE = Rule(
    "LaneIdentityShuffle",
    Severity.HINT,
    """A shuffle takes every lane of one vector in order, so its result is that vector.

    It costs nothing once optimised, but often stands where another swizzle was meant.""",
    wrong="%r = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 0, i32 1, i32 2, i32 3>",
    right="%r = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 3, i32 2, i32 1, i32 0>",
    scaffold=_on_vector,
    faded=True,
)
ALL_SET = Rule(
    "LaneAllSet",
    Severity.HINT,
    """A bitwise operation has a constant with every bit of every lane set.

    `xor` with it is a `not`, `and` changes nothing, and `or` sets every bit. A scalar `xor` is left alone,
    since that is how compilers write every `!` and `~`.""",
    wrong="%r = and <4 x i32> %v, <i32 -1, i32 -1, i32 -1, i32 -1>",
    right="%r = and <4 x i32> %v, <i32 -1, i32 -1, i32 -1, i32 0>",
    scaffold=_on_vector,
    faded=True,
)

_ALL_SET_MESSAGES = {
    "xor": "xor with all lanes set is a not: it flips every bit of {}.",
    "and": "and with all lanes set changes nothing: the result is {}.",
    "or": "or with all lanes set sets every bit, whatever {} holds.",
}
_OPCODES = frozenset((*_ALL_SET_MESSAGES, "shufflevector", "extractelement", "insertelement"))


class _Pattern(NamedTuple):
    rule: Rule
    operand: int
    message: str
    subject: int = 0
    """The operand whose name goes into the message."""


@checks.add()
def lane_patterns(module: Module, settings: Settings) -> Iterator[Finding]:
    for function in module.functions_with(lambda form: form.opcode in _OPCODES and _pattern(form)):
        yield from _function_findings(function)


@memoized
def _function_findings(function: Function) -> list[Finding]:
    return [finding for run in function.runs for finding in _run_findings(run)]


@memoized
def _run_findings(run: Run) -> list[Finding]:
    forms = [form for form in run.by_form if form.opcode in _OPCODES]
    patterns = [(pattern, run.by_form[form]) for form in forms if (pattern := _pattern(form))]
    return [_finding(pattern, instruction) for pattern, group in patterns for instruction in group]


def _finding(pattern: _Pattern, instruction: Instruction) -> Finding:
    subject = instruction.operands[pattern.subject]
    message = pattern.message.format(shortened(subject.text) if subject.is_local else "the other operand")
    return pattern.rule.at(layout(instruction).operand(pattern.operand), message)


@memoized
def _pattern(form: Form) -> _Pattern | None:
    if form.opcode in _ALL_SET_MESSAGES:
        return _all_set(form)
    if not (form.operands and is_fixed_vector(form.operands[0].type)):
        return None
    if Shuffle.of(form):
        return _shuffle(form)
    return _lane_index(form) if isinstance(view(form), ExtractElement | InsertElement) else None


def _all_set(form: Form) -> _Pattern | None:
    if not 0 < form.type.lanes <= MAX_LANES or (form.opcode == "xor" and form.type.lanes == 1):
        return None
    for operand in (1, 0):
        if lanes_equal_to(form.operands[operand], -1) == first_lanes(form.type.lanes):
            return _Pattern(ALL_SET, operand, _ALL_SET_MESSAGES[form.opcode], 1 - operand)
    return None


def _lane_index(form: Form) -> _Pattern | None:
    index, length = form.operands[-1], form.operands[0].type.length
    if (index.unsigned or 0) < max(length, 1):
        return None
    message = (
        f"Lane {index.integer} is out of range: the vector has {plural(length, 'lane')}, 0 to {length - 1}, "
        "so the result is poison."
    )
    return _Pattern(INDEX_OUT_OF_RANGE, len(form.operands) - 1, message)


def _shuffle(form: Form) -> _Pattern | None:
    length = form.operands[0].type.length
    indices = list(shuffle_indices(form)) if form.type.lanes <= MAX_LANES else []
    for lane, index in enumerate(indices):
        if index is not None and index >= 2 * length:
            message = (
                f"Shuffle index {index}, for lane {lane_name(lane, len(indices))}, is out of range: "
                f"the two vectors have lanes 0 to {2 * length - 1}."
            )
            return _Pattern(INDEX_OUT_OF_RANGE, 2, message)
    for operand in (0, 1) if len(indices) == length else ():
        if indices == list(range(operand * length, (operand + 1) * length)):
            return _Pattern(IDENTITY_SHUFFLE, 2, "This shuffle changes nothing: the result is {}.", operand)
    return None
