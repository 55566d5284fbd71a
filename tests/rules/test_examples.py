"""The two examples that each rule shows its users are also its first test."""

import pytest

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.rules.rule import Severity, all_rules
from shaderlens.syntax.edits import apply_edits, located

RULES = [
    pytest.param(rule, id=name)
    for name, rule in sorted(all_rules().items())
    if rule.wrong and not (rule.needs_llvm or rule.needs_link or rule.needs_run or rule.needs_container)
]


def findings(rule, text):
    settings, problems = Settings().updated(rule.example_settings)
    assert not problems
    source = Source.parse(text)
    return source, diagnose(source, settings)


def errors(diagnostics):
    return {found.code for found in diagnostics if found.severity is Severity.ERROR}


@pytest.mark.parametrize("rule", RULES)
def test_wrong_example_raises_the_rule_and_its_fixes_add_no_error(rule):
    source, found = findings(rule, rule.scaffold(rule.wrong))
    assert rule.name in [diagnostic.code for diagnostic in found]
    for fix in (fix for diagnostic in found for fix in diagnostic.fixes):
        text = apply_edits(source.document, located(source.document, fix.edits))
        assert errors(findings(rule, text)[1]) <= errors(found)


@pytest.mark.parametrize("rule", RULES)
def test_right_example_is_clean(rule):
    _, found = findings(rule, rule.scaffold(rule.right))
    assert rule.name not in [diagnostic.code for diagnostic in found]
    assert not errors(found)
