"""Runs the checks that the families in this folder register."""

from shaderlens.base.cancel import checkpoint
from shaderlens.base.settings import Settings
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols
from shaderlens.rules.rule import Finding, checks
from shaderlens.rules.validator.dispatch import Mark, Marked, Registered
from shaderlens.rules.validator.facts import Targets, targets_of
from shaderlens.rules.validator.sites import EntrySite, Findings
from shaderlens.rules.validator.walk import distinct, run_all, validate_function


@memoized
def _validate_metadata(symbols: Symbols, targets: Targets) -> list[Finding]:
    findings = run_all(Registered.loading, symbols, targets) if targets.is_loaded else []
    if targets.facts.is_complete:
        findings += run_all(Registered.metadata, symbols, targets)
    for entry in targets.entries:
        checkpoint()
        findings += run_all(Registered.entries, EntrySite(entry, symbols, targets.facts))
    return distinct(findings)


@checks.add()
def validate(module: Module, settings: Settings) -> Findings:
    targets = targets_of(module)
    if targets is None:
        return
    picked: dict[Mark, Marked] = {mark: [] for mark in Registered.marked}
    for function in module.functions:
        findings, marked = validate_function(function, targets.of(function))
        yield from findings
        for mark in marked.keys() & picked.keys() if marked else ():
            picked[mark] += marked[mark]
    for wanted, its_checks in Registered.marked.items():
        yield from run_all(its_checks, picked[wanted], module.symbols, targets.facts)
    yield from _validate_metadata(module.symbols, targets)
    if targets.facts.is_complete and all(function.is_whole for function in module.functions):
        yield from run_all(Registered.modules, module, targets)
