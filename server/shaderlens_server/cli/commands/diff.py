"""Show what changed between two builds of a shader, or between two folders of them, and why.

The line of something removed is in OLD; every other line is in NEW.
"""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from shaderlens.base.wording import plural, printable
from shaderlens.ide.comparison.folders import folder_differences
from shaderlens.ide.comparison.modules import Differences, differences
from shaderlens.ide.markdown import to_plain
from shaderlens.ide.reports.survey import Json
from shaderlens_server.cli.batch import Batch, add_batch_options
from shaderlens_server.cli.console import CLEAN, FAILED, FOUND_ERRORS, CommandError, tell
from shaderlens_server.cli.examine import Wanted, require_code
from shaderlens_server.cli.files import load_all
from shaderlens_server.cli.options import SettingsFinder, add_settings_options

_IDENTICAL = "The code is identical, names and numbering aside."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a file or a folder")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("--exit-code", action="store_true", help="exit 1 if anything changed")
    add_batch_options(parser)
    add_settings_options(parser, "source.pdbFolders")


def run(arguments: Namespace) -> int:
    folders = [name for name in (arguments.old, arguments.new) if name != "-" and os.path.isdir(name)]
    if len(folders) == 1:
        raise CommandError(f"only {folders[0]} is a folder; give two files or two folders")
    status = _compare_folders(arguments) if folders else _compare_files(arguments)
    return CLEAN if status == FOUND_ERRORS and not arguments.exit_code else status


def _compare_files(arguments: Namespace) -> int:
    names = arguments.old, arguments.new
    sources = map(require_code, names, load_all(names, SettingsFinder(arguments).for_file))
    old, new = (source.modules for source in sources)
    if len(old) != len(new):
        counts = f"{plural(len(old), 'module')} and {arguments.new} has {len(new)}"
        raise CommandError(f"{arguments.old} has {counts}; modules are compared in order.")
    compared, paragraphs = list(map(differences, old, new)), []
    for module, found in zip(new, compared, strict=True):
        paragraphs += [printable(f"== {module.title}")] * bool(found.paragraphs and len(new) > 1)
        paragraphs += map(to_plain, found.paragraphs)
    print(*paragraphs, *_conclusion(compared), sep="\n\n")
    return FOUND_ERRORS if paragraphs else CLEAN


def _conclusion(compared: list[Differences]) -> list[str]:
    if not all(found.has_same_instructions for found in compared):
        return []
    if not all(found.has_same_interface for found in compared):
        return ["No instruction changed."]
    return [_IDENTICAL + " Nothing else changed." * (not any(found.paragraphs for found in compared))]


def _compare_folders(arguments: Namespace) -> int:
    batch = Batch(arguments, Wanted(findings=False, survey=True))
    folders = arguments.old, arguments.new
    sides = [_surveys(batch, folder) for folder in folders]
    # The partner of a file that could not be read is not "only in" its folder.
    failed = {
        Path(name).relative_to(folder).as_posix()
        for name, _ in batch.failures
        for folder in folders
        if Path(name).is_relative_to(folder)
    }
    old, new = ({key: each for key, each in side.items() if key not in failed} for side in sides)
    paragraphs, summary = folder_differences(_under_names_of(new, old), new)
    print(*paragraphs, summary, sep="\n\n")
    tell(f"{batch.summary('read')}.")
    return FAILED if batch.failures else FOUND_ERRORS if paragraphs else CLEAN


def _surveys(batch: Batch, folder: str) -> dict[str, Json]:
    """By the path within the folder. Modules of one file are told apart by their names, else their places."""
    found = {}
    for name, result in batch.results([folder]):
        path = Path(name).relative_to(folder).as_posix()
        titles = Counter(survey["name"] for survey in result.surveys)
        for number, survey in enumerate(result.surveys, 1):
            title = survey["name"] if titles[survey["name"]] == 1 else number
            found[path if len(result.surveys) == 1 else f"{path} ({title})"] = survey
    return found


def _under_names_of(new: dict[str, Json], old: dict[str, Json]) -> dict[str, Json]:
    """Lets `a.ll` be compared with `a.dxil`, where neither has another partner."""
    lone_old, lone_new = (
        [name for name in side if name not in other] for side, other in ((old, new), (new, old))
    )
    stems = Counter(os.path.splitext(name)[0] for name in (*lone_old, *lone_new))
    partners = {stem: name for name in lone_new if stems[stem := os.path.splitext(name)[0]] == 2}
    return {
        name if name in new else partners.get(os.path.splitext(name)[0], name): survey
        for name, survey in old.items()
    }
