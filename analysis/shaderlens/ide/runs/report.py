"""The results of a run as a Markdown document."""

from base64 import b64encode
from collections.abc import Iterator, Sequence

from shaderlens.engine.display import Table, outcome_tables, picture
from shaderlens.engine.launch import Outcome
from shaderlens.engine.resources.textures import Texture
from shaderlens.ide import markdown
from shaderlens.rules.diagnose import Diagnostic

_MOST_ROWS = 64
_PICTURE_SIDE = 256
_MOST_PICTURES = 16


def pictures(outcome: Outcome) -> dict[str, str]:
    """PNGs in base 64 by name, the outputs first."""
    textures = dict.fromkeys(each for each in outcome.memory.resources() if isinstance(each, Texture))
    shown = sorted(textures, key=lambda texture: not texture.is_writable)[:_MOST_PICTURES]
    return {texture.name: b64encode(picture(texture, _PICTURE_SIDE)).decode() for texture in shown}


def results(
    outcome: Outcome, findings: Sequence[tuple[str, Diagnostic]], with_pictures: bool
) -> Iterator[str]:
    """Paragraphs."""
    for name, found in findings:
        place = markdown.text(f"{name}:{found.range.start.line + 1}")
        yield f"**{found.code}** at {place}: {markdown.phrase(found.message)}"
    for name, data in pictures(outcome).items() if with_pictures else ():
        yield f"### {markdown.text(name)}\n\n![picture](data:image/png;base64,{data})"
    for table in outcome_tables(outcome, _MOST_ROWS):
        yield f"### {markdown.text(table.title)}"
        if table.rows:
            yield _table(table)


def _table(table: Table) -> str:
    width = max(map(len, table.rows))
    header, *rows = ([*map(markdown.text, row), *[""] * width][:width] for row in (table.header, *table.rows))
    return markdown.aligned(markdown.table(header, rows))
