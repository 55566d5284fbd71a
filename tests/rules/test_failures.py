"""A check that raises must be seen, and must stop no other."""

import json

import pytest

from shaderlens.rules.checks.flags import usage
from tests.support import EXAMPLES, diagnostics_of, example

BLUR = EXAMPLES / "blur.ll"


@pytest.fixture(autouse=True)
def faulty_check(monkeypatch):
    monkeypatch.setattr(usage, "_accepted", lambda *arguments: 1 // 0)
    monkeypatch.setattr("shaderlens.rules.checks.failures.log.disabled", True)
    monkeypatch.setattr("shaderlens.rules.checks.failures._logged", set())


def test_it_is_one_diagnostic_and_the_other_rules_still_run():
    failure, *others = diagnostics_of(example("bugs.ll"), severities=(("CheckFailed", "off"),))
    assert (failure.code, failure.severity, failure.range.start) == ("CheckFailed", "error", (0, 0))
    assert failure.message.startswith(
        "The check of MetaFlagsUsage failed inside shaderlens: ZeroDivisionError"
    )
    assert "InstrUndefinedValueForUAVStore" in [found.code for found in others]
    assert not any(found.is_failure for found in others)


@pytest.mark.parametrize("command", [("check", "--no-verifier"), ("analyze",), ("analyze", "--json")])
def test_the_command_line_exits_2_and_names_the_rule(shaderlens, command):
    status, _, errors = shaderlens(*command, BLUR)
    assert (status, "The check of MetaFlagsUsage failed" in errors) == (2, True)


def test_sarif_says_that_the_run_failed(shaderlens):
    (run,) = json.loads(shaderlens("check", "--no-verifier", "--format", "sarif", BLUR)[1])["runs"]
    assert not run["invocations"][0]["executionSuccessful"]
