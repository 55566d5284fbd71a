"""A module's container and root signatures, as rows for people and as JSON data. Imported only for those."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural
from shaderlens.binary.container import PURPOSES, debug_name, region, shader_hash
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.parts.sources import read_source_info
from shaderlens.binary.root_signature.model import MOST_DWORDS, RootSignature, dwords_of
from shaderlens.binary.root_signature.text import clause_text, clauses, root_signature_text
from shaderlens.binary.signing import Signing, signing
from shaderlens.binary.spelling import as_unicode
from shaderlens.model.container import Compiled
from shaderlens.model.module import Module
from shaderlens.passes.root_signature.chosen import root_signatures, subobject_root_signatures

Rows = list[tuple[str, ...]]

_SIGNING = {
    Signing.SIGNED: "signed, and the hash is right",
    Signing.UNSIGNED: "not signed: Direct3D refuses it",
    Signing.WRONG: "signed, but the hash is wrong: Direct3D refuses it",
    Signing.BYPASS: "has the bypass hash, which older runtimes refuse",
    Signing.PREVIEW: "has the hash of a preview: it loads only with experimental shader models",
}


def container_sections(module: Module, settings: Settings) -> Iterator[tuple[str, Rows]]:
    """Each with its title."""
    if compiled := module.compiled:
        container = compiled.container
        parts: Rows = [(p.name, PURPOSES.get(p.name, ""), f"{len(p.data):,} bytes") for p in container.parts]
        state = "PDB" if container.is_pdb else f"Container: {_SIGNING[signing(container)]}"
        yield state, parts
        facts = {name.replace("_", " "): value for name, value in _identity(compiled).items() if value}
        yield "Build", [*facts.items(), *(("refused", refusal) for refusal in compiled.refusals)]
    for title, signature in _root_signatures(module, settings):
        yield (
            f"{title[0].upper()}{title[1:]}: {signature.dwords:,} of {MOST_DWORDS} DWORDs",
            _clause_rows(signature),
        )


def container_json(module: Module, settings: Settings) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if compiled := module.compiled:
        container = compiled.container
        facts["container"] = {
            "signing": None if container.is_pdb else signing(container).value,
            "parts": [{"name": p.name, "offset": p.offset, "size": len(p.data)} for p in container.parts],
            **{name: value or None for name, value in _identity(compiled).items()},
        }
    if signatures := list(_root_signatures(module, settings)):
        facts["root_signatures"] = [
            {
                "name": title,
                "text": root_signature_text(each),
                "version": each.version or None,
                "dwords": each.dwords,
            }
            for title, each in signatures
        ]
    return facts


def _identity(compiled: Compiled) -> dict[str, str]:
    """A part that is corrupt is left out."""
    facts = {"shader_hash": "", "debug_name": "", "pdb": compiled.pdb_path, "arguments": ""}
    with suppress(Corrupt):
        facts["shader_hash"] = (shader_hash(compiled.container) or [""])[0]
    with suppress(Corrupt):
        facts["debug_name"] = as_unicode(debug_name(compiled.container))
    with suppress(Corrupt):
        if part := (compiled.pdb or compiled.container).part("SRCI"):
            facts["arguments"] = " ".join(read_source_info(region(part)).arguments)
    return facts


def _root_signatures(module: Module, settings: Settings) -> Iterator[tuple[str, RootSignature]]:
    for chosen in root_signatures(module, settings.root_signature):
        yield chosen.title, chosen.signature
    for name, is_local, signature in subobject_root_signatures(module):
        yield f"the {'local' if is_local else 'global'} root signature {as_unicode(name)}", signature


def _clause_rows(signature: RootSignature) -> Rows:
    parameters = enumerate(signature.parameters)
    rows: Rows = [(f"{n}", plural(dwords_of(each), "DWORD"), clause_text(each)) for n, each in parameters]
    rows += [("", "", clause_text(sampler)) for sampler in signature.samplers]
    return [("", "", clauses(signature)[0]), *rows] if signature.flags or not rows else rows
