"""The lens that lists a SPIR-V module's capabilities and extensions."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.ide.lenses import Destination, Lens, providers, spirv_anchor
from shaderlens.ide.phrases.spirv import lens_targets, lens_title
from shaderlens.model.module import Module
from shaderlens.passes.spirv.requirements import known_requirements


@providers.add(70)
def spirv_lens(module: Module, settings: Settings) -> Iterator[Lens]:
    """The server runs the back end before it asks for the title."""

    def title() -> str:
        known = known_requirements(module, settings)
        return lens_title(known) if known else "SPIR-V: …"

    def targets() -> list[Destination]:
        known = known_requirements(module, settings)
        return list(lens_targets(module, known)) if known else []

    if settings.spirv_lenses and (anchor := spirv_anchor(module)):
        yield Lens(anchor, "spirv", title, targets)
