"""What PIX knows of one instruction, and the metadata that records it."""

from typing import NamedTuple

REGISTER, ALLOCA, WRITE, INSTRUCTION = (
    "!pix-dxil-reg",
    "!pix-alloca-reg",
    "!pix-alloca-reg-write",
    "!pix-dxil-inst-num",
)
NODE_IDS = {REGISTER: 0, ALLOCA: 1, WRITE: 2, INSTRUCTION: 3}
"""The first element of each kind's node."""
CONSTANT_INDEX, INSTRUCTION_INDEX = 1, 2

Counts = tuple[int, int]
"""Instruction numbers, then registers."""


class Registers(NamedTuple):
    base: int
    size: int

    @property
    def text(self) -> str:
        return (
            f"r{self.base}"
            if self.size == 1
            else f"r{self.base}–r{self.base + self.size - 1}"
            if self.size
            else "no registers"
        )


class Write(NamedTuple):
    registers: Registers
    offset: int
    """Into the registers; or, if `is_dynamic`, the number of the instruction that computes it."""
    is_dynamic: bool = False


class PixEntry(NamedTuple):
    instruction: int | None = None
    register: int | None = None
    alloca: Registers | None = None
    write: Write | None = None
    split_into: int = 0
    """For a vector store: how many instructions, from `instruction` on, the pass replaces it with."""

    def has(self, number: int, is_register: bool) -> bool:
        if not is_register:
            return self.instruction is not None and 0 <= number - self.instruction < (self.split_into or 1)
        return self.register == number or bool(
            self.alloca and 0 <= number - self.alloca.base < self.alloca.size
        )
