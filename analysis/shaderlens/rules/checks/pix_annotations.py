"""PIX annotations that PIX would ignore or misread. They never keep a shader from running."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Node, Symbols
from shaderlens.passes.pix.entry import ALLOCA, INSTRUCTION, NODE_IDS, REGISTER, WRITE
from shaderlens.passes.pix.recorded import (
    annotated_instructions,
    is_annotated,
    read_number,
    read_registers,
    read_write,
)
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction, Span

_SHAPES = {
    REGISTER: "!{i32 0, i32 register}",
    ALLOCA: "!{i32 1, i32 base, i32 count}",
    WRITE: "!{i32 2, !alloca, i32 1 or 2, i32 index}",
    INSTRUCTION: "!{i32 3, i32 number}",
}


def _scaffold(example: str) -> str:
    code, _, nodes = example.partition("\n!")
    return f"define void @main() {{\n{code}\nret void\n}}\n!{nodes}\n"


def _rule(name: str, explanation: str, example: str, wrong: int, right: int) -> Rule:
    return Rule(name, Severity.WARNING, explanation, example % wrong, example % right, _scaffold)


MALFORMED = _rule(
    "PixMalformedAnnotation",
    """Each PIX node starts with its kind's ID and has a fixed length; PIX ignores any other. The IDs are
    0 for a register, 1 for an alloca's range, 2 for a write and 3 for an instruction number.""",
    "%%sum = add i32 1, 2, !pix-dxil-reg !0\n!0 = !{i32 %d, i32 17}",
    wrong=3,
    right=0,
)
REPEATED_NUMBER = _rule(
    "PixRepeatedInstructionNumber",
    "A number must name one instruction of the module. Registers may repeat, since pointers alias them.",
    "%%a = add i32 1, 2, !pix-dxil-inst-num !0\n%%b = add i32 %%a, 3, !pix-dxil-inst-num !1\n"
    "!0 = !{i32 3, i32 0}\n!1 = !{i32 3, i32 %d}",
    wrong=0,
    right=1,
)
WRITE_OUTSIDE = _rule(
    "PixWriteOutsideAlloca",
    "A write's constant index must be less than the count of its alloca's registers.",
    "%%slot = alloca float, !pix-alloca-reg !0\nstore float 1.0, float* %%slot, !pix-alloca-reg-write !1\n"
    "!0 = !{i32 1, i32 0, i32 1}\n!1 = !{i32 2, !0, i32 1, i32 %d}",
    wrong=1,
    right=0,
)


class _Annotations(NamedTuple):
    findings: list[Finding]
    numbers: list[tuple[int, Instruction]]


def _attachment(instruction: Instruction, kind: str) -> Span:
    parts = layout(instruction)
    return next((token for token in parts.tokens if token.text == kind), parts.whole)


def _problem(node: Node, kind: str) -> tuple[Rule, str] | None:
    if node.integer(0) != NODE_IDS[kind]:
        return MALFORMED, f"{node.name} must start with the ID {NODE_IDS[kind]} to be a {kind}."
    write = read_write(node) if kind == WRITE else None
    if write and not write.is_dynamic and write.offset >= write.registers.size:
        return WRITE_OUTSIDE, f"Index {write.offset} is outside the alloca, which has {write.registers.text}."
    found = write if kind == WRITE else read_registers(node) if kind == ALLOCA else read_number(node, kind)
    return None if found is not None else (MALFORMED, f"{node.name} must have the shape {_SHAPES[kind]}.")


@memoized
def _annotations(run: Run, symbols: Symbols) -> _Annotations:
    found = _Annotations([], [])
    for instruction in annotated_instructions(run):
        for kind, reference in instruction.form.attachments:
            node = symbols.node(reference.filled(instruction.names)) if kind in NODE_IDS else None
            number = read_number(node, kind) if kind in (REGISTER, INSTRUCTION) else None
            if number is None and node and (problem := _problem(node, kind)):
                found.findings.append(problem[0].at(_attachment(instruction, kind), problem[1]))
            elif number is not None and kind == INSTRUCTION:
                found.numbers.append((number, instruction))
    return found


@checks.add()
def pix_annotations(module: Module, settings: Settings) -> Iterator[Finding]:
    first: dict[int, Instruction] = {}
    for run in module.runs_of(module.forms_with(is_annotated)):
        findings, numbers = _annotations(run, module.symbols)
        yield from findings
        for number, instruction in numbers:
            if (earlier := first.setdefault(number, instruction)) is not instruction:
                note = Note(_attachment(earlier, INSTRUCTION), "The first instruction with this number.")
                message = f"Instruction number {number} is used already."
                yield REPEATED_NUMBER.at(_attachment(instruction, INSTRUCTION), message, (note,))
