"""How a check registers: by what it looks at, which decides how rarely it must run again."""

from collections.abc import Callable, Iterable
from typing import ClassVar, TypeVar

from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.rules.rule import Finding
from shaderlens.rules.validator.facts import Facts, Target, Targets
from shaderlens.rules.validator.sites import Call, EntrySite, Site
from shaderlens.syntax.statements import Form, Instruction

Check = TypeVar("Check")
Wanted = Callable[[Form, Facts], object]
"""Asked once for each form. Neither it nor a check by form may ask which own function a call calls."""
Mark = str | Wanted
"""Picks instructions: by the name of their operation or opcode, or by a test."""
Marked = list[tuple[Run, list[list[Instruction]]]]
"""The picked instructions of each run, in groups that have one form."""

SiteCheck = Callable[[Site], Iterable[Finding]]
CallCheck = Callable[[Call], Iterable[Finding]]
FunctionCheck = Callable[[Function, Target], Iterable[Finding]]
EntryCheck = Callable[[EntrySite], Iterable[Finding]]
MetadataCheck = Callable[[Symbols, Targets], Iterable[Finding]]
MarkedCheck = Callable[[Marked, Symbols, Facts], Iterable[Finding]]
ModuleCheck = Callable[[Module, Targets], Iterable[Finding]]

EVERY = "*"
"""In place of a name: every operation, or every instruction that is no `dx.op` call."""
ENTRY = "entry"
"""In place of a name: entry points and patch constant functions, whatever they hold."""


class Registered:
    admissions: ClassVar[list[SiteCheck]] = []
    by_operation: ClassVar[dict[str, list[CallCheck]]] = {}
    by_each_call: ClassVar[dict[str, list[CallCheck]]] = {}
    by_opcode: ClassVar[dict[str, list[SiteCheck]]] = {}
    by_each: ClassVar[dict[Wanted, list[SiteCheck]]] = {}
    functions: ClassVar[dict[Mark, list[FunctionCheck]]] = {}
    marked: ClassVar[dict[Wanted, list[MarkedCheck]]] = {}
    loading: ClassVar[list[MetadataCheck]] = []
    metadata: ClassVar[list[MetadataCheck]] = []
    entries: ClassVar[list[EntryCheck]] = []
    modules: ClassVar[list[ModuleCheck]] = []


def _adding(*lists: list[Check]) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        for registered in lists:
            registered.append(check)
        return check

    return register


admission = _adding(Registered.admissions)
"""Decides from form, facts and stage whether an instruction may stand here. A finding ends its checks."""
on_loading = _adding(Registered.loading)
"""Runs on the top-level statements of a whole module, even if its metadata cannot be loaded."""
on_metadata = _adding(Registered.metadata)
"""Runs on the top-level statements of a complete module. An edit to code never runs it again."""
on_entry = _adding(Registered.entries)
"""Likewise, for each entry point."""
on_module = _adding(Registered.modules)
"""Runs after every edit to a complete module whose every line parses, so it must be cheap."""


def on_operation(*names: str) -> Callable[[CallCheck], CallCheck]:
    """For a verdict that follows from form, facts, stage, launch type and the handles' properties."""
    return _adding(*(Registered.by_operation.setdefault(name, []) for name in names))


def on_each_call(*names: str) -> Callable[[CallCheck], CallCheck]:
    """For a verdict that also needs the entry point, or other instructions."""
    return _adding(*(Registered.by_each_call.setdefault(name, []) for name in names))


def on_opcode(*opcodes: str) -> Callable[[SiteCheck], SiteCheck]:
    """For a verdict on a plain instruction that follows from its form and the facts."""
    return _adding(*(Registered.by_opcode.setdefault(opcode, []) for opcode in opcodes))


def on_each(wanted: Wanted) -> Callable[[SiteCheck], SiteCheck]:
    """For a verdict on a plain instruction that needs other instructions."""
    return _adding(Registered.by_each.setdefault(wanted, []))


def on_function(*names: str) -> Callable[[FunctionCheck], FunctionCheck]:
    """For each whole function of a complete module with such an operation or opcode. `groups_in` gives
    them.
    """
    return _adding(*(Registered.functions.setdefault(name, []) for name in names))


def on_marked(wanted: Wanted) -> Callable[[MarkedCheck], MarkedCheck]:
    """For a verdict on instructions that needs top-level statements. Runs after every edit, if there are
    any.
    """
    return _adding(Registered.marked.setdefault(wanted, []))
