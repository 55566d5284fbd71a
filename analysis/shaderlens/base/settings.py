"""Every setting, under the one key that the editor, `shaderlens.toml` and docs/settings.md use."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from shaderlens.base.wording import listed, suggestion

SEVERITY_WORDS = ("error", "warning", "information", "hint", "off")


class SettingError(ValueError):
    """Its message names the key."""


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise SettingError("must be true or false.")
    return value


def _words(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise SettingError("must be a list of strings.")
    return tuple(value)


def _count(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 0:
        raise SettingError("must be a whole number, or 0 for no limit.")
    return value


def _shader_model(value: object) -> tuple[int, int] | None:
    if not isinstance(value, str):  # As a TOML or JSON number, 6.10 would read as 6.1.
        raise SettingError('must be a shader model in quotes, such as "6.5".')
    found = re.fullmatch(r"(?:([6-9])[._]([0-9]{1,2}))?", value)
    if not found:
        raise SettingError("must be a shader model from 6.0 on, such as 6.5.")
    return (int(found[1]), int(found[2])) if found[0] else None


def _severities(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, Mapping):
        raise SettingError("must map rule names to severities.")
    for name, word in value.items():
        if word not in SEVERITY_WORDS:
            raise SettingError(f"gives {name} the severity {word!r}; use {listed(SEVERITY_WORDS, 'or')}.")
    return tuple(sorted(value.items()))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise SettingError("must be a string.")
    return value


def _pairs(value: object) -> tuple[tuple[str, str], ...]:
    table = {} if value == [] else value  # Lua sends an empty table as a list.
    if not isinstance(table, Mapping) or not all(isinstance(item, str) for item in table.values()):
        raise SettingError("must map strings to strings.")
    return tuple(table.items())


def _setting(key: str, default: Any, read: Callable[[object], object] = _switch) -> Any:
    return field(default=default, metadata={"key": key, "read": read})


@dataclass(frozen=True)
class Settings:
    register_hints: bool = _setting("hints.registers", True)
    instruction_hints: bool = _setting("hints.instructionNumbers", False)
    alloca_hints: bool = _setting("hints.allocas", True)
    write_hints: bool = _setting("hints.writes", True)
    resource_hints: bool = _setting("hints.resources", True)
    operand_hints: bool = _setting("hints.operandNames", False)
    variable_hints: bool = _setting("hints.variables", False)
    pressure_hints: bool = _setting("hints.pressure", False)
    varying_hints: bool = _setting("hints.varying", False)
    flag_lenses: bool = _setting("lenses.flags", True)
    pressure_lenses: bool = _setting("lenses.pressure", True)
    run_lenses: bool = _setting("lenses.run", True)
    spirv_lenses: bool = _setting("lenses.spirv", True)
    forbidden_flags: tuple[str, ...] = _setting("check.forbid", (), _words)
    max_shader_model: tuple[int, int] | None = _setting("check.maxShaderModel", None, _shader_model)
    pressure_budget: int = _setting("check.pressureBudget", 0, _count)
    run_verifier: bool = _setting("check.verifier", True)
    severities: tuple[tuple[str, str], ...] = _setting("rules", (), _severities)
    spirv_extensions: tuple[str, ...] = _setting("spirv.extensions", (), _words)
    source_paths: tuple[tuple[str, str], ...] = _setting("source.pathMap", (), _pairs)
    pdb_folders: tuple[str, ...] = _setting("source.pdbFolders", (), _words)
    root_signature: str = _setting("check.rootSignature", "", _text)
    profile: str = _setting("compile.profile", "", _text)
    entry: str = _setting("compile.entry", "", _text)
    defines: tuple[str, ...] = _setting("compile.defines", (), _words)
    includes: tuple[str, ...] = _setting("compile.includes", (), _words)
    compile_arguments: tuple[str, ...] = _setting("compile.arguments", (), _words)
    file_arguments: tuple[tuple[str, str], ...] = _setting("compile.files", (), _pairs)

    # No key sets these.
    project_folder: str = ""
    """Where `shaderlens.toml` is. Relative paths in settings start there."""
    lists_every_cause: bool = False
    """Not a key. Against a baseline, a cause that was past the usual limit would later pass for new."""
    compiler: str | None = None
    """The HLSL compiler that the user chose; empty for one on the PATH; None where none may run."""
    compiler_arguments: tuple[str, ...] = ()
    """The user's own for it, which need not be on the list of harmless ones."""
    compiler_lowers: bool = False
    """Whether Clang must give DXIL, which needs its DirectX back end, and not the IR before that."""

    def updated(self, values: Mapping[str, object]) -> tuple["Settings", list[str]]:
        """Applies nested or dotted keys. A wrong one is skipped and described in the list."""
        changes: dict[str, Any] = {}
        problems = []
        for key, value in _flattened(values):
            if key not in SETTING_FIELDS:
                problems.append(f"'{key}' is not a setting.{suggestion(key, SETTING_FIELDS)}")
            elif value is not None:
                try:
                    changes[SETTING_FIELDS[key].name] = SETTING_FIELDS[key].metadata["read"](value)
                except SettingError as error:
                    problems.append(f"'{key}' {error}")
        if "severities" in changes:
            changes["severities"] = tuple(
                sorted({**dict(self.severities), **dict(changes["severities"])}.items())
            )
        return replace(self, **changes), problems


SETTING_FIELDS = {setting.metadata["key"]: setting for setting in fields(Settings) if setting.metadata}


def _flattened(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in values.items():
        key = f"{prefix}{name}"
        if isinstance(value, Mapping) and key not in SETTING_FIELDS and not prefix:
            yield from _flattened(value, f"{key}.")
        elif value != [] or (key in SETTING_FIELDS and key != "rules"):  # Lua sends an empty table as a list.
            yield key, value
