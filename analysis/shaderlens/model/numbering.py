"""Gives unnamed parameters, blocks and results the numbers that LLVM counts for them, and finds blocks."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.syntax.keywords import TERMINATORS
from shaderlens.syntax.names import number_of
from shaderlens.syntax.statements import (
    Broken,
    FunctionHeader,
    Instruction,
    Label,
    LabelComment,
    Omission,
    Statement,
)
from shaderlens.syntax.types import VOID


class _Place(Enum):
    IN_BLOCK = auto()
    BETWEEN_BLOCKS = auto()
    AFTER_UNREADABLE = auto()


class _Numbered(NamedTuple):
    """Statements that write out the consecutive numbers `first` to `last`."""

    statement: Statement
    first: int
    last: int


class _Unnamed(NamedTuple):
    statement: Statement


class _BlockStart(NamedTuple):
    statement: Statement
    """The label, DXC's label comment, or else the block's first instruction."""
    offset: int
    """Of its first instruction, among those of its run."""


_Event = _Numbered | _Unnamed | _BlockStart | Omission
_State = _Place | LabelComment


class Misnumbered(NamedTuple):
    statement: Statement
    written: int
    expected: int


@dataclass
class Numbering:
    values: dict[str, Statement] = field(default_factory=dict)
    """Results and parameters whose number is not written."""
    labels: dict[str, Statement] = field(default_factory=dict)
    """Blocks whose number is not written, or only in a comment."""
    blocks: list[tuple[str, Statement]] = field(default_factory=list)
    """Each block's name and the statement that starts it."""
    block_offsets: list[int] = field(default_factory=list)
    """Where each block starts among the function's instructions."""
    misnumbered: list[Misnumbered] = field(default_factory=list)


@memoized
def _events(run: Run, state: _State) -> tuple[list[_Event], _State]:
    events: list[_Event] = []
    offset = 0
    stretch: Statement | None = None
    first = following = 0
    in_block, between_blocks = _Place.IN_BLOCK, _Place.BETWEEN_BLOCKS
    for statement in run.statements:
        if state is in_block and type(statement) is Instruction:
            name = statement.name  # Nearly every line is the next number, or takes none.
            if name == f"%{following}" and stretch and statement.form.opcode not in TERMINATORS:
                offset += 1
                following += 1
                continue
            if not name[1:2].isdecimal() if name else statement.form.type is VOID:
                offset += 1
                if statement.form.opcode in TERMINATORS:
                    state = between_blocks
                continue
        extra: list[_Event] = []
        if type(statement) is Instruction:
            if state is not _Place.IN_BLOCK:
                if state is not _Place.AFTER_UNREADABLE:
                    extra.append(_BlockStart(statement if isinstance(state, _Place) else state, offset))
                state = _Place.IN_BLOCK
            if statement.name is None and statement.form.type is not VOID:
                extra.append(_Unnamed(statement))
            if statement.form.opcode in TERMINATORS:
                state = _Place.BETWEEN_BLOCKS
            offset += 1
        else:
            state = _after(statement, state)
            if isinstance(statement, Label):
                extra.append(_BlockStart(statement, offset))
            elif isinstance(statement, Omission):
                extra.append(statement)
        number = number_of(statement.name) if statement.name else None
        if stretch and (extra or number not in (None, following)):
            events.append(_Numbered(stretch, first, following - 1))
            stretch = None
        events += extra
        if number is not None:
            if not stretch:
                stretch, first = statement, number
            following = number + 1
    if stretch:
        events.append(_Numbered(stretch, first, following - 1))
    return events, state


def _after(statement: Statement, state: _State) -> _State:
    if isinstance(statement, Label):
        return _Place.IN_BLOCK
    if isinstance(statement, LabelComment):
        return state if state is _Place.IN_BLOCK else statement
    if isinstance(statement, Broken) and not TERMINATORS.isdisjoint(statement.text.split()[:1]):
        return _Place.BETWEEN_BLOCKS
    if isinstance(statement, Broken | Omission) and state is _Place.IN_BLOCK:
        return _Place.AFTER_UNREADABLE
    return state


class _Counter:
    """Holds unnamed things back until the next written number shows how much room they have."""

    def __init__(self, last: int | None) -> None:
        self.numbering = Numbering()
        self.last = last
        self.waiting: list[_Unnamed | _BlockStart] = []

    def add(self, event: _Event) -> None:
        if isinstance(event, _Numbered):
            self.settle(event.first)
            if self.last is not None and event.first != self.last + 1:
                self.numbering.misnumbered.append(Misnumbered(event.statement, event.first, self.last + 1))
            self.last = event.last
        elif isinstance(event, Omission):
            self.settle(None)
            self.last = None
        else:
            self.waiting.append(event)

    def settle(self, upcoming: int | None) -> None:
        if not self.waiting:
            return
        unnamed = len([event for event in self.waiting if type(event.statement) is not Label])
        known = self.last is not None
        last = self.last if self.last is not None else max((upcoming or 0) - unnamed, 0) - 1
        # Where lines are missing, counting cannot be right and the comments are the better guess.
        trust_comments = not known or (upcoming is not None and upcoming - last - 1 > unnamed)
        for event in self.waiting:
            statement = event.statement
            name = statement.name if isinstance(statement, Label) else None
            if name is None:
                last += 1
                if trust_comments and isinstance(statement, LabelComment):
                    fits = (not known or last < statement.number) and statement.number < (upcoming or 1 << 63)
                    last = statement.number if fits else last
                name = f"%{last}"
                table = self.numbering.labels if isinstance(event, _BlockStart) else self.numbering.values
                table.setdefault(name, statement)
            if isinstance(event, _BlockStart):
                self.numbering.blocks.append((name, statement))
        self.waiting.clear()
        self.last = last if known else None


def number_function(header: FunctionHeader | None, runs: tuple[Run, ...]) -> Numbering:
    counter = _Counter(-1 if header else None)
    if header:
        for parameter in header.parameters:
            if parameter.name is None:
                counter.add(_Unnamed(header))
            elif (number := number_of(parameter.name)) is not None:
                counter.add(_Numbered(header, number, number))
    state: _State = _Place.BETWEEN_BLOCKS
    instructions_before = 0
    for run in runs:
        events, state = _events(run, state)
        for event in events:
            counter.add(event)
            if isinstance(event, _BlockStart):
                counter.numbering.block_offsets.append(instructions_before + event.offset)
        instructions_before += len(run.instructions)
    counter.settle(None)
    return counter.numbering
