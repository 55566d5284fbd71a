"""Follows values back through choices, address arithmetic and allocas."""

import re

from shaderlens.base.wording import shortened
from shaderlens.model.function import Function
from shaderlens.model.handles import resolve_handle
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.symbols import base_global
from shaderlens.model.views import Alloca, Cast, ElementPointer, Load, Store, View
from shaderlens.passes.decode.glossary import Naming
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Instruction, Statement
from shaderlens.syntax.values import Value

_ITANIUM_NAME = re.compile(r"_ZL?([0-9]{1,3})(.*)")
_MOST_HOPS = 16


def picks(value: Value | None, naming: Naming) -> list[Value]:
    """What a value can be, through `phi` and `select`."""
    return [end.value for end in resolve_handle(value, naming.scope, naming.glossary.shader) if end.value]


def constant_last(binary: Instruction) -> tuple[Value, Value]:
    """The operands in the order that optimised code has them."""
    left, right = binary.operands
    return (right, left) if left.integer is not None and binary.opcode != "shl" else (left, right)


def addressed(pointer: Value, naming: Naming) -> tuple[str | None, tuple[Value, ...]]:
    """The global that a pointer leads into, and the indices that lead there."""
    indices: tuple[Value, ...] = ()
    for _ in range(_MOST_HOPS):
        pointer = stored(pointer, naming)
        match View.of(naming.scope.producer(pointer) or pointer):
            case ElementPointer() as step:
                pointer, indices = step.pointer, step.indices[1:] + indices
            case Cast(opcode="bitcast") as cast:
                pointer = cast.value
            case _:
                break
    return base_global(pointer), indices


def variable_title(variable: str) -> str:
    """`Bones` for Clang's `@_ZL5Bones.0`, `Params` for its `@Params.cb`."""
    name = short_name(variable)
    mangled = _ITANIUM_NAME.match(name)
    return shortened(mangled[2][: int(mangled[1])] if mangled else name.removesuffix(".cb"))


def _may_write(user: Statement) -> bool:
    if store := Store.of(user):
        return not store.value.is_undef
    if not isinstance(user, Instruction) or Load.of(user):
        return False
    return not intrinsic_name(user.form).startswith(("lifetime.", "dbg."))


def stored(value: Value, naming: Naming) -> Value:
    """Sees through unoptimised code, which passes each value through an alloca of its own."""
    scope = naming.scope
    for _ in range(_MOST_HOPS):
        load = Load.of(scope.producer(value))
        if not (load and Alloca.of(scope.producer(load.pointer)) and isinstance(scope, Function)):
            break
        writers = [user for user in scope.users(load.pointer.text) if _may_write(user)]
        store = Store.of(writers[0]) if len(writers) == 1 else None
        if store is None or store.pointer.text != load.pointer.text:
            break
        value = store.value
    return value
