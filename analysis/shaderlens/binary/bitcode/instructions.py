"""Each kind of instruction but the call: from its record, its type and text."""

from collections.abc import Callable, Iterator

from shaderlens.binary.bitcode import opcodes
from shaderlens.binary.bitcode.scope import WORD, Scope
from shaderlens.binary.bitcode.types import Kind, Type

Printed = tuple[Type | None, str]
"""No type where there is no result."""
Printer = Callable[[Scope, Iterator[int]], Printed]

PRINTERS: dict[int, Printer] = {}
WITH_RESULT: set[int] = set()
TERMINATORS = frozenset((10, 11, 12, 15))


def _prints(code: int, has_result: bool = True) -> Callable[[Printer], Printer]:
    if has_result:
        WITH_RESULT.add(code)
    return lambda printer: PRINTERS.setdefault(code, printer)


@_prints(2)
def _binary(scope: Scope, operands: Iterator[int]) -> Printed:
    of, left = scope.typed(operands)
    right = scope.text(next(operands))
    return of, f"{opcodes.binary_operation(of, next(operands), next(operands, 0))} {of.text} {left}, {right}"


@_prints(3)
def _cast(scope: Scope, operands: Iterator[int]) -> Printed:
    value, to = scope.pair(operands), scope.table[next(operands)]
    return to, f"{opcodes.CASTS[next(operands)]} {value} to {to.text}"


@_prints(28)
def _compare(scope: Scope, operands: Iterator[int]) -> Printed:
    of, left = scope.typed(operands)
    right = scope.text(next(operands))
    types = scope.module.types
    result = types.vector(types.boolean, of.size) if of.kind is Kind.VECTOR else types.boolean
    return result, f"{opcodes.comparison(of, next(operands), next(operands, 0))} {of.text} {left}, {right}"


@_prints(29)
def _select(scope: Scope, operands: Iterator[int]) -> Printed:
    of, first = scope.typed(operands)
    second = scope.text(next(operands))
    return of, f"select {scope.pair(operands)}, {of.text} {first}, {of.text} {second}"


@_prints(16)
def _phi(scope: Scope, operands: Iterator[int]) -> Printed:
    of = scope.table[next(operands)]
    pairs = zip(operands, operands, strict=True)
    incoming = (f"[ {scope.text(opcodes.signed(value))}, {scope.labels[block]} ]" for value, block in pairs)
    return of, f"phi {of.text} {scope.budget.join(incoming)}"


@_prints(6)
def _extract_element(scope: Scope, operands: Iterator[int]) -> Printed:
    of, vector = scope.typed(operands)
    return of.element, f"extractelement {of.text} {vector}, {scope.pair(operands)}"


@_prints(7)
def _insert_element(scope: Scope, operands: Iterator[int]) -> Printed:
    of, vector = scope.typed(operands)
    element = scope.text(next(operands))
    return of, f"insertelement {of.text} {vector}, {of.element.text} {element}, {scope.pair(operands)}"


@_prints(8)
def _shuffle(scope: Scope, operands: Iterator[int]) -> Printed:
    of, first = scope.typed(operands)
    second = scope.text(next(operands))
    mask_type, mask = scope.typed(operands)
    text = f"shufflevector {of.text} {first}, {of.text} {second}, {mask_type.text} {mask}"
    return scope.module.types.vector(of.element, mask_type.size), text


@_prints(26)
def _extract_value(scope: Scope, operands: Iterator[int]) -> Printed:
    of, aggregate = scope.typed(operands)
    text = f"extractvalue {of.text} {aggregate}"
    for index in operands:
        of = of.member(index)
        text += f", {index}"
    return of, text


@_prints(27)
def _insert_value(scope: Scope, operands: Iterator[int]) -> Printed:
    of, aggregate = scope.typed(operands)
    return of, f"insertvalue {of.text} {aggregate}, {scope.pair(operands)}, {', '.join(map(str, operands))}"


@_prints(43)
def _address(scope: Scope, operands: Iterator[int]) -> Printed:
    word = "getelementptr inbounds" if next(operands) else "getelementptr"
    source = reached = scope.table[next(operands)]
    address, base = scope.typed(operands)
    indices: list[str] = []
    for relative in operands:
        number = len(scope.types) - relative & WORD
        of = scope.types[number] if number < len(scope.types) else scope.table[next(operands)]
        if indices:
            reached = (
                reached.member(scope.values[number].number or 0)
                if reached.kind is Kind.STRUCT
                else reached.element
            )
        indices += [", ", of.text, " ", scope.absolute(number)]
    scope.budget.require(indices)
    result = scope.module.types.pointer(reached, address.scalar.size)
    if address.kind is Kind.VECTOR:
        result = scope.module.types.vector(result, address.size)
    return result, f"{word} {source.text}, {address.text} {base}{''.join(indices)}"


@_prints(19)
def _allocate(scope: Scope, operands: Iterator[int]) -> Printed:
    of, count_type, count, flags = scope.table[next(operands)], scope.table[next(operands)], *operands
    of = of if flags & 64 else of.element
    counted = f", {count_type.text} {scope.absolute(count)}"
    text = f"alloca {'inalloca ' * bool(flags & 32)}{of.text}{'' if counted == ', i32 1' else counted}"
    return scope.module.types.pointer(of), text + opcodes.alignment(flags & ~96)


def _ordered(ordering: int, is_shared: int) -> str:
    return f"{'' if is_shared else ' singlethread'} {opcodes.ORDERINGS[ordering]}"


def _access(word: str, accessed: str, align: int, is_volatile: int, *order: int) -> str:
    word += " atomic" * bool(order) + " volatile" * bool(is_volatile)
    return f"{word} {accessed}{_ordered(order[0], order[1]) if order else ''}{opcodes.alignment(align)}"


@_prints(20)
@_prints(41)
def _load(scope: Scope, operands: Iterator[int]) -> Printed:
    address, pointer = scope.typed(operands)
    of = address.element
    rest = list(operands)
    align, is_volatile, *order = rest[len(rest) % 2 :]  # After the type, which LLVM 3.6 left out.
    return of, _access("load", f"{of.text}, {address.text} {pointer}", align, is_volatile, *order)


@_prints(44, has_result=False)
@_prints(45, has_result=False)
def _store(scope: Scope, operands: Iterator[int]) -> Printed:
    pointer, value = scope.pair(operands), scope.pair(operands)
    scope.first_used.reverse()
    return None, _access("store", f"{value}, {pointer}", next(operands), next(operands), *operands)


@_prints(46)
def _compare_exchange(scope: Scope, operands: Iterator[int]) -> Printed:
    pointer = scope.pair(operands)
    of, expected = scope.typed(operands)
    new = scope.text(next(operands))
    is_volatile, success, is_shared, failure, is_weak = operands
    word = "cmpxchg" + " weak" * bool(is_weak) + " volatile" * bool(is_volatile)
    order = f"{_ordered(success, is_shared)} {opcodes.ORDERINGS[failure]}"
    result = scope.module.types.struct([of, scope.module.types.boolean])
    return result, f"{word} {pointer}, {of.text} {expected}, {of.text} {new}{order}"


@_prints(38)
def _atomic(scope: Scope, operands: Iterator[int]) -> Printed:
    address, pointer = scope.typed(operands)
    value = scope.text(next(operands))
    operation, is_volatile, ordering, is_shared = operands
    word = f"atomicrmw{' volatile' * bool(is_volatile)} {opcodes.ATOMIC_OPERATIONS[operation]}"
    return (
        address.element,
        f"{word} {address.text} {pointer}, {address.element.text} {value}{_ordered(ordering, is_shared)}",
    )


@_prints(36, has_result=False)
def _fence(_: Scope, operands: Iterator[int]) -> Printed:
    return None, f"fence{_ordered(next(operands), next(operands))}"


@_prints(10, has_result=False)
def _return(scope: Scope, operands: Iterator[int]) -> Printed:
    value = list(operands)
    return None, f"ret {scope.pair(iter(value)) if value else 'void'}"


@_prints(11, has_result=False)
def _branch(scope: Scope, operands: Iterator[int]) -> Printed:
    first, second = scope.target(next(operands)), next(operands, None)
    if second is None:
        return None, f"br {first}"
    return None, f"br i1 {scope.text(next(operands))}, {first}, {scope.target(second)}"


@_prints(12, has_result=False)
def _switch(scope: Scope, operands: Iterator[int]) -> Printed:
    of = scope.table[next(operands)].text
    opening = f"switch {of} {scope.text(next(operands))}, {scope.target(next(operands))} ["
    pairs = zip(operands, operands, strict=True)
    cases = (f"\n    {of} {scope.absolute(value)}, {scope.target(block)}" for value, block in pairs)
    return None, f"{opening}{scope.budget.join(cases, '')}\n  ]"


@_prints(15, has_result=False)
def _unreachable(_scope: Scope, _operands: Iterator[int]) -> Printed:
    return None, "unreachable"
