"""The flags of a module, under the rules of the compiler that wrote it."""

from shaderlens.model.enums import Dialect
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.passes.flags.dxc import dxc_flags
from shaderlens.passes.flags.llvm import llvm_flags
from shaderlens.passes.flags.results import ModuleFlags


@memoized
def module_flags(module: Module) -> ModuleFlags:
    if module.dialect is not Dialect.DXIL:
        return llvm_flags(module)
    return dxc_flags(module, module.declared_flags.mask if module.declared_flags else 0)
