"""Says why a function or a module has a flag: the call chain, the instruction and its HLSL source."""

from collections.abc import Iterator
from itertools import islice

from shaderlens.base.lazy import lazy
from shaderlens.base.wording import plural
from shaderlens.ide import markdown
from shaderlens.model.debug_info.frames import source_frames
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import Flag, flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.results import Cause
from shaderlens.syntax.statements import Instruction, Statement

_CHAIN_ENDS = 3


class Causes:
    """The causes of one function's flags, or of the module's where `function` is None."""

    def __init__(self, module: Module, function: Function | None, uri: str = "") -> None:
        self.module, self.function, self._uri = module, function, uri
        self._flags = module_flags(module)
        self.mask = self._flags.mask_of(function)

    @lazy
    def _callers(self) -> dict[Function, Function | None]:
        return self._flags.reach(self.function)

    def of(self, flag: Flag) -> Iterator[Cause]:
        return self._flags.causes(flag, self._callers, self.function is None)

    def count(self, flag: Flag) -> int:
        return self._flags.cause_count(flag, self._callers, self.function is None)

    def first_of_each(self, most: int) -> Iterator[Cause]:
        for flag in flags_in(self.mask):
            yield from islice(self.of(flag), most)

    def overlooked(self) -> list[Cause]:
        return self._flags.overlooked(self.function, self._callers)

    def bullets(self, flag: Flag, most: int) -> Iterator[str]:
        """A Markdown list of the nearest causes, with a count of the others."""
        count = self.count(flag)
        shown = list(islice(self.of(flag), most if count > most + 1 else count))
        yield from (f"- {self.chain(cause)}" for cause in shown)
        if hidden := count - len(shown):
            yield f"- and {hidden:,} more"

    def chain(self, cause: Cause) -> str:
        """`main` → `shade` → line 812, `fdiv double`, as Markdown."""
        path, function = [], cause.function
        while function and function.header:
            path.append(function)
            function = self._callers.get(function)
        if path == [self.function]:
            path = []
        steps = [self.link(markdown.code(each.title), each.start) for each in _ends(path[::-1])]
        if len(steps) < len(path):
            steps.insert(_CHAIN_ENDS, plural(len(path) - len(steps), "more call"))
        chain = " → ".join(
            [*steps, f"{self.line_link(cause.statement)}, {markdown.phrase(cause.reason.text)}"]
        )
        quirk = f" (a compiler quirk: {markdown.phrase(cause.reason.quirk)})" if cause.reason.quirk else ""
        return chain + quirk + self._origin(cause.statement)

    def link(self, label: str, statement: Statement) -> str:
        return markdown.link(label, self._uri, self.module.document.line_of(statement))

    def line_link(self, statement: Statement) -> str:
        return self.link(f"line {self.module.document.line_of(statement) + 1}", statement)

    def _origin(self, statement: Statement) -> str:
        frames = source_frames(statement, self.module.symbols) if isinstance(statement, Instruction) else []
        places = [markdown.text(f"{frame.file}:{frame.line}") for frame in frames if frame.line]
        if not places:
            return ""
        quoted = f" {markdown.code(frames[0].source)}" if frames[0].source else ""
        inlined = "".join(f", inlined at {place}" for place in places[1 : 2 * _CHAIN_ENDS])
        return f", from {places[0]}{quoted}{inlined}"


def _ends(path: list[Function]) -> list[Function]:
    return path if len(path) <= 2 * _CHAIN_ENDS + 1 else path[:_CHAIN_ENDS] + path[-_CHAIN_ENDS:]
