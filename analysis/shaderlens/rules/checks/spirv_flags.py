"""Flags that do not survive the way to SPIR-V."""

from collections.abc import Iterator, Sequence

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.spirv.survival import Survival, survival
from shaderlens.passes.spirv.target import Environment, has_spirv_triple, target_of
from shaderlens.rules.checks.text.llvm import in_shader
from shaderlens.rules.rule import Finding, Rule, Severity, checks
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction, Span

FLAGS_DROPPED = Rule(
    "SpirvFlagsDropped",
    Severity.HINT,
    """LLVM's SPIR-V back end drops these fast-math, `nsw` or `nuw` flags, so the driver never sees them.
    Where an extension would keep them, add it to `spirv.extensions` and to the compiler's `--spirv-ext`.
    The first such instruction of each function is marked; the hover tells of every one.""",
    wrong="%y = fneg fast float %x",
    right="%y = fneg float %x",
    scaffold=in_shader,
    faded=True,
)


@checks.add()
def dropped_flags(module: Module, settings: Settings) -> Iterator[Finding]:
    if not has_spirv_triple(module):
        return
    target = target_of(module, settings)
    for function in module.functions:
        if losses := list(_losses(module, function, target)):
            group, fate = losses[0]
            flags = [token for token in layout(group[0]).tokens if token.text in fate.dropped]
            others = sum(len(group) for group, _ in losses) - 1
            also = f", and flags of {plural(others, 'more instruction')} in this function" * bool(others)
            message = f"SPIR-V drops `{' '.join(fate.dropped)}` here{also}. {fate.advice}"
            yield FLAGS_DROPPED.at(Span(group[0], flags[0].start, flags[-1].end), message)


def _losses(
    module: Module, function: Function, target: Environment
) -> Iterator[tuple[Sequence[Instruction], Survival]]:
    for run in function.runs:
        for form, group in run.by_form.items():
            if form.keywords and _is_loss(fate := survival(module, form, target)):
                yield group, fate


def _is_loss(fate: Survival) -> bool:
    """A kept `reassoc` allows all that the other fast-math flags do, and Clang marks most addresses `nuw`."""
    return bool(fate.dropped) and "reassoc" not in fate.kept and not fate.opcode.endswith("AccessChain")
