"""What the back end has said of a module. The server package runs it, and leaves the answer here."""

from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module


class Requirements(NamedTuple):
    capabilities: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    linkages: tuple[tuple[str, str], ...] = ()
    """Each name that has linkage, with `Import`, `Export` or `LinkOnceODR`."""
    has_entry_point: bool = False
    failure: str = ""
    """A sentence that says why there is no SPIR-V."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.capabilities, *self.extensions)


@memoized
def _answers(module: Module) -> dict[object, Requirements]:
    return {}


def remember(module: Module, settings: Settings, requirements: Requirements) -> None:
    _answers(module)[settings.spirv_extensions] = requirements


def known_requirements(module: Module, settings: Settings) -> Requirements | None:
    """None until the back end has run on this very text."""
    return _answers(module).get(settings.spirv_extensions)
