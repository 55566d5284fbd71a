"""What a rule is, and how a family of them registers."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from inspect import cleandoc
from traceback import walk_stack
from typing import NamedTuple

from shaderlens.base.registry import Registry
from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.statements import Span


class Severity(StrEnum):
    """An error means that the dialect's compiler or validator rejects the module."""

    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"


class Note(NamedTuple):
    span: Span
    message: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]
    is_certain: bool = False
    """Whether it is the one repair and leaves what the shader computes alone, so `check --fix` applies it."""


Fixes = tuple[Fix, ...] | Callable[[Module], tuple[Fix, ...]]
"""Costly ones are built when asked for. The function may hold statements, but nothing that holds a cache."""


class Finding(NamedTuple):
    """Holds no line number, so a run can keep it."""

    rule: "Rule"
    span: Span
    message: str
    notes: tuple[Note, ...] = ()
    fixes: Fixes = ()
    severity: Severity | None = None
    """Where it differs from the rule's."""
    amount: int = 0
    """What it measures, if anything. A baseline accepts no more than it saw."""


def _module_being_imported() -> str:
    frames = (frame for frame, _ in walk_stack(sys._getframe()) if frame.f_code.co_name == "<module>")
    return next((frame.f_globals["__name__"] for frame in frames), "")


@dataclass(frozen=True, eq=False)
class Rule:
    """The one source of `shaderlens explain RULE`, the manual and the test of the two examples."""

    name: str
    severity: Severity
    explanation: str
    wrong: str
    right: str
    scaffold: Callable[[str], str] = str
    """Builds a whole module around an example."""
    example_settings: Mapping[str, object] = field(default_factory=dict)
    validator_text: str = ""
    """A regular expression for DXC's own message, so that a pasted one finds the rule."""
    faded: bool = False
    """Whether editors should dim the text rather than underline it."""
    needs_llvm: bool = False
    """Whether it is reported from LLVM's child process rather than by a check."""
    needs_link: bool = False
    """Whether it is about two stages, and so is reported only when they are linked."""
    needs_run: bool = False
    """Whether it is found by running the shader."""
    needs_container: bool = False
    """Whether it is about what surrounds the module, which its examples can only describe."""
    module: str = field(default_factory=_module_being_imported)
    """Where it is defined. The rules of one folder are a family, and share a page of the manual."""

    def __post_init__(self) -> None:
        for text in ("explanation", "wrong", "right"):
            object.__setattr__(self, text, cleandoc(getattr(self, text)))
        if _rules.setdefault(self.name, self) is not self:
            raise ValueError(f"{self.name} is defined twice")

    def at(
        self,
        span: Span,
        message: str,
        notes: tuple[Note, ...] = (),
        fixes: Fixes = (),
        severity: Severity | None = None,
    ) -> Finding:
        return Finding(self, span, message, notes, fixes, severity)


_rules: dict[str, Rule] = {}

checks: Registry[[Module, Settings], Finding] = Registry("shaderlens.rules.checks")


def all_rules() -> dict[str, Rule]:
    checks.load()
    return _rules


def in_function(body: str) -> str:
    """A scaffold for examples that are a few instructions."""
    return (
        f'target triple = "dxil-pc-shadermodel6.6-compute"\n\ndefine void @main() {{\n{body}\nret void\n}}\n'
    )


def in_module(text: str) -> str:
    """A scaffold for examples that are top-level statements."""
    return f'target triple = "dxil-pc-shadermodel6.6-library"\n\n{text}\n'
