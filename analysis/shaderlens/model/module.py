"""One module in one version of a file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from shaderlens.base.lazy import lazy
from shaderlens.model.container import ROOT_SIGNATURE_METADATA, Compiled
from shaderlens.model.data_layout import DataLayout
from shaderlens.model.enums import Dialect
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.shader import DeclaredFlags, Shader, read_declared_flags, read_shader
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeTable
from shaderlens.syntax.document import Document
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form, Memo, Separator, SeparatorKind, Statement

_LONGEST_HEADER = 20_000
_RUN_TRIPLE = re.compile(r"RUN:.*?--?m?triple[= ]+[\"']?([-\w.]+)")


@dataclass(eq=False, repr=False)
class Module:
    """Made afresh for each version of the file, from parts that mostly are not."""

    document: Document
    first_line: int
    end_line: int
    separator: Separator | None
    """The line that opens it in a file of several modules."""
    runs: tuple[Run, ...]
    """All of them, in text order."""
    symbols: Symbols
    functions: tuple[Function, ...]
    strays: tuple[Statement, ...]
    """Braces that close nothing, and top-level statements inside a function."""
    memo: Memo = field(default_factory=dict)
    compiled: Compiled | None = None
    """The container that it was read from. An edited text has none."""

    @property
    def may_have_root_signature(self) -> bool:
        return bool(self.compiled or self.symbols.node(ROOT_SIGNATURE_METADATA))

    @property
    def title(self) -> str:
        return self.separator.title if self.separator else ""

    @lazy
    def header_comments(self) -> tuple[str, ...]:
        """The lines above the first statement, where DXC describes the shader."""
        end = self.document.line_of(self.runs[0].statements[0]) if self.runs else self.end_line
        return tuple(self.document.lines(self.first_line, min(end, self.first_line + _LONGEST_HEADER)))

    @lazy
    def triple(self) -> str:
        """From `target triple`; failing that, from a lit test's first RUN line that has one."""
        if directive := self.symbols.directives.get("triple"):
            return directive.value
        lines = [*self.header_comments, *self.document.chunks[0].lines]
        found = (_RUN_TRIPLE.search(line[:2000]) for line in lines if "RUN:" in line)
        return next((match[1] for match in found if match), "")

    @lazy
    def dialect(self) -> Dialect:
        if "!dx.entryPoints" in self.symbols.definitions or self.calls_any("dx.op."):
            return Dialect.DXIL
        if self.triple.startswith("spirv"):
            return Dialect.SPIRV
        if self.triple.startswith("dxil") or self.calls_any("llvm.dx.") or any(map(_has_dx_type, self.runs)):
            return Dialect.DIRECTX
        return Dialect.SPIRV if not self.triple and self.calls_any("llvm.spv.") else Dialect.LLVM

    @lazy
    def shader(self) -> Shader:
        return _shader(self.symbols, (self.dialect, self.triple, self.header_comments))

    @property
    def types(self) -> TypeTable:
        return self.shader.types

    @property
    def data_layout(self) -> DataLayout:
        return _data_layout(self.symbols, self.types)

    @lazy
    def declared_flags(self) -> DeclaredFlags | None:
        return read_declared_flags(self.symbols)

    @lazy
    def forms(self) -> frozenset[Form]:
        """Of all its instructions: few, so a check can tell from them that it has nothing to find."""
        return frozenset[Form]().union(*[run.by_form for run in self._runs_of_code])

    @lazy
    def _runs_of_code(self) -> list[Run]:
        return [run for run in self.runs if run.by_form]

    @lazy
    def _alike_forms(self) -> dict[Form, list[Form]]:
        alike: dict[Form, list[Form]] = {}
        for form in self.forms:
            alike.setdefault(form.like or form, []).append(form)
        return alike

    def calls_any(self, prefix: str) -> bool:
        return any(prefix in form.callee_name and has_prefix(form.callee_name, prefix) for form in self.forms)

    def runs_of(self, forms: Iterable[Form]) -> list[Run]:
        """Those that have an instruction of one of the forms."""
        wanted = frozenset(forms)
        return [run for run in self._runs_of_code if not wanted.isdisjoint(run.by_form)] if wanted else []

    def forms_with(self, holds: Callable[[Form], object]) -> list[Form]:
        """The test must not ask which own function a call calls."""
        return [form for like, alike in self._alike_forms.items() if holds(like) for form in alike]

    def functions_with(self, holds: Callable[[Form], object]) -> list[Function]:
        runs = frozenset(self.runs_of(self.forms_with(holds)))
        return [function for function in self.functions if not runs.isdisjoint(function.runs)] if runs else []

    @lazy
    def function_by_name(self) -> dict[str, Function]:
        return {function.name: function for function in reversed(self.functions) if function.name}

    @lazy
    def is_broken(self) -> bool:
        """Whether some line does not parse."""
        return any(run.broken for run in self.flawed_runs)

    @lazy
    def flawed_runs(self) -> list[Run]:
        """Those with a line that does not parse or is left out."""
        return list(filter(attrgetter("is_flawed"), self.runs))

    @lazy
    def missing_parts(self) -> tuple[str, ...]:
        """What a fragment lacks, in words; empty for a whole module, where a missing name is an error."""
        return _missing_parts(self)

    @property
    def is_fragment(self) -> bool:
        return bool(self.missing_parts)

    def function_at(self, line: int) -> Function | None:
        line_of = self.document.line_of
        index = bisect_right(self.functions, line, key=lambda function: line_of(function.start)) - 1
        if index < 0:
            return None
        function = self.functions[index]
        last = function.end or (function.runs[-1].statements[-1] if function.runs else None)
        # An unclosed function is being typed, so the line after its last belongs to it.
        slack = 0 if function.end else 1
        last = last or function.start
        return function if line <= line_of(last) + last.text.count("\n") + slack else None

    def function_of(self, statement: Statement) -> Function | None:
        line = self.document.line_of(statement)
        function = self.function_at(line)
        if function is None or self.document.line_of(function.start) < line:
            return function
        # Several functions may share the line.
        owners = (
            f for f in self.functions if statement in (f.header, f.end) or f.run_index(statement) is not None
        )
        return function if statement is function.header else next(owners, None)


@memoized
def _shader(symbols: Symbols, context: tuple[Dialect, str, tuple[str, ...]]) -> Shader:
    return read_shader(symbols, *context)


@memoized
def _data_layout(symbols: Symbols, types: TypeTable) -> DataLayout:
    directive = symbols.directives.get("datalayout")
    return DataLayout(types, directive.value if directive else "")


@memoized
def _has_dx_type(run: Run) -> bool:
    texts = [group[0].text for group in run.by_form.values()] or [s.text for s in run.statements]
    return any('target("dx.' in text.partition(";")[0] for text in texts)


@memoized
def _mentions_metadata(run: Run) -> bool:
    return any(name[0] == "!" for name in run.uses)


def _missing_parts(module: Module) -> tuple[str, ...]:
    symbols, missing = module.symbols, []
    if any(run.has_omission for run in module.flawed_runs):
        missing.append("some lines")
    is_dump = module.separator is not None and module.separator.kind is SeparatorKind.DUMP
    has_target = "triple" in symbols.directives or "datalayout" in symbols.directives
    # A lit test is whole by its RUN line, but a dump of one function may sit in the same file.
    if has_target or module.shader.has_metadata or (module.triple and not is_dump):
        return tuple(missing)
    if any(function.header is None for function in module.functions):
        missing.append("the `define` line")
    defined = symbols.definitions
    absent = {name for run in module.runs for name in run.mentions if name not in defined}
    declares = any(
        s.name and s.name[0] == "@" and s.name not in module.function_by_name for s in symbols.declarations
    )
    lowered = module.dialect is Dialect.DXIL or is_dump
    if any(name[0] == "@" and not has_prefix(name, "llvm.") for name in absent) and (lowered or not declares):
        missing.append("declarations")
    if any(name[0] == "%" for name in absent) and (lowered or not symbols.type_definitions):
        missing.append("type definitions")
    has_nodes = any(name[0] == "!" for name in defined)
    if module.dialect is Dialect.DXIL or (not has_nodes and any(map(_mentions_metadata, module.runs))):
        missing.append("metadata")
    if has_nodes and not module.functions and all(name[0] == "!" for name in defined):
        missing.append("code")
    return tuple(missing)
