"""A function's body, and the cache that lets a pass redo only the runs that an edit affects."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Generic, NamedTuple, TypeVar
from weakref import ref

from shaderlens.base.cancel import checkpoint
from shaderlens.base.lazy import lazy
from shaderlens.model.flow.blocks import Block, build_blocks
from shaderlens.model.flow.graph import FlowGraph, flow_graph
from shaderlens.model.numbering import Numbering, number_function
from shaderlens.model.runs import Run, merge_definitions
from shaderlens.syntax.names import number_of, short_name
from shaderlens.syntax.statements import FunctionHeader, Instruction, Label, Memo, Statement
from shaderlens.syntax.values import Value, ValueKind

Context = TypeVar("Context")
T = TypeVar("T")


class Definitions:
    """Looks up local values: a `Function`, or a `Scope` that remembers what was asked."""

    def definition(self, name: str) -> Statement | None:
        """An instruction, a label, a broken line, or the header for a parameter."""
        raise NotImplementedError

    def producer(self, value: Value | None) -> Instruction | None:
        """The instruction whose result `value` is."""
        if value is None or value.kind is not ValueKind.LOCAL:
            return None
        found = self.definition(value.text)
        return found if type(found) is Instruction else None


class Function(Definitions):
    """The same object in every version of the file until its own text changes, and so are its caches.

    Instructions outside any `define`, as pasted from a bug report, form a function with no header.
    """

    def __init__(self, header: FunctionHeader | None, runs: tuple[Run, ...], end: Statement | None) -> None:
        self.header = header
        self.runs = runs
        self.end = end
        self.name = (header.name if header else None) or ""
        """With its `@`."""
        self.memo: Memo = {}
        self._inherited: _Legacy | None = None
        self._legacy: _Legacy | None = None

    @property
    def start(self) -> Statement:
        return self.header or self.runs[0].statements[0]

    @property
    def title(self) -> str:
        """The name as people say it."""
        return short_name(self.name) if self.name else "this fragment"

    @lazy
    def size(self) -> int:
        return sum(len(run.statements) for run in self.runs)

    @lazy
    def instructions(self) -> list[Instruction]:
        return list(chain.from_iterable([run.instructions for run in self.runs]))

    @lazy
    def callees(self) -> frozenset[str]:
        """Everything that it calls directly, declarations included."""
        return frozenset().union(*(run.callees for run in self.runs))

    @lazy
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(run.mentions for run in self.runs))

    @lazy
    def is_broken(self) -> bool:
        """Whether some line does not parse, so that conclusions about the whole are unsafe."""
        return any(run.broken for run in self.runs)

    @property
    def is_whole(self) -> bool:
        """Whether every line is there, parses and has a name of its own, so that every use is known."""
        is_closed = self.header is not None and self.end is not None
        return is_closed and not (self.is_broken or self.has_redefinitions or self.has_omissions)

    @lazy
    def has_omissions(self) -> bool:
        return any(run.has_omission for run in self.runs)

    @lazy
    def numbering(self) -> Numbering:
        return number_function(self.header, self.runs)

    @lazy
    def blocks(self) -> list[Block]:
        return build_blocks(self.numbering, self.instructions)

    @lazy
    def flow(self) -> FlowGraph:
        """Its nodes are indices into `blocks`."""
        return flow_graph(tuple([tuple(block.successors) for block in self.blocks]))

    @lazy
    def parameter_names(self) -> tuple[str, ...]:
        names, following = [], 0
        for parameter in self.header.parameters if self.header else ():
            names.append(parameter.name or f"%{following}")
            if (number := number_of(names[-1])) is not None:
                following = number + 1
        return tuple(names)

    def inherit(self, earlier: "Function") -> None:
        """Lets `written` start from an earlier version's table instead of merging every run again."""
        self._inherited = earlier._legacy or earlier._inherited

    @lazy
    def written(self) -> dict[str, Statement]:
        """The first definition of each name that the body spells out.

        Do not keep it without its function: the next version then takes it over.
        """
        inherited, self._inherited = self._inherited, None
        table = (inherited and inherited.table_for(self.runs)) or merge_definitions(self.runs)
        self._legacy = _Legacy(self, table)
        return table

    @property
    def has_redefinitions(self) -> bool:
        return len(self.written) != _definition_count(self.runs)

    def definition(self, name: str) -> Statement | None:
        if found := self.written.get(name):
            return found
        if name in self.parameter_names:
            return self.header
        return self.numbering.values.get(name) if name[1:].isdecimal() else None

    def label(self, name: str) -> Statement | None:
        """Where a block starts: its label, DXC's label comment, or its first instruction."""
        found = self.written.get(name)
        return found if isinstance(found, Label) else self.numbering.labels.get(name)

    def users(self, name: str) -> Iterator[Statement]:
        for run in self.runs:
            if name in run.uses:
                yield from (statement for statement in run.statements if name in statement.names)

    def run_index(self, statement: Statement) -> int | None:
        return next((index for index, run in enumerate(self.runs) if statement in run.members), None)

    def per_run(self, query: Callable[[Run, "Scope", Context], T], context: Context) -> list[T]:
        """`query` on each run. A result is kept until its run, a definition that it looked up through
        its scope, or the value of `context` changes; the query must depend on nothing else.
        """
        whole = self.memo.get(query)
        if whole is None or (whole[0] is not context and whole[0] != context):
            whole = self.memo[query] = (context, [self.on_run(run, query, context) for run in self.runs])
        results: list[T] = whole[1]
        return results

    def on_run(self, run: Run, query: Callable[[Run, "Scope", Context], T], context: Context) -> T:
        """`per_run` for one run."""
        entry = run.memo.get(query)
        if entry is not None and (entry[0] is context or entry[0] == context):
            kept: _Kept[T] = entry[1]
            if self._still_defines(kept):
                if entry[0] is not context:
                    run.memo[query] = (context, kept)
                return kept.result
        checkpoint()
        scope = Scope(self)
        result = query(run, scope, context)
        run.memo[query] = (context, _Kept(result, scope.written, scope.others))
        return result

    def _still_defines(self, kept: "_Kept[T]") -> bool:
        if kept.written and not kept.written.items() <= self.written.items():
            return False
        return not kept.others or all(self.definition(name) is found for name, found in kept.others.items())


class _Legacy:
    """One version's table of definitions, for later versions. Copying it would be most of an edit's cost."""

    def __init__(self, owner: Function, table: dict[str, Statement]) -> None:
        self._owner, self._runs, self._unclaimed = ref(owner), owner.runs, [table]

    def table_for(self, runs: tuple[Run, ...]) -> dict[str, Statement] | None:
        owner = self._owner()  # Held, so that no other thread claims the table during the copy.
        try:
            table = self._unclaimed[0].copy() if owner else self._unclaimed.pop()
        except IndexError:
            return None
        # With a name defined twice, only a merge in text order finds the first.
        if len(table) != _definition_count(self._runs):
            return None
        old, new = set(self._runs), set(runs)
        for run in old - new:
            for name in run.definitions:
                del table[name]
        for run in new - old:
            table.update(run.definitions)
        return table if len(table) == _definition_count(runs) else None


class _Kept(NamedTuple, Generic[T]):
    result: T
    written: dict[str, Statement]
    others: dict[str, Statement | None]


class Scope(Definitions):
    """What a `per_run` query may know of the rest of its function."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self.written: dict[str, Statement] = {}
        self.others: dict[str, Statement | None] = {}

    def definition(self, name: str) -> Statement | None:
        if found := self._function.written.get(name):
            self.written[name] = found
            return found
        found = self.others[name] = self._function.definition(name)
        return found


def _definition_count(runs: tuple[Run, ...]) -> int:
    return sum(run.definition_count for run in runs)
