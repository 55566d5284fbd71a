"""What PIX's debugger adds for one `llvm.dbg.value`: code that copies the value to its variable."""

from typing import NamedTuple

from shaderlens.base.limits import MAX_VARIABLE_PARTS
from shaderlens.model.debug_info.markers import Marker
from shaderlens.model.debug_info.types import QUALIFIERS, SourceType
from shaderlens.model.debug_info.variables import Variable
from shaderlens.model.function import Definitions
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca
from shaderlens.passes.pix.entry import Counts
from shaderlens.passes.pix.slots import Unknowable, slots_of
from shaderlens.passes.pix.stores import has_register
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.types import Type, TypeKind
from shaderlens.syntax.values import Value

_COMPOUNDS = (TypeKind.ARRAY, TypeKind.VECTOR, TypeKind.STRUCT)


class Element(NamedTuple):
    """A value, or what an added `extractvalue` or `extractelement` takes from it."""

    type: Type
    holder: int = -1
    """Its place among the elements."""
    index_in_holder: int = 0


class Copy(NamedTuple):
    """The added code is the load, each extraction, and then an address and a store for each write."""

    cause: Instruction
    """The `llvm.dbg.value`, or a store to a `static`."""
    anchor: Instruction
    """The code follows this instruction, or the last phi beside it."""
    variable: Variable | None
    """None if it gets no registers."""
    value: Value
    is_load: bool
    """Whether `value` is an alloca, from which the first element is loaded."""
    elements: tuple[Element, ...]
    """The whole value first."""
    writes: tuple[tuple[int, int], ...]
    """Each is an element's place and a slot's."""

    @property
    def counts(self) -> Counts:
        added = self.elements[0 if self.is_load else 1 :]
        return len(added) + 2 * len(self.writes), sum(has_register(each.type) for each in added)


def copy_for(
    call: Instruction, marker: Marker, scope: Definitions, symbols: Symbols, table: TypeTable
) -> Copy | None:
    """None where the call is just removed."""
    value, variable = marker.subject, marker.variable
    if value is None or variable.type is None:
        return None
    producer, of = scope.producer(value), value.type
    is_load = of.kind is TypeKind.POINTER and not _is_pointer(variable.type)
    if is_load:
        if not (alloca := Alloca.of(producer)):
            return None
        producer, of = call, alloca.allocated
    slots = slots_of(variable, symbols)
    packed = slots.packed_offsets.get(marker.piece.offset if marker.piece else 0) if slots else None
    # A constant or a parameter is never copied, since the code would have no instruction to follow.
    if slots is None or packed is None or producer is None:
        return Copy(call, call, variable if slots else None, value, is_load, (Element(of),), ())
    elements, writes = _elements(of, table), []
    for place, element in enumerate(elements):
        if (slot := slots.index_at(packed, element.type)) is not None:
            writes.append((place, slot))
        packed += element.type.bits
    return Copy(call, producer, variable, value, is_load, elements, tuple(writes))


def _is_pointer(of: SourceType | None) -> bool:
    while of and of.tag in QUALIFIERS:
        of = of.base
    return of is not None and of.tag == "pointer_type"


def _elements(of: Type, table: TypeTable) -> tuple[Element, ...]:
    """Each before those that it holds."""
    if has_register(of):
        return (Element(of),)
    elements: list[Element] = []
    waiting = [Element(of)]
    while waiting:
        elements.append(waiting.pop())
        body = table.resolve(elements[-1].type)
        if body.kind in _COMPOUNDS:
            repeat, parts = table.parts(body)
            if len(elements) + len(waiting) + repeat * len(parts) > MAX_VARIABLE_PARTS:
                raise Unknowable(f"a value has more than {MAX_VARIABLE_PARTS:,} parts, shaderlens's limit")
            inside = [Element(part, len(elements) - 1, index) for index, part in enumerate(parts * repeat)]
            waiting += reversed(inside)
    return tuple(elements)
