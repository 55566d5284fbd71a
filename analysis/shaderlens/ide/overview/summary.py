"""The status bar and the shader overview as plain data. Every list is cut to a size that a page can show."""

from collections.abc import Sequence
from dataclasses import dataclass

from shaderlens.base.settings import Settings
from shaderlens.base.wording import plural
from shaderlens.ide.flow.diagrams import main_function
from shaderlens.ide.flow.graph import flow_graph
from shaderlens.ide.lenses import Destination
from shaderlens.ide.lenses.flags import flag_lenses
from shaderlens.ide.overview.tables import Table, container_tables, label, module_tables, signature_tables
from shaderlens.ide.phrases.flags import mask_caveats, mask_with_names, module_summary
from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import version_text
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.passes.pressure.peak import varying_pressure

MOST_POINTS = 240
MOST_BLOCKS = 80


@dataclass
class Status:
    text: str
    detail: str


@dataclass
class Point:
    line: int
    lanes: int
    varying: int
    """Those of the lanes that can differ across a wave."""


@dataclass
class Curve:
    title: str
    points: list[Point]
    """Each is the highest of a stretch of the function, so that the peak is never lost."""
    budget: int


@dataclass
class Box:
    name: str
    line: int
    flags: Sequence[str]
    successors: list[int]
    divergent: bool


@dataclass
class Graph:
    title: str
    blocks: list[Box]


@dataclass
class Overview:
    status: Status
    tables: list[Table]
    curve: Curve | None
    graph: Graph | None


def status(module: Module) -> Status:
    shader, mask = module.shader, module_flags(module).mask
    profile = " ".join(filter(None, (shader.stage, shader.model and version_text(shader.model))))
    parts = [module.dialect, profile, mask_text(mask), *(c for c in mask_caveats(module) if c == "partial")]
    detail = [module_summary(module), mask_with_names(mask, module.dialect)]
    if (declared := module.declared_flags) and declared.mask != mask:
        parts.append(f"declares {mask_text(declared.mask)}")
    return Status(" · ".join(filter(None, parts)), "\n".join(detail))


def causes_at(module: Module, line: int) -> Sequence[Destination]:
    """Of the flags of the function at `line`, or else of the module's, even where lenses are turned off."""
    function, lenses = module.function_at(line), list(flag_lenses(module, Settings()))
    own = [lens for lens in lenses if function and lens.statement is function.start]
    return (own or lenses)[-1].targets() if lenses else ()


def overview(module: Module, line: int, settings: Settings) -> Overview:
    """The signatures, the curve and the graph are those of the function at `line`, or of the main one."""
    function = module.function_at(line) or main_function(module) or next(iter(module.functions), None)
    entry = _entry_of(module, function)
    tables = [
        *module_tables(module),
        *(signature_tables(module, entry) if entry else ()),
        *container_tables(module, settings),
    ]
    if function is None or not function.instructions:
        return Overview(status(module), tables, None, None)
    curve = _curve(module, function, settings.pressure_budget)
    return Overview(status(module), tables, curve, _graph(module, function, line))


def _entry_of(module: Module, function: Function | None) -> EntryPoint | None:
    entries = module.shader.entries
    return (
        entries[0]
        if len(entries) == 1
        else module.shader.entry_by_function.get(function.name if function else "")
    )


def _curve(module: Module, function: Function, budget: int) -> Curve:
    pressure = pressure_of(function, module.types)
    line_of, samples = module.document.line_of, pressure.samples(MOST_POINTS)
    varying = varying_pressure(module, function).curve
    points = [Point(line_of(function.instructions[at]), lanes, varying[at]) for lanes, at in samples]
    title = f"Pressure in {label(function.title)}: peak {plural(pressure.peak.amount, 'lane')}"
    return Curve(title + (f", budget {budget}" if budget else ""), points, budget)


# Moving the cursor asks again, and must not walk the function again.
_flow_graph = memoized(flow_graph)


def _graph(module: Module, function: Function, line: int) -> Graph:
    """A long function is shown a page at a time: the page that the cursor is in."""
    blocks, line_of = _flow_graph(module, function), module.document.line_of
    first = max(
        (n for n in range(0, len(blocks), MOST_BLOCKS) if line_of(blocks[n].start) <= line), default=0
    )
    page = range(first, min(first + MOST_BLOCKS, len(blocks)))
    title = f"Control flow of {label(function.title)}"
    if len(page) < len(blocks):
        title += f": blocks {first + 1:,} to {page.stop:,} of {len(blocks):,}, around the cursor"
    boxes = [
        Box(
            label(b.name),
            line_of(b.start),
            b.flags,
            [n - first for n in b.successors if n in page],
            b.is_divergent,
        )
        for b in blocks[first : page.stop]
    ]
    return Graph(title, boxes)
