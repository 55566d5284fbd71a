"""The sections of a comparison of two modules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from shaderlens.ide import markdown
from shaderlens.ide.comparison import code, interface
from shaderlens.ide.comparison.flags import FlagChanges
from shaderlens.model.module import Module
from shaderlens.passes.identity import declaration_hashes, other_hashes
from shaderlens.passes.pressure.figures import figures

_DESCRIBED = (
    "!dx.entryPoints", "!dx.resources", "!dx.version", "!dx.valver", "!dx.shaderModel", "target triple",
)  # fmt: skip
"""The sections say most of what these hold."""
_INTERFACE = ("Entry points", "Signatures", "Resources", "Other changes")


class Differences(NamedTuple):
    paragraphs: list[str]
    """Markdown; none where the two agree. A removal's line is the old file's."""
    has_same_instructions: bool
    has_same_interface: bool
    """Whether no more than the target and the flags differ outside the instructions."""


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
    said = _DESCRIBED if any(listed.values()) else ()
    listed["Other changes"] = [markdown.text(f"in {name}") for name in _others(old, new) if name not in said]
    paragraphs = ["\n  ".join([f"# {title}", *lines]) for title, lines in listed.items() if lines]
    return Differences(paragraphs, not in_code, not any(listed[title] for title in _INTERFACE))


def _others(old: Module, new: Module) -> Iterator[str]:
    before, after = other_hashes(old), other_hashes(new)
    yield from (name for name in before | after if before.get(name) != after.get(name))
    # A declaration on one side only shows among the operations, if it is called at all.
    before, after = declaration_hashes(old), declaration_hashes(new)
    yield from (
        f"the declaration of {name}" for name in after if before.get(name, after[name]) != after[name]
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
