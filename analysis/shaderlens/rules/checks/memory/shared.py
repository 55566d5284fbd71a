"""Group-shared memory that the code takes to be initialised."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.enums import Dialect
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols
from shaderlens.model.views import Cast, ElementPointer, Load
from shaderlens.passes.flags.widths import GROUP_SHARED
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks, in_module
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import has_prefix, short_name
from shaderlens.syntax.statements import GlobalVariable, Instruction
from shaderlens.syntax.types import TypeKind

_READ = "%value = load i32, ptr addrspace(3) @count\nret void\n}"

UNINITIALISED = Rule(
    "GroupSharedNeverStored",
    Severity.WARNING,
    """A `groupshared` variable is read, and nothing stores to it. The validator accepts an initialiser, but a
    GPU need not apply it, so the read gives whatever an earlier group left. Store the value in one thread,
    before a barrier.""",
    wrong=f"@count = addrspace(3) global i32 0\ndefine void @main() {{\n{_READ}",
    right=(
        "@count = addrspace(3) global i32 undef\n"
        f"define void @main() {{\nstore i32 0, ptr addrspace(3) @count\n{_READ}"
    ),
    scaffold=in_module,
)


@memoized
def _initialised(symbols: Symbols) -> list[GlobalVariable]:
    variables = (
        s for s in symbols.declarations if isinstance(s, GlobalVariable) and s.address_space == GROUP_SHARED
    )
    return [variable for variable in variables if variable.initializer and not variable.initializer.is_undef]


def _loads_if_only_read(function: Function, name: str) -> list[Instruction] | None:
    """None where the variable is written, or its address goes anywhere that may write it."""
    pending = [
        each
        for run in function.runs
        if name in run.mentions
        for each in run.instructions
        if name in each.mentions
    ]
    seen, loads = set(pending), []
    for user in pending:
        if Load.of(user):
            loads.append(user)
        elif ElementPointer.of(user) or (Cast.of(user) and user.form.type.kind is TypeKind.POINTER):
            onward = [
                each
                for each in function.users(user.name or "")
                if isinstance(each, Instruction) and each not in seen
            ]
            seen.update(onward)
            pending += onward
        elif not has_prefix(user.form.callee_name, "llvm.dbg."):
            return None
    return loads


@checks.add()
def never_stored(module: Module, settings: Settings) -> Iterator[Finding]:
    variables = _initialised(module.symbols) if module.dialect in (Dialect.DXIL, Dialect.DIRECTX) else []
    if not variables or module.is_fragment or not all(function.is_whole for function in module.functions):
        return
    for variable in variables:
        name = variable.name or ""
        uses = [
            _loads_if_only_read(function, name) for function in module.functions if name in function.mentions
        ]
        if None not in uses and (first := next((loads[0] for loads in uses if loads), None)):
            message = (
                f"{short_name(name)} is read and never stored. "
                "A GPU need not apply the initialiser of group-shared memory."
            )
            yield UNINITIALISED.at(
                layout(first).keyword, message, (Note(layout(variable).name, "The initialiser is here."),)
            )
