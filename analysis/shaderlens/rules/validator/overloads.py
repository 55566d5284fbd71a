"""Matches a call against the types that its operation allows."""

from shaderlens.base.wording import listed, plural
from shaderlens.model.prototypes import FIXED_TYPES, SCALARS, overload_suffix, type_of
from shaderlens.rules.validator.facts import Facts
from shaderlens.rules.validator.handles import HANDLE
from shaderlens.rules.validator.sites import Call
from shaderlens.syntax.names import plain_name
from shaderlens.syntax.types import OPAQUE, Type, TypeKind

_OTHER_OVERLOADS = {"o": "an object", "u": "a pointer to a struct"}
_DIMENSIONS = {"$o": 0, "$udt": 0, "$obj": 0, "$x0": 0, "$x1": 1, "$x_gs1": 1, "$x2": 2, "$x3": 3}
_FROM_OVERLOAD = ("$o", "$o_i1", "$o_i32", "$elt")
_FROM_FIRST_MEMBER = ("$r", "$cb", "$vec4", "$vec9")


def _slots(call: Call) -> list[tuple[str, str, Type]]:
    """The name, the notation and the actual type of each operand, then of the result."""
    pairs = zip(call.operation.operands, call.form.operands[1:], strict=False)
    return [
        *((o.name, o.type, value.type) for o, value in pairs),
        ("The result", call.operation.result, call.form.type),
    ]


def overload_types(call: Call) -> list[Type]:
    """The type in each overload dimension that the call shows; `OPAQUE` where the text does not tell."""
    found: dict[int, Type] = {}
    *operands, result = _slots(call)
    for _, notation, actual in (result, *operands):  # The validator goes by the result where it can.
        if notation in _FROM_FIRST_MEMBER:
            found[0] = call.facts.shader.types.member(actual, [0])
        elif notation == "$x_gs1":
            found[1] = actual.element or OPAQUE
        elif notation in _DIMENSIONS:
            found.setdefault(_DIMENSIONS[notation], actual)
    return [found[dimension] for dimension in sorted(found)]


def _is_allowed(overload: Type, allowed: str) -> bool:
    scalars, _, elements = allowed.partition("<")
    if overload.kind is TypeKind.POINTER:
        pointee = overload.element or OPAQUE
        return (
            "u" in scalars
            if pointee.kind in (TypeKind.NAMED, TypeKind.STRUCT)
            else _is_allowed(pointee, allowed)
        )
    if overload.kind is TypeKind.NAMED:
        return "o" in scalars
    letters = elements if overload.kind is TypeKind.VECTOR else scalars
    return overload is OPAQUE or any(SCALARS.get(letter) is overload.scalar for letter in letters)


def _described(allowed: str) -> str:
    scalars, _, elements = allowed.partition("<")
    words = [_OTHER_OVERLOADS.get(letter) or SCALARS[letter].text for letter in scalars]
    vectors = (
        ["a vector of " + listed((SCALARS[letter].text for letter in elements), "or")] if elements else []
    )
    return listed([*words, *vectors], "or")


def overload_fault(call: Call) -> str | None:
    dimensions, overloads = call.operation.overloads.split(","), overload_types(call)
    if len(overloads) < len(dimensions):
        return _count_fault(call) if dimensions != ["v"] else None
    for overload, allowed in zip(overloads, dimensions, strict=False):
        if allowed != "v" and not _is_allowed(overload, allowed):
            return f"{call.name} has no overload for {overload}; it takes {_described(allowed)}."
    return None


def _count_fault(call: Call) -> str | None:
    wanted, given = len(call.operation.operands), len(call.form.operands) - 1
    return (
        None
        if wanted == given
        else f"{call.name} takes {plural(wanted, 'operand')} after its opcode, not {given}."
    )


def _expected(notation: str, overload: Type, facts: Facts) -> Type | None:
    if notation == "$cb" and facts.is_complete and overload.bits == 16:
        return type_of(notation, overload, facts.has_native_16_bit)
    if notation in _FROM_OVERLOAD:
        return None if overload is OPAQUE else type_of(notation, overload)
    fixed = FIXED_TYPES.get(notation)
    # LLVM's own lowering keeps target types for handles until its last pass, and linking renames structs.
    is_free = fixed and fixed.kind is TypeKind.NAMED and not (fixed is HANDLE and facts.is_complete)
    return None if is_free else fixed


def signature_fault(call: Call) -> str | None:
    if fault := _count_fault(call):
        return fault
    overload = next(iter(overload_types(call)), OPAQUE)
    for name, notation, actual in _slots(call):
        expected = _expected(notation, overload, call.facts)
        if expected not in (None, actual):
            return f"{name} of {call.name} must be {expected}, not {actual}."
    return None


def has_its_name(call: Call) -> bool:
    """Whether the callee is `dx.op.` and the operation's class and overload."""
    stem, _, suffix = plain_name(call.form.callee_name).removeprefix("dx.op.").partition(".")
    only = SCALARS.get(call.operation.overloads)  # `QuadVote` has one, which none of its types shows.
    overloads = overload_types(call) or ([only] if only else [])
    is_plain = all(overload.scalar.bits for overload in overloads)
    has_suffix = not is_plain or suffix == ".".join(map(overload_suffix, overloads))
    return has_suffix and stem.lower() == call.operation.class_name.lower()


def is_renamed(call: Call) -> bool:
    """DXC gives a function that may be overloaded on structs its proper name as it loads the module."""
    return any(letter in call.operation.overloads for letter in _OTHER_OVERLOADS)
