"""Where each pointer points, and what writes each variable that belongs to one thread."""

from typing import NamedTuple

from shaderlens.model.data_layout import DataLayout
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.views import Access, Alloca, Call, Cast, ElementPointer, Load, Store, View, Write, view
from shaderlens.passes.uniformity.body import Body
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import Type, TypeKind
from shaderlens.syntax.values import Value, ValueKind

EVERY_BYTE = -1
_MOST_BYTES, _LONGEST_DERIVATION = 1 << 14, 64
_ONLY_LOOKING = ("lifetime.end", "invariant.start", "invariant.end", "dbg.declare", "dbg.value")


class Pointer(NamedTuple):
    root: str
    """The name of an `alloca`, a global, a parameter, or a value that cannot be followed further."""
    offset: int = 0
    among: int = 0
    """Where an index is not constant: a bit for each byte that it may point to."""

    def bytes_at(self, relative: int) -> int:
        """The root's bytes that may lie under those of a mask that starts at the pointer."""
        return self.among or relative << self.offset


def byte_mask(size: int) -> int:
    return (1 << size) - 1 if 0 < size <= _MOST_BYTES else EVERY_BYTE


class Touch(NamedTuple):
    """An operand through which an instruction may write."""

    position: int
    operand: int


@memoized
def pointer_operands(form: Form) -> tuple[int, ...]:
    """The pointers that it writes through or hands on. It may read and derive from others."""
    kind = view(form)
    is_deriving = isinstance(kind, Cast | ElementPointer) and form.type.kind is TypeKind.POINTER
    if is_deriving or isinstance(kind, Load) or intrinsic_name(form) in _ONLY_LOOKING:
        return ()
    operands = form.operands[:1] if intrinsic_name(form).startswith(("memcpy", "memmove")) else form.operands
    return tuple(index for index, value in enumerate(operands) if value.type.kind is TypeKind.POINTER)


class Pointers:
    def __init__(self, body: Body, data_layout: DataLayout) -> None:
        self._body, self._layout = body, data_layout
        self._known: dict[str, Pointer] = {}
        self._slots: dict[str, Value | None] = {}

    def _held(self, slot: Value) -> Value | None:
        """Unoptimised code keeps `this` and each `out` parameter in a variable that it writes once."""
        if slot.text not in self._slots:
            users = self._body.pointer_users(slot.text) if Alloca.of(self._body.producer(slot)) else ()
            stores = filter(None, (Store.of(self._body.instructions[position]) for position in users))
            stored = [store.value for store in stores if store.pointer.text == slot.text]
            self._slots[slot.text] = stored[0] if len(stored) == 1 else None
        return self._slots[slot.text]

    def _step_back(self, pointer: Value) -> tuple[View | None, Value | None]:
        """What derives a pointer from another, and that other."""
        found = pointer if pointer.kind is ValueKind.EXPRESSION else self._body.producer(pointer)
        match step := found and view(found):
            case ElementPointer(pointer=earlier):
                return step, earlier
            case Cast(value=earlier) if earlier.type.kind is TypeKind.POINTER:
                return step, earlier
            case Load(pointer=slot):
                return step, self._held(slot)
        return None, None

    def resolve(self, pointer: Value) -> Pointer:
        name, steps = pointer.text if pointer.is_local else "", list[View]()
        while len(steps) < _LONGEST_DERIVATION and not (pointer.is_local and pointer.text in self._known):
            step, earlier = self._step_back(pointer)
            if not (step and earlier):
                break
            steps.append(step)
            pointer = earlier
        found = self._known.get(pointer.text) or Pointer(pointer.text)
        for step in reversed(steps):
            found = self._advanced(found, step) if isinstance(step, ElementPointer) else found
        if name:
            self._known[name] = found
        return found

    def _advanced(self, pointer: Pointer, step: ElementPointer) -> Pointer:
        first, *rest = [index.integer for index in step.indices] or [0]
        if pointer.among or first is None:
            return pointer._replace(among=EVERY_BYTE)
        fixed = [n for n in (rest[: rest.index(None)] if None in rest else rest) if n is not None]
        layout, whole = self._layout, step.accessed
        offset = pointer.offset + first * layout.size_of(whole) + layout.offset_of(whole, fixed)
        if not 0 <= offset <= _MOST_BYTES:
            return pointer._replace(among=EVERY_BYTE)
        if len(fixed) == len(rest):
            return Pointer(pointer.root, offset)
        return Pointer(
            pointer.root, 0, byte_mask(layout.size_of(layout.types.member(whole, fixed))) << offset
        )

    def size(self, access: Access) -> int:
        return self._layout.size_of(access.accessed)

    def lane_bytes(self, vector: Type) -> list[int]:
        size = self._layout.size_of(vector.scalar)
        return [byte_mask(size) << lane * size for lane in range(vector.lanes)]

    def touches(self, root: str) -> list[Touch]:
        found, names, seen = set[Touch](), [root], {root}
        for name in names:
            for position in self._body.pointer_users(name):
                instruction = self._body.instructions[position]
                for index in pointer_operands(instruction.form):
                    if self.resolve(instruction.operands[index]).root == root:
                        found.add(Touch(position, index))
                # What is derived from it, and the variables that hold its address.
                store = Store.of(instruction) if len(pointer_operands(instruction.form)) > 1 else None
                onward = instruction.name if instruction.form.type.kind is TypeKind.POINTER else None
                onward = store.pointer.text if store and self._held(store.pointer) else onward
                if onward and onward not in seen:
                    seen.add(onward)
                    names.append(onward)
        return sorted(found)

    def is_write(self, touch: Touch) -> bool:
        form = self._body.instructions[touch.position].form
        write = Write.of(form)
        return touch.operand == type(write).pointer.index if write else Call.of(form) is not None

    def escapes(self, touch: Touch) -> bool:
        """Whether the address goes where we cannot follow."""
        store = Store.of(self._body.instructions[touch.position])
        return not self.is_write(touch) and not (store and self._held(store.pointer))
