"""The options that commands share, and the settings that they choose."""

import operator
import os
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from shaderlens.base.settings import Settings
from shaderlens.rules.configuration import updated
from shaderlens_server import configuration
from shaderlens_server.cli.console import CommandError


def _split(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


WITH_COMMAS: dict[str, Any] = {"action": "extend", "type": _split}
"""For an option that takes a list, and may be repeated."""

# By the setting's key: its option, and how that is read.
_OPTIONS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "check.forbid": (
        "--forbid",
        "flags and capabilities that are errors, with commas",
        {"metavar": "FLAGS", **WITH_COMMAS},
    ),
    "check.maxShaderModel": ("--max-shader-model", "a later one is an error", {"metavar": "6.N"}),
    "check.pressureBudget": (
        "--pressure-budget",
        "the most 32-bit lanes live at once",
        {"metavar": "LANES", "type": int},
    ),
    "check.rootSignature": (
        "--root-signature",
        "one that every shader must fit: HLSL's syntax, or a file",
        {"metavar": "TEXT|FILE", "type": lambda text: text or "RootFlags(0)"},
    ),
    "source.pdbFolders": (
        "--pdb-folder",
        "look for PDBs here too; may be repeated",
        {"metavar": "FOLDER", "action": "append", "type": os.path.abspath},
    ),
    "check.verifier": ("--verifier", "run LLVM's verifier too (default)", {"action": BooleanOptionalAction}),
    "rules": (
        "--rule",
        "error, warning, information, hint or off",
        {"metavar": "NAME=SEVERITY", **WITH_COMMAS},
    ),
}
_GATES = {
    "check.forbid": ("ForbiddenFlag",),
    "check.maxShaderModel": ("ShaderModelTooHigh", "TargetModelTooHigh"),
    "check.pressureBudget": ("PressureOverBudget",),
    "check.rootSignature": ("ContainerRootSignatureIncompatible",),
}
"""The rules behind an option. Where it is given, no project file can soften them."""
_COMPILER_OPTIONS = {
    "-T": ("PROFILE", "such as ps_6_6"),
    "-E": ("ENTRY", "the entry function (default: main)"),
    "-D": ("NAME[=VALUE]", "define a macro"),
    "-I": ("FOLDER", "look for includes here"),
    "--compiler-arg": ("ARGUMENT", "any other, as in --compiler-arg=-Od"),
}
DIAGNOSTIC_SETTINGS = (
    "check.forbid",
    "check.maxShaderModel",
    "check.pressureBudget",
    "check.rootSignature",
    "source.pdbFolders",
    "rules",
)


def add_compiler_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "HLSL", f"These override its RUN line and {configuration.FILE_NAME}."
    ).add_argument
    add("--compiler", "--dxc", default="", metavar="PROGRAM", help="dxc or clang (default: one on the PATH)")
    for option, (metavar, meaning) in _COMPILER_OPTIONS.items():
        joined = partial(operator.add, option if len(option) == 2 else "")
        add(option, dest="compiler_arguments", action="append", type=joined, metavar=metavar, help=meaning)


def add_settings_options(parser: ArgumentParser, *keys: str) -> None:
    """`--config`, and an option for each of the settings that the command heeds."""
    group = parser.add_argument_group("settings", f"These override {configuration.FILE_NAME}.")
    group.add_argument(
        "--config", type=Path, metavar="FILE", help="use this file, not the one nearest each input"
    )
    for key in keys:
        option, meaning, reading = _OPTIONS[key]
        group.add_argument(option, dest=key, help=meaning, **reading)


class SettingsFinder:
    """Gives each input its settings. Raises `CommandError` for a mistake in them."""

    def __init__(self, arguments: Namespace) -> None:
        self._chosen: Path | None = getattr(arguments, "config", None)
        self._compiler: str | None = getattr(arguments, "compiler", None)
        self._compiler_arguments = tuple(getattr(arguments, "compiler_arguments", None) or ())
        self._overrides = {key: getattr(arguments, key, None) for key in _OPTIONS}
        pairs = (pair.partition("=") for pair in self._overrides["rules"] or ())
        self._overrides["rules"] = {name: severity for name, _, severity in pairs}
        self._find = cache(configuration.find_project_file)
        self._read = cache(self._read_now)
        self._read(self._chosen)

    def _read_now(self, path: Path | None) -> Settings:
        settings, problems = configuration.read_project_file(path)
        asked = {rule for key, rules in _GATES.items() if self._overrides[key] for rule in rules}
        settings = replace(settings, severities=tuple(s for s in settings.severities if s[0] not in asked))
        for key, value in self._overrides.items():
            settings, own = updated(settings, {key: value})
            problems += [problem.replace(f"'{key}'", _OPTIONS[key][0]) for problem in own]
        folder = "" if self._overrides["check.rootSignature"] else settings.project_folder
        settings, own = configuration.with_root_signature(settings, folder)
        if problems := problems + own:
            raise CommandError(" ".join(problems))
        return replace(settings, compiler=self._compiler, compiler_arguments=self._compiler_arguments)

    def for_file(self, name: str) -> Settings:
        # Not `Path.absolute`: with its `..` kept, the parents would include the folder that was left.
        return self._read(self._chosen or self._find(Path(os.path.abspath(name)).parent))
