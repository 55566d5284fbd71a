"""Walks a module once for all the validator's checks, and redoes only what an edit affects.

Each check is guarded by itself, so one that raises is named and costs no other its findings.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, ParamSpec, TypeVar

from shaderlens.base.cancel import checkpoint
from shaderlens.base.settings import Settings
from shaderlens.model.function import Definitions, Function, Scope
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.operations import Operation, operation_name, operation_of
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.rules.checks.failures import CHECK_FAILED, guarded
from shaderlens.rules.rule import Finding, checks
from shaderlens.rules.validator.facts import Facts, Target, Targets, targets_of
from shaderlens.rules.validator.handles import HANDLE, handle_properties
from shaderlens.rules.validator.sites import Call, EntrySite, Findings, Site
from shaderlens.syntax.statements import Form, Instruction

Check = TypeVar("Check")
P = ParamSpec("P")
SiteCheck = Callable[[Site], Iterable[Finding]]
CallCheck = Callable[[Call], Iterable[Finding]]
FunctionCheck = Callable[[Function, Target], Iterable[Finding]]
EntryCheck = Callable[[EntrySite], Iterable[Finding]]
MetadataCheck = Callable[[Symbols, Targets], Iterable[Finding]]
ModuleCheck = Callable[[Module, Targets], Iterable[Finding]]

EVERY = "*"
"""In place of a name: every operation, or every instruction that is no `dx.op` call."""
ENTRY = "entry"
"""In place of a name: entry points and patch constant functions, whatever they hold."""

_admissions: list[SiteCheck] = []
_by_operation: dict[str, list[CallCheck]] = {}
_by_each_call: dict[str, list[CallCheck]] = {}
_by_opcode: dict[str, list[SiteCheck]] = {}
_by_predicate: list[tuple[Callable[[Form, Facts], bool], SiteCheck]] = []
_function_checks: dict[str, list[FunctionCheck]] = {}
_entry_checks: list[EntryCheck] = []
_loading_checks: list[MetadataCheck] = []
_metadata_checks: list[MetadataCheck] = []
_module_checks: list[ModuleCheck] = []


def _adding(*lists: list[Check]) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        for registered in lists:
            registered.append(check)
        return check

    return register


admission = _adding(_admissions)
"""Decides from form, facts and stage whether an instruction may stand here. A finding ends its checks."""
on_loading = _adding(_loading_checks)
"""Runs on the top-level statements of a whole module, even if its metadata cannot be loaded."""
on_entry = _adding(_entry_checks)
"""Runs on the metadata of each entry point of a complete module. An edit to code never runs it again."""
on_metadata = _adding(_metadata_checks)
"""Runs on the top-level statements of a complete module."""
on_module = _adding(_module_checks)
"""Runs after every edit to a complete module whose every line parses, so it must be cheap."""


def on_function(*names: str) -> Callable[[FunctionCheck], FunctionCheck]:
    """For each whole function of a complete module that has one of these operations or opcodes."""
    return _adding(*(_function_checks.setdefault(name, []) for name in names))


def on_operation(*names: str) -> Callable[[CallCheck], CallCheck]:
    """For a verdict that follows from form, facts, stage, launch type and the handles' properties."""
    return _adding(*(_by_operation.setdefault(name, []) for name in names))


def on_each_call(*names: str) -> Callable[[CallCheck], CallCheck]:
    """For a verdict that also needs the entry point, or other instructions."""
    return _adding(*(_by_each_call.setdefault(name, []) for name in names))


def on_opcode(*opcodes: str) -> Callable[[SiteCheck], SiteCheck]:
    """For a verdict on a plain instruction that follows from its form and the facts."""
    return _adding(*(_by_opcode.setdefault(opcode, []) for opcode in opcodes))


def on_each(wanted: Callable[[Form, Facts], bool]) -> Callable[[SiteCheck], SiteCheck]:
    """For a verdict on a plain instruction that needs other instructions."""

    def register(check: SiteCheck) -> SiteCheck:
        _by_predicate.append((wanted, check))
        return check

    return register


class _Plan(NamedTuple):
    operation: Operation | None
    handle_slots: tuple[int, ...]
    each_call: list[CallCheck]
    each_site: list[SiteCheck]
    passed: set[object]
    """The circumstances in which the checks that go by form have found nothing."""


def _operation(form: Form, facts: Facts) -> Operation | None:
    return None if form.callee_name in facts.functions.like_operations else operation_of(form)


@memoized
def _plan(form: Form, facts: Facts) -> _Plan:
    operation = _operation(form, facts)
    if operation is None:
        return _Plan(None, (), [], [check for wanted, check in _by_predicate if wanted(form, facts)], set())
    # What `annotateHandle` wraps is never looked at, and it is the commonest call of all.
    handles = () if operation.name == "AnnotateHandle" else form.operands
    slots = tuple(operand.slot for operand in handles if operand.type is HANDLE and operand.is_local)
    return _Plan(operation, slots, _by_each_call.get(operation.name, []), [], set())


def _run_all(
    checks: Iterable[Callable[P, Iterable[Finding]]], *args: P.args, **kwargs: P.kwargs
) -> list[Finding]:
    return [finding for check in checks for finding in guarded(check, *args, **kwargs)]


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Several uses of one handle may blame the call that makes it, and several entry points one node."""
    return list({finding[:3]: finding for finding in findings}.values()) if findings else findings


def _is_refused(refusals: list[Finding]) -> bool:
    return any(finding.rule is not CHECK_FAILED for finding in refusals)


def _by_form(site: Site) -> list[Finding]:
    if isinstance(site, Call):
        return _run_all(chain(_by_operation.get(EVERY, ()), _by_operation.get(site.name, ())), site)
    return _run_all(chain(_by_opcode.get(EVERY, ()), _by_opcode.get(site.form.opcode, ())), site)


def _site(instruction: Instruction, scope: Definitions, target: Target, operation: Operation | None) -> Site:
    return Call(instruction, scope, target, operation) if operation else Site(instruction, scope, target)


def _validate_run(run: Run, scope: Scope, target: Target) -> list[Finding]:
    findings: list[Finding] = []
    facts, role = target.facts, (target.stage, target.launch)
    for form, instructions in run.by_form.items():
        operation, slots, each_call, each_site, passed = _plan(form, facts)
        key: object = role if operation else None
        is_individual = each_call or each_site
        if key in passed and not is_individual:
            continue
        for instruction in instructions:
            if slots:
                key = (role, *[handle_properties(instruction.names[slot], scope, facts) for slot in slots])
            if key in passed and not is_individual:
                continue
            site = _site(instruction, scope, target, operation)
            if key not in passed:
                refusals = _run_all(_admissions, site)
                found = refusals if _is_refused(refusals) else refusals + _by_form(site)
                findings += found
                if _is_refused(refusals):
                    continue
                if not found:
                    passed.add(key)
            findings += _run_all(each_call, site) if isinstance(site, Call) else _run_all(each_site, site)
    return findings


@memoized
def _forms_by_name(run: Run) -> dict[str, list[Form]]:
    """By operation, or else by opcode."""
    forms: dict[str, list[Form]] = {}
    for form in run.by_form:
        forms.setdefault(operation_name(form) or form.opcode, []).append(form)
    return forms


@memoized
def _runs_by_name(function: Function) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {}
    for run in function.runs:
        for name in _forms_by_name(run):
            runs.setdefault(name, []).append(run)
    return runs


def admitted_call(instruction: Instruction, scope: Definitions, target: Target) -> Call | None:
    """None unless it is a `dx.op` call that the validator goes on to look at."""
    site = _site(instruction, scope, target, _operation(instruction.form, target.facts))
    return site if isinstance(site, Call) and not _is_refused(_run_all(_admissions, site)) else None


def groups_in(function: Function, *names: str) -> Iterator[list[Instruction]]:
    """The instructions with those operations or opcodes, in groups that have one form."""
    for name in names:
        for run in _runs_by_name(function).get(name, ()):
            yield from (run.by_form[form] for form in _forms_by_name(run)[name])


def first_calls_in(function: Function, target: Target, *names: str) -> list[Call]:
    """`calls_in`, with one call for all that differ only in their local names."""
    firsts = {group[0].form: group[0] for group in groups_in(function, *names)}
    return [call for first in firsts.values() if (call := admitted_call(first, function, target))]


def calls_in(function: Function, target: Target, *names: str) -> Iterator[Call]:
    """The calls of those operations that the validator admits. Each operation's first call comes first."""
    admitted = {call.form: call.operation for call in first_calls_in(function, target, *names)}
    for group in groups_in(function, *names):
        if operation := admitted.get(group[0].form):
            yield from (Call(instruction, function, target, operation) for instruction in group)


@memoized
def _validate_function(function: Function, target: Target) -> list[Finding]:
    findings = list(chain.from_iterable(function.per_run(_validate_run, target)))
    names = [*_function_checks.keys() & _runs_by_name(function), *[ENTRY] * bool(target.entries)]
    if names and target.facts.is_complete and function.is_whole:
        wanted = dict.fromkeys(check for name in sorted(names) for check in _function_checks[name])
        findings += _run_all(wanted, function, target)
    return _distinct(findings)


@memoized
def _validate_metadata(symbols: Symbols, targets: Targets) -> list[Finding]:
    findings = _run_all(_loading_checks, symbols, targets) if targets.is_loaded else []
    if targets.facts.is_complete:
        findings += _run_all(_metadata_checks, symbols, targets)
    for entry in targets.entries:
        checkpoint()
        findings += _run_all(_entry_checks, EntrySite(entry, symbols, targets.facts))
    return _distinct(findings)


@checks.add()
def validate(module: Module, settings: Settings) -> Findings:
    targets = targets_of(module)
    if targets is None:
        return
    for function in module.functions:
        yield from _validate_function(function, targets.of(function))
    yield from _validate_metadata(module.symbols, targets)
    if targets.facts.is_complete and all(function.is_whole for function in module.functions):
        yield from _run_all(_module_checks, module, targets)
