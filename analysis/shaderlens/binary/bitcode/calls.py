"""Calls, which are half of a shader. All that the calls of one function share is worked out once."""

from dataclasses import dataclass
from itertools import chain

from shaderlens.binary.bitcode import attributes, remarks
from shaderlens.binary.bitcode.metadata import Item
from shaderlens.binary.bitcode.scope import WORD, Scope
from shaderlens.binary.bitcode.types import Kind, Type
from shaderlens.binary.errors import Malformed

CALL = 34
_TAIL, _MUST_TAIL, _HAS_TYPE = 1, 1 << 14, 1 << 15


@dataclass(frozen=True, slots=True)
class Callee:
    result: Type | None
    template: str
    """The call's text, with `%s` for each argument."""
    parameters: list[Type]
    takes_metadata: bool
    is_operation: bool
    is_debug: bool


class Calls:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._known: dict[tuple[int, int, int, int], Callee] = {}

    def has_result(self, operands: list[int]) -> bool:
        if not operands[1] & _HAS_TYPE:
            raise Malformed("a call does not state its type, as LLVM 3.7's calls do")
        return self._scope.table[operands[2]].element.kind is not Kind.VOID

    def is_debug(self, operands: list[int]) -> bool:
        symbols, number = self._scope.module.symbols, len(self._scope.types) - operands[3] & WORD
        return number < len(symbols) and symbols[number].name in remarks.DEBUG_FUNCTIONS

    def printed(self, operands: list[int]) -> tuple[Callee, str, str]:
        """With its text, and DXC's comment on it."""
        scope = self._scope
        texts, count = scope.texts, len(scope.types)
        key = operands[0], operands[1], operands[2], count - operands[3] & WORD
        callee = self._known.get(key) or self._callee(*key)
        if len(operands) - 4 != len(callee.parameters):
            return callee, self._with_further_arguments(callee, operands), ""
        numbers = [count - relative & WORD for relative in operands[4:]]
        if callee.takes_metadata:
            return callee, *self._with_metadata(callee, numbers)
        arguments = tuple([texts[number] or scope.first_use(number) for number in numbers])
        scope.budget.require(arguments)
        comment = ""
        if (
            callee.is_operation
            and numbers[0] < len(scope.values)
            and (opcode := scope.values[numbers[0]].number) is not None
        ):
            comment = remarks.operation(opcode)
            if opcode == remarks.ANNOTATE_HANDLE and len(numbers) > 2 and numbers[2] < len(scope.values):
                comment += remarks.resource(scope.values[numbers[2]])
        return callee, callee.template % arguments, comment

    def _with_further_arguments(self, callee: Callee, operands: list[int]) -> str:
        scope, end = self._scope, 4 + len(callee.parameters)
        if not scope.table[operands[2]].is_variadic or len(operands) < end:
            raise Malformed("a call's arguments are not those of its function")
        fixed, rest = tuple(map(scope.text, operands[4:end])), iter(operands[end:])
        scope.budget.require(fixed)
        further = scope.budget.join(map(scope.pair, (chain([first], rest) for first in rest)))
        opening, closing, group = (callee.template % fixed).rpartition(")")
        return f"{opening}{', ' * bool(fixed)}{further}{closing}{group}"

    def _with_metadata(self, callee: Callee, numbers: list[int]) -> tuple[str, str]:
        scope, metadata = self._scope, self._scope.module.metadata
        items: list[Item] = []
        arguments = []
        for of, number in zip(callee.parameters, numbers, strict=True):
            if of.kind is Kind.METADATA:
                items.append(metadata.table[number])
                metadata.meet(items[-1])
            arguments.append(
                metadata.text_of(items[-1]) if of.kind is Kind.METADATA else scope.absolute(number)
            )
            scope.budget.spend(len(arguments[-1]))
        comment = remarks.variable(*items[1:]) if callee.is_debug and len(items) == 3 else ""
        return callee.template % tuple(arguments), comment

    def _callee(self, list_number: int, flags: int, type_number: int, number: int) -> Callee:
        scope, module = self._scope, self._scope.module
        listed, signature = module.attribute_lists[list_number], scope.table[type_number]
        result, *parameters = signature.members
        name = module.symbols[number].name if number < len(module.symbols) else ""
        opening = "".join((
            "musttail " if flags & _MUST_TAIL else "tail " if flags & _TAIL else "",
            f"call {attributes.calling_convention(flags >> 1 & 0x3FF)}".rstrip(),
            listed.get(attributes.RESULT, attributes.NONE).inline,
            f" {(signature if signature.is_variadic else result).text} {scope.absolute(number)}",
        ))  # fmt: skip
        arguments = scope.budget.join(
            f"{of.text}{listed.get(index, attributes.NONE).inline} ".replace("%", "%%") + "%s"
            for index, of in enumerate(parameters, 1)
        )
        callee = Callee(
            None if result.kind is Kind.VOID else result,
            f"{opening.replace('%', '%%')}({arguments}){module.group_suffix(listed)}",
            parameters,
            any(of.kind is Kind.METADATA for of in parameters),
            name.startswith("dx.op.") and bool(parameters),
            name in remarks.DEBUG_FUNCTIONS,
        )
        if number < len(module.values):  # Any other number means something else in the next function.
            self._known[list_number, flags, type_number, number] = callee
        return callee
