"""The overview's tables: flags, functions, resources and signatures. Each row leads to a line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable, shortened
from shaderlens.ide.overview.bound_resources import bound_resources
from shaderlens.ide.phrases.flags import flag_names
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import Stage
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED
from shaderlens.passes.flags.catalog import flags_in, mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.signatures.calls import Side
from shaderlens.passes.signatures.rows import Row as SignatureRow
from shaderlens.passes.signatures.rows import signatures_of
from shaderlens.syntax.statements import Statement

MOST_ROWS = 100
MOST_REASONS = 3


@dataclass
class Row:
    cells: list[str]
    """Backticks mark code."""
    line: int | None


@dataclass
class Table:
    title: str
    rows: list[Row]
    omitted: int = 0


def label(text: str) -> str:
    return printable(shortened(text, 100))


def _row(module: Module, where: Statement | None, *cells: str) -> Row:
    return Row([*map(label, cells)], module.document.line_of(where) if where else None)


def _cut(title: str, rows: Iterable[Row]) -> list[Table]:
    """No table where there is no row."""
    listed = list(rows)
    return [Table(title, listed[:MOST_ROWS], len(listed[MOST_ROWS:]))] if listed else []


@memoized
def module_tables(module: Module) -> list[Table]:
    return [
        Table("Flags", list(_flag_rows(module))),
        *_cut("Functions", _function_rows(module) if len(module.functions) > 1 else ()),
        *_cut("Resources", chain(_declared_resource_rows(module), _bound_resource_rows(module))),
    ]


def _flag_rows(module: Module) -> Iterator[Row]:
    """For each flag, the first place of each of its first few reasons."""
    flags = module_flags(module)
    reach = flags.reach(None)
    for flag in flags_in(flags.mask):
        firsts: dict[str, Statement] = {}
        for cause in islice(flags.causes(flag, reach, of_module=True), MOST_ROWS):
            firsts.setdefault(cause.reason.text, cause.statement)
        rows = [_row(module, where, "", text) for text, where in islice(firsts.items(), MOST_REASONS)]
        if more := flags.cause_count(flag, reach, of_module=True) - len(rows):
            rows[-1].cells[1] += f" and {more:,} more"
        rows = rows or [Row(["", ""], None)]
        rows[0].cells[0] = flag.name_in(module.dialect)
        yield from rows


def _function_rows(module: Module) -> Iterator[Row]:
    for function in module.functions:
        mask = module_flags(module).mask_of(function)
        yield _row(module, function.start, function.title, mask_text(mask), flag_names(mask, module.dialect))


def _declared_resource_rows(module: Module) -> Iterator[Row]:
    for resource in module.shader.resources:
        size = {1: "", UNBOUNDED: "[]"}.get(resource.range_size, f"[{resource.range_size}]")
        where = module.symbols.definitions.get(resource.node)
        yield _row(module, where, resource.title, resource.properties.hlsl_type + size, resource.binding)


def _bound_resource_rows(module: Module) -> Iterable[Row]:
    rows: dict[tuple[str, str], Row] = {}
    for call, found in bound_resources(module):
        kind = found.properties.hlsl_type if found.properties else call.form.type.target_name
        row = _row(module, call, found.name or call.name or "", kind, found.binding)
        rows.setdefault((row.cells[0], found.binding), row)
    return rows.values()


@memoized
def signature_tables(module: Module, entry: EntryPoint) -> list[Table]:
    third = "Primitive outputs" if entry.stage is Stage.MESH else "Patch constants"
    titles = {Side.INPUT: "Inputs", Side.OUTPUT: "Outputs", Side.PATCH: third}
    sides = signatures_of(module, entry).rows.items()
    return [table for side, rows in sides for table in _cut(titles[side], _signature_rows(module, rows))]


def _signature_rows(module: Module, rows: list[SignatureRow]) -> Iterator[Row]:
    for row in rows:
        where = module.symbols.definitions.get(row.element.node)
        yield _row(module, where, row.semantic, row.type, row.location and f"register {row.location}")


@memoized
def container_tables(module: Module, settings: Settings) -> list[Table]:
    if not (settings.root_signature or module.may_have_root_signature):
        return []
    from shaderlens.ide.reports.container import container_sections  # Text does without the readers.

    return [
        table
        for title, rows in container_sections(module, settings)
        for table in _cut(
            label(title), (Row([printable(shortened(c, 400)) for c in row], None) for row in rows)
        )
    ]
