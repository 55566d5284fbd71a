"""The highest shader model that a project allows itself."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.base.wording import listed
from shaderlens.model.enums import Dialect, version_text
from shaderlens.model.module import Module
from shaderlens.passes.flags.model_needs import needs_above
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks, in_function
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Statement

_NEEDS_SHOWN, _NEEDS_NAMED = 20, 3
_OFFLINE_LIBRARY = (6, 15)
"""`lib_6_x`, which gets its model when it is linked."""

SHADER_MODEL_TOO_HIGH = Rule(
    "ShaderModelTooHigh",
    Severity.ERROR,
    """The code needs a later shader model than `check.maxShaderModel` or `--max-shader-model` allows, so
    compiling it for a lower one will not do. The related places say what needs it.
    The examples allow 6.5.""",
    wrong="%old = atomicrmw add ptr addrspace(3) null, i64 1 monotonic",
    right="%old = atomicrmw add ptr addrspace(3) null, i32 1 monotonic",
    scaffold=lambda body: in_function(body).replace("6.6", "6.5"),
    example_settings={"check.maxShaderModel": "6.5"},
)
TARGET_MODEL_TOO_HIGH = Rule(
    "TargetModelTooHigh",
    Severity.ERROR,
    """The module is compiled for a later shader model than the project allows, although nothing in it needs
    one. A device goes by the declared model, so compile it for the lower. The examples allow 6.5.""",
    wrong='target triple = "dxil-pc-shadermodel6.6-library"',
    right='target triple = "dxil-pc-shadermodel6.5-library"',
    example_settings={"check.maxShaderModel": "6.5"},
)


@checks.add()
def shader_model_limit(module: Module, settings: Settings) -> Iterator[Finding]:
    limit, target = settings.max_shader_model, module.shader.model
    if limit is None or module.dialect not in (Dialect.DXIL, Dialect.DIRECTX) or not module.runs:
        return
    needs = sorted(needs_above(module, limit), key=lambda pair: pair[0].model, reverse=True)[:_NEEDS_SHOWN]
    allowed, compiled = f"the limit is {version_text(limit)}", ""
    if target and target > limit and target != _OFFLINE_LIBRARY:
        compiled = f"This is compiled for shader model {version_text(target)}, and {allowed}."
    if needs:
        highest = needs[0][0].model
        texts = [need.text for need, _ in needs if need.model == highest]
        named = listed(texts[:_NEEDS_NAMED] + ["more"] * (len(texts) > _NEEDS_NAMED))
        needed = f"Shader model {version_text(highest)} is needed for {named}"
        notes = tuple(
            Note(layout(statement).whole, f"{version_text(need.model)} is needed for {need.text}.")
            for need, statement in needs
        )
        message = f"{compiled} {needed}." if compiled else f"{needed}; {allowed}."
        yield SHADER_MODEL_TOO_HIGH.at(notes[0].span, message, notes if len(notes) > 1 else ())
    elif compiled:
        message = (
            f"{compiled} No operation or flag in it needs more, so compile it for {version_text(limit)}."
        )
        yield TARGET_MODEL_TOO_HIGH.at(layout(_profile(module)).whole, message)


def _profile(module: Module) -> Statement:
    if profile := next(iter(module.symbols.listed("!dx.shaderModel")), None):
        return module.symbols.definitions[profile.name]
    return module.symbols.directives.get("triple") or module.runs[0].statements[0]
