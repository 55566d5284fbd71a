"""Finds and reads `shaderlens.toml`, for the editor and the command line alike."""

import os
import tomllib
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.rules.configuration import updated
from shaderlens_server.encoding import decode

FILE_NAME = "shaderlens.toml"


def find_project_file(directory: Path) -> Path | None:
    candidates = (folder / FILE_NAME for folder in (directory, *directory.parents))
    # Unlike `Path.is_file`, this takes a folder that cannot be searched for one without the file.
    return next((path for path in candidates if os.path.isfile(path)), None)


def read_project_file(path: Path | None) -> tuple[Settings, list[str]]:
    if path is None:
        return Settings(), []
    try:
        values = tomllib.loads(decode(path.read_bytes()))
        settings, problems = updated(Settings(project_folder=os.path.dirname(os.path.abspath(path))), values)
    except OSError as error:
        return Settings(), [f"{path}: {error.strerror}"]
    except ValueError as error:
        return Settings(), [f"{path}: {error}"]
    except RecursionError:
        return Settings(), [f"{path}: its tables or arrays are nested too deeply"]
    return settings, [f"{path}: {problem}" for problem in problems]
