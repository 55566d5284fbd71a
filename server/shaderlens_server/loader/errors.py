"""Why a file gave no shader."""

from shaderlens.syntax.foreign import Foreign


class LoadError(Exception):
    """The file is missing, unreadable or corrupt. Its message is one line for the user, with the name."""


class NotAShader(LoadError):
    """The file is sound, but holds something else. A search of a folder skips it."""

    def __init__(self, name: str, foreign: Foreign) -> None:
        super().__init__(f"{name}: {foreign.message}")
        self.foreign = foreign


class CompileFailed(LoadError):
    def __init__(self, message: str, lines: list[str]) -> None:
        """`lines` are the compiler's own messages."""
        super().__init__(message)
        self.lines = lines
