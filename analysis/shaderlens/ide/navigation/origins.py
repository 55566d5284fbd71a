"""Works out which definition each number meant before an edit upset the numbering of a function."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from shaderlens.base.cancel import checkpoint
from shaderlens.base.lazy import lazy
from shaderlens.model.flow.blocks import label_slots
from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.function import Function
from shaderlens.syntax.names import number_of
from shaderlens.syntax.statements import Formed, Instruction, Label, LabelComment, Statement
from shaderlens.syntax.types import LABEL, OPAQUE, VOID, Type, may_be

_MOST_CANDIDATES = 64


@dataclass(eq=False, slots=True)
class Unnamed:
    """A parameter, block or result that takes a number from the function's counter."""

    statement: Statement
    type: Type
    counted: int
    """Its number as the text stands."""
    meant: int | None
    """The number by which the rest of the function knows it."""
    place: int
    """Of its statement in the function; -1 for a parameter."""
    is_written: bool
    paste: int | None = None
    """For what breaks the rising order: an identity that it shares with the lines pasted with it."""


class Origins:
    def __init__(self, function: Function, prefer_first: bool = False) -> None:
        """`prefer_first` settles which of two equal numbers is the original, where nothing else does."""
        self._function = function
        self.statements = [statement for run in function.runs for statement in run.statements]
        self.unnamed = list(_unnamed(function, self.statements))
        targets = _numbered_targets(function)
        _identify_blocks(function, self.unnamed, targets)
        written = {one.meant for one in self.unnamed if one.is_written}
        self._by_number: dict[tuple[int, bool], list[Unnamed]] = {}
        for one in self.unnamed:
            if not one.is_written and one.type is not LABEL and one.meant in written:
                one.meant = None
            if one.meant is not None:
                self._by_number.setdefault((one.meant, one.type is LABEL), []).append(one)
        self._paste_at = _mark_pastes(self.unnamed, prefer_first)
        self.finds_every_block = all((number, True) in self._by_number for number in targets)

    def resolve(self, number: int, place: int, of: Type, incoming: str = "") -> Unnamed | None:
        """What the statement at `place` means by a number. A phi's value comes from the block `incoming`."""
        is_label = of is LABEL
        candidates = self._by_number.get((number, is_label), [])
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        split = bisect_left(candidates, place, key=lambda one: one.place)
        near = candidates[max(split - _MOST_CANDIDATES, 0) : split + _MOST_CANDIDATES]
        paste = self._paste_at.get(place)
        block = self._block_named(incoming, place) if incoming else self._block_at(place)
        return min(
            near,
            key=lambda one: (
                not (is_label or incoming or one.place < place),
                not may_be(one.type, of),
                is_label or not self._dominates(self._block_at(one.place), block),
                one.paste != paste,
                one.paste is not None,
                one.place > place and not is_label,
                abs(one.place - place),
            ),
        )

    @lazy
    def _block_places(self) -> list[int]:
        starts = {block.start for block in self._function.blocks}
        return [place for place, statement in enumerate(self.statements) if statement in starts]

    def _block_at(self, place: int) -> int:
        return max(bisect_right(self._block_places, place) - 1, 0)

    @lazy
    def _block_by_name(self) -> dict[str, int]:
        return {block.name: block.index for block in self._function.blocks}

    def _block_named(self, name: str, place: int) -> int:
        number = number_of(name)
        found = None if number is None else self.resolve(number, place, LABEL)
        return self._block_at(found.place) if found else self._block_by_name.get(name, 0)

    @lazy
    def _flow(self) -> FlowGraph:
        """As they were meant, which `Function.flow` is not while the numbers are off."""
        ends = (block.terminator for block in self._function.blocks)
        successors = [
            [self._block_named(end.names[slot], place) for slot in label_slots(end.form)] if end else []
            for end, place in zip(ends, self._block_places, strict=True)
        ]
        return FlowGraph(successors)

    def _dominates(self, above: int, block: int) -> bool:
        """Where branches are missing, only the entry and the block itself are sure to."""
        return above in (0, block) or self._flow.dominators.covers(above, block)


def _unnamed(function: Function, statements: list[Statement]) -> Iterator[Unnamed]:
    numbering = function.numbering
    if function.header:
        for parameter, name in zip(function.header.parameters, function.parameter_names, strict=True):
            if (number := number_of(name)) is not None:
                yield Unnamed(function.header, parameter.type, number, number, -1, bool(parameter.name))
    blocks = {start: name for name, start in numbering.blocks}
    results = {statement: name for name, statement in numbering.values.items()}
    for place, statement in enumerate(statements):
        if statement in blocks and (number := number_of(blocks[statement])) is not None:
            checkpoint()
            yield Unnamed(statement, LABEL, number, number, place, isinstance(statement, Label))
        if isinstance(statement, Label):
            continue
        of = statement.form.type if isinstance(statement, Formed) else OPAQUE
        if statement.name and (number := number_of(statement.name)) is not None:
            yield Unnamed(statement, of, number, number, place, True)
        elif not statement.name and isinstance(statement, Instruction) and of is not VOID:
            number = number_of(results.get(statement, ""))
            yield Unnamed(statement, of, number or 0, number, place, False)


def _numbered_targets(function: Function) -> set[int]:
    used = {
        number_of(instruction.names[slot])
        for run in function.runs
        for form, instructions in run.by_form.items()
        for slot in label_slots(form)
        for instruction in instructions
    }
    return {number for number in used if number is not None}


def _identify_blocks(function: Function, unnamed: list[Unnamed], targets: set[int]) -> None:
    """Gives blocks that have no label the numbers that the branches use for them."""
    blocks = [one for one in unnamed if one.type is LABEL and not one.is_written]
    wanted = targets - {one.counted for one in unnamed if one.type is LABEL and one.is_written}
    if not function.numbering.misnumbered and wanted <= {block.counted for block in blocks}:
        return
    commented = {one: one.statement.number for one in blocks if isinstance(one.statement, LabelComment)}
    guesses = [_paired(blocks, known, wanted) for known in (commented, {})]
    best = min(guesses, key=lambda guess: len(wanted - set(guess.values())))
    # Where every written number is in order, a missing block is a typo unless the blocks just moved down.
    shifts = [0, *(block.counted - best[block] for block in blocks)]
    if function.numbering.misnumbered or shifts == sorted(shifts) or (commented and best is guesses[0]):
        for block, number in best.items():
            block.meant = number


def _paired(blocks: list[Unnamed], known: dict[Unnamed, int], wanted: set[int]) -> dict[Unnamed, int]:
    """The numbers that are left go to the blocks that are left, in order, if there is one for each."""
    numbers = sorted(wanted - set(known.values()))
    rest = [block for block in blocks if block not in known]
    # Only a phi names the entry block, and its number is the lowest.
    if rest and rest[0].place == 0 and (len(rest) != len(numbers) or numbers[0] != min(wanted)):
        rest = rest[1:]
    paired = dict(zip(rest, numbers, strict=True)) if len(rest) == len(numbers) else {}
    return {block: block.counted for block in blocks} | known | paired


def _mark_pastes(unnamed: list[Unnamed], prefer_first: bool) -> dict[int, int]:
    """The longest rising sequence of numbers is the original. Gives the paste that each other place is in."""
    numbered = [one for one in unnamed if one.meant is not None]
    numbers = [one.meant or 0 for one in numbered]
    if prefer_first:
        kept = {len(numbers) - 1 - index for index in _longest_rise([-n for n in reversed(numbers)])}
    else:
        kept = set(_longest_rise(numbers))
    paste_at: dict[int, int] = {}
    for index, one in enumerate(numbered):
        if index not in kept:
            before = numbered[index - 1].paste if index else None
            one.paste = index if before is None else before
            goes_on = index + 1 < len(numbered) and index + 1 not in kept
            last = numbered[index + 1].place if goes_on else one.place
            paste_at.update(dict.fromkeys(range(one.place, last + 1), one.paste))
    return paste_at


def _longest_rise(numbers: list[int]) -> Iterator[int]:
    """The indices of a longest strictly rising subsequence; of equal numbers, the later."""
    tails: list[int] = []
    tail_indices: list[int] = []
    previous: list[int] = []
    for index, number in enumerate(numbers):
        length = bisect_left(tails, number)
        tails[length : length + 1], tail_indices[length : length + 1] = [number], [index]
        previous.append(tail_indices[length - 1] if length else -1)
    index = tail_indices[-1] if tail_indices else -1
    while index >= 0:
        yield index
        index = previous[index]
