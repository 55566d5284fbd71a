"""Runs every feature of the analysis on one text, for the property tests and the fuzzer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass

from shaderlens.base.settings import Settings
from shaderlens.ide.actions import actions
from shaderlens.ide.comparison.modules import differences
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.explain.questions import explain
from shaderlens.ide.flow.diagrams import flow_text
from shaderlens.ide.hints import hints
from shaderlens.ide.hovers import hover
from shaderlens.ide.lenses import lenses
from shaderlens.ide.navigation import colours, folding, outline, references
from shaderlens.ide.navigation.completion.offers import complete
from shaderlens.ide.navigation.signature_help import signature_help
from shaderlens.ide.overview.summary import overview
from shaderlens.ide.reports.facts import module_json
from shaderlens.ide.reports.survey import survey
from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import CannotAnnotate, annotated
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.statements import Span, Statement

ALL_ON = Settings(
    instruction_hints=True, operand_hints=True, variable_hints=True, pressure_hints=True, varying_hints=True,
    forbidden_flags=("Doubles", "WaveOps"), max_shader_model=(6, 0), pressure_budget=6,
)  # fmt: skip
EMPTY = Source.parse("").modules[0]


def everything(source, cursors=12):
    """Plain data that compares by value, with every span turned into its range."""
    document = source.document
    whole = Range(Position(0, 0), document.clamp(Position(document.line_count, 0)))
    diagnostics = diagnose(source, ALL_ON)
    results = [
        diagnostics,
        [
            (lens.statement, lens.title if isinstance(lens.title, str) else lens.title(), lens.targets())
            for lens in lenses(source, ALL_ON)
        ],
        list(hints(source, 0, document.line_count, ALL_ON)),
        [(action.title, action.edits()) for action in actions(source, whole, diagnostics[:3])],
        outline.outline(source),
        folding.folds(source),
        list(colours.tokens(source, whole)),
        explain("", source),
    ]
    for module in source.modules:
        results += [
            module_json(module, diagnostics, variables=True),
            differences(EMPTY, module),
            survey(module),
        ]
        results += [overview(module, module.first_line, ALL_ON)]
        results += [flow_text(module, function, "dot") for function in module.functions[:2]]
    with suppress(CannotAnnotate):
        results.append(annotated(source))
    lines = [line for _, line in document.statements_between(0, document.line_count)]
    for line in lines[:: len(lines) // cursors + 1]:
        for column in (3, len(document.line(line)) * 2 // 3):
            cursor = Cursor(source, document.clamp(Position(line, column)), ALL_ON)
            target = references.target_at(cursor)
            results += [hover(cursor), signature_help(cursor), target and references.references(target, True)]
            complete(cursor)
    return _plain(results, document)


def _plain(value, document):
    if isinstance(value, Span):
        return document.range_of(value)
    if isinstance(value, Statement):
        return document.line_of(value), value.text
    if isinstance(value, Sequence) and not isinstance(value, Range | str | bytes):
        return [_plain(item, document) for item in value]
    if is_dataclass(value):
        return [_plain(getattr(value, field.name), document) for field in fields(value)]
    return value


def ranges_in(results):
    if isinstance(results, Range):
        yield results
    elif isinstance(results, list):
        for item in results:
            yield from ranges_in(item)
