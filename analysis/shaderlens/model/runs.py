"""Runs: the unit of caching. An edit replaces one or two, and every pass keeps its results for the rest."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import chain, pairwise
from operator import attrgetter

from shaderlens.base.lazy import lazy
from shaderlens.syntax.document import Chunk
from shaderlens.syntax.statements import (
    Broken,
    Form,
    FunctionEnd,
    FunctionHeader,
    Instruction,
    LabelComment,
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
_BODY, _TOP_LEVEL, _DEFINE, _END, _SEPARATOR = RunKind
_ALWAYS_BODY = (Instruction, LabelComment)
_DEFINITION_COUNT = attrgetter("definition_count")
_NO_NAMES = frozenset[str]()
_NO_INSTRUCTIONS: list[Instruction] = []
_NO_FORMS: dict[Form, list[Instruction]] = {}


class Run:
    """Neighbouring statements of one chunk and one kind. A `define`, `}` or separator stands alone."""

    broken: Sequence[Broken] = ()
    has_omission = is_flawed = False

    def __init__(self, kind: RunKind, statements: tuple[Statement, ...]) -> None:
        self.kind = kind
        self.statements = statements
        self.memo: Memo = {}
        self.definitions: dict[str, Statement] = {}
        """The first definition of each name."""
        self.instructions: list[Instruction] = [] if kind is _BODY else _NO_INSTRUCTIONS
        self.by_form: dict[Form, list[Instruction]] = {} if kind is _BODY else _NO_FORMS
        """In the order of each form's first instruction."""
        instructions, by_form, definitions, repeats = self.instructions, self.by_form, self.definitions, 0
        # One loop for all three, since this is the only code that sees every statement of a file.
        for statement in statements:
            if type(statement) is Instruction:
                instructions.append(statement)
                if statement.form in by_form:
                    by_form[statement.form].append(statement)
                else:
                    by_form[statement.form] = [statement]
            elif type(statement) is Broken or type(statement) is Omission:
                self.is_flawed = True
            if name := statement.name:
                if name in definitions:
                    repeats += 1
                else:
                    definitions[name] = statement
        self.definition_count = len(definitions) + repeats
        if self.is_flawed:
            self.broken = [statement for statement in statements if type(statement) is Broken]
            self.has_omission = Omission in map(type, statements)

    @lazy
    def uses(self) -> frozenset[str]:
        """The local names and numbered metadata that it mentions."""
        return frozenset(chain.from_iterable([statement.names for statement in self.statements]))

    @lazy
    def mentions(self) -> frozenset[str]:
        """The globals, named types and attribute groups that it mentions."""
        names = [name for form in self.by_form for name in form.mentions]
        if len(self.instructions) < len(self.statements):
            names += [name for s in self.statements if type(s) is not Instruction for name in s.mentions]
        return frozenset(names) if names else _NO_NAMES

    @lazy
    def callees(self) -> frozenset[str]:
        return frozenset([form.callee_name for form in self.by_form if form.callee_name]) or _NO_NAMES

    @lazy
    def own_callees(self) -> tuple[str, ...]:
        """Those that are neither operations nor intrinsics."""
        return tuple([form.callee_name for form in self.by_form if form.calls_own_function])

    @lazy
    def members(self) -> frozenset[Statement]:
        return frozenset(self.statements)


def _kind(statement: Statement) -> RunKind:
    if type(statement) is FunctionHeader and statement.is_definition:
        return _DEFINE
    if type(statement) is FunctionEnd:
        return _END
    if isinstance(statement, TopLevel) or (type(statement) is Broken and statement.top_level):
        return _TOP_LEVEL
    return _SEPARATOR if type(statement) is Separator else _BODY


def split_runs(chunk: Chunk, reusable: dict[tuple[Statement, ...], Run]) -> list[Run]:
    statements = tuple(chunk.rows)
    kinds = {n: _kind(each) for n, each in enumerate(statements) if type(each) not in _ALWAYS_BODY}
    cuts = {0, len(statements)}
    for n, kind in kinds.items():
        if kind is _TOP_LEVEL and kinds.get(n - 1) is _TOP_LEVEL:
            cuts.remove(n)
            cuts.add(n + 1)
        elif kind is not _BODY:
            cuts.update((n, n + 1))
    parts = [(kinds.get(start, _BODY), statements[start:end]) for start, end in pairwise(sorted(cuts))]
    return [(reusable and reusable.get(part)) or Run(kind, part) for kind, part in parts]


def merge_definitions(runs: tuple[Run, ...]) -> dict[str, Statement]:
    if len(runs) == 1:
        return runs[0].definitions
    merged: dict[str, Statement] = {}
    for run in reversed(runs):
        merged.update(run.definitions)
    return merged


def definition_count(runs: Iterable[Run]) -> int:
    return sum(map(_DEFINITION_COUNT, runs))
