"""How many numbers DXC's annotation pass (`DxilAnnotateWithVirtualRegister`) gives each part of the text."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from shaderlens.model.debug_info.markers import DECLARE, VALUE
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, Store
from shaderlens.passes.pix import stores
from shaderlens.passes.pix.entry import Counts
from shaderlens.passes.pix.recorded import annotated_instructions
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.types import TypeKind
from shaderlens.syntax.values import ValueKind


@memoized
def _form_counts(form: Form, table: TypeTable) -> Counts | None:
    """None for a store of a vector, whose share depends on where it points."""
    if alloca := Alloca.of(form):
        registers = stores.register_count(alloca.allocated, table)
        return (1, 0) if registers is None else (0, registers)
    if (store := Store.of(form)) and store.value.type.kind is TypeKind.VECTOR:
        return None
    return int(form.callee_name not in (DECLARE, VALUE)), int(stores.has_register(table.result(form)))


def counts_of(instruction: Instruction, scope: Definitions, table: TypeTable) -> Counts:
    if counts := _form_counts(instruction.form, table):
        return counts
    lanes = stores.split_lanes(instruction, scope, table)
    # Each lane gets an address, a store and, unless the vector is a constant, an `extractelement`.
    extractions = lanes if instruction.form.operands[Store.value.index].is_local else 0
    return (2 * lanes + extractions, extractions) if lanes else (1, 0)


class Totals(NamedTuple):
    """Of a run or a function."""

    instructions: int
    registers: int
    declared: Sequence[Instruction]
    """Scalars that `llvm.dbg.declare` names: the pass numbers them again, after everything else."""
    has_debug_values: bool
    annotated: Instruction | None
    """The first that has PIX's annotations."""


def _run_totals(run: Run, scope: Definitions, table: TypeTable) -> Totals:
    instructions = registers = 0
    declared: list[Instruction] = []
    callees = [form.callee_name for form in run.by_form]
    for form, group in run.by_form.items():
        if counts := _form_counts(form.like or form, table):
            instructions += counts[0] * len(group)
            registers += counts[1] * len(group)
        else:
            for counts in (counts_of(store, scope, table) for store in group):
                instructions, registers = instructions + counts[0], registers + counts[1]
    for call in run.instructions if DECLARE in callees else ():
        subject = call.operand(0) if call.form.callee_name == DECLARE else None
        if subject and subject.kind is ValueKind.WRAPPED and stores.has_register(subject.elements[0].type):
            declared += filter(None, [scope.producer(subject.elements[0])])
    return Totals(
        instructions,
        registers,
        declared or (),
        VALUE in callees,
        next(iter(annotated_instructions(run)), None),
    )


def run_totals(function: Function, table: TypeTable) -> list[Totals]:
    return function.per_run(_run_totals, table)


@memoized
def function_totals(function: Function, table: TypeTable) -> Totals:
    parts = run_totals(function, table)
    if len(parts) == 1:
        return parts[0]
    return Totals(
        sum(part.instructions for part in parts),
        sum(part.registers for part in parts),
        [instruction for part in parts for instruction in part.declared],
        any(part.has_debug_values for part in parts),
        next((part.annotated for part in parts if part.annotated), None),
    )


class Sums(NamedTuple):
    """Numbers taken before each part, and at the end by all."""

    instructions: list[int]
    registers: list[int]


def sums_of(parts: Sequence[Totals | Counts], first: Counts = (0, 0)) -> Sums:
    return Sums(
        list(accumulate([part[0] for part in parts], initial=first[0])),
        list(accumulate([part[1] for part in parts], initial=first[1])),
    )
