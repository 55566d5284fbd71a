"""A place for a finding that is about no instruction."""

from shaderlens.model.module import Module
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Span


def declaration_span(module: Module, name: str = "") -> Span:
    """Of the named global or metadata; failing that, the module's first statement."""
    statement = module.symbols.definitions.get(name)
    return layout(statement).name if statement else layout(module.runs[0].statements[0]).whole
