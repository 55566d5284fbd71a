"""Which instructions belong to which source lines."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.debug_info.locations import Location, defined_functions, location_of
from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.debug_info.sources import SourceFile
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.syntax.statements import Formed, FunctionHeader, Instruction, Statement


class Place(NamedTuple):
    file: SourceFile
    line: int
    column: int = 0


def _is_users(frame: Location) -> bool:
    """Clang's intrinsics are inlined from its own headers."""
    name = frame.file.base_name
    return frame.line > 0 and not (name == "hlsl.h" or (name.startswith("hlsl_") and name.endswith(".h")))


def places_of(statement: Statement, symbols: Symbols) -> list[Place]:
    """Where it was written, then each call that it was inlined at. For a `define`, the function's start."""
    if isinstance(statement, FunctionHeader):
        scope = defined_functions(symbols).get(statement.name or "")
        return [Place(scope.file, scope.line)] if scope and scope.line > 0 else []
    location = location_of(statement, symbols) if isinstance(statement, Formed) else None
    frames = filter(_is_users, location.frames()) if location else ()
    return [Place(frame.file, frame.line, frame.column) for frame in frames]


@memoized
def _by_line(run: Run, symbols: Symbols) -> dict[Place, list[Instruction]]:
    checkpoint()
    found: dict[Place, list[Instruction]] = {}
    for instruction in run.instructions:
        if not is_debug_marker(instruction.form):
            for line in {Place(file, line) for file, line, _ in places_of(instruction, symbols)}:
                found.setdefault(line, []).append(instruction)
    return found


def statements_from(module: Module, file: SourceFile, line: int) -> Iterator[Statement]:
    """In text order, with the code of the calls on that line."""
    place, symbols = Place(file, line), module.symbols
    for function in module.functions:
        if function.header and places_of(function.header, symbols) == [place]:
            yield function.header
        for run in function.runs:
            yield from _by_line(run, symbols).get(place, ())


def entry_places(module: Module) -> Iterator[tuple[Function, Place]]:
    """The entry points; in a library without any, all that it defines."""
    entries = module.shader.entry_by_function
    for function in module.functions:
        if function.header and (function.name in entries or not entries):
            yield from ((function, place) for place in places_of(function.header, module.symbols))
