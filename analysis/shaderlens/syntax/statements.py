"""Statements. They never change and hold no line number, so an edit elsewhere leaves them valid."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from shaderlens.syntax.keywords import TERMINATORS
from shaderlens.syntax.types import Type
from shaderlens.syntax.values import Value

Memo = dict[object, Any]
"""What `model.memo` keeps for each query."""


@dataclass(eq=False, slots=True)
class Statement:
    """Compared and hashed by identity."""

    text: str
    """From the statement's first line to its last, without anything that belongs to its neighbours."""
    column: int
    """Where `text` starts on its first line: 0 unless another statement comes before it."""
    name: str | None
    """What it defines: `%x`, `@main`, `!4`, `!dx.valver`, `#0`."""
    names: tuple[str, ...]
    """The local values, labels and numbered metadata that it mentions."""

    @property
    def mentions(self) -> tuple[str, ...]:
        """The globals, named types and attribute groups that it mentions."""
        return ()


class Span(NamedTuple):
    """Offsets into a statement's `text`. `Document.range_of` turns them into lines and columns."""

    statement: Statement
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.statement.text[self.start : self.end]


@dataclass(eq=False, slots=True, weakref_slot=True)
class Form:
    """An instruction with its local names and `!N` left blank.

    Compilers print few forms, so passes decide what they can once for each form.
    Operands are in text order: a call's are its arguments (operand 0 of a `dx.op` call is the opcode),
    and a phi's alternate between value and label.
    """

    opcode: str
    type: Type
    """The result's, as far as this line tells. `TypeTable.result` knows members and pointees too."""
    operands: tuple[Value, ...]
    keywords: tuple[str, ...] = ()
    """In text order: `tail`, flags, the predicate, the atomic operation, its scope and orderings."""
    callee: Value | None = None
    callee_name: str = ""
    """The `@name` that a direct call calls."""
    calls_own_function: bool = False
    """Whether that is neither an operation of DXIL nor an intrinsic."""
    element_type: Type | None = None
    """What `alloca` allocates and `getelementptr` indexes; a call's function type, where written."""
    indices: tuple[int, ...] = ()
    """Of `extractvalue` and `insertvalue`."""
    bundled: tuple[Value, ...] = ()
    """The values in a call's operand bundles."""
    bundles: tuple[tuple[str, int], ...] = ()
    """Each bundle's tag, and how many of those values it holds."""
    alignment: int | None = None
    result_attributes: tuple[str, ...] = ()
    """A call's convention, and the attributes of its result."""
    argument_attributes: tuple[tuple[str, ...], ...] = ()
    attributes: tuple[str, ...] = ()
    """Those after a call's arguments."""
    attachments: tuple[tuple[str, Value], ...] = ()
    mentions: tuple[str, ...] = ()
    like: "Form | None" = field(default=None, repr=False)
    """Shared by calls that differ only in which own function they call: ask it what no callee changes."""
    memo: Memo = field(default_factory=dict, repr=False)

    @property
    def is_terminator(self) -> bool:
        return self.opcode in TERMINATORS


@dataclass(eq=False, slots=True)
class Formed(Statement):
    form: Form

    @property
    def mentions(self) -> tuple[str, ...]:
        return self.form.mentions

    @property
    def opcode(self) -> str:
        return self.form.opcode

    @property
    def operands(self) -> tuple[Value, ...]:
        """Built on each use; in a hot loop use `operand`, or `names` with `Value.slot`."""
        names = self.names
        return tuple([operand.filled(names) for operand in self.form.operands])

    def operand(self, index: int) -> Value | None:
        operands = self.form.operands
        return operands[index].filled(self.names) if index < len(operands) else None

    def attachment(self, kind: str) -> Value | None:
        """The value of an attachment such as `!dbg`."""
        for name, value in self.form.attachments:
            if name == kind:
                return value.filled(self.names)
        return None


class Instruction(Formed):
    __slots__ = ()


class DebugRecord(Formed):
    """`#dbg_value(...)` and its kin, which are no instructions."""

    __slots__ = ()


class Label(Statement):
    """`entry:`, whose name is `%entry`."""

    __slots__ = ()


@dataclass(eq=False, slots=True)
class LabelComment(Statement):
    """DXC's `; <label>:7`. LLVM ignores it and counts, so the number may be stale."""

    number: int


class FunctionEnd(Statement):
    __slots__ = ()


class Omission(Statement):
    """`...` in a bug report, or Compiler Explorer's truncation notice."""

    __slots__ = ()


class SeparatorKind(Enum):
    PART = auto()  # `;--- name` of split-file
    DUMP = auto()  # `*** IR Dump After ... ***`
    HEADER_START = auto()  # `#if 0` of `dxc -Fh`
    HEADER_END = auto()


@dataclass(eq=False, slots=True)
class Separator(Statement):
    kind: SeparatorKind
    title: str


@dataclass(eq=False, slots=True)
class TopLevel(Statement):
    mentioned: tuple[str, ...]

    @property
    def mentions(self) -> tuple[str, ...]:
        return self.mentioned


@dataclass(eq=False, slots=True)
class Directive(TopLevel):
    """`target triple`, `target datalayout`, `source_filename`, and what only a linker cares about."""

    keyword: str
    value: str


class Parameter(NamedTuple):
    type: Type
    name: str | None
    attributes: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class FunctionHeader(TopLevel):
    """A `declare`, or a `define` up to its opening brace."""

    is_definition: bool
    result: Type
    parameters: tuple[Parameter, ...]
    keywords: tuple[str, ...]
    """What stands before the result: linkage, visibility, convention, the result's attributes."""
    attributes: tuple[str, ...] = ()
    """What follows the parameters, each whole: `#0`, `align 4`, `"key"="value"`."""
    attachments: tuple[tuple[str, Value], ...] = ()
    is_variadic: bool = False
    recovered: bool = False
    """The line is broken, so the types are unknown and the parameters a guess."""


@dataclass(eq=False, slots=True)
class GlobalVariable(TopLevel):
    """Also an alias or an ifunc, whose initializer is its target."""

    type: Type
    address_space: int
    keywords: tuple[str, ...]
    initializer: Value | None
    alignment: int | None = None
    properties: tuple[str, ...] = ()
    """The others after a comma, such as `section "x"`."""
    attachments: tuple[tuple[str, Value], ...] = ()
    attributes: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class TypeDefinition(TopLevel):
    type: Type


@dataclass(eq=False, slots=True)
class AttributeGroup(TopLevel):
    attributes: tuple[str, ...]


@dataclass(eq=False, slots=True)
class MetadataDefinition(TopLevel):
    """`!4 = ...` or `!dx.valver = ...`."""

    parsed: Value | Callable[[str], Value]
    """Debug builds have more metadata than code and little of it is read, so parsing waits."""

    @property
    def node(self) -> Value:
        parsed = self.parsed
        if not isinstance(parsed, Value):
            parsed = self.parsed = parsed(self.text)
        return parsed


@dataclass(eq=False, slots=True)
class Broken(Statement):
    """Text that does not parse. It keeps its `name`, so that uses of the name stay quiet."""

    code: str
    message: str
    start: int
    end: int
    top_level: bool
