"""A module in a few plain values: one row of a report on a folder, and what two folders are compared by."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from shaderlens.model.debug_info.markers import is_debug_marker
from shaderlens.model.enums import Version, version_text
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import Flag, flags_in, mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.results import Cause
from shaderlens.passes.identity import code_hash, module_hash
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.rules.diagnose import origin_of

Json = dict[str, Any]

_PLACES_OF_A_FLAG = 5


def compiler_of(module: Module) -> str:
    return ", ".join(
        dict.fromkeys(filter(None, (node.string(0) for node in module.symbols.listed("!llvm.ident"))))
    )


def survey(module: Module) -> Json:
    """docs/folders.md lists the keys."""
    shader, flags = module.shader, module_flags(module)
    models = [result.minimum_model.model for result in flags.functions.values() if result.minimum_model]
    overlooked = [cause.flag for cause in flags.overlooked(None, flags.reach(None))]
    groups = (pair for function in module.functions for run in function.runs for pair in run.by_form.items())
    return {
        "name": module.title,
        "first_line": module.first_line + 1,
        "dialect": module.dialect.value,
        "stage": shader.stage and shader.stage.value,
        "shader_model": _text(shader.model),
        "min_shader_model": _text(max(models, default=None)),
        "validator": _text(shader.validator),
        "compiler": compiler_of(module),
        "flags": mask_text(flags.mask),
        "needs": [_need(module, flag) for flag in (*flags_in(flags.mask), *overlooked)],
        "pressure": max((pressure_of(f, module.types).peak.amount for f in module.functions), default=0),
        "instructions": sum(len(group) for form, group in groups if not is_debug_marker(form)),
        "hash": module_hash(module),
        "code_hash": code_hash(module),
    }


def place_text(place: Json) -> str:
    """Of a place that needs a flag: in the HLSL if that is known."""
    source = place["source"]
    return f"{source['file']}:{source['line']}" if source else f"line {place['line']}"


def _text(version: Version | None) -> str | None:
    return version_text(version) if version else None


def _need(module: Module, flag: Flag) -> Json:
    flags = module_flags(module)
    causes = flags.needs(flag)
    return {
        "flag": flag.name_in(module.dialect),
        "bit": flag.bit,
        "in_mask": bool(flags.mask & flag.mask),
        "by_version": bool(causes) and all(cause.reason.is_old_validators for cause in causes),
        "count": len(causes),
        "places": list(islice(_places(module, causes), _PLACES_OF_A_FLAG)),
    }


def _places(module: Module, causes: list[Cause]) -> Iterator[Json]:
    """One for each HLSL line; without debug info, one for each reason."""
    seen: set[object] = set()
    for cause in causes:
        origin = origin_of(cause.statement, module.symbols)
        if (key := (origin.file, origin.line) if origin else cause.reason.text) not in seen:
            seen.add(key)
            yield {
                "line": module.document.line_of(cause.statement) + 1,
                "reason": cause.reason.text.replace("`", ""),
                "source": origin and {"file": origin.file, "line": origin.line, "text": origin.source},
            }
