"""The values and blocks that an instruction's operands name."""

from collections.abc import Iterator

from shaderlens.binary.bitcode.constants import Value
from shaderlens.binary.bitcode.module import Module
from shaderlens.binary.bitcode.types import Type

WORD = 0xFFFFFFFF
"""An operand counts back from its instruction, in 32 bits. One that comes later wraps around."""


class Scope:
    """One for a module. Each function adds its own values, and takes them away again."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.table = module.types.table
        self.budget = module.reading.budget
        self.values: list[Value] = []
        """Globals, arguments and constants."""
        self.texts: list[str] = []
        """Of every value. A constant's is empty until its first use, which may bring a new type."""
        self.types: list[Type] = []
        """Of the values so far."""
        self.first_used: list[Value] = []
        self.labels: list[str] = []
        self.block = 0
        self.users: list[list[int]] = []
        """For each block, those that branch to it."""
        self.add(module.values)

    def add(self, values: list[Value]) -> None:
        self.values += values
        self.texts += ["" if value.is_new else value.text for value in values]
        self.types += [value.type for value in values]

    def leave_function(self) -> None:
        shared = len(self.module.values)
        del self.values[shared:], self.texts[shared:], self.types[shared:]

    def first_use(self, number: int) -> str:
        self.first_used.append(self.values[number])
        self.texts[number] = self.values[number].text
        return self.texts[number]

    def absolute(self, number: int) -> str:
        return self.texts[number] or self.first_use(number)

    def text(self, relative: int) -> str:
        number = len(self.types) - relative & WORD
        return self.texts[number] or self.first_use(number)

    def typed(self, operands: Iterator[int]) -> tuple[Type, str]:
        """A value that comes later is followed by its type."""
        count = len(self.types)
        number = count - next(operands) & WORD
        of = self.types[number] if number < count else self.table[next(operands)]
        return of, self.texts[number] or self.first_use(number)

    def pair(self, operands: Iterator[int]) -> str:
        of, text = self.typed(operands)
        return f"{of.text} {text}"

    def target(self, block: int) -> str:
        self.users[block].append(self.block)
        return f"label {self.labels[block]}"
