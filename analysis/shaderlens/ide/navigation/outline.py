"""The outline: modules, what they declare, and the blocks of their functions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.wording import printable
from shaderlens.ide.navigation.kinds import Kind, detail_of, kind_of, title_of
from shaderlens.ide.navigation.references import name_span
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.model.symbols import Symbols
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.statements import Span, Statement


class Item(NamedTuple):
    name: str
    kind: Kind
    detail: str
    range: Range
    selection: Range
    children: Sequence["Item"] = ()


def _extent(module: Module, first: Statement, last: Statement) -> Range:
    range_of = module.document.range_of
    return Range(range_of(Span(first, 0, 0)).start, range_of(Span(last, 0, len(last.text))).end)


def last_statement(function: Function) -> Statement:
    return function.end or (function.runs[-1].statements[-1] if function.runs else function.start)


@memoized
def block_extents(function: Function) -> list[tuple[str, Statement, Statement]]:
    """Each block's name, first statement and last statement."""
    return [(b.name, b.start, b.instructions[-1] if b.instructions else b.start) for b in function.blocks]


def _block_items(module: Module, function: Function) -> Iterator[Item]:
    for name, first, last in block_extents(function):
        checkpoint()
        selection = module.document.range_of(name_span(first))
        end = module.document.range_of(Span(last, 0, len(last.text))).end
        yield Item(printable(name), Kind.BLOCK, "", Range(selection.start, end), selection)


def declared_item(module: Module, statement: Statement, selection: Span | None = None) -> Item:
    """For a top-level statement, without children."""
    function = module.function_by_name.get(statement.name or "")
    last = last_statement(function) if function and function.header is statement else statement
    return Item(
        title_of(statement),
        kind_of(statement),
        detail_of(statement),
        _extent(module, statement, last),
        module.document.range_of(selection or name_span(statement)),
    )


@memoized
def _named_declarations(symbols: Symbols) -> list[Span]:
    return [name_span(statement) for statement in symbols.declarations if statement.name]


def _module_items(module: Module) -> Iterator[Item]:
    by_header: dict[Statement | None, Function] = {function.header: function for function in module.functions}
    for span in _named_declarations(module.symbols):
        item, function = declared_item(module, span.statement, span), by_header.get(span.statement)
        if function:
            whole = _extent(module, function.start, last_statement(function))
            item = item._replace(range=whole, children=list(_block_items(module, function)))
        yield item
    for function in module.functions:
        if not function.name:
            yield from _block_items(module, function)


def module_title(module: Module) -> str:
    return printable(module.title) or f"module at line {module.first_line + 1}"


def outline(source: Source) -> list[Item]:
    """In text order. Numbered metadata is left out: a debug build has more of it than code."""
    modules = []
    for module in source.modules:
        items = sorted(_module_items(module), key=lambda item: item.range)
        if len(source.modules) == 1:
            return items
        start = Position(module.first_line, 0)
        end = source.document.clamp(Position(module.end_line - 1, 1 << 62))
        whole, selection = Range(start, end), Range(start, start)
        modules.append(Item(module_title(module), Kind.MODULE, module.dialect.value, whole, selection, items))
    return modules
