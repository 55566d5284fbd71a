"""The resources, members and semantics that instructions use, and the names of their operands."""

import re
from collections.abc import Iterator, Sequence

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable, shortened
from shaderlens.ide.hints import Hint, providers
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.views import ExtractValue
from shaderlens.passes.decode.catalog import description_of
from shaderlens.passes.decode.glossary import Naming, naming_in
from shaderlens.passes.decode.origins import is_handle, resource_name, result_of
from shaderlens.passes.decode.places import signature_element, value_lane
from shaderlens.passes.decode.reading import brief_reading, names_something
from shaderlens.syntax.layout import first_token, layout
from shaderlens.syntax.statements import Form, Instruction, Span

_LIKE_A_REGISTER = re.compile(r"\br\d+\b")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@providers.add(20)
def name_hints(
    module: Module, function: Function, visible: Sequence[Instruction], settings: Settings
) -> Iterator[Hint]:
    candidates = [each for each in visible if _may_have_name(each.form)] if settings.resource_hints else []
    naming = naming_in(module, function) if candidates else None
    for instruction in candidates:
        if naming and (name := _name(instruction, naming)):
            # `r0` in a hint is PIX's register, so a member of that name is written `r₀`.
            label = _LIKE_A_REGISTER.sub(
                lambda found: found[0].translate(_SUBSCRIPTS), shortened(printable(name))
            )
            start = first_token(instruction)
            if instruction.name:
                equals = instruction.text.index("=", start.end)
                yield Hint(Span(instruction, equals, equals + 1), label)
            else:
                yield Hint(start, label, before=True)


@memoized
def _may_have_name(form: Form) -> bool:
    if description := description_of(form):
        return names_something(description) or description.hlsl[""].startswith("SV_")
    return ExtractValue.of(form) is not None or is_handle(form.type)


def _name(instruction: Instruction, naming: Naming) -> str:
    if is_handle(instruction.form.type):
        return resource_name(result_of(instruction), naming)
    description = description_of(instruction.form)
    if description is None:
        return str(value_lane(instruction, naming) or "")
    if description.handles:
        is_known = any(resource_name(instruction.operand(index), naming) for index in description.handles)
    else:
        is_known = not names_something(description) or signature_element(instruction, naming) is not None
    return brief_reading(instruction, naming).removesuffix(" …") if is_known else ""


@providers.add(30)
def operand_hints(
    module: Module, function: Function, visible: Sequence[Instruction], settings: Settings
) -> Iterator[Hint]:
    for call in visible if settings.operand_hints else ():
        if description := description_of(call.form):
            for span, operand in zip(layout(call).operands, description.operands, strict=False):
                yield Hint(
                    span, f"{description.name if operand.name == 'opcode' else operand.name}:", before=True
                )
