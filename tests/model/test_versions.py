"""A function hands its table of definitions to its next version; no other version may notice."""

import pytest

from shaderlens.model.source import Source
from shaderlens.syntax import document
from shaderlens.syntax.document import Position, Range

VALUES = {f"%v{number}" for number in range(200)}


@pytest.fixture(autouse=True)
def many_runs(monkeypatch):
    monkeypatch.setattr(document, "CHUNK_LINES", 4)


def opened():
    body = "".join(f"  {name} = add i32 1, 2\n" for name in sorted(VALUES))
    source = Source.parse(f"define void @main() {{\n{body}  ret void\n}}\n")
    assert names(source) == VALUES
    return source


def with_value(source, name, line):
    return source.edited(Range(Position(line, 0), Position(line, 0)), f"  {name} = add i32 1, 2\n")


def names(source):
    return set(source.modules[0].functions[0].written)


def test_a_version_that_is_still_read_keeps_its_names():
    first = opened()
    assert names(with_value(first, "%new", 50)) == VALUES | {"%new"}
    assert names(first) == VALUES


def test_two_versions_made_from_a_dropped_one_do_not_share_names():
    first = opened()
    left, right = with_value(first, "%left", 50), with_value(first, "%right", 90)
    del first
    assert (names(left), names(right)) == (VALUES | {"%left"}, VALUES | {"%right"})


def test_a_version_read_after_its_successor_has_its_own_names():
    second = with_value(opened(), "%second", 50)
    third = with_value(second, "%third", 90)
    assert (names(third), names(second)) == (VALUES | {"%second", "%third"}, VALUES | {"%second"})


def operand_opcodes(run, scope, context):
    """Of what the run uses, so that a result depends on other runs."""
    return [getattr(scope.definition(name), "opcode", None) for each in run.statements for name in each.names]


def test_a_result_is_redone_when_a_definition_that_it_read_changes_however_many_versions_pass():
    def results(source):
        return [
            found for run in source.modules[0].functions[0].per_run(operand_opcodes, None) for found in run
        ]

    source = opened().edited(Range(Position(190, 0), Position(190, 0)), "  %use = mul i32 %v0, 2\n")
    assert results(source) == ["add"]
    source = with_value(source, "%other", 100)
    assert results(source) == ["add"]
    source = source.edited(Range(Position(1, 8), Position(1, 11)), "sub")
    names(source)
    assert results(with_value(source, "%another", 50)) == ["sub"]


def test_an_edit_in_a_body_keeps_the_other_functions_and_the_symbols():
    first = Source.parse("".join(f"define void @f{n}() {{\n  ret void\n}}\n" for n in range(9)))
    before, after = first.modules[0], with_value(first, "%new", 13).modules[0]
    assert [old is new for old, new in zip(before.functions, after.functions, strict=True)] == [
        n != 4 for n in range(9)
    ]
    assert (after.symbols, set(after.functions[4].written)) == (before.symbols, {"%new"})
