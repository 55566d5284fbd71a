"""Flags that do not survive the way to SPIR-V."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.passes.spirv.survival import Survival, survival
from shaderlens.passes.spirv.target import Environment, has_spirv_triple, target_of
from shaderlens.rules.checks.text.llvm import in_shader
from shaderlens.rules.rule import Finding, Rule, Severity, checks
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction, Span

_MOST_MARKED = 200

FLAGS_DROPPED = Rule(
    "SpirvFlagsDropped",
    Severity.HINT,
    f"""LLVM's SPIR-V back end drops these fast-math, `nsw` or `nuw` flags, so the driver never sees them.
    Where an extension would keep them, add it to `spirv.extensions` and to the compiler's `--spirv-ext`.
    The first {_MOST_MARKED} instructions of a module are marked; the hover tells of every one.""",
    wrong="%y = fneg fast float %x",
    right="%y = fneg float %x",
    scaffold=in_shader,
    faded=True,
)


@checks.add()
def dropped_flags(module: Module, settings: Settings) -> Iterator[Finding]:
    if has_spirv_triple(module):
        for instruction, fate in islice(_losses(module, target_of(module, settings)), _MOST_MARKED):
            flags = [token for token in layout(instruction).tokens if token.text in fate.dropped]
            message = f"SPIR-V drops `{' '.join(fate.dropped)}`. {fate.advice}"
            yield FLAGS_DROPPED.at(Span(instruction, flags[0].start, flags[-1].end), message)


def _losses(module: Module, target: Environment) -> Iterator[tuple[Instruction, Survival]]:
    for run in module.runs:
        fates = {form: survival(module, form, target) for form in run.by_form if form.keywords}
        losses = {form: fate for form, fate in fates.items() if _is_loss(fate)}
        if losses:
            yield from ((found, losses[found.form]) for found in run.instructions if found.form in losses)


def _is_loss(fate: Survival) -> bool:
    """A kept `reassoc` allows all that the other fast-math flags do, and Clang marks most addresses `nuw`."""
    return bool(fate.dropped) and "reassoc" not in fate.kept and not fate.opcode.endswith("AccessChain")
