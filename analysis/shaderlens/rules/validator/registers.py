"""The 32 registers of a signature, and why an element may not stand where it says."""

from enum import Enum, auto
from typing import NamedTuple

from shaderlens.model.entries import Element
from shaderlens.model.enums import ComponentType
from shaderlens.model.semantics import Role
from shaderlens.rules.validator.fields import WORD

REGISTERS, COLUMNS = 32, 4


class Clash(Enum):
    OUTSIDE = auto()
    OVERRUN = auto()
    """So many rows that the validator's sum wraps round, and it reads on beyond its last register."""
    INDEXING = auto()
    INTERPOLATION = auto()
    WIDTH = auto()
    OVERLAP = auto()
    ORDER = auto()


Conflict = tuple[Clash, Element | None]
"""With the element that is in the way."""

_RANKS = {Role.USER: 0, Role.SYSTEM: 1, Role.DISTANCE: 1, Role.FACTOR: 1, Role.GENERATED: 2}
"""Within a register, they rise from left to right."""
_UNINDEXED = (Role.SYSTEM, Role.GENERATED)


class _Tenant(NamedTuple):
    """An element's part of one register."""

    element: Element
    role: Role
    reach: int
    """Bit 0 if the element has a row above this one, and bit 1 if one below."""
    width: int
    """In bits. 0 agrees with whatever comes later."""

    @property
    def columns(self) -> range:
        first = self.element.start_column & WORD
        return range(first, (first + self.element.columns) & WORD)


class Registers:
    def __init__(self, has_native_16_bit: bool) -> None:
        self._narrow_width = 16 if has_native_16_bit else 32
        self._rows: list[list[_Tenant]] = [[] for _ in range(REGISTERS)]

    def place(self, element: Element, role: Role) -> Conflict | None:
        """Takes the element in, unless there is a conflict."""
        first, name = element.start_row & WORD, element.component_type.name
        if (first + element.rows) & WORD > REGISTERS:
            return Clash.OUTSIDE, None
        is_known = ComponentType.I1 <= element.component_type <= ComponentType.UNormF32
        width = (
            0 if not is_known or name.endswith("64") else self._narrow_width if name.endswith("16") else 32
        )
        tenants = [
            (
                self._rows[first + row],
                _Tenant(element, role, (row > 0) | (row < element.rows - 1) << 1, width),
            )
            for row in range(min(element.rows, REGISTERS - first))
        ]
        for others, tenant in tenants:
            if conflict := _row_conflict(others, tenant):
                return conflict
            if not _has_room(others, tenant):
                break
        if conflict := next(filter(None, (_column_conflict(*pair) for pair in tenants)), None):
            return conflict
        if len(tenants) < element.rows:
            return Clash.OVERRUN, None
        for others, tenant in tenants:
            others.append(tenant)
        return None


def _row_conflict(others: list[_Tenant], new: _Tenant) -> Conflict | None:
    if not others:
        return None
    last, reach = (
        others[-1],
        max(other.reach & 1 for other in others) | max(other.reach & 2 for other in others),
    )
    fixed = next((other for other in others if other.role in (*_UNINDEXED, Role.FACTOR)), None)
    if fixed and new.reach & ~reach:
        return Clash.INDEXING, fixed.element
    if (reach and new.role in _UNINDEXED) or (new.role is Role.FACTOR and reach & ~new.reach):
        return Clash.INDEXING, next(other.element for other in others if other.reach)
    if last.element.interpolation and min(last.element.interpolation, 8) != min(new.element.interpolation, 8):
        return Clash.INTERPOLATION, last.element
    return (Clash.WIDTH, last.element) if last.width not in (0, new.width) else None


def _obstacle(others: list[_Tenant], new: _Tenant, column: int) -> Conflict | None:
    if occupant := next((other for other in others if column in other.columns), None):
        return Clash.OVERLAP, occupant.element
    for other in others:
        rise = _RANKS[new.role] - _RANKS[other.role]
        if rise and (rise > 0) == (column < other.columns.start):
            return Clash.ORDER, other.element
    return None


def _has_room(others: list[_Tenant], new: _Tenant) -> bool:
    free = [not _obstacle(others, new, column) for column in range(COLUMNS)]
    count = new.element.columns
    return any(all(free[first : first + count]) for first in range(COLUMNS - count + 1))


def _column_conflict(others: list[_Tenant], new: _Tenant) -> Conflict | None:
    if new.columns.stop > COLUMNS:
        return Clash.OUTSIDE, None
    return next(filter(None, (_obstacle(others, new, column) for column in new.columns)), None)
