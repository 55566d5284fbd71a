"""One version of a file, split into modules and functions. The entry to the model."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from shaderlens.model.container import Compiled
from shaderlens.model.function import FEW_RUNS, Function
from shaderlens.model.module import Module
from shaderlens.model.runs import Run, RunKind, split_runs
from shaderlens.model.symbols import Symbols
from shaderlens.syntax.document import Chunk, Document, Range
from shaderlens.syntax.statements import (
    Broken,
    Directive,
    FunctionHeader,
    Separator,
    SeparatorKind,
    Statement,
)

T = TypeVar("T")

# An edit may visit every run, and reading a member from its enum would be a third of that.
_BODY, _TOP_LEVEL, _END, _SEPARATOR = RunKind.BODY, RunKind.TOP_LEVEL, RunKind.END, RunKind.SEPARATOR


class Source:
    """Immutable. `edited` gives the next version, which shares whatever the edit left alone."""

    def __init__(self, document: Document, earlier: "Source | None" = None) -> None:
        self.document = document
        self._runs: dict[Chunk, list[Run]] = earlier._runs.copy() if earlier else {}
        present = set(document.chunks)
        old_chunks = earlier.document.chunks if earlier else ()
        gone = [run for chunk in old_chunks if chunk not in present for run in self._runs.pop(chunk)]
        reusable, come = {run.statements: run for run in gone}, list[Run]()
        for chunk in [chunk for chunk in document.chunks if chunk not in self._runs]:
            self._runs[chunk] = split_runs(chunk, reusable)
            come += self._runs[chunk]
        runs = chain.from_iterable(map(self._runs.__getitem__, document.chunks))
        respliced = _respliced(earlier, document, gone, come) if earlier else ()
        self.modules: tuple[Module, ...] = respliced or _modules(document, runs, earlier)

    @classmethod
    def parse(cls, text: str) -> "Source":
        return cls(Document.parse(text))

    def compiled_from(self, origins: tuple[Compiled, ...]) -> "Source":
        """The same text, with a container for each of its modules."""
        source = Source(self.document, self)
        for module, origin in zip(source.modules, origins, strict=False):
            module.compiled = origin
            if origin.sources != module.symbols.pdb_sources:
                module.symbols = Symbols(module.symbols.runs)
                module.symbols.pdb_sources = origin.sources
        return source

    def edited(self, where: Range, text: str) -> "Source":
        return Source(self.document.edited(where, text), self)

    def module_at(self, line: int) -> Module:
        return self.modules[max(bisect_right(self.modules, line, key=lambda m: m.first_line) - 1, 0)]


def _respliced(earlier: Source, document: Document, gone: list[Run], come: list[Run]) -> tuple[Module, ...]:
    """The one module of a file, after an edit within one function's body; nothing after any other edit."""
    module, kept = earlier.modules[0], set(gone).intersection(come)
    old, new = ([run for run in runs if run not in kept] for runs in (gone, come))
    is_alone = module.separator is None and module.end_line == earlier.document.line_count
    if not (is_alone and old and new and all(run.kind is _BODY for run in (*old, *new))):
        return ()
    function = module.function_of(old[0].statements[0])
    if not (function and function.header and set(old).issubset(function.runs)):
        return ()
    # Text that moved past a `define` or a brace is in another function.
    if _spliced(tuple(gone), old, new) != tuple(come) or _spliced(tuple(gone), old, old) != tuple(gone):
        return ()
    runs, body = _spliced(module.runs, old, new), _spliced(function.runs, old, new)
    heir = Function(function.header, body, function.end)
    heir.inherit(function)
    functions = _spliced(module.functions, [function], [heir])
    return (Module(document, 0, document.line_count, None, runs, module.symbols, functions, module.strays),)


def _spliced(items: tuple[T, ...], gone: list[T], come: list[T]) -> tuple[T, ...]:
    first = items.index(gone[0])
    return (*items[:first], *come, *items[first + len(gone) :])


def _modules(document: Document, all_runs: Iterator[Run], earlier: Source | None) -> tuple[Module, ...]:
    known, sections = _Known(earlier.modules if earlier else ()), list(_sections(all_runs))
    starts = [0, *(document.line_of(separator) for separator, _ in sections if separator)]
    ends = [*starts[1:], document.line_count]
    return tuple(
        _module(document, start, end, separator, runs, known)
        for (separator, runs), start, end in zip(sections, starts, ends, strict=True)
        if _is_module(separator, runs, len(sections))
    ) or (_module(document, 0, 0, None, [], known),)


def _sections(runs: Iterator[Run]) -> Iterator[tuple[Separator | None, list[Run]]]:
    separator, section = None, list[Run]()
    for run in runs:
        if run.kind is _SEPARATOR and isinstance(run.statements[0], Separator):
            yield separator, section
            separator, section = run.statements[0], []
        else:
            section.append(run)
    yield separator, section


def _is_module(separator: Separator | None, runs: list[Run], section_count: int) -> bool:
    """Around modules there may be a compiler's other output, a C array, or a lit test's other files."""
    if section_count == 1:
        return True
    if separator and separator.kind is SeparatorKind.HEADER_END:
        return False
    if separator and separator.kind is SeparatorKind.PART and "." in separator.title:
        return separator.title.endswith(".ll") and bool(runs)
    broken = sum(len(run.broken) for run in runs)
    return broken * 2 < sum(len(run.statements) for run in runs)


class _Known:
    """The earlier version's parts, by what they are made of."""

    def __init__(self, modules: tuple[Module, ...]) -> None:
        self.symbols = {module.symbols.runs: module.symbols for module in modules}
        self.functions = {f.header or f.runs: f for module in modules for f in module.functions}

    def function(self, header: FunctionHeader | None, body: list[Run], end: Statement | None) -> Function:
        runs = tuple(body)
        found = self.functions.get(header or runs)
        if found and found.end is end and found.runs == runs:
            return found
        function = Function(header, runs, end)
        if len(runs) > FEW_RUNS:
            related = (f for f in self.functions.values() if f.header is header or f.runs[-1:] == runs[-1:])
            if earlier := next(related, None):
                function.inherit(earlier)
        return function


def _orders_uses(statement: Statement) -> bool:
    """The one directive that may also stand inside a function."""
    return isinstance(statement, Directive) and statement.keyword.startswith("uselistorder")


def _module(
    document: Document, start: int, end: int, separator: Separator | None, runs: list[Run], known: _Known
) -> Module:
    functions: list[Function] = []
    top_level: list[Run] = []
    strays: list[Statement] = []
    header: FunctionHeader | None = None
    body: list[Run] = []
    inside: list[Statement] = []

    def close(brace: Statement | None) -> None:
        if header or any(run.instructions for run in body):
            functions.append(known.function(header, body, brace))
            if inside and brace and header:
                strays.extend(inside)
        elif brace:
            strays.append(brace)
        body.clear()
        inside.clear()

    for run in runs:
        if run.kind is _BODY:
            body.append(run)
        elif run.kind is _TOP_LEVEL:
            top_level.append(run)
            if header:
                inside += [s for s in run.statements if type(s) is not Broken and not _orders_uses(s)]
        elif run.kind is _END:
            close(run.statements[0])
            header = None
        elif isinstance(run.statements[0], FunctionHeader):
            if header or body:
                close(None)
            header = run.statements[0]
            top_level.append(run)
    close(None)
    symbols = known.symbols.get(tuple(top_level)) or Symbols(tuple(top_level))
    return Module(document, start, end, separator, tuple(runs), symbols, tuple(functions), tuple(strays))
