"""The lanes of types and constants. Arrays and structs flatten to their scalars, in order."""

from collections.abc import Iterable, Iterator

from shaderlens.base.limits import MAX_LANES, MAX_NESTING
from shaderlens.base.wording import lane_name
from shaderlens.model.type_table import TypeTable
from shaderlens.syntax.types import VOID, Type, TypeKind
from shaderlens.syntax.values import Value, ValueKind

_NUMBERS = (TypeKind.INTEGER, TypeKind.FLOAT)


def first_lanes(count: int) -> int:
    return (1 << count) - 1


def each_lane(lanes: int) -> Iterator[int]:
    while lanes:
        lowest = lanes & -lanes
        yield lowest.bit_length() - 1
        lanes ^= lowest


def as_mask(lanes: Iterable[int]) -> int:
    return sum(1 << lane for lane in set(lanes))


def is_fixed_vector(of: Type) -> bool:
    return of.kind is TypeKind.VECTOR and not of.is_scalable


def lane_types(of: Type, types: TypeTable) -> tuple[Type, ...]:
    """Empty for a type that is not followed: void, too long, scalable or recursive."""
    if of.kind in _NUMBERS:
        return (of,)
    if of is VOID or of.is_scalable or types.scalar_count(of) > MAX_LANES:
        return ()
    if of.kind is TypeKind.VECTOR:
        return (of.scalar,) * of.length
    found, pending = list[Type](), [of]
    for _ in range(4 * MAX_LANES):
        if not pending:
            return tuple(found)
        current = pending.pop()
        if current.is_scalable:
            return ()
        repeat, parts = types.parts(current)
        if types.scalar_count(current):
            pending += parts[::-1] * min(repeat, MAX_LANES)
            found += [] if parts else [current]
    return ()


def all_lanes(of: Type, types: TypeTable) -> int:
    return first_lanes(len(lane_types(of, types)))


def number_lanes(of: Type, types: TypeTable) -> int:
    """Without handles and pointers, which compilers leave undefined as a matter of course."""
    if of.scalar.kind in _NUMBERS:
        return all_lanes(of, types)
    return as_mask(lane for lane, scalar in enumerate(lane_types(of, types)) if scalar.kind in _NUMBERS)


def member_lane(of: Type, indices: Iterable[int | None], types: TypeTable) -> int | None:
    """The first lane of the member that constant, valid indices reach."""
    lane = 0
    for index in indices:
        repeat, parts = types.parts(of)
        if index is None or not 0 <= index < repeat * len(parts):
            return None
        whole, position = divmod(index, len(parts))
        lane += whole * types.scalar_count(parts[0]) + sum(map(types.scalar_count, parts[:position]))
        of = parts[position]
    return lane


def _member_path(of: Type, lane: int, types: TypeTable) -> Iterator[tuple[Type, int]]:
    """The aggregates and vectors around a lane, outermost first, each with the index that leads to it."""
    for _ in range(MAX_NESTING):
        repeat, parts = types.parts(of)
        sizes = [types.scalar_count(part) for part in parts]
        if not 0 <= lane < repeat * sum(sizes):
            return
        whole, lane = divmod(lane, sum(sizes))
        position = 0
        while lane >= sizes[position]:
            lane -= sizes[position]
            position += 1
        yield of, whole + position
        of = parts[position]


def lane_label(of: Type, lane: int, types: TypeTable) -> str:
    """`.z`, `[7]`, `[1].y`; empty for a scalar."""
    return "".join(member_label(outer, index, types) for outer, index in _member_path(of, lane, types))


def member_label(of: Type, index: int, types: TypeTable) -> str:
    if of.kind is TypeKind.VECTOR:
        return lane_name(index, of.length)
    count = len(types.resolve(of).members)
    if not of.text.startswith("%dx.types."):
        return f"[{index}]"
    if not of.text.startswith("%dx.types.ResRet"):
        return lane_name(index, count)
    return ".status" if index == count - 1 else lane_name(index) if count > 2 else ""


def constant_lane(constant: Value, lane: int, types: TypeTable) -> Value | None:
    """One scalar of a constant; None for a local value."""
    found: Value | None = constant
    for outer, index in _member_path(constant.type, lane, types):
        if found and found.kind in (ValueKind.ZERO, ValueKind.UNDEF):
            found = Value(types.member(outer, [index]), found.kind, found.text)
        elif found:
            found = found.lane(index)
    return None if found is None or found.is_local else found


def undefined_lanes(constant: Value, types: TypeTable) -> int:
    """The lanes that are written as `undef` or `poison`."""
    if constant.is_undef:
        return number_lanes(constant.type, types)
    if constant.kind not in (ValueKind.AGGREGATE, ValueKind.SPLAT):
        return 0
    scalars = ((n, constant_lane(constant, n, types)) for n in each_lane(number_lanes(constant.type, types)))
    return as_mask(lane for lane, scalar in scalars if scalar and scalar.is_undef)


def lanes_equal_to(constant: Value, number: int) -> int:
    """The lanes of an integer scalar or vector that hold `number`; -1 stands for all bits set."""
    scalar, count = constant.type.scalar, constant.type.lanes
    if constant.is_local or scalar.kind is not TypeKind.INTEGER or count > MAX_LANES or scalar.bits > 128:
        return 0
    is_vector = constant.type.kind is TypeKind.VECTOR
    scalars = [constant.lane(lane) for lane in range(count)] if is_vector else [constant]
    wanted = number & first_lanes(scalar.bits)
    return as_mask(lane for lane, found in enumerate(scalars) if found and found.unsigned == wanted)
