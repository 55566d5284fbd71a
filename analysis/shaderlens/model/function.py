"""A function's body, and the cache that lets a pass redo only the runs that an edit affects."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from shaderlens.base.cancel import checkpoint
from shaderlens.base.lazy import lazy
from shaderlens.model.flow.blocks import Block, build_blocks
from shaderlens.model.flow.graph import FlowGraph, flow_graph
from shaderlens.model.legacy import Legacy, Pass
from shaderlens.model.numbering import Numbering, number_function
from shaderlens.model.runs import Run, definition_count, merge_definitions
from shaderlens.syntax.names import number_of, short_name
from shaderlens.syntax.statements import FunctionHeader, Instruction, Label, Memo, Statement
from shaderlens.syntax.values import NO_SLOT, Value, ValueKind

Context = TypeVar("Context")
T = TypeVar("T")

FEW_RUNS = 8
"""A function of no more runs is not worth a `Legacy`."""


class Definitions:
    """Looks up local values: a `Function`, or a scope that remembers what was asked."""

    def definition(self, name: str) -> Statement | None:
        """An instruction, a label, a broken line, or the header for a parameter."""
        raise NotImplementedError

    def producer(self, value: Value | None) -> Instruction | None:
        """The instruction whose result `value` is."""
        if value is None or value.kind is not ValueKind.LOCAL:
            return None
        found = self.definition(value.text)
        return found if type(found) is Instruction else None

    def maker(self, user: Instruction, index: int) -> Instruction | None:
        """`producer` of an operand, without building its `Value`."""
        operands = user.form.operands
        slot = operands[index].slot if index < len(operands) else NO_SLOT
        found = self.definition(user.names[slot]) if slot >= 0 else None
        return found if type(found) is Instruction else None


class Function(Definitions):
    """The same object in every version of the file until its own text changes, and so are its caches.

    Instructions outside any `define`, as pasted from a bug report, form a function with no header.
    """

    _inherited: Legacy | None = None
    _legacy: Legacy | None = None

    def __init__(self, header: FunctionHeader | None, runs: tuple[Run, ...], end: Statement | None) -> None:
        self.header = header
        self.runs = runs
        self.start, self.end = header or runs[0].statements[0], end
        self.name = (header.name if header else None) or ""
        """With its `@`."""
        self.memo: Memo = {}
        self.is_broken = self.has_omissions = False
        """Whether a line does not parse, or is left out, so that conclusions about the whole are unsafe."""
        self.size = 0
        for run in runs:
            self.size += len(run.statements)
            if run.is_flawed:
                self.is_broken |= bool(run.broken)
                self.has_omissions |= run.has_omission

    @property
    def title(self) -> str:
        """The name as people say it."""
        return short_name(self.name) if self.name else "this fragment"

    @lazy
    def instructions(self) -> list[Instruction]:
        return list(chain.from_iterable([run.instructions for run in self.runs]))

    @lazy
    def callees(self) -> frozenset[str]:
        """Everything that it calls directly, declarations included."""
        return _union([run.callees for run in self.runs])

    @lazy
    def mentions(self) -> frozenset[str]:
        return _union([run.mentions for run in self.runs])

    @lazy
    def is_whole(self) -> bool:
        """Whether every line is there, parses and has a name of its own, so that every use is known."""
        is_closed = self.header is not None and self.end is not None
        return is_closed and not (self.is_broken or self.has_redefinitions or self.has_omissions)

    @lazy
    def numbering(self) -> Numbering:
        return number_function(self.header, self.runs)

    @lazy
    def blocks(self) -> list[Block]:
        return build_blocks(self.numbering, self.runs)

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
        self._inherited = earlier._legacy or earlier._inherited

    @lazy
    def written(self) -> dict[str, Statement]:
        """The first definition of each name that the body spells out.

        Do not keep it without its function: the next version then takes it over.
        """
        inherited, self._inherited = self._inherited, None
        if inherited:
            self._legacy, table = inherited.handed_to(self, self.runs)
            return table
        table = merge_definitions(self.runs)
        if len(self.runs) > FEW_RUNS:
            self._legacy = Legacy(self, self.runs, table, definition_count(self.runs))
        return table

    @lazy
    def has_redefinitions(self) -> bool:
        return len(self.written) != (self._legacy.spelled if self._legacy else definition_count(self.runs))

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

    def per_run(self, query: Callable[[Run, Definitions, Context], T], context: Context) -> list[T]:
        """`query` on each run. A result is kept until its run, a definition that it looked up through
        its scope, or the value of `context` changes; the query must depend on nothing else.
        """
        if len(self.runs) == 1:  # The run hardly ever outlives its function, on which callers keep results.
            checkpoint()
            return [query(self.runs[0], self, context)]
        whole = self.memo.get(query)
        if whole is None or (whole[0] is not context and whole[0] != context):
            whole = self.memo[query] = (context, self._on_runs(query, context))
        results: list[T] = whole[1]
        return results

    def on_run(self, run: Run, query: Callable[[Run, Definitions, Context], T], context: Context) -> T:
        """`per_run` for one run."""
        return self._kept(run, query, context).result

    def _on_runs(self, query: Callable[[Run, Definitions, Context], T], context: Context) -> list[T]:
        if len(self.runs) <= FEW_RUNS or not self.written or not self._legacy:
            return [self._kept(run, query, context).result for run in self.runs]
        earlier = self._legacy.passes.get(query)
        if earlier is None or (earlier.context is not context and earlier.context != context):
            earlier = Pass(context, {}, frozenset())
        fresh = {run: self._kept(run, query, context) for run in self.runs if run not in earlier.results}
        known = earlier.results | {run: kept.result for run, kept in fresh.items()}
        results = list(map(known.__getitem__, self.runs))
        asked = {name for kept in fresh.values() for name in kept.written} - earlier.asked
        # A parameter, or a number that is not spelled out, can change while no definition in the body does.
        if not any(kept.others for kept in fresh.values()):
            asked_ever = earlier.asked.union(asked) if asked else earlier.asked
            self._legacy.passes[query] = Pass(context, dict(zip(self.runs, results, strict=True)), asked_ever)
        return results

    def _kept(
        self, run: Run, query: Callable[[Run, Definitions, Context], T], context: Context
    ) -> "_Kept[T]":
        entry = run.memo.get(query)
        if (
            entry is not None
            and (entry[0] is context or entry[0] == context)
            and self._still_defines(entry[1])
        ):
            kept: _Kept[T] = entry[1]
        else:
            checkpoint()
            scope = _Scope(self)
            kept = _Kept(query(run, scope, context), scope.written, scope.others)
        run.memo[query] = (context, kept)
        return kept

    def _still_defines(self, kept: "_Kept[T]") -> bool:
        if kept.written and not kept.written.items() <= self.written.items():
            return False
        return not kept.others or all(self.definition(name) is found for name, found in kept.others.items())


def _union(sets: list[frozenset[str]]) -> frozenset[str]:
    return sets[0] if len(sets) == 1 else frozenset().union(*sets)


class _Kept(NamedTuple, Generic[T]):
    result: T
    written: dict[str, Statement]
    others: dict[str, Statement | None]


class _Scope(Definitions):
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
