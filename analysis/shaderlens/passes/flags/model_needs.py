"""Everything in a module that needs more than a given shader model."""

from collections.abc import Iterator

from shaderlens.model.enums import Version
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_name
from shaderlens.passes.flags import minimum_model
from shaderlens.passes.flags.dxc_handles import LATEST_VALIDATOR
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.results import ModelNeed
from shaderlens.syntax.statements import Statement

_CHOSEN_BY_COMPILER = ("RawBufferVectorLoad", "RawBufferVectorStore", "IsHelperLane")
"""For an older model, DXC writes the same HLSL with other operations."""


def needs_above(module: Module, limit: Version) -> Iterator[tuple[ModelNeed, Statement]]:
    """The first place of each reason, by the newest rules: hardware needs what old validators overlook."""
    seen_reasons: set[str] = set()
    seen_places: set[Statement] = set()
    for need, statement in _needs(module):
        if need.model > limit and need.text not in seen_reasons and statement not in seen_places:
            seen_reasons.add(need.text)
            seen_places.add(statement)
            yield need, statement


def _needs(module: Module) -> Iterator[tuple[ModelNeed, Statement]]:
    flags = module_flags(module)
    # What a linker can translate to an older model, such as `annotateHandle`, the compiler can too.
    target = minimum_model.Profile(LATEST_VALIDATOR, is_library=True)
    reach = flags.reach(None)
    for function in reach:
        for run in function.runs:
            for form, instructions in run.by_form.items() if run.callees else ():
                if operation_name(form) not in _CHOSEN_BY_COMPILER:
                    yield ModelNeed(*minimum_model.form_model(form, target)), instructions[0]
    for need in minimum_model.flag_needs(flags.mask, LATEST_VALIDATOR):
        if need.flag and (cause := next(flags.causes(need.flag, reach, of_module=True), None)):
            yield need._replace(text=f"{cause.reason.text} ({need.text})"), cause.statement
    for function in reach:
        entry = module.shader.entry_by_function.get(function.name)
        for need in minimum_model.entry_needs(entry, flags.mask_of(function)) if entry else ():
            causes = flags.causes(need.flag, flags.reach(function), False) if need.flag else iter(())
            yield need, next((cause.statement for cause in causes), function.start)
