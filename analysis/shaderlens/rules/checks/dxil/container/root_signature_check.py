"""A shader against its own root signature, or the one in the settings."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.rules.rule import Finding, checks


@checks.add()
def root_signature(module: Module, settings: Settings) -> Iterator[Finding]:
    if settings.root_signature or module.may_have_root_signature:
        from shaderlens.rules.root_signatures import root_signature_findings  # Most texts have none.

        yield from root_signature_findings(module, settings)
