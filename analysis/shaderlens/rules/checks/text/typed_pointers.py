"""Type errors that DXC's assembler rejects and LLVM 22, whose pointers have no type, cannot see."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.base.wording import shortened
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import having, memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Access
from shaderlens.rules.rule import Finding, Rule, Severity, checks
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Form, FunctionHeader, GlobalVariable, Instruction
from shaderlens.syntax.types import OPAQUE, Type, TypeKind, nested_types, pointer
from shaderlens.syntax.values import Value, ValueKind

WRONG_POINTEE = Rule(
    "WrongPointerType",
    Severity.ERROR,
    """In DXIL a pointer has a type. A load, store, atomic or `getelementptr` must name the type that its
    pointer points to, a pointer must be used with the type that it is defined with, and a call must have the
    types of the function that it calls.""",
    wrong="%slot = alloca float\nstore i32 1, float* %slot",
    right="%slot = alloca float\nstore float 1.0, float* %slot",
    scaffold=lambda body: f'target triple = "dxil-ms-dx"\n\ndefine void @main() {{\n{body}\nret void\n}}\n',
)


@checks.add()
def wrong_pointer_types(module: Module, settings: Settings) -> Iterator[Finding]:
    if module.triple == "dxil-ms-dx":
        faults = {form: _form_fault(form, module.symbols, module.types) for form in module.forms}
        for run in module.runs_of(filter(faults.get, faults)):
            for form, instructions in run.by_form.items():
                if fault := faults[form]:
                    yield from (
                        WRONG_POINTEE.at(layout(each).operand(fault[0]), fault[1]) for each in instructions
                    )
        for function in module.functions_with(_local_pointers):
            yield from _mistyped_in(function, module.types)


@memoized
def _mistyped_in(function: Function, types: TypeTable) -> list[Finding]:
    return [finding for findings in function.per_run(_mistyped_uses, types) for finding in findings]


@memoized
def _local_pointers(form: Form) -> tuple[tuple[int, int, Type], ...]:
    """The place, the slot and the type of each such operand."""
    return tuple(
        (place, operand.slot, operand.type)
        for place, operand in enumerate(form.operands)
        if operand.is_local and operand.type.kind is TypeKind.POINTER and operand.type.element
    )


@memoized
def _result(form: Form, types: TypeTable) -> Type:
    return types.result(form)


def _mistyped_uses(run: Run, scope: Definitions, types: TypeTable) -> list[Finding]:
    findings = []
    for form in having(_local_pointers, run.by_form):
        for place, slot, stated in _local_pointers(form):
            for instruction in run.by_form[form]:
                name = instruction.names[slot]
                match scope.definition(name):
                    case Instruction(form=made):
                        actual = _result(made, types)
                    case FunctionHeader(parameters=parameters):
                        actual = next((each.type for each in parameters if each.name == name), stated)
                    case _:
                        continue
                if _differs(actual, stated):
                    span = layout(instruction).operand(place)
                    findings.append(WRONG_POINTEE.at(span, _defined_as(name, actual, stated)))
    return findings


def _differs(actual: Type, stated: Type) -> bool:
    """LLVM's verifier tells a pointer from what is none."""
    return actual is not stated and actual.kind is stated.kind is TypeKind.POINTER and bool(actual.element)


def _defined_as(name: str, actual: Type, stated: Type) -> str:
    return f"{shortened(name)} is defined as {shortened(actual.text)}, and not as {shortened(stated.text)}."


@memoized
def _has_constant_pointer(form: Form) -> bool:
    return bool(form.mentions) and any(
        each.elements or each.kind is ValueKind.GLOBAL for each in form.operands
    )


def _constant_fault(form: Form, symbols: Symbols, types: TypeTable) -> tuple[int, str] | None:
    pending = list(enumerate(form.operands)) if _has_constant_pointer(form.like or form) else []
    for place, value in pending:
        pending += [(place, element) for element in value.elements]
        if value.type.element and _differs(actual := _constant_type(value, symbols, types), value.type):
            name = value.text if value.kind is ValueKind.GLOBAL else f"This {value.text}"
            return place, _defined_as(name, actual, value.type)
    return None


def _constant_type(value: Value, symbols: Symbols, types: TypeTable) -> Type:
    """The stated one where the text tells no better."""
    variable = symbols.definitions.get(value.text) if value.kind is ValueKind.GLOBAL else None
    if isinstance(variable, GlobalVariable):
        return pointer(variable.type, variable.address_space)
    if value.kind is not ValueKind.EXPRESSION or value.element_type is None:
        return value.type
    if value.text != "getelementptr":
        return value.element_type
    member = types.member(value.element_type, (index.integer for index in value.elements[2:]))
    return value.type if member is OPAQUE else pointer(member, value.elements[0].type.address_space)


def _form_fault(form: Form, symbols: Symbols, types: TypeTable) -> tuple[int, str] | None:
    fault = _call_fault(form, symbols) if form.callee_name else _access_fault(form)
    return fault or _constant_fault(form, symbols, types)


@memoized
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
