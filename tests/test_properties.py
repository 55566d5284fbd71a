"""What must hold for any text, checked on randomly edited examples."""

import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax import document
from shaderlens.syntax.document import split_lines
from shaderlens.syntax.edits import apply_edits, located
from shaderlens_server.lsp.documents import Snapshot
from tests.exercise import everything, ranges_in
from tests.support import EXAMPLES, example

TEXTS = [example(path.name) for path in sorted(EXAMPLES.glob("*.ll"))]
LINES = [f"{line}\n" for text in TEXTS for line in text.split("\n") if not line.startswith(";")]
PIECES = [
    *'"{}()[]<>,=;%@!#\n ',
    "\r\n",
    "🎨",
    "é",
    "\x0c",
    "\0",
    "undef",
    "double",
    "0",
    "7",
    "}\n",
    ";--- b.ll\n",
    "...",
]
insertions = st.one_of(st.just(""), st.sampled_from(PIECES), st.sampled_from(LINES), st.text(max_size=6))
places = st.tuples(st.integers(0, 10_000), st.integers(0, 3), st.integers(0, 200), st.integers(0, 200))
edit_lists = st.lists(st.tuples(places, st.booleans(), insertions), min_size=1, max_size=6)
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    """So that a short example has many chunks and runs, as a long shader does."""
    monkeypatch.setattr(document, "CHUNK_LINES", 4)


def edited_text(text, edit):
    """The text after an edit, and the edit's two ends as the lines before them."""
    (row, height, first, last), whole_lines, inserted = edit
    lines = split_lines(text)
    top = row % len(lines)
    bottom = min(top + height // 2, len(lines) - 1)
    first, last = (0, 0) if whole_lines else (first % (len(lines[top]) + 1), last % (len(lines[bottom]) + 1))
    ends = [(top, lines[top][:first]), (bottom, lines[bottom][: max(last, first * (top == bottom))])]
    after = [lines[bottom][len(ends[1][1]) :], *lines[bottom + 1 :]]
    return "\n".join(
        split_lines("\n".join([*lines[:top], ends[0][1]]) + inserted.rstrip("\r") + "\n".join(after))
    ), ends


@pytest.mark.parametrize("encoding", CODECS)
@given(text=st.sampled_from(TEXTS), edits=edit_lists)
def test_edits_give_the_results_of_a_fresh_open(encoding, text, edits):
    codec, width = CODECS[encoding]
    source = Source.parse(text)
    for edit in edits:
        everything(source, cursors=4)  # Fills the caches that the edit must not leave stale.
        text, ends = edited_text(text, edit)
        where = types.Range(
            *(types.Position(row, len(before.encode(codec)) // width) for row, before in ends)
        )
        source = source.edited(
            Snapshot("", 0, source, Settings(), encoding).range(where), edit[2].rstrip("\r")
        )
    assert source.document.text == text
    assert everything(source) == everything(Source.parse(text))


@given(text=st.sampled_from([*TEXTS, ""]), edits=edit_lists)
def test_nothing_raises_and_every_range_is_inside_the_document(text, edits):
    for edit in edits:
        text, _ = edited_text(text, edit)
    source = Source.parse(text)
    for where in ranges_in(everything(source)):
        assert where.start <= where.end
        assert tuple(map(source.document.clamp, where)) == where


@given(text=st.sampled_from(TEXTS), edits=edit_lists)
def test_a_quick_fix_never_adds_an_error(text, edits):
    for edit in edits[:2]:
        text, _ = edited_text(text, edit)
    source = Source.parse(text)
    found = diagnose(source, Settings())
    errors = [diagnostic.code for diagnostic in found if diagnostic.severity == "error"]
    for fix in (fix for diagnostic in found for fix in diagnostic.fixes):
        after = diagnose(
            Source.parse(apply_edits(source.document, located(source.document, fix.edits))), Settings()
        )
        assert len([diagnostic for diagnostic in after if diagnostic.severity == "error"]) <= len(errors)


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_an_old_version_is_freed_without_the_cycle_collector(text):
    """The server keeps the collector away from large documents."""
    everything(Source.parse(text))
    gc.collect()
    gc.disable()
    try:
        everything(Source.parse(text))
        assert gc.collect() == 0
    finally:
        gc.enable()
