"""Why a run does not start, or does not end."""


class CannotRun(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        """In the shader's text, from 1."""
