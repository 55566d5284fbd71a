"""Control-flow graphs as Mermaid and DOT. Names from the file stay text in both."""

import re
from collections.abc import Callable, Iterator

from shaderlens.base.wording import plural, printable, shortened
from shaderlens.ide.flow.graph import FlowBlock, flow_graph
from shaderlens.model.function import Function
from shaderlens.model.module import Module

_MARK_FILL, _MARK_LINE = "#ffe2b0", "#b45f06"
_DIVERGENT_FILL = "#d9ccf0"


def _captions(module: Module, graph: list[FlowBlock]) -> Iterator[tuple[int, FlowBlock, list[str]]]:
    for index, block in enumerate(graph):
        facts = f"line {module.document.line_of(block.start) + 1}, {plural(block.size, 'instruction')}"
        yield index, block, [block.name, facts, *block.flags, *["divergent"] * block.is_divergent]


def _edges(graph: list[FlowBlock]) -> Iterator[tuple[int, int, str]]:
    for index, block in enumerate(graph):
        for successor, condition in zip(block.successors, block.conditions, strict=True):
            yield index, successor, condition


def _mermaid_string(*lines: str) -> str:
    # Mermaid reads HTML, Markdown and `%%` directives inside quotes, but decodes `#37;` only afterwards.
    shown = (printable(shortened(line)) for line in lines)
    escaped = (re.sub(r"(?!^%(?!%))[^\w .,-]", lambda found: f"#{ord(found[0])};", line) for line in shown)
    return '"' + "<br>".join(escaped) + '"'


def _mermaid(module: Module, function: Function) -> Iterator[str]:
    graph = flow_graph(module, function)
    yield "flowchart TD"
    for index, block, caption in _captions(module, graph):
        yield f"  b{index}[{_mermaid_string(*caption)}]" + (":::flagged" if block.flags else "")
    for source, target, condition in _edges(graph):
        yield f"  b{source} -->{f'|{_mermaid_string(condition)}|' if condition else ''} b{target}"
    if any(block.flags for block in graph):
        yield f"  classDef flagged fill:{_MARK_FILL},stroke:{_MARK_LINE},color:#000"
    # After `flagged`, so that a block which is both keeps that border and takes this fill.
    if divergent := ",".join(f"b{index}" for index, block in enumerate(graph) if block.is_divergent):
        yield f"  classDef divergent fill:{_DIVERGENT_FILL},color:#000"
        yield f"  class {divergent} divergent"


def _dot_string(*lines: str) -> str:
    escaped = (re.sub(r'["\\]', r"\\\g<0>", printable(shortened(line))) for line in lines)
    return '"' + r"\n".join(escaped).replace("&", "&amp;") + '"'


def _dot(module: Module, function: Function) -> Iterator[str]:
    graph = flow_graph(module, function)
    yield f"digraph {_dot_string(function.title)} {{"
    yield "  node [shape=box];"
    for index, block, caption in _captions(module, graph):
        fill = _DIVERGENT_FILL if block.is_divergent else _MARK_FILL if block.flags else ""
        style = f', style=filled, fillcolor="{fill}"' if fill else ""
        border = f', color="{_MARK_LINE}"' if block.flags else ""
        yield f"  b{index} [label={_dot_string(*caption)}{style}{border}];"
    for source, target, condition in _edges(graph):
        yield f"  b{source} -> b{target}{f' [label={_dot_string(condition)}]' if condition else ''};"
    yield "}"


FORMATS: dict[str, Callable[[Module, Function], Iterator[str]]] = {"mermaid": _mermaid, "dot": _dot}


def flow_text(module: Module, function: Function, format_name: str) -> str:
    return "\n".join(FORMATS[format_name](module, function)) + "\n"


def main_function(module: Module) -> Function | None:
    """The one to draw when none is named: the only function, or else the only entry point."""
    entries = [function for function in module.functions if function.name in module.shader.entry_by_function]
    return next((found[0] for found in (module.functions, entries) if len(found) == 1), None)
