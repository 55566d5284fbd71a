"""Masks and their reasons at length, as Markdown: what hovers and `shaderlens explain` show."""

from collections.abc import Iterator

from shaderlens.ide import markdown
from shaderlens.ide.flags.causes import Causes
from shaderlens.ide.phrases.flags import mask_caveats
from shaderlens.model.enums import Dialect, version_text
from shaderlens.passes.flags.catalog import (
    KNOWN_BITS,
    Flag,
    as_set_in,
    feature_mask,
    features_in,
    flags_in,
    mask_text,
)
from shaderlens.passes.flags.masks import module_flags

_FOREIGN_RULES = "These are the flags that its instructions would need under LLVM's DirectX rules."


def _described(flag: Flag, dialect: Dialect, features: int) -> str:
    """The name, the bit, and what it means for the hardware."""
    flag = as_set_in(flag, features)
    return f"**{markdown.text(flag.name_in(dialect))}** (bit {flag.bit}): {flag.meaning} {flag_cost(flag)}"


def _feature_info(features: int, dialect: Dialect) -> str:
    names = markdown.text(", ".join(flag.name_in(dialect) for flag in features_in(features)))
    return f"feature info `{mask_text(features)}`" + f" ({names})" * bool(names)


def flag_cost(flag: Flag) -> str:
    needs = [f"shader model {version_text(flag.model)}"]
    if flag.capability:
        field, _, condition = flag.capability.partition(" ")
        needs.append(f"`D3D12_FEATURE_DATA_{field}` {condition}".rstrip())
    return "Needs " + " and ".join(needs) + "."


def decoded_mask(mask: int, dialect: Dialect) -> Iterator[str]:
    """Paragraphs about a bare number."""
    features = feature_mask(mask)
    yield f"Shader flags `{mask_text(mask)}` ({mask}); {_feature_info(features, dialect)}"
    lines = [f"- {_described(flag, dialect, features)}" for flag in flags_in(mask)]
    unknown = mask & ~KNOWN_BITS
    lines += [f"- bit {bit}: no compiler defines it." for bit in range(64) if unknown >> bit & 1]
    yield "\n".join(lines) or "No flag is set."


def mask_difference(declared: int, actual: int) -> Iterator[str]:
    """Paragraphs about the two numbers in the validator's message."""
    yield f"Declared `{mask_text(declared)}`, but the code needs `{mask_text(actual)}`."
    for word, bits in (("Missing", actual & ~declared), ("Surplus", declared & ~actual)):
        lines = [f"- {_described(flag, Dialect.DXIL, 0)}" for flag in flags_in(bits)]
        if bits & ~KNOWN_BITS:
            lines.append(f"- `{mask_text(bits & ~KNOWN_BITS)}`: no compiler defines these bits.")
        if lines:
            yield "\n".join([f"{word}:", *lines])


def explained_flag(causes: Causes, flag: Flag, most: int) -> str:
    heading = _described(flag, causes.module.dialect, module_flags(causes.module).features)
    return "\n".join([heading, *causes.bullets(flag, most)])


def explained_mask(causes: Causes, most: int) -> Iterator[str]:
    """Paragraphs about a function's or the module's mask, with up to `most` causes for each flag."""
    module, function, flags = causes.module, causes.function, module_flags(causes.module)
    features = feature_mask(causes.mask) if function else flags.features
    subject = markdown.code(function.title) if function else "the module"
    partial = " (partial)" if "partial" in mask_caveats(module) else ""
    masks = f"`{mask_text(causes.mask)}`{partial}; {_feature_info(features, module.dialect)}"
    yield f"Shader flags of {subject}: {masks}"
    yield from _remarks(causes)
    yield from (explained_flag(causes, flag, most) for flag in flags_in(causes.mask))
    yield from overlooked_flags(causes)
    if function:
        yield from minimum_model(causes)


def _remarks(causes: Causes) -> Iterator[str]:
    module, flags = causes.module, module_flags(causes.module)
    if module.dialect in (Dialect.SPIRV, Dialect.LLVM):
        yield _FOREIGN_RULES
    if flags.is_partial:
        yield "The text is not a whole module, and what is missing may need more flags."
    if causes.function and not flags.function(causes.function).is_reachable:
        yield "Unreachable: LLVM's scan never gets here, so this mask adds nothing to the module's."
    if causes.function and not flags.includes_callees and flags.graph.callees[causes.function]:
        yield "Validators before 1.8 do not add a callee's flags to its caller's."


def overlooked_flags(causes: Causes, only: Flag | None = None) -> Iterator[str]:
    for cause in causes.overlooked():
        if only in (None, cause.flag):
            name = markdown.text(cause.flag.name_in(causes.module.dialect))
            yield f"**{name}** is not set, although the code needs it:\n- {causes.chain(cause)}"


def minimum_model(causes: Causes) -> Iterator[str]:
    """Of a DXIL function."""
    need = module_flags(causes.module).function(causes.function).minimum_model if causes.function else None
    if need is None:
        return
    cause = next(causes.of(need.flag), None) if need.flag else None
    statement = need.statement or (cause.statement if cause else None)
    place = f" ({causes.line_link(statement)})" if statement else ""
    yield f"Minimum shader model {version_text(need.model)}: {markdown.phrase(need.text)}{place}."
