"""Finds and reads `shaderlens.toml`, for the editor and the command line alike."""

import os
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.rules.configuration import updated
from shaderlens_server.encoding import decode
from shaderlens_server.loader.errors import LoadError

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


def with_root_signature(
    settings: Settings, folder: str, watch: Callable[[Path], object] = lambda _: None
) -> tuple[Settings, list[str]]:
    """The last step of making settings: the name of a file in `folder` becomes its root signature."""
    if not settings.root_signature:
        return settings, []
    from shaderlens_server.loader.root_signatures import resolved_root_signature

    try:
        return replace(
            settings, root_signature=resolved_root_signature(settings.root_signature, folder, watch)
        ), []
    except LoadError as error:
        return replace(settings, root_signature=""), [f"The root signature cannot be used. {error}"]
