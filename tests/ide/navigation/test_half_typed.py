from contextlib import suppress
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from shaderlens.base.settings import Settings
from shaderlens.ide.actions import actions
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.flow.diagrams import flow_text
from shaderlens.ide.navigation.calls import incoming, outgoing
from shaderlens.ide.navigation.colours import tokens
from shaderlens.ide.navigation.completion.offers import complete
from shaderlens.ide.navigation.folding import folds
from shaderlens.ide.navigation.outline import outline
from shaderlens.ide.navigation.references import definition, highlights, references, target_at
from shaderlens.ide.navigation.rename import RenameError, rename
from shaderlens.ide.navigation.search import search
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.edits import located
from tests.ide.navigation.samples import NUMBERED

TYPED = [
    "",
    "\n",
    "%",
    "%3",
    "@",
    '"',
    "}",
    " label ",
    "\n...\n",
    "\n;--- b.ll\n",
    "\n5:\n",
    "\n  %4 = add i8 %4, 1\n",
    "é",
]
EDITS = st.tuples(st.integers(0, len(NUMBERED)), st.sampled_from([0, 1, 3, 40, 2000]), st.sampled_from(TYPED))


def assert_nested(items, outer):
    for item in items:
        assert item.name.strip()
        assert (
            outer.start
            <= item.range.start
            <= item.selection.start
            <= item.selection.end
            <= item.range.end
            <= outer.end
        )
        assert_nested(item.children, item.range)


def assert_apart(ranges):
    assert all(one.end <= other.start for one, other in pairwise(ranges))


def ask_at(cursor):
    document = cursor.source.document
    for item in complete(cursor).items[:3]:
        located(document, item.other_edits)
    if target := target_at(cursor):
        spans = [definition(target), *references(target, True), *(s.span for s in highlights(target))]
        assert all(document.range_of(span) for span in spans if span)
        with suppress(RenameError):
            assert_apart(sorted(edit.range for edit in rename(target, "fresh")))


@given(st.lists(EDITS, min_size=1, max_size=3))
def test_every_feature_gives_a_well_formed_answer(edits):
    text = NUMBERED
    for at, deleted, typed in edits:
        before = text[:at] + typed
        text = before + text[at + deleted :]
    source, line = Source.parse(text), before.count("\n")
    whole = Range(Position(0, 0), Position(source.document.line_count, 0))
    assert_nested(outline(source), whole)
    assert all(0 <= fold.first < fold.last < whole.end.line for fold in folds(source))
    found = [token.range for token in tokens(source, whole)]
    assert_apart(found)
    search(source, "r1")
    ask_at(Cursor(source, Position(line, len(before.rpartition("\n")[2]))))
    for where in found:
        if where.start.line == line:
            ask_at(Cursor(source, where.end))
    for action in actions(source, whole, diagnose(source, Settings())):
        assert_apart(sorted(edit.range for edit in action.edits()))
    for module in source.modules:
        for function in module.functions:
            assert flow_text(module, function, "dot").endswith("}\n")
            assert all(
                calls.sites for calls in (*incoming(module, function.name), *outgoing(module, function.name))
            )
