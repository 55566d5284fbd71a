"""A declared flag mask that disagrees with the code."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.base.wording import listed
from shaderlens.model.module import Module
from shaderlens.model.shader import DeclaredFlags
from shaderlens.model.symbols import Node, Symbols
from shaderlens.passes.flags.catalog import Bit, flags_in, mask_text
from shaderlens.passes.flags.dxc import dxc_flags
from shaderlens.passes.flags.dxc_handles import validator_of
from shaderlens.passes.flags.masks import module_flags
from shaderlens.rules.rule import Finding, Fix, Note, checks
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import targets_of
from shaderlens.syntax.edits import Edit, insert_after
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import MetadataDefinition, Span

_PROPERTIES = 4

META_FLAGS_USAGE = validator_rule(
    "MetaFlagsUsage",
    r"Flags must match usage",
    """The mask after tag 0 in the entry point's properties must be exactly the one that the code and
    resources need. Options, such as disabled optimisations or early depth-stencil, are taken as declared.
    Validators 1.5 to 1.7 accept a surplus raytracing tier 1.1 bit.""",
    """
    %sum = fadd double 1.0, 2.0
    !0 = !{i32 0, i64 «0|4»}
    """,
)


def _accepted(module: Module, declared: int, needed: int) -> int:
    """The needed mask, with what the validator forgives."""
    forgiven = Bit.Raytracing11 if (1, 5) <= validator_of(module.shader) < (1, 8) else 0
    return needed | declared & forgiven


@checks.add()
def flags_usage(module: Module, settings: Settings) -> Iterator[Finding]:
    targets, declared = targets_of(module), module.declared_flags
    if not (targets and targets.facts.is_complete and declared):
        return
    needed = _accepted(module, declared.mask, module_flags(module).mask)
    missing = needed & ~declared.mask
    # A line that does not parse may be what needs a declared flag.
    surplus = 0 if module.is_broken else declared.mask & ~needed
    if not (missing or surplus):
        return
    span = mask_span(module.symbols, declared)
    differences = [
        f"{listed(f.dxc_name for f in flags_in(bits))} {'is' if bits.bit_count() == 1 else 'are'} {word}"
        for word, bits in (("missing", missing), ("surplus", surplus))
        if bits
    ]
    message = (
        f"Flags must match usage: {'; '.join(differences)}. "
        f"Declared {mask_text(declared.mask)}, needed {mask_text(needed)}."
    )
    fixes = () if module.is_broken else tuple(_fixes(module, declared, needed))
    yield META_FLAGS_USAGE.at(span, message, tuple(_notes(module, span, missing, surplus)), fixes)


def _notes(module: Module, mask: Span, missing: int, surplus: int) -> Iterator[Note]:
    flags = module_flags(module)
    reach = flags.reach(None)
    for flag in flags_in(missing):
        cause = next(flags.causes(flag, reach, of_module=True), None)
        why = f" for {cause.reason.text}" if cause else ""
        quirk = f" ({cause.reason.quirk})" if cause and cause.reason.quirk else ""
        where = layout(cause.statement).whole if cause else mask
        yield Note(where, f"{flag.dxc_name} (bit {flag.bit}) is needed{why}{quirk}.")
    overlooked = {cause.flag: cause for cause in flags.overlooked(None, reach)} if surplus else {}
    for flag in flags_in(surplus):
        cause = overlooked.get(flag)
        why = f"{cause.reason.text} does not count, as {cause.reason.quirk}" if cause else "nothing needs it"
        where = layout(cause.statement).whole if cause else mask
        yield Note(where, f"{flag.dxc_name} (bit {flag.bit}) is surplus: {why}.")


def _own_definition(symbols: Symbols, node: Node) -> MetadataDefinition | None:
    """None for a node that is written inside another."""
    found = symbols.definitions[node.name]
    return found if isinstance(found, MetadataDefinition) and found.node is node.value else None


def mask_span(symbols: Symbols, declared: DeclaredFlags) -> Span:
    node, index = (declared.properties, declared.index) if declared.index else (declared.entry, _PROPERTIES)
    assert node is not None
    parts = layout(symbols.definitions[node.name])
    return parts.operand(index) if _own_definition(symbols, node) else parts.whole


def _settled(module: Module, mask: int) -> int:
    """The declared mask is also an input: only beside other flags does a clear ResMayNotAlias opt out."""
    return _accepted(module, mask, dxc_flags(module, mask).mask)


def _fixes(module: Module, declared: DeclaredFlags, needed: int) -> Iterator[Fix]:
    mask = needed if needed else _settled(module, needed)
    if edits := tuple(_edits(module.symbols, declared, mask)):
        yield Fix(f"Declare the flags {mask_text(mask)}", edits, is_certain=True)


def _edits(symbols: Symbols, declared: DeclaredFlags, mask: int) -> Iterator[Edit]:
    entry = _own_definition(symbols, declared.entry)
    properties = declared.properties and _own_definition(symbols, declared.properties)
    value = f"i64 {mask - (mask >> 63 << 64)}"
    elements = [span.text for span in layout(properties).operands] if properties else []
    if declared.index:
        elements[declared.index : declared.index + 1] = [value]
    else:
        elements[:0] = ["i32 0", value]
    node = "!{" + ", ".join(elements) + "}"
    if properties and not _is_shared(symbols, properties):
        tokens = layout(properties).tokens
        yield Edit(Span(properties, tokens[2].start, tokens[-1].end), node)
    elif entry and (properties or not declared.properties):
        name = f"!{symbols.free_node_number()}"
        yield Edit(layout(entry).operand(_PROPERTIES), name)
        yield insert_after(entry, f"\n{name} = {node}")


def _is_shared(symbols: Symbols, node: MetadataDefinition) -> bool:
    """LLVM merges equal nodes, so a property list may also be something else's list."""
    users = (s for run in symbols.runs if node.name in run.uses for s in run.statements)
    return sum(user.names.count(node.name or "") for user in users) > 1
