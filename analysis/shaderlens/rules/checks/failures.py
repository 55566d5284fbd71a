"""Turns a check that raises into a finding, so that it stops no other check and passes no gate."""

from collections.abc import Callable, Iterable
from inspect import unwrap
from typing import ParamSpec

from shaderlens.base.registry import log
from shaderlens.base.wording import listed, shortened
from shaderlens.rules.rule import Finding, Rule, Severity
from shaderlens.syntax.statements import Span, Statement

P = ParamSpec("P")

CHECK_FAILED = Rule(
    "CheckFailed",
    Severity.ERROR,
    """A check did not run to its end, so the rules that the message names may have missed something.
    The other rules still ran. This is a fault in shaderlens, and the log has its traceback. `check` and
    `analyze` exit 2, and no setting turns it off.""",
    wrong="",
    right="",
)

_NOWHERE = Span(Statement("", 0, None, ()), 0, 0)
_logged: set[object] = set()


def guarded(check: Callable[P, Iterable[Finding]], *args: P.args, **kwargs: P.kwargs) -> list[Finding]:
    """The check's findings; if it raises, those so far and a `CheckFailed`, which caches like any other."""
    findings: list[Finding] = []
    try:
        findings.extend(check(*args, **kwargs))
    except Exception as error:
        findings.append(failure(check, error))
    return findings


def failure(check: Callable[..., object], error: Exception) -> Finding:
    """For a hot loop with a `try` of its own. `diagnose` shows one for each check, on the first line."""
    if check not in _logged:  # It may fail on each of 100,000 instructions.
        log.error("%s.%s failed", check.__module__, check.__name__, exc_info=error)
        _logged.add(check)
    cause = shortened(f"{type(error).__name__}: {error}", 200)
    return CHECK_FAILED.at(_NOWHERE, f"The check of {_subject(check)} failed inside shaderlens: {cause}")


def _subject(check: Callable[..., object]) -> str:
    """The rules that the check itself names; failing that, those of its file."""
    function = unwrap(check)
    rules = {name: value.name for name, value in function.__globals__.items() if isinstance(value, Rule)}
    own = [rules[name] for name in function.__code__.co_names if name in rules]
    return listed(own or rules.values()) or function.__name__.strip("_").replace("_", " ")
