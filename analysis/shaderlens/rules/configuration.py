"""Settings that name flags and rules, which only this layer can check."""

from collections.abc import Mapping

from shaderlens.base.settings import Settings
from shaderlens.base.wording import suggestion
from shaderlens.passes.flags.catalog import FLAG_NAMES, find_flag
from shaderlens.passes.spirv.capabilities import CALLED_FOR_BY, find_capability
from shaderlens.rules.rule import all_rules


def updated(settings: Settings, values: Mapping[str, object]) -> tuple[Settings, list[str]]:
    """`Settings.updated`, which also checks the names of flags and rules."""
    changed, problems = settings.updated(values)
    for name in changed.forbidden_flags:
        if name not in settings.forbidden_flags and not (find_flag(name) or find_capability(name)):
            problems.append(
                f"'check.forbid': {name!r} is no known shader flag or SPIR-V capability.{_nearest(name)}"
            )
    for name in sorted(dict(changed.severities).keys() - dict(settings.severities).keys()):
        if name not in all_rules():
            problems.append(f"'rules.{name}' names no rule.{suggestion(name, all_rules())}")
    return changed, problems


def _nearest(name: str) -> str:
    names = [*FLAG_NAMES, *CALLED_FOR_BY]
    containing = (known for known in names if len(name) > 2 and name.lower() in known.lower())
    return suggestion(name, names) or suggestion(next(containing, ""), names) or " docs/flags.md lists them."
