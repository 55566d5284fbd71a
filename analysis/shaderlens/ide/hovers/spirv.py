"""What SPIR-V makes of a module and of an instruction."""

from collections.abc import Iterator

from shaderlens.ide.cursor import Cursor
from shaderlens.ide.hovers import sections
from shaderlens.ide.lenses import spirv_anchor
from shaderlens.ide.phrases.spirv import requirements_markdown
from shaderlens.model.views import Alloca, Load, Store, view
from shaderlens.passes.spirv.needs import form_needs
from shaderlens.passes.spirv.opcodes import image_opcode
from shaderlens.passes.spirv.requirements import known_requirements
from shaderlens.passes.spirv.survival import survival
from shaderlens.passes.spirv.target import Environment, has_spirv_triple, target_of
from shaderlens.syntax.statements import Instruction


@sections.add(35)  # Before the flags, which say only what the module would need on DirectX.
def module_requirements(cursor: Cursor) -> Iterator[str]:
    """The server runs the back end, and finds the causes, before it asks for this hover."""
    is_on_anchor = cursor.statement and cursor.statement is spirv_anchor(cursor.module)
    if is_on_anchor and (requirements := known_requirements(cursor.module, cursor.settings)):
        yield requirements_markdown(cursor, requirements)


@sections.add(70)
def instruction_opcode(cursor: Cursor) -> Iterator[str]:
    module = cursor.module
    if not has_spirv_triple(module) or not cursor.instruction:
        return
    form = cursor.instruction.form
    target = target_of(module, cursor.settings)
    fate = survival(module, form, target)
    facts = [_opcode_text(cursor, cursor.instruction, fate.opcode, target)]
    known = known_requirements(module, cursor.settings)
    if known and (needs := [f"`{name}`" for name in known.names if name in form_needs(form)]):
        facts.append(f"needs {', '.join(needs)}")
    if fate.kept:
        facts.append(f"keeps `{' '.join(fate.kept)}`")
    if fate.dropped:
        facts.append(f"drops `{' '.join(fate.dropped)}`. {fate.advice}")
    yield f"**SPIR-V** {' · '.join(facts)}"


def _opcode_text(cursor: Cursor, instruction: Instruction, opcode: str, target: Environment) -> str:
    place: Instruction | None = instruction
    if isinstance(access := view(instruction), Load | Store) and cursor.function:
        place = cursor.function.producer(access.pointer)
        opcode = (place and image_opcode(instruction.form, place.form)) or opcode
    if target.is_vulkan and Alloca.of(place):
        return f"`{opcode}`, or nothing if the variable can live in registers"
    return f"`{opcode}`" if opcode else "no single opcode is known for this"
