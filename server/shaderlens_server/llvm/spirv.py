"""Lowers a module with LLVM's SPIR-V back end. These calls block; `checkpoint` cancels them."""

import re

from shaderlens.base.settings import Settings
from shaderlens.base.wording import shortened
from shaderlens.ide.lenses import spirv_anchor
from shaderlens.model.module import Module
from shaderlens.passes.spirv.assembly import Assembly
from shaderlens.passes.spirv.capabilities import unavailable_capability
from shaderlens.passes.spirv.requirements import Requirements, known_requirements, remember
from shaderlens.passes.spirv.target import has_spirv_triple, lowering_triple
from shaderlens.rules.checks.text.llvm import BACK_END_FAILED
from shaderlens.rules.rule import Finding
from shaderlens.syntax.layout import layout
from shaderlens_server.llvm.draft import encoded
from shaderlens_server.llvm.messages import parse_error
from shaderlens_server.llvm.runner import runner
from shaderlens_server.llvm.wire import Job, Task

_SOURCE_PLACE = re.compile(r"(?:^[Pp]ython\S*: )?\S*[/\\]([\w.]+:\d+)")
_UNMET = "Unable to meet SPIR-V requirements"
_CANNOT_DECLARE = "LLVM's SPIR-V back end cannot declare"


class NoSpirv(Exception):
    """Its message is a sentence that says why."""


def binary(module: Module, settings: Settings) -> bytes:
    return _lower(module, settings, Task.BINARY)


def assembly(module: Module, settings: Settings) -> Assembly:
    return Assembly(_lower(module, settings, Task.ASSEMBLY).decode(errors="replace"))


def requirements(module: Module, settings: Settings) -> Requirements:
    """Also leaves them with the module, for its lens and hovers."""
    found = known_requirements(module, settings)
    if found is None or found.failure:  # The runner knows which failures are worth another try.
        try:
            found = assembly(module, settings).requirements
        except NoSpirv as failure:
            found = Requirements(failure=str(failure))
        remember(module, settings, found)
    return found


def requirements_json(module: Module, settings: Settings) -> dict[str, list[str]] | None:
    """The `spirv` key of `analyze --json`."""
    found = requirements(module, settings)
    if found.failure:
        return None
    return {"capabilities": list(found.capabilities), "extensions": list(found.extensions)}


def lowers_in_trial(module: Module, settings: Settings) -> bool:
    """Starts no process of its own. False proves nothing: `back_end_failure` must then decide."""
    if settings.spirv_extensions or "-amd-" in module.triple:  # The child could not take them back.
        return False
    try:
        _lower(module, settings, Task.TRIAL)
    except NoSpirv:
        return False
    return True


def back_end_failure(module: Module, settings: Settings) -> list[Finding]:
    """The one finding that says why a whole SPIR-V module has no SPIR-V."""
    anchor = spirv_anchor(module)
    if not anchor or module.is_fragment or module.is_broken:
        return []
    failure = requirements(module, settings).failure
    if failure.startswith(_CANNOT_DECLARE) and (unavailable := unavailable_capability(module)):
        anchor = unavailable[1].statements[0]
    return [BACK_END_FAILED.at(layout(anchor).whole, failure)] if failure else []


def _lower(module: Module, settings: Settings, task: Task) -> bytes:
    if not has_spirv_triple(module):
        found = f"the triple is {module.triple}" if module.triple else "there is no `target triple`"
        raise NoSpirv(f"LLVM's SPIR-V back end needs a spirv, spirv32 or spirv64 triple; {found}.")
    first = module.first_line + bool(module.separator)
    text = encoded("\n".join(module.document.lines(first, module.end_line)))
    extensions = tuple(sorted(set(settings.spirv_extensions)))
    outcome = runner.run(Job(task, text, lowering_triple(module), extensions))
    if unknown := re.search(r"--spirv-ext option: (.*)", outcome.printed):
        raise NoSpirv(f"LLVM's SPIR-V back end refuses the list of extensions. {_summary(unknown[1])}")
    if error := parse_error(outcome.rejection):
        raise NoSpirv(f"LLVM 22 cannot read line {first + error.line + 1}: {_summary(error.message)}")
    if outcome.rejection:
        raise NoSpirv(f"LLVM 22 rejects the module: {_summary(outcome.rejection)}")
    if _UNMET in outcome.printed and (unavailable := unavailable_capability(module)):
        name, cause = unavailable
        raise NoSpirv(f"{_CANNOT_DECLARE} {name} for this triple, and {cause.reason} needs it.")
    if outcome.failure:
        last_words = f": {_summary(outcome.printed)}" if outcome.printed else "."
        raise NoSpirv(f"LLVM's SPIR-V back end {outcome.failure}{last_words}")
    return outcome.output


def _summary(message: str) -> str:
    """One line, without the folders of the machine that LLVM was built on."""
    return shortened(" ".join(_SOURCE_PLACE.sub(r"\1", message[:2000]).split()), 400)
