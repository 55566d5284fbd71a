"""A container's parts repeat what the module says, and the runtime reads only the parts."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.passes.container.problems import Fault
from shaderlens.rules.rule import Finding, Rule, Severity, checks
from shaderlens.rules.whole_module import declaration_span


def _rule(name: str, validator_text: str, explanation: str, wrong: str, right: str) -> Rule:
    return Rule(
        name, Severity.ERROR, explanation, wrong, right, validator_text=validator_text, needs_container=True
    )


_PARTS = "; parts: SFI0 ISG1 OSG1 PSV0 DXIL"
_RULES = {
    Fault.DIFFERS: _rule(
        "ContainerPartMatches",
        r"Container part '.*' does not match expected for module",
        """
        The feature info, a signature, the pipeline state or the runtime data is not what the module gives. A
        tool changed the code and kept the old parts, or the other way round. Write the container again.
        """,
        "; SFI0: 0x0\n!0 = !{i32 0, i64 524288}",
        "; SFI0: 0x4000\n!0 = !{i32 0, i64 524288}",
    ),
    Fault.REPEATED: _rule(
        "ContainerPartRepeated",
        r"More than one container part '.*'",
        "A container has each part at most once.",
        "; parts: SFI0 SFI0 ISG1 OSG1 PSV0 DXIL",
        _PARTS,
    ),
    Fault.MISSING: _rule(
        "ContainerPartMissing",
        r"Missing part '.*' required by module",
        """
        A shader needs its feature info, signatures and pipeline state, and a library its runtime data. Only
        debug info, reflection, private data and the root signature may be stripped.
        """,
        "; parts: SFI0 ISG1 OSG1 DXIL",
        _PARTS,
    ),
    Fault.MISPLACED: _rule(
        "ContainerPartInvalid",
        r"Unknown part '.*' found in DXIL container",
        """
        The part is unknown, malformed, or belongs to another kind of module. Keep data of your own in `PRIV`.
        """,
        f"{_PARTS} MINE",
        f"{_PARTS} PRIV",
    ),
    Fault.CONTENT_DIFFERS: _rule(
        "ContainerContentMatches",
        r"DXIL container mismatch for '.*' between '.*' part",
        """
        A field of the pipeline state is not what the module gives. Tools that move bindings or change the
        thread group must change `PSV0` too.
        """,
        "; PSV0: NumThreads=(8,8,1)\n!1 = !{i32 64, i32 1, i32 1}",
        "; PSV0: NumThreads=(64,1,1)\n!1 = !{i32 64, i32 1, i32 1}",
    ),
    Fault.MALFORMED: _rule(
        "ContainerContentInvalid",
        r"In '.*', '.*' is not well-formed",
        "The sizes and offsets in the pipeline state do not add up, so the runtime cannot read it.",
        "; PSV0: states 3 resources, and holds 2",
        "; PSV0: states 2 resources, and holds 2",
    ),
    Fault.UNUSED_ITEM: _rule(
        "ContainerUnusedItemInTable",
        r"In '.*', '.*' is not used",
        "The pipeline state's tables of strings and of semantic indices hold only what it uses.",
        '; PSV0: strings "" "main" "unused"',
        '; PSV0: strings "" "main"',
    ),
    Fault.PROGRAM_VERSION: _rule(
        "SmProgramVersion",
        r"Program Version is \S+ but Dxil Module shader model version is",
        "The header before the bitcode states the shader model too, and the runtime believes the header.",
        '; DXIL: header says 6.0\n!1 = !{!"cs", i32 6, i32 6}',
        '; DXIL: header says 6.6\n!1 = !{!"cs", i32 6, i32 6}',
    ),
}


@checks.add()
def container_parts(module: Module, _: Settings) -> Iterator[Finding]:
    compiled = module.compiled
    if (
        compiled
        and compiled.container.part("DXIL")
        and not compiled.container.is_pdb
        and module.shader.has_metadata
    ):
        from shaderlens.passes.container.parts import container_problems  # Text does without the readers.

        for fault, message, node in container_problems(module, compiled.container):
            yield _RULES[fault].at(declaration_span(module, node), message)
