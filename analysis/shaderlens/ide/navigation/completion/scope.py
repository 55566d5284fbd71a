"""Completes the values and labels of the function around the cursor."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain, islice

from shaderlens.base.wording import printable, shortened
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.navigation.completion.item import Completion
from shaderlens.ide.navigation.completion.place import Place
from shaderlens.ide.navigation.kinds import Kind
from shaderlens.model.function import Function
from shaderlens.syntax.statements import Instruction, Statement
from shaderlens.syntax.types import Type, may_be

_MOST_CONSIDERED = 3000


def _block_index(cursor: Cursor, function: Function) -> int:
    """One past the last block where the cursor is starting a new one."""
    line, line_of = cursor.position.line, cursor.source.document.line_of
    index = bisect_right(function.blocks, line, key=lambda block: line_of(block.start)) - 1
    end = function.blocks[index].terminator if index >= 0 else None
    return index + 1 if index < 0 or (end and line_of(end) + end.text.count("\n") < line) else index


def _in_scope(cursor: Cursor, function: Function, place: Place) -> Iterator[Instruction]:
    """Those that dominate the cursor, the nearest first. A phi may take any value."""
    blocks, index, line_of = function.blocks, _block_index(cursor, function), cursor.source.document.line_of
    line = line_of(cursor.statement) if cursor.statement else cursor.position.line
    # Where the cursor is in no block yet, or branches are missing, the text order is all there is.
    if place.opcode == "phi" or index == len(blocks) or (index and not blocks[index].predecessors):
        split = bisect_left(function.instructions, line, key=line_of)
        yield from reversed(function.instructions[:split])
        yield from function.instructions[split:] if place.opcode == "phi" else ()
        return
    own = blocks[index].instructions
    yield from reversed(own[: bisect_left(own, line, key=line_of)])
    for dominator in function.flow.dominators.chain(index)[1:] or range(min(index, 1)):
        yield from reversed(blocks[dominator].instructions)


def values(cursor: Cursor, function: Function, place: Place) -> Iterator[Completion]:
    """Those of the wanted type first."""
    counted: dict[Statement, str] = {statement: name for name, statement in function.numbering.values.items()}
    results = ((found.name or counted.get(found), found) for found in _in_scope(cursor, function, place))
    nearest = (
        (name, cursor.module.types.result(i.form)) for name, i in results if name and place.admits(name)
    )
    declared = (parameter.type for parameter in (function.header.parameters if function.header else ()))
    parameters = (
        pair for pair in zip(function.parameter_names, declared, strict=True) if place.admits(pair[0])
    )
    typed: dict[str, Type] = dict(chain(islice(nearest, _MOST_CONSIDERED), parameters))
    for name in sorted(typed, key=lambda name: not may_be(typed[name], place.type)):
        yield Completion(name, Kind.VALUE, printable(shortened(typed[name].text)))


def labels(cursor: Cursor, function: Function, place: Place) -> Iterator[Completion]:
    """For a phi, its block's predecessors first; for a branch, the blocks below first, and not the entry."""
    blocks, index = function.blocks, _block_index(cursor, function)
    order = [*range(index + 1, len(blocks)), *range(min(index, len(blocks) - 1), 0, -1)]
    if place.opcode == "phi" and index < len(blocks):
        order = list(dict.fromkeys([*blocks[index].predecessors, *order, 0]))
    for block in (blocks[index] for index in order if place.admits(blocks[index].name)):
        yield Completion(block.name, Kind.BLOCK, f"line {cursor.source.document.line_of(block.start) + 1}")
