"""Type errors that DXC's assembler rejects and LLVM 22, whose pointers have no type, cannot see."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.model.views import (
    Access,
)
from shaderlens.rules.rule import Finding, Rule, Severity, checks
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Form, FunctionHeader
from shaderlens.syntax.types import TypeKind, nested_types

WRONG_POINTEE = Rule(
    "WrongPointerType",
    Severity.ERROR,
    """In DXIL a pointer has a type. A load, store, atomic or `getelementptr` must name the type that its
    pointer points to, and a call must have the types of the function that it calls.""",
    wrong="%slot = alloca float\nstore i32 1, float* %slot",
    right="%slot = alloca float\nstore float 1.0, float* %slot",
    scaffold=lambda body: f'target triple = "dxil-ms-dx"\n\ndefine void @main() {{\n{body}\nret void\n}}\n',
)


@checks.add()
def wrong_pointer_types(module: Module, settings: Settings) -> Iterator[Finding]:
    if module.triple == "dxil-ms-dx":
        for run in (run for function in module.functions for run in function.runs):
            yield from _findings(run, module.symbols)


@memoized
def _findings(run: Run, symbols: Symbols) -> list[Finding]:
    return [
        WRONG_POINTEE.at(layout(instruction).operand(fault[0]), fault[1])
        for form, instructions in run.by_form.items()
        if (fault := _call_fault(form, symbols) if form.callee_name else _access_fault(form))
        for instruction in instructions
    ]


def _access_fault(form: Form) -> tuple[int, str] | None:
    access = Access.of(form)
    pointee = access.pointer.type.element if access and access.pointer.type.kind is TypeKind.POINTER else None
    if access and pointee and pointee is not access.accessed:
        message = f"This {form.opcode} works on {access.accessed}, but the pointer points to {pointee}."
        return type(access).pointer.index, message
    return None


def _call_fault(form: Form, symbols: Symbols) -> tuple[int, str] | None:
    """The validator's rules judge `dx.op` calls, and a variadic call spells out its own type."""
    name = form.callee_name
    callee = symbols.definitions.get(name) if form.calls_own_function else None
    if not isinstance(callee, FunctionHeader) or callee.recovered or form.element_type:
        return None
    expected = [parameter.type for parameter in callee.parameters]
    given = [operand.type for operand in form.operands]
    if (given, form.type) == (expected, callee.result):
        return None
    inside = nested_types((*given, *expected, form.type, callee.result))
    if any(of.kind is TypeKind.POINTER and not of.element for of in inside):
        return None  # Printed by a newer LLVM, where a call need not match.
    differing = (
        index for index, pair in enumerate(zip(given, expected, strict=False)) if pair[0] is not pair[1]
    )
    signature = f"{callee.result} ({', '.join(of.text for of in expected)})"
    return next(differing, -1), f"This call does not match the type of {short_name(name)}, {signature}."
