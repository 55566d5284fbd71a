"""Masks and modules in a few words."""

from functools import lru_cache

from shaderlens.model.enums import Dialect, version_text
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import flags_in, mask_text
from shaderlens.passes.flags.masks import module_flags


@lru_cache(maxsize=1024)
def flag_names(mask: int, dialect: Dialect) -> str:
    return ", ".join(flag.name_in(dialect) for flag in flags_in(mask)) or "no flags"


@lru_cache(maxsize=1024)
def mask_with_names(mask: int, dialect: Dialect) -> str:
    return f"{mask_text(mask)} · {flag_names(mask, dialect)}"


def mask_caveats(module: Module) -> list[str]:
    """What a reader must know before trusting a mask."""
    caveats = ["partial"] if module_flags(module).is_partial else []
    if module.dialect in (Dialect.SPIRV, Dialect.LLVM):
        caveats.append("under LLVM's DirectX rules")
    return caveats


def module_summary(module: Module) -> str:
    """`dxil, pixel 6.6, validator 1.8`."""
    shader = module.shader
    profile = " ".join(filter(None, (shader.stage, shader.model and version_text(shader.model))))
    validator = shader.validator and f"validator {version_text(shader.validator)}"
    caveats = " and ".join(mask_caveats(module))
    return ", ".join(filter(None, (module.dialect, profile, validator, caveats and f"masks {caveats}")))
