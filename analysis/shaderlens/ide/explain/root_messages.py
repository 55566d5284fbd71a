"""Direct3D's and DXC's messages about root signatures: what they mean, and the lines that they are about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.ide import markdown
from shaderlens.model.enums import ResourceClass, Stage
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource, binding_text
from shaderlens.model.source import Source
from shaderlens.passes.root_signature.uses import first_uses
from shaderlens.syntax.document import Range

_CLASSES = dict(zip(("srv", "uav", "cbv", "sampler"), ResourceClass, strict=True))
_STAGE = re.compile(r"Root Signature doesn't match (\w+) Shader", re.IGNORECASE)
_FIELD = re.compile(r"(RegisterSpace|ShaderRegister)\s*=\s*([0-9]{1,10})")
_IN_A_TABLE = "A root descriptor is only an address. Bind this resource in a descriptor table."
_MEANINGS = {
    r"Shader (SRV|UAV|CBV|sampler) descriptor range \(([^()]{0,200})\) is not fully bound": (
        "No one range of the root signature has all these registers, in this space, for this stage. "
        "Pass the root signature to `shaderlens check --root-signature` to learn which."
    ),
    r"mapped to a root descriptor (SRV|UAV) \(([^()]{0,200})\)": _IN_A_TABLE,
    r"Shader has root bindings but root signature uses a DENY flag": (
        "A `DENY_…_SHADER_ROOT_ACCESS` flag hides the whole root signature from this stage. Remove the flag."
    ),
    r"overlaps with another shader register range": (
        "Two parameters bind one register for the same stage. Move one to another register or space, or give "
        "them different visibilities."
    ),
    r"Samplers cannot be mixed with other resource types": "Samplers need a descriptor table of their own.",
    r"Cannot append range with implicit lower bound after an unbounded range": (
        "Put the unbounded range last in its table, or give the ranges after it an `offset`."
    ),
    r"Root signature size exceeds": (
        "A table takes 1 DWORD, a root descriptor 2, and each root constant 1. Move some into a table."
    ),
    r"HEAP_DIRECTLY_INDEXED": "A shader that indexes a descriptor heap needs this root flag.",
    r"ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT": (
        "A pipeline with an input layout needs `RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)`."
    ),
    _STAGE.pattern: "The root signature does not bind all that this stage declares.",
}
_TRAILER = re.compile(r"\s*\[ ?STATE_CREATION ERROR #[0-9]+: \w*ROOT_SIGNATURE\w* ?\]\s*")


class RootReport(NamedTuple):
    paragraphs: list[str]
    """Markdown."""
    places: list[tuple[Range, str]]
    rest: str
    """The log without the lines that were explained."""


def explain_root_messages(log: str, source: Source | None) -> RootReport:
    report, rest = RootReport([], [], ""), []
    for line in log.splitlines():
        matches = (
            (re.search(pattern, line, re.IGNORECASE), meaning) for pattern, meaning in _MEANINGS.items()
        )
        found, meaning = next((pair for pair in matches if pair[0]), (None, ""))
        if found is None:
            rest += [] if _TRAILER.fullmatch(line) else [line]
            continue
        quote = f"> {markdown.text(line.strip()[:400])}"
        if quote not in report.paragraphs:
            places = (
                [place for module in source.modules for place in _places(module, found)] if source else []
            )
            is_lost = source and found.re.groups == 2 and not places
            report.paragraphs.extend(
                [quote, meaning, *["The file has no such resource. Is it another shader?"] * bool(is_lost)]
            )
            report.places.extend(places)
    return report._replace(rest="\n".join(rest))


def _places(module: Module, message: re.Match[str]) -> Iterator[tuple[Range, str]]:
    named = _STAGE.search(message.string)
    if named and module.shader.stage not in (named[1].lower(), Stage.LIBRARY):
        return
    for resource, span in first_uses(module, _resources(module, message)).items():
        where = binding_text(resource.properties.resource_class, resource.lower_bound, resource.space)
        subject = f"{resource.name} ({where})" if resource.name else where
        yield (
            module.document.range_of(span),
            f"The root signature must bind {subject}, a {resource.properties.hlsl_type}.",
        )


def _resources(module: Module, message: re.Match[str]) -> list[Resource]:
    if message.re.groups < 2:
        return list(module.shader.resources) if "DENY" in message[0] else []
    fields = {name: int(number) for name, number in _FIELD.findall(message[2])}
    wanted = _CLASSES[message[1].lower()], fields.get("RegisterSpace", 0), fields.get("ShaderRegister", 0)
    return [found] if (found := module.shader.resource_by_binding.get(wanted)) else []
