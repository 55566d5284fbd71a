"""Which fast-math and wrap flags become decorations, and which the back end drops."""

from typing import NamedTuple

from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.passes.spirv.opcodes import spirv_opcode
from shaderlens.passes.spirv.target import FLOAT_CONTROLS, NO_WRAP, Environment
from shaderlens.syntax.keywords import FAST_MATH_FLAGS
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form

WRAP_FLAGS = frozenset(["nsw", "nuw"])
_WRAP_FLAGS_OF = {**dict.fromkeys(("OpIAdd", "OpISub", "OpIMul"), WRAP_FLAGS), "OpShiftLeftLogical": {"nsw"}}
_ARITHMETIC = ("OpFAdd", "OpFSub", "OpFMul", "OpFDiv", "OpFRem")
_WITH_FLOAT_CONTROLS = (
    *_ARITHMETIC,
    "OpFNegate",
    "OpOrdered",
    "OpUnordered",
    "OpFOrd",
    "OpFUnord",
    "OpExtInst",
)


class Survival(NamedTuple):
    opcode: str
    """Empty where it is not known; then nothing is said of the flags."""
    kept: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    rescued: tuple[str, ...] = ()
    """Those of `dropped` that `extension` keeps."""
    extension: str = ""
    is_allowed: bool = True
    """Whether LLVM lets this target use the extension."""

    @property
    def advice(self) -> str:
        """A sentence about the dropped flags, with code in backticks."""
        them = "it" if len(self.dropped) == 1 else "them"
        if not self.rescued:
            return f"No extension keeps {them} on this `{self.opcode}`."
        which = them if self.rescued == self.dropped else f"`{' '.join(self.rescued)}`"
        refusal = "" if self.is_allowed else ", but LLVM 22 does not use it for this target"
        return f"`{self.extension}` would keep {which}{refusal}."


def survival(module: Module, form: Form, target: Environment) -> Survival:
    return _survival(form, (target, form.callee_name in module.function_by_name))


@memoized
def _survival(form: Form, context: tuple[Environment, bool]) -> Survival:
    target, opcode = context[0], spirv_opcode(form, *context)
    flags = [word for word in dict.fromkeys(form.keywords) if word in FAST_MATH_FLAGS or word in WRAP_FLAGS]
    if not opcode or not flags:
        return Survival(opcode)
    if has_prefix(form.callee_name, "llvm.spv.saturate."):  # Unlike every other `OpExtInst`.
        return Survival(opcode, dropped=tuple(flags))
    extension = NO_WRAP if flags[0] in WRAP_FLAGS else FLOAT_CONTROLS
    kept = tuple(flag for flag in flags if _keeps(opcode, flag, target, extension in target.enabled))
    dropped = tuple(flag for flag in flags if flag not in kept)
    rescued = tuple(flag for flag in dropped if _keeps(opcode, flag, target, has_extension=True))
    return Survival(opcode, kept, dropped, rescued, extension, extension in target.allowed)


def _keeps(opcode: str, flag: str, target: Environment, has_extension: bool) -> bool:
    if flag in WRAP_FLAGS:
        return has_extension and flag in _WRAP_FLAGS_OF.get(opcode, ())
    if has_extension:
        return flag != "afn" and opcode.startswith(_WITH_FLOAT_CONTROLS)
    return flag not in ("afn", "contract") and target.is_kernel and opcode in _ARITHMETIC
