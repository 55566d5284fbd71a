"""What a module says of itself: its target, its versions and its named metadata."""

from shaderlens.base.wording import listed, shortened, suggestion
from shaderlens.model.enums import version_text
from shaderlens.model.symbols import Symbols
from shaderlens.rules.validator.dispatch import on_loading, on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import (
    OFFLINE_MODEL,
    PREVIEW_MODEL,
    REQUIRED_METADATA,
    Targets,
    is_known_profile,
)
from shaderlens.rules.validator.fields import field_span
from shaderlens.rules.validator.shared_rules import MALFORMED, UNVERIFIED
from shaderlens.rules.validator.sites import Findings, name_span
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import MetadataDefinition, Span

MISSING = validator_rule(
    "MetaRequired",
    "Required metadata missing",
    """DXC cannot load a module without `!dx.version`, `!dx.shaderModel` and `!dx.entryPoints`. It reports
    that as "load dxil metadata failed", and never under this name.""",
    "!dx.entryPoints = !{«|!91»}",
)
UNKNOWN_PROFILE = validator_rule(
    "SmName",
    "Unknown shader model",
    """The shader models are 6.0 to 6.10. Libraries start with 6.1, and mesh and amplification shaders with
    6.5.""",
    '!dx.shaderModel = !{!3}\n!3 = !{!"«fs|ps»", i32 6, i32 5}',
)
OTHER_TARGET = validator_rule(
    "MetaTarget",
    "Unknown target triple",
    "The triple of DXIL is `dxil-ms-dx`, whatever the stage and the shader model.",
    'target triple = "«x86_64-pc-windows|dxil-ms-dx»"',
)
UNKNOWN_NAME = validator_rule(
    "MetaKnown",
    "Named metadata '.*' is unknown",
    "A module has no named metadata but DXIL's own, `!llvm.ident` and `!llvm.module.flags`.",
    '!«my.tool|llvm.ident» = !{!3}\n!3 = !{!"packer 2.1"}',
)
UNSUPPORTED_VERSION = validator_rule(
    "MetaVersionSupported",
    "version in metadata .* is not supported",
    """The module asks for a version that the validator does not have: 1.10 is the newest.
    Validator 0.0 marks a module that is not meant to be validated or run, such as a
    `lib_6_x` library before linking.""",
    "!dx.valver = !{!3}\n!3 = !{i32 «0, i32 0|1, i32 8»}",
)
OTHER_DXIL_VERSION = validator_rule(
    "SmDxilVersion",
    "Shader model requires Dxil Version",
    "Shader model 6.N goes with DXIL 1.N.",
    "; ps_6_5\n!dx.version = !{!3}\n!3 = !{i32 1, i32 «4|5»}",
)

_TRIPLE, _NEWEST = "dxil-ms-dx", (1, 10)
_KNOWN = (
    *REQUIRED_METADATA, "!dx.valver", "!dx.resources", "!dx.typeAnnotations", "!dx.viewIdState",
    "!dx.dxrPayloadAnnotations", "!dx.targetTypes", "!llvm.ident", "!llvm.module.flags",
)  # fmt: skip
_FLAG_BEHAVIOURS, _REQUIREMENT = range(1, 7), 3
_DEBUG_PREFIXES = ("!llvm.dbg.", "!dx.source.", "!dx.binding.table")


@on_loading
def loadable(symbols: Symbols, targets: Targets) -> Findings:
    shader = targets.facts.shader
    yield from (MALFORMED.at(field_span(symbols, field), message) for field, message in targets.flaws)
    missing, triple = (
        [name for name in REQUIRED_METADATA if not symbols.listed(name)],
        symbols.directives.get("triple"),
    )
    if missing and triple and not targets.flaws:
        yield MISSING.at(layout(triple).whole, f"DXC cannot load a module without {listed(missing)}.")
    for profile in () if targets.flaws or is_known_profile(shader) else symbols.listed("!dx.shaderModel"):
        name = f"{shortened(profile.string(0) or '')}_{profile.integer(1)}_{profile.integer(2)}"
        yield UNKNOWN_PROFILE.at(name_span(symbols, profile.name), f"There is no shader model {name}.")


@on_metadata
def target(symbols: Symbols, targets: Targets) -> Findings:
    """Text without any `target` line may be the end of a module."""
    directive = symbols.directives.get("triple") or symbols.directives.get("datalayout")
    if directive and directive.value != _TRIPLE:
        yield OTHER_TARGET.at(layout(directive).whole, f'The module needs target triple = "{_TRIPLE}".')


@on_metadata
def named_metadata(symbols: Symbols, targets: Targets) -> Findings:
    """DXC moves debug info, subobjects and the root signature to other parts before it validates."""
    moved = "!dx.subobjects" if targets.facts.is_library else "!dx.rootSignature"
    for statement in symbols.declarations:
        name = statement.name or ""
        if (
            isinstance(statement, MetadataDefinition)
            and name not in (*_KNOWN, moved)
            and not name.startswith(_DEBUG_PREFIXES)
        ):
            message = f"DXIL has no {shortened(name)}. Remove it.{suggestion(name, _KNOWN)}"
            yield UNKNOWN_NAME.at(layout(statement).name, message)


@on_metadata
def llvm_metadata(symbols: Symbols, targets: Targets) -> Findings:
    for node in symbols.listed("!llvm.ident"):
        if len(node) != 1 or node.string(0) is None:
            yield UNVERIFIED.at(name_span(symbols, node.name), "A node of !llvm.ident holds one string.")
    names: set[str | None] = {None}
    for node in symbols.listed("!llvm.module.flags"):
        if len(node) != 3 or node.integer(0) not in _FLAG_BEHAVIOURS or node.string(1) in names:
            message = "A module flag is a behaviour from 1 to 6, a name that no other has, and a value."
            yield UNVERIFIED.at(name_span(symbols, node.name), message)
        elif node.integer(0) != _REQUIREMENT:
            names.add(node.string(1))


@on_metadata
def versions(symbols: Symbols, targets: Targets) -> Findings:
    shader = targets.facts.shader
    stated = {"!dx.valver": ("validator", shader.validator), "!dx.version": ("DXIL", shader.dxil_version)}
    for name, (title, version) in stated.items():
        if version and not (1, 0) <= version <= _NEWEST and name in symbols.definitions:
            message = (
                f"The module asks for {title} {version_text(version)}, "
                f"and there are 1.0 to {version_text(_NEWEST)}."
            )
            yield UNSUPPORTED_VERSION.at(_version_span(symbols, name), message)
    if shader.model and shader.dxil_version and "!dx.version" in symbols.definitions:
        wanted = (1, (PREVIEW_MODEL if shader.model == OFFLINE_MODEL else shader.model)[1])
        if shader.dxil_version != wanted:
            message = (
                f"This shader model needs DXIL {version_text(wanted)}, "
                f"not {version_text(shader.dxil_version)}."
            )
            yield OTHER_DXIL_VERSION.at(_version_span(symbols, "!dx.version"), message)


def _version_span(symbols: Symbols, name: str) -> Span:
    return name_span(symbols, symbols.listed(name)[0].name)
