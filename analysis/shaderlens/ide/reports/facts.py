"""The facts about a file as JSON data, in the shape that docs/cli.md fixes."""

from collections.abc import Sequence
from typing import Any

from shaderlens.model.enums import Dialect, version_text
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import flags_in, mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.results import FunctionFlags
from shaderlens.passes.pix.entry import PixEntry
from shaderlens.passes.pix.numbering import pix_numbering
from shaderlens.passes.uniformity.analysis import uniformity_of
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.syntax.document import Range
from shaderlens.syntax.names import plain_name

Json = dict[str, Any]


def _place(where: Range) -> Json:
    return {"line": where.start.line + 1, "column": where.start.column + 1}


def diagnostic_json(diagnostic: Diagnostic) -> Json:
    origin = diagnostic.origin
    return {
        **_place(diagnostic.range),
        "severity": diagnostic.severity.value,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "related": [{**_place(where), "message": message} for where, message in diagnostic.notes],
        "source": origin and {"file": origin.file, "line": origin.line, "column": origin.column},
    }


def _pix_json(line: int, entry: PixEntry) -> Json:
    if entry.split_into:
        return {"line": line, "split": True}
    facts: Json = {"line": line, "inst": entry.instruction, "reg": entry.register}
    facts["alloca"] = entry.alloca and list(entry.alloca)
    if write := entry.write:
        facts["write"] = {
            **write.registers._asdict(),
            "index_inst" if write.is_dynamic else "index": write.offset,
        }
    return {key: value for key, value in facts.items() if value is not None}


def _function_json(module: Module, result: FunctionFlags, variables: bool, uniformity: bool) -> Json:
    function = result.function
    facts: Json = {
        "name": plain_name(function.name),
        "line": module.document.line_of(function.start) + 1,
        "flags": mask_text(result.mask),
        "flag_names": [flag.name_in(module.dialect) for flag in flags_in(result.mask)],
    }
    if result.minimum_model:
        facts["min_shader_model"] = version_text(result.minimum_model.model)
    if not result.is_reachable:
        facts["unreachable"] = True
    numbering = pix_numbering(module)
    if (numbers := numbering.instruction_range(function)) is not None:
        facts["pix_range"] = [numbers.start, numbers.stop]
    if added := numbering.variables(function):
        facts["pix_variables"] = [
            {"reg": each.number, "name": each.name, "function": each.source_function, "line": each.line}
            for each in added.registers()
        ]
    if variables:
        from shaderlens.passes.pressure.allocation import allocated_variables  # Most runs do without it.

        facts["variables"] = allocated_variables(function, module.types)
    if uniformity:
        facts["varying"] = uniformity_of(module).varying(function)
    return facts


def module_json(
    module: Module, diagnostics: Sequence[Diagnostic], variables: bool = False, uniformity: bool = False
) -> Json:
    """`diagnostics` may be the whole file's."""
    flags, shader, line_of = module_flags(module), module.shader, module.document.line_of
    facts: Json = {
        "dialect": module.dialect.value,
        "stage": shader.stage and shader.stage.value,
        "shader_model": shader.model and version_text(shader.model),
        "flags": mask_text(flags.mask),
        "flag_names": [flag.name_in(module.dialect) for flag in flags_in(flags.mask)],
        "feature_info": mask_text(flags.features),
        "partial": flags.is_partial,
    }
    if module.dialect is Dialect.DXIL:
        facts["declared_flags"] = mask_text(module.declared_flags.mask) if module.declared_flags else None
    return facts | {
        "functions": [
            _function_json(module, f, variables, uniformity)
            for f in flags.functions.values()
            if f.function.header
        ],
        "pix": [_pix_json(line_of(i) + 1, entry) for i, entry in pix_numbering(module).entries()],
        "diagnostics": [
            diagnostic_json(found)
            for found in diagnostics
            if module.first_line <= found.range.start.line < module.end_line
        ],
    }


def file_json(identity: Json, modules: Sequence[Module], reports: Sequence[Json]) -> Json:
    """The first module's keys, every module's diagnostics, and the modules if there are several."""
    if len(reports) == 1:
        return {**identity, **reports[0]}
    return {
        **identity,
        **reports[0],
        "diagnostics": [found for report in reports for found in report["diagnostics"]],
        "modules": [
            {**identity, "name": m.title, **report} for m, report in zip(modules, reports, strict=True)
        ],
    }
