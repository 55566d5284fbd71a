"""Remembers the arguments that the user gave for a file when the editor asked."""

import json
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

_VERSION = 1


def answers_file() -> Path:
    return user_state_path("shaderlens", appauthor=False) / "arguments.json"


def _read() -> dict[str, object]:
    with suppress(OSError, ValueError):
        match json.loads(answers_file().read_bytes()):
            case {"files": dict(files)}:
                return files
    return {}


def answer_for(path: Path) -> str:
    answer = _read().get(os.path.normcase(path))
    return answer if isinstance(answer, str) else ""


def remember(path: Path, answer: str) -> None:
    """An empty answer forgets. Raises `OSError`."""
    files = {name: value for name, value in (_read() | {os.path.normcase(path): answer}).items() if value}
    file = answers_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    scratch = file.with_suffix(f".{os.getpid()}.tmp")
    scratch.write_text(json.dumps({"version": _VERSION, "files": files}, indent=1))
    scratch.replace(file)
