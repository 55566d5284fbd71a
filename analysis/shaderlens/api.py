"""The Python API that docs/api.md names. Everything else in the package may change between releases."""

from collections.abc import Mapping
from typing import Any

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.base.settings import SettingError, Settings
from shaderlens.ide.reports.facts import file_json, module_json
from shaderlens.model.source import Source
from shaderlens.passes.flags.catalog import flags_in
from shaderlens.rules.configuration import updated
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.foreign import recognise
from shaderlens.syntax.terminal import without_colours


def analyze(
    text: str,
    *,
    settings: Mapping[str, object] | None = None,
    variables: bool = False,
    uniformity: bool = False,
) -> dict[str, Any]:
    """What `shaderlens analyze --json` prints, less `file`.

    Raises `ValueError` for a wrong setting, and for text that is too large or is not LLVM IR.
    """
    chosen, problems = updated(Settings(), settings or {})
    if problems:
        raise SettingError(" ".join(problems))
    if len(text) > MAX_FILE_BYTES:
        raise ValueError(f"The text is larger than shaderlens's limit of {MAX_FILE_BYTES >> 20} MB.")
    text = without_colours(text)
    if foreign := recognise(text):
        raise ValueError(foreign.message)
    source = Source.parse(text)
    diagnostics = diagnose(source, chosen)
    reports = [module_json(module, diagnostics, variables, uniformity) for module in source.modules]
    return file_json({}, source.modules, reports)


def flag_names(mask: int) -> list[str]:
    """LLVM's names for the bits of a module mask, lowest first."""
    return [flag.name for flag in flags_in(mask)]
