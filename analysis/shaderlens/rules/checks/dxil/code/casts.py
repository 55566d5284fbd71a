"""What `bitcast` and `addrspacecast` may convert."""

from shaderlens.base.wording import plural, shortened
from shaderlens.model.views import Cast
from shaderlens.rules.validator.dispatch import on_opcode
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts
from shaderlens.rules.validator.memory import is_struct, pointee_of, without_arrays
from shaderlens.rules.validator.sites import Findings, Site
from shaderlens.syntax.types import I8, OPAQUE, PTR, Type, TypeKind, pointer

OTHER_SIZE = validator_rule(
    "InstrPtrBitCast",
    "Pointer type bitcast must be have same size",
    """A pointer may be cast only to one whose pointee has the same size. `getelementptr` gives a pointer to a
    part.""",
    "%values = alloca [2 x float]\n%bits = bitcast [2 x float]* %values to «i32|[2 x i32]»*",
)
STRUCT = validator_rule(
    "InstrStructBitCast",
    "Bitcast on struct types is not allowed",
    "Outside libraries, a pointer to a struct cannot be cast. `getelementptr` gives a pointer to a member.",
    """%box = alloca { i32 }
    %inside = «bitcast { i32 }* %box to i32*|getelementptr { i32 }, { i32 }* %box, i32 0, i32 0»""",
)
NARROW = validator_rule(
    "InstrMinPrecisonBitCast",
    "Bitcast on minprecison types is not allowed",
    """A minimum precision leaves the width to the driver, so it has no bits to cast. Compile with
    `-enable-16bit-types`, which sets bit 23 of the flags.""",
    "%bits = bitcast half 0xH3C00 to i16\n!0 = !{i32 0, i64 «32|8388640»}",
)
BETWEEN_SPACES = validator_rule(
    "InstrNoGenericPtrAddrSpaceCast",
    "Address space cast between pointer types must have one part",
    "`addrspacecast` goes to or from the generic address space, 4.",
    """; cs_6_0
    @total = external addrspace(3) global float
    %anywhere = addrspacecast float addrspace(3)* @total to float«| addrspace(4)»*""",
)

_GENERIC_SPACE = 4
_NARROWEST_BITS = 25
"""A scalar takes 4 bytes from this width."""


def _is_narrow(of: Type, facts: Facts) -> bool:
    return of.bits < _NARROWEST_BITS if of.bits else facts.data_layout.size_of(of) < 4


@on_opcode("bitcast")
def bit_cast(site: Site) -> Findings:
    facts, source, result = site.facts, Cast(site.form, ()).value.type, site.form.type
    is_for_markers = result is pointer(I8) and not facts.is_before((6, 6))
    if not facts.is_complete or is_for_markers or OPAQUE in (source, result) or PTR in (source, result):
        return
    sides = [source, result]
    if source.kind is TypeKind.POINTER:
        sizes = [facts.data_layout.size_of(pointee_of(side)) for side in sides]
        if sizes[0] != sizes[1]:
            message = (
                f"This casts a pointer to {plural(sizes[0], 'byte')} into one to {sizes[1]:,}. "
                "Use getelementptr to reach a part."
            )
            yield site.at(OTHER_SIZE, message)
            return
        sides = [without_arrays(pointee_of(side)) for side in sides]
    if not facts.is_library and (struct := next(filter(is_struct, sides), None)):
        yield site.at(
            STRUCT, f"Only a library may cast {shortened(struct.text)}. Use getelementptr to reach a member."
        )
    elif not facts.has_native_16_bit and (narrow := [side for side in sides if _is_narrow(side, facts)]):
        yield site.at(
            NARROW, f"{shortened(narrow[0].text)} has no fixed bits to cast without -enable-16bit-types."
        )


@on_opcode("addrspacecast")
def space_cast(site: Site) -> Findings:
    source, result = Cast(site.form, ()).value.type.address_space, site.form.type.address_space
    if site.facts.is_complete and _GENERIC_SPACE not in (source, result):
        message = (
            f"This casts from address space {source} to {result}; "
            f"one of them must be {_GENERIC_SPACE}, the generic one."
        )
        yield site.at(BETWEEN_SPACES, message)
