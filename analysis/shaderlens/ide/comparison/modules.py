"""The sections of a comparison of two modules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from shaderlens.ide import markdown
from shaderlens.ide.comparison import code, interface
from shaderlens.ide.comparison.flags import FlagChanges
from shaderlens.model.module import Module
from shaderlens.passes.identity import other_hashes
from shaderlens.passes.pressure.figures import figures


class Differences(NamedTuple):
    paragraphs: list[str]
    """Markdown; none where the two agree. A removal's line is the old file's."""
    is_code_identical: bool


def differences(old: Module, new: Module) -> Differences:
    flags, pairs = FlagChanges(old, new), code.function_pairs(old, new)
    sections: dict[str, Iterable[str]] = {
        "Target": _changes(interface.target(old), interface.target(new)),
        "Module flags": flags.of_module(),
        "Functions": flags.of_functions(pairs),
        "Entry points": _changes(interface.entry_properties(old), interface.entry_properties(new)),
        "Signatures": _changes(interface.signatures(old), interface.signatures(new)),
        "Resources": _changes(interface.resources(old), interface.resources(new)),
        "Operations": _counts(code.operation_counts(old), code.operation_counts(new)),
        "Fast-math and other instruction flags": _counts(code.keyword_counts(old), code.keyword_counts(new)),
        "Pressure, instruction mix and memory": _figures(old, new),
        "Code": (in_code := list(code.first_differences(old, new, pairs))),
    }
    listed = {title: list(lines) for title, lines in sections.items()}
    if not any(listed.values()):  # Else these would mostly repeat what the sections say.
        before, after = other_hashes(old), other_hashes(new)
        changed = (name for name in before | after if before.get(name) != after.get(name))
        listed["Other changes"] = [markdown.text(f"in {name}") for name in changed]
    return Differences(
        ["\n  ".join([f"# {title}", *lines]) for title, lines in listed.items() if lines], not in_code
    )


def _changes(old: dict[str, str], new: dict[str, str]) -> Iterator[str]:
    for key in old | new:
        if key not in new:
            yield markdown.text(f"- {key}: {old[key]}")
        elif key not in old:
            yield markdown.text(f"+ {key}: {new[key]}")
        elif old[key] != new[key]:
            yield markdown.text(f"{key}: {old[key]} → {new[key]}")


def _counts(old: Mapping[str, int], new: Mapping[str, int], owner: str = "") -> Iterator[str]:
    for name in {**old, **new}:
        was, now = old.get(name, 0), new.get(name, 0)
        if was != now:
            yield markdown.text(f"{owner}{name}: {was:,} → {now:,} ({now - was:+,})")


def _figures(old: Module, new: Module) -> Iterator[str]:
    before, after = figures(old), figures(new)
    for owner in (owner for owner in after if owner in before):
        yield from _counts(before[owner], after[owner], f"{owner}, ")
