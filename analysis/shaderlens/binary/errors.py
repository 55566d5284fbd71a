"""What the readers raise, and the bound on what a file can make them build."""

from collections.abc import Iterable, Sequence

from shaderlens.base.limits import MAX_EXPANSION, MAX_FILE_BYTES
from shaderlens.syntax.foreign import Foreign

_ALWAYS_ALLOWED = 4 * 1024 * 1024


class Corrupt(Exception):
    """The bytes are not what their format allows."""

    def __init__(self, place: str, offset: int, problem: str) -> None:
        super().__init__(f"{place} is corrupt at offset {offset} (0x{offset:x}): {problem}.")


class Unsupported(Exception):
    """The bytes are sound, but hold no DXIL."""

    def __init__(self, name: str, advice: str) -> None:
        self.foreign = Foreign(name, advice)
        super().__init__(self.foreign.message)


class Malformed(ValueError):
    """Raised where the place is not known. The caller that knows it raises `Corrupt`."""


class Budget:
    """A few bytes can ask for gigabytes of text, by naming one long thing again and again."""

    def __init__(self, input_bytes: int) -> None:
        self.left = min(_ALWAYS_ALLOWED + MAX_EXPANSION * input_bytes, MAX_FILE_BYTES)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise Malformed("its text would pass shaderlens's limit for a file of this size")

    def require(self, pieces: Sequence[str]) -> None:
        """Before `pieces` are copied into a text that is paid for later."""
        if (size := sum(map(len, pieces))) > self.left:
            self.spend(size)

    def join(self, pieces: Iterable[str], separator: str = ", ") -> str:
        """Stops at the piece that is too much, before the others are made."""
        kept, left = [], self.left
        for piece in pieces:
            kept.append(piece)
            if (left := left - len(piece)) < 0:
                self.spend(self.left - left)
        return separator.join(kept)
