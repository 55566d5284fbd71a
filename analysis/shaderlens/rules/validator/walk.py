"""Walks a function once for all the validator's checks, and redoes only what an edit affects.

Each check is guarded by itself, so one that raises is named and costs no other its findings.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, ParamSpec

from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.operations import Operation, operation_of
from shaderlens.model.runs import Run
from shaderlens.rules.checks.failures import CHECK_FAILED, failure, guarded
from shaderlens.rules.rule import Finding
from shaderlens.rules.validator.dispatch import ENTRY, EVERY, Mark, Marked, Registered, Wanted
from shaderlens.rules.validator.facts import Facts, Target
from shaderlens.rules.validator.handles import HANDLE, handle_properties
from shaderlens.rules.validator.sites import Call, Site
from shaderlens.syntax.statements import Form, Instruction

P = ParamSpec("P")


def run_all(
    checks: Iterable[Callable[P, Iterable[Finding]]], *args: P.args, **kwargs: P.kwargs
) -> list[Finding]:
    return [finding for check in checks for finding in guarded(check, *args, **kwargs)]


def distinct(findings: list[Finding]) -> list[Finding]:
    """Several uses of one handle may blame the call that makes it, and several entry points one node."""
    return list({finding[:3]: finding for finding in findings}.values()) if findings else findings


class _Plan(NamedTuple):
    operation: Operation | None
    handle_slots: tuple[int, ...]
    each: list[Any]
    """The checks that look at every instruction of the form: of calls, or of sites."""
    marks: list[Mark]
    passed: set[object]
    """The circumstances in which the checks that go by form have found nothing."""


def _operation(form: Form, facts: Facts) -> Operation | None:
    return None if form.callee_name in facts.functions.like_operations else operation_of(form)


@memoized
def _plan(form: Form, facts: Facts) -> _Plan:
    operation, each = _operation(form, facts), list[Any]()
    name = operation.name if operation else form.opcode

    def picks(wanted: Wanted) -> object:
        try:
            return wanted(form, facts)
        except Exception as error:
            failed = failure(wanted, error)
            each.append(lambda _: [failed])
            return False

    marks: list[Mark] = (
        [*[name] * (name in Registered.functions), *filter(picks, Registered.marked)]
        if facts.is_complete
        else []
    )
    if operation is None:
        each += [
            check for wanted in filter(picks, Registered.by_each) for check in Registered.by_each[wanted]
        ]
        return _Plan(None, (), each, marks, set())
    # What `annotateHandle` wraps is never looked at, and it is the commonest call of all.
    handles = () if name == "AnnotateHandle" else form.operands
    slots = tuple(operand.slot for operand in handles if operand.type is HANDLE and operand.is_local)
    return _Plan(operation, slots, each + Registered.by_each_call.get(name, []), marks, set())


def _site(instruction: Instruction, scope: Definitions, target: Target, operation: Operation | None) -> Site:
    return Call(instruction, scope, target, operation) if operation else Site(instruction, scope, target)


def _is_refused(refusals: list[Finding]) -> bool:
    return any(finding.rule is not CHECK_FAILED for finding in refusals)


def _by_form(site: Site) -> list[Finding]:
    if isinstance(site, Call):
        return run_all(
            chain(Registered.by_operation[EVERY], Registered.by_operation.get(site.name, ())), site
        )
    return run_all(chain(Registered.by_opcode[EVERY], Registered.by_opcode.get(site.form.opcode, ())), site)


def _walk_run(
    run: Run, scope: Definitions, target: Target
) -> tuple[list[Finding], dict[Mark, list[list[Instruction]]]]:
    findings: list[Finding] = []
    marked: dict[Mark, list[list[Instruction]]] = {}
    facts, role = target.facts, (target.stage, target.launch)
    for form, instructions in run.by_form.items():
        operation, slots, each, marks, passed = _plan(form.like or form, facts)
        for mark in marks:
            marked.setdefault(mark, []).append(instructions)
        key: object = role if operation else None
        if key in passed and not each:
            continue
        for instruction in instructions:
            if slots:
                key = (role, *[handle_properties(instruction.names[slot], scope, facts) for slot in slots])
            if key in passed and not each:
                continue
            site = _site(instruction, scope, target, operation)
            if key not in passed:
                found = run_all(Registered.admissions, site)
                if _is_refused(found):
                    findings += found
                    continue
                found += _by_form(site)
                findings += found
                if not found:
                    passed.add(key)
            findings += run_all(each, site)
    return findings, marked


class Walked(NamedTuple):
    findings: list[Finding]
    marked: dict[Mark, Marked]


@memoized
def _walk(function: Function, target: Target) -> Walked:
    walked = Walked([], {})
    for run, (findings, marked) in zip(function.runs, function.per_run(_walk_run, target), strict=True):
        walked.findings.extend(findings)
        for mark, groups in marked.items():
            walked.marked.setdefault(mark, []).append((run, groups))
    return walked


@memoized
def validate_function(function: Function, target: Target) -> Walked:
    findings, marked = _walk(function, target)
    marks = [*marked, ENTRY] if target.entries else marked
    if marks and function.is_whole:
        wanted = dict.fromkeys(check for mark in marks for check in Registered.functions.get(mark, ()))
        findings = findings + run_all(wanted, function, target)
    return Walked(distinct(findings), marked)


def groups_in(function: Function, target: Target, *names: str) -> Iterator[list[Instruction]]:
    """The instructions with those names, which `on_function` must have been given, in groups of one form."""
    assert all(name in Registered.functions for name in names)
    marked = _walk(function, target).marked
    return (group for name in names for _, groups in marked.get(name, ()) for group in groups)


def admitted_call(instruction: Instruction, scope: Definitions, target: Target) -> Call | None:
    """None unless it is a `dx.op` call that the validator goes on to look at."""
    site = _site(instruction, scope, target, _operation(instruction.form, target.facts))
    return site if isinstance(site, Call) and not _is_refused(run_all(Registered.admissions, site)) else None


def first_calls_in(function: Function, target: Target, *names: str) -> list[Call]:
    """`calls_in`, with one call for all that differ only in their local names."""
    firsts = {group[0].form: group[0] for group in groups_in(function, target, *names)}
    return [call for first in firsts.values() if (call := admitted_call(first, function, target))]


def calls_in(function: Function, target: Target, *names: str) -> Iterator[Call]:
    """The calls of those operations that the validator admits. Each operation's first call comes first."""
    admitted = {call.form: call.operation for call in first_calls_in(function, target, *names)}
    for group in groups_in(function, target, *names):
        if operation := admitted.get(group[0].form):
            yield from (Call(instruction, function, target, operation) for instruction in group)
