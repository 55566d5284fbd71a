"""The rules as text: `shaderlens explain RULE`, and the manual's pages, which running this module writes."""

import sys
from importlib import import_module
from pathlib import Path

from shaderlens.rules.rule import Rule, all_rules

_CHECKS = "shaderlens.rules.checks"
_INTRODUCTION = """\
# Rules

Every diagnostic carries the name of a rule, and `shaderlens explain RULE` prints its entry.
An **error** means that the compiler or validator of the file's dialect rejects the module. What is legal but
suspect is a warning or less. [Settings](settings.md) says how to turn a rule off or change its severity.

This page and those of the families are generated: `python -m shaderlens.rules.manual docs`."""
_VALIDATOR_INTRODUCTION = """\
These are all the rules that DXC's validator 1.10 raises, with its names and verdicts. They apply to lowered
DXIL, and a whole module without an error is one that it accepts. `shaderlens explain` also takes a message
of the validator's, or one of Direct3D's about linkage or a root signature, and with a file finds its line.

| The file is | What is checked |
| --- | --- |
| a whole module from DXC, or a container | everything below |
| a module whose metadata DXC cannot load | why not, and what the code proves by itself |
| a fragment, a module with an undefined node, or LLVM's own lowering | what the text at hand proves |
| high-level IR (`-fcgl`), or a pass dump without `!dx.entryPoints` | nothing: the validator never sees it |

Debug info and PIX's annotations are never errors, since DXC strips the one and PIX skips validation after the
other. Where the validator stops at a first error or blames the neighbours of a wrong opcode, shaderlens goes
on, and blames that call alone."""
_UNRAISED = "DXC lists it, and has no code that raises it."
NEVER_RAISED = {
    "DeclRayQueryInFnSig": _UNRAISED,
    "InstrCreateHandleImmRangeID": f"{_UNRAISED} A range that is not constant is `InstrOpConstRange`.",
    "InstrOpCodeReserved": f"{_UNRAISED} A reserved opcode is `InstrIllegalDXILOpFunction`.",
    "InstrStatus": _UNRAISED,
    "InstrTGSMRaceCond": "Its test for a divergent value always says no. `shaderlens run` finds races.",
    "MetaNoEntryPropsForEntry": "Loading gives every entry point its properties, if only empty ones.",
    "MetaSemaKindMatchesName": "Loading replaces a system value's name with that of its kind.",
    "SmAppendAndConsumeOnSameUAV": f"{_UNRAISED} It is for shader models before 5.1.",
    "SmPatchConstantOnlyForHSDS": f"{_UNRAISED} Such an element is `SmSemantic`.",
    "SmWaveSizeNeedsConstantOperands": "Loading fails first, which is `MetaWellFormed` here.",
}
"""The validator's other rules, each with the reason."""
_VALIDATOR_EXAMPLES = """\
The examples leave out the module around them. A first line such as `; cs_6_6` gives the profile, which is
otherwise `ps_6_5`. Handles are named for their resource: `%texture` is a `Texture2D`, `%rw.bytes` a
`RWByteAddressBuffer`. `%n` and `%flag` are not constant. `!0` holds the entry point's properties, `!1` the
resources and `!2` the signatures."""


def _key(name: str) -> str:
    return name.strip().replace(".", "").lower()


def find_rule(name: str) -> Rule | None:
    """In any case, and also as the validator's documentation spells it: `INSTR.OPCONST`."""
    return next((rule for rule in all_rules().values() if _key(rule.name) == _key(name)), None)


def explain_rule(rule: Rule, level: int = 1) -> str:
    """Markdown, under a heading of that level."""
    entry = f"{'#' * level} {rule.name}\n\n**{rule.severity.title()}.** {rule.explanation}"
    examples = f"\n\nWrong:\n\n```llvm\n{rule.wrong}\n```\n\nRight:\n\n```llvm\n{rule.right}\n```"
    return entry + examples if rule.wrong else entry


def _family(rule: Rule) -> str:
    """The folder under `checks/`. What several of the validator's families raise is defined outside it."""
    return rule.module.rpartition(".")[0] if rule.module.startswith(_CHECKS) else f"{_CHECKS}.dxil"


def page_of(rule: Rule) -> str:
    """Relative to the manual's folder."""
    return f"rules/{_family(rule).removeprefix(_CHECKS).strip('.').replace('.', '-') or 'other'}.md"


def _title(rule: Rule) -> str:
    return Path(page_of(rule)).stem.replace("-", ": ").capitalize().replace("Dxil", "DXIL")


def _summary(rule: Rule) -> str:
    return (import_module(_family(rule)).__doc__ or "").partition("\n")[0]


def _index_entry(family: list[Rule]) -> str:
    page = page_of(family[0])
    names = ",\n".join(f"[{rule.name}]({page}#{rule.name.lower()})" for rule in family)
    return f"### [{_title(family[0])}]({page})\n\n{_summary(family[0])}\n\n{names}"


def _family_page(family: list[Rule]) -> list[str]:
    first = family[0]
    head = [f"# {_title(first)}", f"{_summary(first)} [Rules](../rules.md) has the index."]
    return [*head, *[_VALIDATOR_EXAMPLES] * bool(first.validator_text), *(explain_rule(r, 2) for r in family)]


def pages() -> dict[str, str]:
    """The index and each family's page, by their paths in the manual's folder."""
    families: dict[str, list[Rule]] = {}
    for rule in sorted(all_rules().values(), key=lambda rule: (_family(rule), rule.name)):
        families.setdefault(page_of(rule), []).append(rule)
    index = [
        _INTRODUCTION,
        "## Rules of shaderlens",
        *(_index_entry(family) for family in families.values() if not family[0].validator_text),
        "## Rules of the DXIL validator",
        _VALIDATOR_INTRODUCTION,
        *(_index_entry(family) for family in families.values() if family[0].validator_text),
        "### Rules that can never fire",
        "\n".join(
            [
                "| Rule | Why |",
                "| --- | --- |",
                *(f"| `{name}` | {why} |" for name, why in NEVER_RAISED.items()),
            ]
        ),
    ]
    parts = {"rules.md": index} | {page: _family_page(family) for page, family in families.items()}
    return {page: "\n\n".join(paragraphs) + "\n" for page, paragraphs in parts.items()}


def _write(folder: Path) -> None:
    (folder / "rules").mkdir(exist_ok=True)
    for stale in folder.glob("rules/*.md"):
        stale.unlink()
    for page, text in pages().items():
        (folder / page).write_bytes(text.encode())


if __name__ == "__main__":
    _write(Path(sys.argv[1]))
