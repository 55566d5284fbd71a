"""An instruction under validation, and the words, spans and fixes that its findings need."""

from collections.abc import Iterator, Mapping

from shaderlens.base.lazy import lazy
from shaderlens.base.wording import shortened
from shaderlens.model.entries import Element
from shaderlens.model.enums import Stage
from shaderlens.model.function import Definitions, Function
from shaderlens.model.operations import Operation
from shaderlens.model.resources import Properties
from shaderlens.model.symbols import Symbols
from shaderlens.passes.decode.glossary import Naming
from shaderlens.passes.decode.origins import resource_name
from shaderlens.rules.rule import Finding, Fix, Note, Rule
from shaderlens.rules.validator.entries import Entry
from shaderlens.rules.validator.facts import Facts, Target
from shaderlens.rules.validator.fields import Field, Part, field_span, record_field, whole
from shaderlens.rules.validator.handles import class_of, handle_properties
from shaderlens.rules.validator.matrices import Matrix
from shaderlens.syntax.edits import Edit
from shaderlens.syntax.layout import Layout, layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Instruction, Span
from shaderlens.syntax.types import HALF, Type, TypeKind
from shaderlens.syntax.values import Value

Findings = Iterator[Finding]
RESULT = "the result"
"""Stands among the names of a call's operands."""


class Site:
    def __init__(self, instruction: Instruction, scope: Definitions, target: Target) -> None:
        self.instruction = instruction
        self.form = instruction.form
        self.scope = scope
        self.target = target
        self.facts = target.facts

    @lazy
    def layout(self) -> Layout:
        return layout(self.instruction)

    def at(self, rule: Rule, message: str, index: int | None = None) -> Finding:
        return rule.at(self.span(index), message)

    def span(self, index: int | None = None) -> Span:
        """An operand, else the callee or the opcode; always on the instruction's first line."""
        span = self.layout.keyword
        if index is not None:
            span = self.layout.operand(index)
        elif self.form.callee_name:
            span = self.layout.mention(self.form.callee_name)
        return self.layout.keyword if "\n" in self.instruction.text[: span.start] else span


class Call(Site):
    """A `dx.op` call whose operands match its operation's, so they can be asked for by name."""

    def __init__(
        self, instruction: Instruction, scope: Definitions, target: Target, operation: Operation
    ) -> None:
        super().__init__(instruction, scope, target)
        self.operation = operation
        self.name = operation.name

    def __getitem__(self, operand: str) -> Value:
        return self.form.operands[self.operation.positions[operand]].filled(self.instruction.names)

    @lazy
    def types(self) -> dict[str, Type]:
        """Of each operand, and of `RESULT`."""
        operands = zip(self.operation.positions, self.form.operands[1:], strict=False)
        return {**{name: operand.type for name, operand in operands}, RESULT: self.form.type}

    @lazy
    def matrices(self) -> dict[str, Matrix]:
        return {name: self.facts.matrices[of] for name, of in self.types.items() if of in self.facts.matrices}

    def operand_name(self, index: int) -> str:
        return self.operation.operands[index - 1].name

    def numbered(self, stem: str) -> list[str]:
        """The operands `coord0`, `coord1` and so on."""
        return [name for lane in range(4) if (name := f"{stem}{lane}") in self.operation.positions]

    def written(self, operand: str) -> str:
        """The operand's value as it stands in the text."""
        return shortened(self[operand].text)

    def fault(self, rule: Rule, operand: str | None, message: str, *fixes: Fix) -> Finding:
        return rule.at(self.span(self.operation.positions.get(operand or RESULT)), message, fixes=fixes)

    def fix(self, title: str, values: Mapping[str, str]) -> Fix:
        spans = {name: self.layout.operand(self.operation.positions[name]) for name in values}
        return Fix(
            title, tuple(Edit(spans[name], f"{self[name].type} {text}") for name, text in values.items())
        )

    def unused(self, rule: Rule, operand: str, reason: str) -> Finding:
        """For a slot that must be `undef` and is not."""
        fix = self.fix(f"Put undef in {operand}", {operand: "undef"})
        # An offset that is not constant sets a shader flag, so without it the declared flags may be wrong.
        is_offset = operand.startswith("offset")
        fixes = [] if is_offset and self[operand].is_local else [fix._replace(is_certain=not is_offset)]
        return self.fault(rule, operand, f"{operand} must be undef: {reason}.", *fixes)

    def missing(self, rule: Rule, operand: str, reason: str) -> Finding:
        """For a slot that must not be `undef` and is."""
        fix = self.fix(f"Put zero in {operand}", {operand: self.zero(operand)})
        return self.fault(rule, operand, f"{operand} is {self.written(operand)}, but {reason}.", fix)

    def zero(self, operand: str) -> str:
        of = self[operand].type
        if of.kind is TypeKind.FLOAT:
            return "0xH0000" if of is HALF else "0.000000e+00"
        return "0" if of.kind is TypeKind.INTEGER else "zeroinitializer"

    def wrong_resource(self, rule: Rule, operand: str, needed: str) -> Finding:
        return self.fault(rule, operand, f"{self.name} needs {needed}, not {self.title(operand)}.")

    def at_maker(self, rule: Rule, operand: str, message: str) -> Finding:
        """For the faults that the validator reports where a handle is made, not where it is used."""
        maker = self.scope.producer(self[operand])
        if maker is None:
            return self.fault(rule, operand, message)
        used = Note(self.span(self.operation.positions[operand]), f"{self.name} uses it here.")
        return rule.at(Site(maker, self.scope, self.target).span(), message, (used,))

    def resource(self, operand: str) -> Properties | None:
        """None where the text does not tell what the handle is."""
        value = self[operand]
        return handle_properties(value.text if value.is_local else None, self.scope, self.facts)

    def title(self, operand: str) -> str:
        """The resource behind a handle: `Albedo (Texture2D)`."""
        properties = self.resource(operand)
        if properties and class_of(properties) is None:
            return f"{self.written(operand)} (not a valid handle)"
        naming = Naming(self.facts.glossary, self.scope, "")
        name = resource_name(self[operand], naming) or self.written(operand)
        return f"{name} ({properties.hlsl_type})" if properties else name


def a_shader(stage: Stage | None) -> str:
    return f"{'an' if stage[0] in 'ai' else 'a'} {stage} shader" if stage else "a shader of no known kind"


def function_span(function: Function) -> Span:
    """Where the validator reports what concerns a whole function."""
    return layout(function.start).name


def name_span(symbols: Symbols, name: str) -> Span:
    return layout(symbols.definitions[name]).name


class EntrySite:
    """An entry point under validation. Its findings stand in the metadata, on the number to change."""

    def __init__(self, entry: Entry, symbols: Symbols, facts: Facts) -> None:
        self.entry = entry
        self.symbols = symbols
        self.facts = facts

    def fault(self, rule: Rule, field: Field | None, message: str, *notes: Note) -> Finding:
        if self.facts.is_library:
            point = self.entry.point
            notes = (
                *notes,
                Note(name_span(self.symbols, point.node), f"It is about {short_name(point.function)}."),
            )
        return rule.at(field_span(self.symbols, field or whole(self.entry.properties)), message, notes)

    def bounded(self, rule: Rule, name: str, title: str, least: int, most: int) -> Findings:
        """For a number in the stage's state."""
        field = self.entry.state[name]
        if not least <= field.value <= most:
            yield self.fault(rule, field, f"The {title} is {field.value:,}; it must be {least} to {most:,}.")

    def at_element(
        self, rule: Rule, element: Element, part: Part, fault: str, other: Element | None = None
    ) -> Finding:
        """`fault` is the rest of a sentence about the element."""
        notes = (
            [Note(name_span(self.symbols, other.node), f"{element_title(other)} is here.")] if other else []
        )
        field = record_field(self.symbols, element.node, part)
        return self.fault(rule, field, f"{element_title(element)} {fault}.", *notes)


def element_title(element: Element) -> str:
    return shortened(element.semantic()) if element.name else "An element without a name"
