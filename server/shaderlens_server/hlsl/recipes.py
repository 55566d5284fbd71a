"""Gathers a file's arguments: from the project's settings, then its `RUN` line, then the user."""

import os
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens_server.hlsl import lit
from shaderlens_server.hlsl.arguments import BadArgument, Recipe, read_arguments, split_arguments
from shaderlens_server.loader.errors import LoadError

_GUESSES = {
    "lib": r'\[shader\("(?:raygen|closesthit|anyhit|miss|node)',
    "ms": r"\[outputtopology[^}]*\bvertices\b",
    "cs": r"\[numthreads",
    "gs": r"\[maxvertexcount",
    "ps": r"SV_(?:Target|Depth)",
    "vs": r"SV_Position",
}
_FUNCTION = re.compile(r"^\w[\w<>, ]* (\w+) ?\(", re.MULTILINE)


class NoProfile(LoadError):
    pass


def recipe_for(
    name: str, text: str, settings: Settings, own: Sequence[str] | None = None, answer: str = ""
) -> Recipe:
    """`own` stands in for the first `RUN` line, and `answer` is what the user gave when asked.

    Raises `LoadError`.
    """
    path = Path(os.path.abspath(name))
    project = Path(settings.project_folder or path.parent)
    within, place = _project_folders(path, project), "the settings"
    try:
        recipe = read_arguments(_configured(path, project, settings), project, within)
        place = "its RUN line"
        if own is None:
            own = next((command.arguments for command in lit.compile_commands(text)), [])
        recipe = recipe.then(read_arguments(own, path.parent, within))
        place = "the arguments"
        recipe = recipe.then(read_arguments(split_arguments(answer), path.parent, within))
        recipe = recipe.then(read_arguments(settings.compiler_arguments, Path.cwd(), None))
    except BadArgument as error:
        raise LoadError(f"{name}: in {place}, {error}") from error
    if not recipe.profile:
        raise NoProfile(
            f"{name}: HLSL needs a profile to be compiled for. Pass one, as in `{guess(text)}`, "
            "or set compile.profile in shaderlens.toml"
        )
    return recipe._replace(is_lowered=settings.compiler_lowers)


def _project_folders(path: Path, project: Path) -> list[Path]:
    """Those that the file's repository may be: a checkout, or the folder where the user works."""
    checkout = next((folder for folder in path.parents if os.path.lexists(folder / ".git")), project)
    working = Path.cwd()
    return [path.parent, project, checkout, *[working] * (working in path.parents[:-1])]


def _configured(path: Path, project: Path, settings: Settings) -> Iterable[str]:
    values = {
        "-T": [settings.profile],
        "-E": [settings.entry],
        "-D": settings.defines,
        "-I": settings.includes,
    }
    yield from (option + value for option, group in values.items() for value in group if value)
    yield from settings.compile_arguments
    relative = (path.relative_to(project) if path.is_relative_to(project) else path).as_posix()
    for pattern, arguments in settings.file_arguments:
        if fnmatch(relative, pattern) or fnmatch(relative, f"*/{pattern}"):
            yield from split_arguments(arguments)


def guess(text: str) -> str:
    """Arguments to offer the user, never to use unasked."""
    stage = next((stage for stage, sign in _GUESSES.items() if re.search(sign, text, re.IGNORECASE)), "lib")
    names = _FUNCTION.findall(text)
    entry = names[-1] if names and "main" not in names else "main"
    return f"-T {stage}_6_6" + f" -E {entry}" * (stage != "lib")
