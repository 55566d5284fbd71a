"""Run and Debug, above each entry point that the engine can execute."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.ide.lenses import Lens, providers
from shaderlens.model.enums import RUNNABLE_STAGES, Dialect
from shaderlens.model.module import Module

RUN, DEBUG = "shaderlens.run", "shaderlens.debug"


@providers.add(90)
def run_lenses(module: Module, settings: Settings) -> Iterator[Lens]:
    if settings.run_lenses and module.dialect is Dialect.DXIL:
        for entry in module.shader.entries:
            if entry.stage in RUNNABLE_STAGES and (function := module.function_by_name.get(entry.function)):
                yield Lens(function.start, "run", "Run", command=RUN)
                yield Lens(function.start, "debug", "Debug", command=DEBUG)
