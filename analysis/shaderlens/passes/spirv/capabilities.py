"""SPIR-V's capabilities and extensions by name, and whether a module needs one."""

from shaderlens.model.module import Module
from shaderlens.passes.spirv.causes import Cause, causes
from shaderlens.passes.spirv.needs import REASONS
from shaderlens.passes.spirv.requirements import Requirements

CALLED_FOR_BY = {
    **REASONS,
    "Shader": "a Vulkan triple",
    **dict.fromkeys(("Kernel", "Addresses"), "an OpenCL triple"),
    "Linkage": "an imported or exported function or global",
}
"""Every name that shaderlens knows, with its cause in words."""
SAME_FEATURE = {"Float64": "Doubles", "Int64": "Int64Ops", "GroupNonUniform": "WaveOps"}
"""The Direct3D flag that a capability stands for, in a module that is not for SPIR-V."""

_PROVED_BY_IR = frozenset(
    {"Int16", "Int64", "Float64", "Int64Atomics", "DerivativeControl"}
    | {name for name in REASONS if name.startswith("GroupNonUniform")}
)
"""The others also depend on the triple, the extensions allowed, or what the back end keeps."""
_IMPLIED_BY = {"SampledBuffer": "ImageBuffer", "Sampled1D": "Image1D", "Int64": "Int64Atomics"}
_NOT_FOR_VULKAN = ("Int64Atomics", "Vector16", "GenericPointer")
_BY_NAME = {name.lower(): name for name in CALLED_FOR_BY}


def find_capability(name: str) -> str:
    """Its proper spelling; empty for an unknown name."""
    return _BY_NAME.get(name.strip().lower(), "")


def possible_causes(module: Module, name: str) -> list[Cause]:
    """What calls for it, whether or not the back end goes on to declare it."""
    return causes(module, Requirements((name,), has_entry_point=True))[name]


def capability_causes(module: Module, name: str, requirements: Requirements | None) -> list[Cause]:
    """Each has a statement. Empty where the module does not need it, or only the back end could tell."""
    if requirements is None:
        return possible_causes(module, name) if name in _PROVED_BY_IR else []
    if requirements.failure:
        return possible_causes(module, name) if name in REASONS else []
    if {name, _IMPLIED_BY.get(name)}.isdisjoint(requirements.names):
        return []
    found = causes(module, requirements._replace(capabilities=(name,), extensions=()))[name]
    anchor = [module.symbols.directives.get("triple") or module.runs[0].statements[0]]
    return [Cause(reason, statements or anchor) for reason, statements in found] or [
        Cause("the module", anchor)
    ]


def unavailable_capability(module: Module) -> tuple[str, Cause] | None:
    """Why the back end is "unable to meet SPIR-V requirements", which it does not say itself."""
    for name in _NOT_FOR_VULKAN if "vulkan" in module.triple else ():
        if called_for := possible_causes(module, name):
            return name, called_for[0]
    return None
