"""Asks LLVM's parser and verifier about a module's functions."""

from collections.abc import Iterator, Sequence

from shaderlens.base.cancel import checkpoint
from shaderlens.base.limits import MAX_DIAGNOSTICS
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.rules.rule import Finding
from shaderlens.syntax.statements import FunctionHeader, GlobalVariable, TypeDefinition
from shaderlens_server.llvm.draft import Draft, undisguised
from shaderlens_server.llvm.faults import BRANCH_TO_ENTRY, VERIFIER_FAULTS, branches_to_entry, parser_fault
from shaderlens_server.llvm.messages import complaints, parse_error
from shaderlens_server.llvm.runner import runner
from shaderlens_server.llvm.wire import Job, Task

_MOST_ROUNDS = 200
_MOST_BYTES_READ = 64 << 20


class NoVerdict(Exception):
    """The child gave no answer. The message is the rest of a sentence about it."""


def verify(module: Module, candidates: Sequence[Function]) -> Iterator[Finding]:
    """LLVM's parser stops at its first error, so each round sets one statement aside."""
    functions = [function for function in candidates if _is_self_contained(module, function)]
    if not functions or not _knows_every_type(module):
        return
    draft, read = Draft(module, functions), 0
    for _ in range(_MOST_ROUNDS):
        text = draft.text()
        rejection = _rejection(text)
        error = parse_error(rejection)
        if error is None:
            yield from _verifier_findings(module, draft, rejection)
            return
        statement, offset = draft.place(error.line, error.column)
        found = parser_fault(module, statement, offset, undisguised(error.message))
        # What follows from a stand-in is an echo of the first error, or our own doing.
        if found and draft.stood_in.isdisjoint([statement, *(note.span.statement for note in found.notes)]):
            yield found
        read += len(text)
        if read > _MOST_BYTES_READ or not draft.set_aside(statement):
            return


def _is_self_contained(module: Module, function: Function) -> bool:
    """An unknown callee can be declared, but an unknown variable's address space cannot be guessed."""
    if not function.is_whole or not function.header or function.header.recovered:
        return False
    used = (name for name in function.mentions - function.callees if name[0] == "@")
    return all(
        isinstance(module.symbols.definitions.get(name), GlobalVariable | FunctionHeader) for name in used
    )


def _knows_every_type(module: Module) -> bool:
    used = {name for run in module.runs for name in run.mentions if name[0] == "%"}
    return all(isinstance(module.symbols.definitions.get(name), TypeDefinition) for name in used)


def _rejection(text: bytes) -> str:
    outcome = runner.run(Job(Task.VERIFY, text))
    if outcome.failure:
        raise NoVerdict(outcome.failure)
    return outcome.rejection


def _verifier_findings(module: Module, draft: Draft, rejection: str) -> Iterator[Finding]:
    messages = {complaint.message for complaint in complaints(rejection)}
    if BRANCH_TO_ENTRY in messages:
        for function in draft.functions:
            yield from branches_to_entry(function)
    if messages.isdisjoint(VERIFIER_FAULTS):
        return
    known = [
        found for found in complaints(_rejection(draft.text(tagged=True))) if found.message in VERIFIER_FAULTS
    ]
    for message, printed in list(dict.fromkeys(known))[:MAX_DIAGNOSTICS]:
        checkpoint()
        about = draft.instructions_in(printed)[:2]
        if about and (owner := module.function_of(about[0])):
            yield VERIFIER_FAULTS[message](owner, about[0], about[-1])
