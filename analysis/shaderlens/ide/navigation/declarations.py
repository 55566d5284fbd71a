"""Writes the declarations and types that a call needs, in the places where compilers print them."""

from collections.abc import Iterable, Iterator

from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import Operation
from shaderlens.model.prototypes import Prototype, standard_body
from shaderlens.syntax.edits import Edit, insert_after, insert_before
from shaderlens.syntax.statements import Directive, FunctionHeader, Statement, TypeDefinition
from shaderlens.syntax.types import Type


def dxil_declaration(operation: Operation, function: Prototype) -> str:
    parameters = ", ".join(of.text for of in function.parameters)
    return f"declare {function.result} {function.name}({parameters}) nounwind {operation.attribute}".rstrip()


def add_declaration(module: Module, text: str) -> Iterator[Edit]:
    if last := _last_declaration(module):
        yield insert_after(last, f"\n\n{text}")
    else:
        yield from _add_at_top(module, text)


def add_standard_types(module: Module, used: Iterable[Type]) -> Iterator[Edit]:
    """Defines those of DXC's own types that the module lacks."""
    missing = dict.fromkeys(of.text for of in used if of.text not in module.symbols.definitions)
    if lines := [f"{name} = type {body}" for name in missing if (body := standard_body(name))]:
        yield from _add_at_top(module, "\n".join(lines))


def _add_at_top(module: Module, text: str) -> Iterator[Edit]:
    """LLVM must have read a struct's body before any code that looks inside it."""
    if last := _end_of_preamble(module):
        yield insert_after(last, ("\n" if isinstance(last, TypeDefinition) else "\n\n") + text)
    elif module.runs:
        yield insert_before(module.runs[0].statements[0], f"{text}\n\n")


@memoized
def _last_declaration(module: Module) -> Statement | None:
    """Failing that, the last function's closing brace."""
    declared = (s for s in reversed(module.symbols.declarations) if isinstance(s, FunctionHeader))
    braces = (function.end for function in reversed(module.functions) if function.header)
    return next((header for header in declared if not header.is_definition), next(braces, None))


@memoized
def _end_of_preamble(module: Module) -> Statement | None:
    last = None
    for statement in (statement for run in module.runs for statement in run.statements):
        if not isinstance(statement, Directive | TypeDefinition):
            break
        last = statement
    return last
