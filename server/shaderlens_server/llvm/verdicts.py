"""The diagnostics that come from LLVM's child process."""

from collections.abc import Callable, Sequence

from shaderlens.base.registry import log
from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.spirv.capabilities import find_capability
from shaderlens.passes.spirv.target import has_spirv_triple
from shaderlens.rules.checks.flags.forbidden import forbidden_capabilities
from shaderlens.rules.diagnose import Diagnostic, locate
from shaderlens.rules.rule import Finding, Severity
from shaderlens_server.llvm.availability import NOT_INSTALLED, has_llvm

_SHIFTS_NAMES = ("Misnumbered", "UndefinedLabel", "Redefined", "SyntaxMisplaced")
"""After one of these, LLVM would take names in the same function for other values and blocks."""


def llvm_diagnostics(
    source: Source,
    settings: Settings,
    own: Sequence[Diagnostic],
    no_verdict: Callable[[str], object] = log.warning,
    is_one_of_many: bool = False,
) -> list[Diagnostic]:
    """Blocks until the child answers; `checkpoint` cancels it. Repeats nothing in `own`.

    `no_verdict` is told, in a sentence, when the verifier did not finish. `is_one_of_many` saves a process
    for each SPIR-V module, but leaves no requirements with it for a lens.
    """
    modules = source.modules if settings.run_verifier else ()
    findings = [
        finding
        for module in modules
        for finding in _findings(module, settings, own, no_verdict, is_one_of_many)
    ]
    taken = {found.range.start.line for found in own if found.severity is Severity.ERROR}
    verdicts = [found for found in locate(findings, source, settings) if found.range.start.line not in taken]
    return verdicts + _forbidden_capabilities(source, settings, own, no_verdict)


def _forbidden_capabilities(
    source: Source, settings: Settings, own: Sequence[Diagnostic], no_verdict: Callable[[str], object]
) -> list[Diagnostic]:
    """Those that only the back end can tell. A gate was asked for, so this runs without the verifier too."""
    if not any(map(find_capability, settings.forbidden_flags)):
        return []
    from shaderlens_server.llvm.spirv import requirements

    if not has_llvm() and any(map(has_spirv_triple, source.modules)):
        no_verdict(f"Forbidding a SPIR-V capability {NOT_INSTALLED}.")
    findings = [
        finding
        for module in filter(has_spirv_triple, source.modules)
        for finding in forbidden_capabilities(module, settings, requirements(module, settings))
    ]
    known = {(found.range, found.message) for found in own}
    return [
        found for found in locate(findings, source, settings) if (found.range, found.message) not in known
    ]


def _findings(
    module: Module,
    settings: Settings,
    own: Sequence[Diagnostic],
    no_verdict: Callable[[str], object],
    is_one_of_many: bool,
) -> list[Finding]:
    # With psutil, these are too much for the server's start-up.
    from shaderlens_server.llvm.spirv import back_end_failure, lowers_in_trial
    from shaderlens_server.llvm.verifier import NoVerdict, verify

    own = [found for found in own if module.first_line <= found.range.start.line < module.end_line]
    unreadable = {module.function_at(found.range.start.line) for found in own if found.code in _SHIFTS_NAMES}
    findings: list[Finding] = []
    try:
        findings.extend(verify(module, [f for f in module.functions if f not in unreadable]))
    except NoVerdict as reason:
        no_verdict(f"LLVM's verifier {reason}, so there is no verdict on this text.")
        return findings
    is_invalid = findings or any(found.code.startswith(("Undefined", *_SHIFTS_NAMES)) for found in own)
    is_wanted = ("SpirvBackEndFailed", "off") not in settings.severities
    if is_invalid or not is_wanted or (is_one_of_many and lowers_in_trial(module, settings)):
        return findings
    return back_end_failure(module, settings)
