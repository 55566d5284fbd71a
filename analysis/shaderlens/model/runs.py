"""Runs: the unit of caching. An edit replaces one or two, and every pass keeps its results for the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, groupby, islice

from shaderlens.base.lazy import lazy
from shaderlens.syntax.document import Chunk
from shaderlens.syntax.statements import (
    Broken,
    Form,
    FunctionEnd,
    FunctionHeader,
    Instruction,
    Memo,
    Omission,
    Separator,
    Statement,
    TopLevel,
)


class RunKind(Enum):
    BODY = auto()
    TOP_LEVEL = auto()
    DEFINE = auto()
    END = auto()
    SEPARATOR = auto()


# Reading a member from its enum is slow, and these are read for every statement.
_BODY, _TOP_LEVEL = RunKind.BODY, RunKind.TOP_LEVEL
_NO_NAMES = frozenset[str]()


class Run:
    """Neighbouring statements of one chunk and one kind. A `define`, `}` or separator stands alone."""

    broken: Sequence[Broken] = ()
    has_omission = False

    def __init__(self, kind: RunKind, statements: tuple[Statement, ...]) -> None:
        self.kind = kind
        self.statements = statements
        self.memo: Memo = {}
        self.instructions = [each for each in statements if type(each) is Instruction]
        types = {*map(type, statements)} if len(self.instructions) < len(statements) else ()
        self.is_flawed = Broken in types or Omission in types
        if self.is_flawed:
            self.broken = [statement for statement in statements if type(statement) is Broken]
            self.has_omission = Omission in types

    @lazy
    def by_form(self) -> dict[Form, list[Instruction]]:
        """In the order of each form's first instruction."""
        groups: defaultdict[Form, list[Instruction]] = defaultdict(list)
        for instruction in self.instructions:
            groups[instruction.form].append(instruction)
        return dict(groups)

    @lazy
    def definitions(self) -> dict[str, Statement]:
        """The first definition of each name."""
        return {statement.name: statement for statement in reversed(self.statements) if statement.name}

    @lazy
    def definition_count(self) -> int:
        return len([statement for statement in self.statements if statement.name])

    @lazy
    def uses(self) -> frozenset[str]:
        """The local names and numbered metadata that it mentions."""
        return frozenset(chain.from_iterable([statement.names for statement in self.statements]))

    @lazy
    def mentions(self) -> frozenset[str]:
        """The globals, named types and attribute groups that it mentions."""
        holders: list[Form | Statement] = [*self.by_form]
        if len(self.instructions) < len(self.statements):
            holders += [statement for statement in self.statements if type(statement) is not Instruction]
        return frozenset([name for holder in holders for name in holder.mentions]) or _NO_NAMES

    @lazy
    def callees(self) -> frozenset[str]:
        return frozenset([form.callee_name for form in self.by_form if form.callee_name]) or _NO_NAMES

    @lazy
    def own_callees(self) -> list[str]:
        """Those that are neither operations nor intrinsics."""
        return [form.callee_name for form in self.by_form if form.calls_own_function]

    @lazy
    def members(self) -> frozenset[Statement]:
        return frozenset(self.statements)


def _kind(statement: Statement) -> RunKind:
    if isinstance(statement, FunctionHeader) and statement.is_definition:
        return RunKind.DEFINE
    if isinstance(statement, TopLevel) or (isinstance(statement, Broken) and statement.top_level):
        return RunKind.TOP_LEVEL
    if isinstance(statement, FunctionEnd):
        return RunKind.END
    return RunKind.SEPARATOR if isinstance(statement, Separator) else RunKind.BODY


def split_runs(chunk: Chunk, reusable: dict[tuple[Statement, ...], Run]) -> Iterator[Run]:
    kinds = [_BODY if type(statement) is Instruction else _kind(statement) for statement in chunk.rows]
    rest = iter(chunk.rows)
    for kind, group in groupby(kinds):
        together = tuple(islice(rest, len(list(group))))
        for statements in [together] if kind is _BODY or kind is _TOP_LEVEL else zip(together):
            yield reusable.get(statements) or Run(kind, statements)


def merge_definitions(runs: tuple[Run, ...]) -> dict[str, Statement]:
    if len(runs) == 1:
        return runs[0].definitions
    merged: dict[str, Statement] = {}
    for run in reversed(runs):
        merged.update(run.definitions)
    return merged


def definition_count(runs: Iterable[Run]) -> int:
    return sum([run.definition_count for run in runs])
