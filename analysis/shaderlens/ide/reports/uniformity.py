"""For each function, the values that differ across a wave, by the source that makes them."""

from collections.abc import Iterator

from shaderlens.base.wording import plural, printable, shortened
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.decode.glossary import glossary_of
from shaderlens.passes.uniformity.analysis import MAY_VARY, VARIES, uniformity_of
from shaderlens.passes.uniformity.nodes import Node
from shaderlens.passes.uniformity.words import step_of

_MOST_LISTED = 8


def uniformity_report(module: Module) -> Iterator[str]:
    for function in module.functions:
        yield from map(printable, _function_report(module, function))


def _function_report(module: Module, function: Function) -> Iterator[str]:
    analysis, blocks = uniformity_of(module), range(len(function.blocks))
    varying, by_source = analysis.varying(function), dict[Node, list[str]]()
    for name in varying:
        node = analysis.value(function, name)
        if cause := analysis.cause(node, VARIES) or analysis.cause(node, MAY_VARY):
            by_source.setdefault(cause.source, []).append(name)
    divergent = sum(bool(analysis.cause(analysis.block(function, block), VARIES)) for block in blocks)
    yield (
        f"{shortened(function.title)}: {plural(len(varying), 'value')} can differ across a wave; "
        f"divergent: {divergent:,} of {plural(len(blocks), 'block')}"
    )
    for source, names in by_source.items():
        step = step_of(source, analysis.program, glossary_of(module))
        more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
        line = module.document.line_of(step.statement) + 1
        yield f"  from {step.name}, line {line}: {', '.join(map(shortened, names[:_MOST_LISTED]))}{more}"
