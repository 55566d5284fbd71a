"""Adds the declaration of a function or variable, or one of DXC's types, from the way that it is used."""

from collections.abc import Iterator
from functools import partial

from shaderlens.base.wording import printable, shortened
from shaderlens.ide.actions import QUICK_FIX, Action, Selection, providers
from shaderlens.ide.navigation.declarations import add_declaration, add_standard_types, dxil_declaration
from shaderlens.model.enums import Dialect, Stage
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_of
from shaderlens.model.prototypes import Prototype, function_stem, numeric_overloads, prototype, vector_lengths
from shaderlens.model.views import Access
from shaderlens.rules.checks.text.names import UNDEFINED_GLOBAL, UNDEFINED_TYPE
from shaderlens.syntax import types
from shaderlens.syntax.edits import Edit, located
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import canonical, has_prefix, number_of, plain_name
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import LABEL, METADATA, TOKEN, Type

_CONVENTIONS = ("spir_func", "spir_kernel", "fastcc", "coldcc")


@providers.add()
def missing_declarations(module: Module, selection: Selection) -> Iterator[Action]:
    offered: set[str] = set()
    undefined = (UNDEFINED_GLOBAL.name, UNDEFINED_TYPE.name)
    for diagnostic in (found for found in selection.diagnostics if found.code in undefined):
        (line, start), (_, end) = diagnostic.range
        name = canonical(module.document.line(line)[start:end])
        found = module.document.statement_at(diagnostic.range.start)
        if name in offered or found is None or not module.first_line <= line < module.end_line:
            continue
        if name[0] == "%":
            verb, edits = "Define", list(add_standard_types(module, [types.named(name)]))
        else:
            verb, edits = (
                "Declare",
                _declare(module, name, found[0]) if isinstance(found[0], Instruction) else [],
            )
        if edits:
            offered.add(name)
            title = f"{verb} {printable(shortened(name))}"
            yield Action(title, QUICK_FIX, partial(located, module.document, edits), diagnostic)


def _declare(module: Module, name: str, use: Instruction) -> list[Edit]:
    """Nothing where the declaration would itself be an error."""
    if number_of(name) is not None:  # Its place among the other unnamed globals is unknown.
        return []
    if name != use.form.callee_name:
        text = _variable(name, use) if module.dialect is not Dialect.DXIL else None
    elif has_prefix(name, "dx.op."):
        text = _operation(module, use)
    else:
        is_allowed = module.shader.stage in (None, Stage.LIBRARY) and not has_prefix(name, "dx.")
        text = _function(use) if is_allowed or module.dialect is not Dialect.DXIL else None
    if text is None:
        return []
    return [
        *add_standard_types(module, (use.form.type, *_argument_types(use))),
        *add_declaration(module, text),
    ]


def _argument_types(call: Instruction) -> tuple[Type, ...]:
    return tuple(operand.type for operand in call.form.operands if operand.type is not LABEL)


def _operation(module: Module, call: Instruction) -> str | None:
    operation = operation_of(call.form)
    if operation is None:
        return None
    called = Prototype(call.form.callee_name, call.form.type, _argument_types(call))
    if overloads := list(numeric_overloads(operation, vector_lengths([called], module.types))):
        is_right = any(
            called == prototype(operation, of, native) for of in overloads for native in (False, True)
        )
    else:
        is_right = plain_name(called.name).startswith(function_stem(operation)[1:] + ".")
    return dxil_declaration(operation, called) if is_right else None


def _function(call: Instruction) -> str | None:
    written, parameters = call.form.element_type, _argument_types(call)
    if {METADATA, TOKEN} & {call.form.type, *parameters}:  # Only intrinsics may have them.
        return None
    listed = [of.text for of in (written.members if written else parameters)]
    listed += ["..."] if written and written.text.endswith("...)") else []
    words = (token.text for token in layout(call).tokens)
    convention = next((f"{word} " for word in words if word in _CONVENTIONS), "")
    return f"declare {convention}{call.form.type} {call.form.callee_name}({', '.join(listed)})"


def _variable(name: str, use: Instruction) -> str | None:
    access = Access.of(use)
    if access is None or access.pointer.text != name:
        return None
    space = access.pointer.type.address_space
    return f"{name} = external {f'addrspace({space}) ' if space else ''}global {access.accessed}"
