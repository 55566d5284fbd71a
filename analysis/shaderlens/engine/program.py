"""A shader as the engine runs it: values are numbered slots, and types and operations are resolved."""

from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from shaderlens.engine.resources.formats import Array
from shaderlens.engine.values import DType, Value
from shaderlens.model.entries import EntryPoint
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource
from shaderlens.syntax.statements import Statement
from shaderlens.syntax.types import VOID, Type

NO_RESULT = -1


@dataclass(eq=False, slots=True)
class Step:
    index: int
    name: str
    """Its row in the table: `Sample`, `fadd`, `icmp ult`."""
    instruction: Statement
    line: int
    """From 1."""
    routine: int
    operands: tuple[int, ...] = ()
    """Slots. A `dx.op` call's opcode is left out."""
    positions: dict[str, int] = field(default_factory=dict)
    """Of a `dx.op` call's operands, by name."""
    result: int = NO_RESULT
    type: Type = VOID
    dtype: DType = field(default_factory=lambda: np.dtype(np.uint32))
    """Of the result's first scalar."""
    numbers: tuple[int, ...] = ()
    """What lowering worked out for its row: member indices, strides, the routine that it calls."""
    handles: tuple[int, ...] = ()
    """The operands that must name one resource or variable for all threads of a call."""
    undefined: frozenset[int] = frozenset()
    """The operands that are written as `undef`."""
    used_members: int = -1
    """As bits: the members of its result that anything extracts."""
    flushed_operands: tuple[int, ...] = ()
    """The operands that may be denormal, and count as zero then."""
    flushes_result: bool = False
    dead: tuple[int, ...] = ()
    """The slots that nothing needs after it."""
    is_hidden: bool = False
    """Bookkeeping, at which a debugger does not stop."""


@dataclass(eq=False, slots=True)
class Edge:
    target: int
    rank: int
    """Threads that wait at the lowest rank run next."""
    moves: tuple[tuple[int, int], ...]
    """Each phi of the target, and the slot that it takes."""


@dataclass(eq=False, slots=True)
class Block:
    phis: list[Step]
    """A routine's parameters count as the phis of its first block."""
    steps: list[Step]
    """With calls of `llvm.dbg.*`, which only history looks at."""
    exit: Step
    edges: list[Edge] = field(default_factory=list)
    """For true and for false; a switch's default first."""
    cases: dict[int, int] = field(default_factory=dict)
    """A switch's edge for each value."""
    live: set[int] = field(default_factory=set)
    """The slots from elsewhere that it or a later block reads."""


@dataclass(eq=False)
class Routine:
    function: Function
    slots: dict[str, int]
    """Of its local values, by name."""
    returned: int
    blocks: list[Block] = field(default_factory=list)
    """Those that can be reached. The first is the entry."""


class Owner(Enum):
    """Who has a copy of a variable."""

    THREAD = auto()
    GROUP = auto()
    ALL = auto()


@dataclass(eq=False)
class Variable:
    """An `alloca` or a global. A pointer is a pair: a variable's index, and an offset in bytes."""

    name: str
    """With its `%` or `@`."""
    type: Type
    owner: Owner
    title: str
    """Its name in the source, where that is known."""
    size: int
    stride: int
    """The bytes of one element of an array; 0 for anything else."""
    scalar_size: int
    initial: Array | None = None
    """Its bytes. Without them it starts unwritten."""
    resource: Resource | None = None
    """In a library, loading this global gives a handle."""

    def element_at(self, offset: int) -> str:
        """An array of arrays counts as one."""
        return f"{self.title}[{offset // self.stride}]" if self.stride else self.title


@dataclass(eq=False)
class Program:
    module: Module
    entry: EntryPoint
    routines: list[Routine] = field(default_factory=list)
    """The entry point's is the first."""
    steps: list[Step] = field(default_factory=list)
    constants: dict[int, Value] = field(default_factory=dict)
    undefined: dict[int, Value] = field(default_factory=dict)
    """The constants that hold `undef`, with their taints."""
    variables: list[Variable] = field(default_factory=list)
    helpers_vote: bool = False
    """Whether wave operations count helper threads."""
    has_16_bit_types: bool = False
    """Otherwise `half` and `i16` are minimum precision, and take four bytes in a buffer."""
    uses_quads: bool = False
    retries: bool = False
    """Whether a loop holds a compare-and-exchange, which lets one thread through at a time."""
    register_bytes: int = 0
    """About the most that one thread's values take at one time."""
