"""What a module's triple, entry points and settings tell the back end."""

from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols
from shaderlens.syntax.statements import FunctionHeader

FLOAT_CONTROLS = "SPV_KHR_float_controls2"
NO_WRAP = "SPV_KHR_no_integer_wrap_decoration"
_SYSTEMS = ("vulkan", "amdhsa", "opencl")


class Environment(NamedTuple):
    is_vulkan: bool
    is_kernel: bool
    """Whether LLVM knows that it is OpenCL. The triple alone does not convince it."""
    allowed: frozenset[str]
    """Those of the two extensions that a user can turn on."""
    enabled: frozenset[str]
    is_amd: bool = False


def has_spirv_triple(module: Module) -> bool:
    return module.triple.startswith("spirv")


def lowering_triple(module: Module) -> str:
    """`llc` puts the vendor into an `-mtriple` that leaves it out, but takes a `target triple` as written."""
    architecture, _, rest = module.triple.partition("-")
    is_short = "triple" not in module.symbols.directives and rest.startswith(_SYSTEMS)
    return f"{architecture}-unknown-{rest}" if is_short else module.triple


def target_of(module: Module, settings: Settings) -> Environment:
    if "-amd-" in module.triple:  # It fixes its own extensions.
        return Environment(False, True, frozenset([NO_WRAP]), frozenset([NO_WRAP]), is_amd=True)
    is_vulkan = "vulkan" in module.triple
    allowed = frozenset([FLOAT_CONTROLS] if is_vulkan else [FLOAT_CONTROLS, NO_WRAP])
    is_kernel = not is_vulkan and _has_kernel(module.symbols)
    return Environment(is_vulkan, is_kernel, allowed, allowed.intersection(settings.spirv_extensions))


@memoized
def _has_kernel(symbols: Symbols) -> bool:
    headers = (statement for statement in symbols.declarations if isinstance(statement, FunctionHeader))
    return any(header.is_definition and "spir_kernel" in header.keywords for header in headers)
