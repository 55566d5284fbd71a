"""The limits that a project sets itself: forbidden flags and a highest shader model."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.base.settings import Settings
from shaderlens.model.enums import Dialect, version_text
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import Bit, Flag, find_flag, flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.model_needs import needs_above
from shaderlens.rules.rule import Finding, Rule, Severity, checks, in_function
from shaderlens.syntax.layout import layout

_CAUSES_SHOWN = 20

FORBIDDEN_FLAG = Rule(
    "ForbiddenFlag",
    Severity.ERROR,
    """The code needs a flag that `check.forbid` or `--forbid` lists. Where the code needs the feature but
    the compiler leaves the flag out, this is a warning. The examples forbid `Doubles`.""",
    wrong="%sum = fadd double 1.0, 2.0",
    right="%sum = fadd float 1.0, 2.0",
    scaffold=in_function,
    example_settings={"check.forbid": ["Doubles"]},
)
SHADER_MODEL_TOO_HIGH = Rule(
    "ShaderModelTooHigh",
    Severity.ERROR,
    """The code needs a later shader model than `check.maxShaderModel` or `--max-shader-model` allows.
    The examples allow 6.5.""",
    wrong="%old = atomicrmw add ptr addrspace(3) null, i64 1 monotonic",
    right="%old = atomicrmw add ptr addrspace(3) null, i32 1 monotonic",
    scaffold=in_function,
    example_settings={"check.maxShaderModel": "6.5"},
)
TARGET_MODEL_TOO_HIGH = Rule(
    "TargetModelTooHigh",
    Severity.WARNING,
    """The module is compiled for a later shader model than the project allows, although nothing in it needs
    one. A driver goes by the declared model, so compile it for the lower. The examples allow 6.5.""",
    wrong='target triple = "dxil-pc-shadermodel6.6-library"',
    right='target triple = "dxil-pc-shadermodel6.5-library"',
    example_settings={"check.maxShaderModel": "6.5"},
)


@checks.add()
def forbidden_flags(module: Module, settings: Settings) -> Iterator[Finding]:
    for flag in dict.fromkeys(filter(None, map(find_flag, settings.forbidden_flags))):
        yield from _uses(module, flag)


def _uses(module: Module, forbidden: Flag) -> Iterator[Finding]:
    flags, name = module_flags(module), forbidden.name_in(module.dialect)
    if not (forbidden.mask or flags.features & forbidden.feature):
        return
    # The two precision flags exist in the container only; 16-bit values cause both.
    flag = forbidden if forbidden.mask else flags_in(Bit.LowPrecision)[0]
    reach = flags.reach(None)
    shown = list(islice(flags.causes(flag, reach, of_module=True), _CAUSES_SHOWN))
    hidden = flags.cause_count(flag, reach, of_module=True) - len(shown)
    for cause in shown:
        quirk = f" ({cause.reason.quirk})" if cause.reason.quirk else ""
        others = f" So do {hidden:,} more places." if hidden and cause is shown[-1] else ""
        message = f"{name} is forbidden, and {cause.reason.text} sets it{quirk}.{others}"
        yield FORBIDDEN_FLAG.at(layout(cause.statement).whole, message)
    for cause in () if shown else flags.overlooked(None, reach):
        if cause.flag is flag:
            message = f"{name} is forbidden and {cause.reason.text} needs it, but {cause.reason.quirk}."
            yield FORBIDDEN_FLAG.at(layout(cause.statement).whole, message, severity=Severity.WARNING)


@checks.add()
def shader_model_limit(module: Module, settings: Settings) -> Iterator[Finding]:
    limit, target = settings.max_shader_model, module.shader.model
    if limit is None or module.dialect not in (Dialect.DXIL, Dialect.DIRECTX):
        return
    allowed = f"the limit is {version_text(limit)}"
    needs = list(islice(needs_above(module, limit), _CAUSES_SHOWN))
    for need, statement in needs:
        message = f"Shader model {version_text(need.model)} is needed for {need.text}; {allowed}."
        yield SHADER_MODEL_TOO_HIGH.at(layout(statement).whole, message)
    if target and target > limit and not needs:
        profile = next(iter(module.symbols.listed("!dx.shaderModel")), None)
        stated = module.symbols.definitions[profile.name] if profile else module.runs[0].statements[0]
        where = stated if profile else module.symbols.directives.get("triple", stated)
        message = f"This is compiled for shader model {version_text(target)}; {allowed}."
        yield TARGET_MODEL_TOO_HIGH.at(layout(where).whole, message)
