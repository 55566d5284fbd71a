"""Compares instructions: their counts, their flags, and where they first differ."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from shaderlens.ide import markdown
from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_name
from shaderlens.passes.identity import function_parts
from shaderlens.syntax.keywords import FAST_MATH_FLAGS
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Form, Statement

Pair = tuple[Function | None, Function | None]

_COUNTED_KEYWORDS = frozenset((*FAST_MATH_FLAGS, "fast", "nsw", "nuw", "exact", "volatile"))


def function_pairs(old: Module, new: Module) -> list[Pair]:
    """By name; the only function of each is the same one whatever it is called."""
    if len(old.functions) == len(new.functions) == 1:
        return [(old.functions[0], new.functions[0])]
    before, after = ({function.name: function for function in module.functions} for module in (old, new))
    return [(before.get(name), after.get(name)) for name in before | after]


def _forms(module: Module) -> Iterator[tuple[Form, int]]:
    runs = (run for function in module.functions for run in function.runs)
    return (
        (form, len(group)) for run in runs for form, group in run.by_form.items() if not is_debug_marker(form)
    )


def operation_counts(module: Module) -> Counter[str]:
    counts: Counter[str] = Counter()
    for form, count in _forms(module):
        called = form.callee_name and (operation_name(form) or f"call of {short_name(form.callee_name)}")
        counts[called or form.opcode] += count
    return counts


def keyword_counts(module: Module) -> Counter[str]:
    counts: Counter[str] = Counter()
    for form, count in _forms(module):
        precise = ["precise" for kind, _ in form.attachments if kind == "!dx.precise"]
        counts.update(
            dict.fromkeys((*sorted(_COUNTED_KEYWORDS.intersection(form.keywords)), *precise), count)
        )
    return counts


def first_differences(old: Module, new: Module, pairs: list[Pair]) -> Iterator[str]:
    """Nothing only where the code is identical, names and numbering aside."""
    for before, after in pairs:
        if before and after:
            parts = zip_longest(function_parts(before, old), function_parts(after, new))
            if found := next(((a, b) for a, b in parts if not (a and b and a[1] == b[1])), None):
                yield f"{markdown.code(after.title)} first differs at:"
                yield f"  - {_quoted(old, found[0] and found[0][0])}"
                yield f"  + {_quoted(new, found[1] and found[1][0])}"
        elif only := before or after:
            yield f"{markdown.code(only.title)} is only in the {'old' if before else 'new'} file."


def _quoted(module: Module, statement: Statement | None) -> str:
    if statement is None:
        return "its end"
    return f"line {module.document.line_of(statement) + 1}: {markdown.code(layout(statement).whole.text)}"
