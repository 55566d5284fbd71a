"""What the engine observed, as diagnostics under the user's rule settings."""

from typing import TYPE_CHECKING

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.rules.checks.runs.hazards import RACE
from shaderlens.rules.diagnose import Diagnostic, locate, origin_of
from shaderlens.rules.rule import Note, all_rules
from shaderlens.syntax.layout import layout

if TYPE_CHECKING:  # `check` loads this file, and must not wait for numpy.
    from shaderlens.engine.execution import Execution


def run_diagnostics(execution: "Execution", source: Source, settings: Settings) -> list[Diagnostic]:
    findings = []
    for seen in execution.findings:
        rule, notes = all_rules()[seen.code], []
        if seen.related and seen.related is not seen.step:
            origin = origin_of(seen.related.instruction, execution.program.module.symbols)
            place = f", at {origin.file}:{origin.line}" if origin else ""
            what = "the other access" if rule is RACE else "where it takes effect"
            notes.append(Note(layout(seen.related.instruction).whole, what + place))
        findings.append(rule.at(layout(seen.step.instruction).whole, seen.message, tuple(notes)))
    return locate(findings, source, settings)
