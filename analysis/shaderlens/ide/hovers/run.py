"""A value across its wave, after a run."""

from collections.abc import Iterator
from itertools import groupby

from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections

_ROWS, _COLUMNS = 4, 4


@sections.add(5)
def wave_values(cursor: Cursor) -> Iterator[str]:
    observed, instruction = cursor.observed, cursor.instruction
    if not (observed and instruction):
        return
    values = [observed.value(instruction, position) for position in range(observed.wave_size)]
    if not any(values):
        return
    own = values[observed.position]
    yield f"{markdown.code(own)} in {observed.thread}" if own else f"Not computed in {observed.thread}"
    rows = []
    for value, neighbours in groupby(range(len(values)), values.__getitem__):
        first, *rest = positions = list(neighbours)
        label = f"{first}–{rest[-1]}:" if rest else f"{first}:"
        shown = markdown.code(value, 60) if value else "inactive"
        rows.append([f"**{label}**" if observed.position in positions else label, shown])
    sets = min(_COLUMNS, -(-len(rows) // _ROWS))
    height = -(-len(rows) // sets)
    rows += [["", ""]] * (sets * height - len(rows))
    table = ([cell for pair in rows[line::height] for cell in pair] for line in range(height))
    yield markdown.table(["Wave"] + [""] * (2 * sets - 1), table)
