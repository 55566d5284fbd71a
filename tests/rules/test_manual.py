from pathlib import Path

import pytest

from shaderlens.rules.manual import explain_rule, find_rule, pages


@pytest.mark.parametrize("spelling", ["InstrOpConst", "instropconst", "INSTR.OPCONST", " Instr.OpConst "])
def test_a_rule_is_found_by_any_spelling(spelling):
    assert find_rule(spelling).name == "InstrOpConst"


def test_part_of_a_name_is_no_rule():
    assert find_rule("InstrOp") is None


def test_an_explanation_has_both_examples():
    assert explain_rule(find_rule("InstrNoIDivByZero")).split("\n\n") == [
        "# InstrNoIDivByZero",
        "**Error.** The divisor of `sdiv` is the constant 0.",
        "Wrong:",
        "```llvm\n%quotient = sdiv i32 %n, 0\n```",
        "Right:",
        "```llvm\n%quotient = sdiv i32 %n, 2\n```",
    ]


def test_the_pages_are_current():
    docs = Path(__file__).parents[2] / "docs"
    paths = [docs / "rules.md", *docs.glob("rules/*.md")]
    is_current = {path.relative_to(docs).as_posix(): path.read_text("utf-8") for path in paths} == pages()
    assert is_current, "Run: python -m shaderlens.rules.manual docs"
