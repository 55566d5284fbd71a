"""One completion."""

from typing import NamedTuple

from shaderlens.ide.navigation.kinds import Kind
from shaderlens.syntax.edits import Edit


class Blank(NamedTuple):
    """Text that the user will want to type over."""

    text: str


class Completion(NamedTuple):
    label: str
    kind: Kind | None
    """None for a keyword."""
    detail: str = ""
    pieces: tuple[str | Blank, ...] = ()
    """What it inserts, where that is more than the label."""
    filter_text: str = ""
    other_edits: tuple[Edit, ...] = ()

    def matched_text(self, word: str) -> str:
        """What an editor filters by. With a space in it, the list would stay open into the next word."""
        text = self.filter_text or self.label
        return text if " " in word else text.replace(" ", "")

    @property
    def text(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.text for piece in self.pieces) or self.label
