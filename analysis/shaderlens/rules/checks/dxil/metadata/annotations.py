"""The annotations of types and payloads, which DXC loads against the types that they describe."""

from shaderlens.base.wording import plural
from shaderlens.model.symbols import Node, Symbols
from shaderlens.rules.validator.dispatch import on_metadata
from shaderlens.rules.validator.facts import Targets
from shaderlens.rules.validator.fields import field_of, field_span
from shaderlens.rules.validator.shared_rules import MALFORMED
from shaderlens.rules.validator.sites import Findings, name_span
from shaderlens.syntax.types import OPAQUE

_STRUCTS, _FUNCTIONS = 0, 1
_TEMPLATE_TAG, _UNLOADED_TAGS = 0, {0, 1}
_PAYLOAD_ACCESS_BITS = 0x3333


@on_metadata
def annotated_parts(symbols: Symbols, targets: Targets) -> Findings:
    types = targets.facts.shader.types
    is_strict = (1, 2) <= (targets.facts.shader.dxil_version or (1, 0)) < (2, 0)
    for listing in symbols.listed("!dx.typeAnnotations"):
        if is_strict and len(listing) < 3:
            yield MALFORMED.at(
                name_span(symbols, listing.name), "This list of annotations is empty. Remove it."
            )
        elif is_strict and listing.integer(0) not in (_STRUCTS, _FUNCTIONS):
            span = field_span(symbols, field_of(symbols, listing, 0))
            yield MALFORMED.at(span, "A list of annotations starts with 0 for structs, or 1 for functions.")
        for index in range(1, len(listing), 2):
            subject, annotation = listing.value.elements[index], listing.child(index + 1)
            if listing.integer(0) == _STRUCTS:
                count, noun = len(types.resolve(subject.type).members), "member"
                # A struct without data has only its size, and a template's arguments follow the members.
                allowed, is_known = (0, count, count + 1), types.resolve(subject.type) is not OPAQUE
            else:
                count, noun = len((subject.type.element or OPAQUE).members), "parameter"
                allowed, is_known = (count,) * 3, subject.type.element is not None
            if annotation and is_known and len(annotation) - 1 not in allowed:
                message = f"This annotates {plural(len(annotation) - 1, noun)}, but its subject has {count}."
                yield MALFORMED.at(name_span(symbols, annotation.name), message)
            elif annotation and is_known:
                parts = list(annotation.children())
                if listing.integer(0) == _STRUCTS:
                    yield from _tag_faults(symbols, parts[:count], parts[count:])
                else:
                    yield from _tag_faults(symbols, list(filter(None, (p.child(1) for p in parts))), [])


def _tag_faults(symbols: Symbols, fields: list[Node], extras: list[Node]) -> Findings:
    """Both are lists of tags, but only what follows a struct's members has tag 0."""
    for field in fields:
        for tag in field.tags().keys() & _UNLOADED_TAGS:
            span = field_span(symbols, field_of(symbols, field, field.tags()[tag] - 1))
            yield MALFORMED.at(span, f"DXC cannot load tag {tag} in the annotation of a field.")
    for extra in extras:
        arguments = extra.child(1)
        is_sound = arguments and all(_is_argument(arguments.child(n)) for n in range(len(arguments)))
        if len(extra) and not (is_sound and extra.tags().keys() == {_TEMPLATE_TAG}):
            message = "After a struct's members, only tag 0 may follow, with the arguments of a template."
            yield MALFORMED.at(name_span(symbols, extra.name), message)


def _is_argument(node: Node | None) -> bool:
    """0 and a constant of a type, or 1 and a number."""
    if node is None or len(node) != 2:
        return False
    return node.integer(0) == 0 or (node.integer(0) == 1 and node.integer(1) is not None)


@on_metadata
def payload_qualifiers(symbols: Symbols, targets: Targets) -> Findings:
    shader = targets.facts.shader
    for payload in symbols.listed("!dx.dxrPayloadAnnotations"):
        fields, members = payload.child(2), shader.types.resolve(payload.value.elements[1].type).members
        if (shader.validator or (1, 0)) < (1, 6) and targets.facts.is_before((6, 6)):
            message = "Payload annotations need validator 1.6."
        elif payload.integer(0) != _STRUCTS or not len(payload) % 2:
            message = "A payload annotation is a 0, the struct and its fields."
        elif fields and len(fields) != len(members):
            message = f"This annotates {plural(len(fields), 'field')}, but the payload has {len(members)}."
        elif fields and any(
            bits & ~_PAYLOAD_ACCESS_BITS for each in fields.children() for bits in each.integers()
        ):
            message = f"The access qualifiers of a field have only the bits {_PAYLOAD_ACCESS_BITS:#x}."
        else:
            continue
        yield MALFORMED.at(name_span(symbols, payload.name), message)
