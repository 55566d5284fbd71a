"""Typed views of instructions: the parts of each kind by name, for `match` and mypy.

A view holds nothing of its own and is made on demand. It takes an instruction, a constant expression, or a
`Form`, whose local values are blank and have a `slot` instead:

    match view(instruction):
        case Store(pointer=pointer): ...
    if phi := Phi.of(scope.producer(value)): ...
"""

from typing import ClassVar, NamedTuple, Self, overload

from shaderlens.model.operations import Operation, operation_of
from shaderlens.syntax import keywords
from shaderlens.syntax.statements import Form, Instruction, Statement
from shaderlens.syntax.types import LABEL, OPAQUE, Type
from shaderlens.syntax.values import Value, ValueKind

_VIEWS: dict[str, type["View"]] = {}


class Part:
    """An operand with a fixed place. On the class it gives that place: `Store.pointer.index` is 1."""

    def __init__(self, index: int) -> None:
        self.index = index

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: "View", owner: type) -> Value: ...
    def __get__(self, view: "View | None", owner: type) -> "Value | Part":
        return self if view is None else view.filled(view.form.operands[self.index])


class View:
    """Any instruction. The kinds that no pass takes apart have no class of their own."""

    __slots__ = ("form", "names")
    opcodes: ClassVar[frozenset[str]] = keywords.OPCODES

    def __init_subclass__(cls, opcodes: str | frozenset[str] = "") -> None:
        if opcodes:
            cls.opcodes = frozenset(opcodes.split()) if isinstance(opcodes, str) else opcodes
            _VIEWS.update(dict.fromkeys(cls.opcodes, cls))

    def __init__(self, form: Form, names: tuple[str, ...]) -> None:
        self.form, self.names = form, names

    @classmethod
    def of(cls, subject: Statement | Form | Value | None) -> Self | None:
        """The view, if the subject is of this kind."""
        if type(subject) is Instruction or type(subject) is Form:
            is_candidate = subject.opcode in cls.opcodes
        else:
            is_candidate = type(subject) is Value and subject.kind is ValueKind.EXPRESSION
        found = view(subject) if is_candidate else None  # type: ignore[arg-type]
        return found if isinstance(found, cls) else None

    @property
    def opcode(self) -> str:
        return self.form.opcode

    @property
    def operands(self) -> tuple[Value, ...]:
        return tuple(map(self.filled, self.form.operands))

    def filled(self, operand: Value) -> Value:
        return operand.filled(self.names) if self.names else operand


def view(subject: Instruction | Form | Value) -> View:
    """A value must be a constant expression."""
    if isinstance(subject, Value):
        form = Form(subject.text, subject.type, subject.elements, subject.keywords)
        form.element_type, names = subject.element_type, tuple[str, ...]()
    else:
        form, names = (subject, ()) if isinstance(subject, Form) else (subject.form, subject.names)
    if form.callee_name and operation_of(form):
        return DxilCall(form, names)
    return _VIEWS.get(form.opcode, View)(form, names)


class Binary(View, opcodes=keywords.BINARY_OPERATORS):
    left, right = Part(0), Part(1)


class Unary(View, opcodes="fneg freeze"):
    value = Part(0)


class Cast(View, opcodes=keywords.CASTS):
    value = Part(0)


class Compare(View, opcodes="icmp fcmp"):
    left, right = Part(0), Part(1)

    @property
    def predicate(self) -> str:
        return "".join(self.form.keywords[-1:])


class Select(View, opcodes="select"):
    condition, if_true, if_false = Part(0), Part(1), Part(2)


class Incoming(NamedTuple):
    value: Value
    label: Value
    place: int
    """Of the value among the operands."""


class Phi(View, opcodes="phi"):
    @property
    def incoming(self) -> list[Incoming]:
        operands = self.operands
        return [Incoming(operands[place], operands[place + 1], place) for place in range(0, len(operands), 2)]

    def value_from(self, label: str | None) -> Value | None:
        operands, names = self.form.operands, self.names
        places = (
            n
            for n in range(1, len(operands), 2)
            if operands[n].slot >= 0 and names[operands[n].slot] == label
        )
        return next((self.filled(operands[place - 1]) for place in places), None)

    def label_of(self, place: int) -> Value:
        """Where the operand at that place comes from."""
        return self.filled(self.form.operands[place | 1])


class ExtractElement(View, opcodes="extractelement"):
    vector, index = Part(0), Part(1)


class InsertElement(View, opcodes="insertelement"):
    vector, value, index = Part(0), Part(1), Part(2)


class Shuffle(View, opcodes="shufflevector"):
    first, second, mask = Part(0), Part(1), Part(2)


class _MemberAccess(View):
    aggregate = Part(0)

    @property
    def indices(self) -> tuple[int, ...]:
        return self.form.indices


class ExtractValue(_MemberAccess, opcodes="extractvalue"):
    pass


class InsertValue(_MemberAccess, opcodes="insertvalue"):
    value = Part(1)


class Alloca(View, opcodes="alloca"):
    @property
    def allocated(self) -> Type:
        return self.form.element_type or OPAQUE

    @property
    def count(self) -> Value | None:
        return self.filled(self.form.operands[0]) if self.form.operands else None

    @property
    def is_single(self) -> bool:
        """Whether it holds exactly one `allocated`."""
        return self.count is None or self.count.integer == 1


class Access(View, opcodes="load store atomicrmw cmpxchg getelementptr"):
    """Whatever goes through a pointer."""

    pointer = Part(0)

    @property
    def accessed(self) -> Type:
        """What it takes the pointer to point to."""
        return self.form.type


class ElementPointer(Access, opcodes="getelementptr"):
    @property
    def accessed(self) -> Type:
        return self.form.element_type or OPAQUE

    @property
    def indices(self) -> tuple[Value, ...]:
        """The first steps over whole objects, and the others into one."""
        return self.operands[1:]


class Load(Access, opcodes="load"):
    pass


class Write(Access, opcodes="store atomicrmw cmpxchg"):
    value = Part(1)

    @property
    def accessed(self) -> Type:
        return self.value.type


class Store(Write, opcodes="store"):
    value, pointer = Part(0), Part(1)


class Atomic(Write, opcodes="atomicrmw cmpxchg"):
    pass


class AtomicUpdate(Atomic, opcodes="atomicrmw"):
    @property
    def operator(self) -> str:
        return next(word for word in self.form.keywords if word not in keywords.INSTRUCTION_FLAGS)


class CompareExchange(Atomic, opcodes="cmpxchg"):
    expected, value = Part(1), Part(2)


class Call(View, opcodes="call"):
    @property
    def callee(self) -> str:
        """With its `@`; empty for a call through a pointer."""
        return self.form.callee_name

    @property
    def arguments(self) -> tuple[Value, ...]:
        return self.operands


class DxilCall(Call):
    """A `dx.op` call with a valid opcode. Its operands go by their names in the table of operations."""

    @property
    def operation(self) -> Operation:
        operation = operation_of(self.form)
        assert operation
        return operation

    @property
    def name(self) -> str:
        return self.operation.name

    def get(self, operand: str) -> Value | None:
        """None where the operation has no such operand, or the call is too short."""
        place = self.operation.positions.get(operand, len(self.form.operands))
        return self.filled(self.form.operands[place]) if place < len(self.form.operands) else None

    def __getitem__(self, operand: str) -> Value:
        return self.filled(self.form.operands[self.operation.positions[operand]])


class Terminator(View, opcodes=keywords.TERMINATORS):
    @property
    def targets(self) -> list[Value]:
        """Its labels, in text order."""
        return [self.filled(operand) for operand in self.form.operands if operand.type is LABEL]


class Return(Terminator, opcodes="ret"):
    @property
    def value(self) -> Value | None:
        return self.filled(self.form.operands[0]) if self.form.operands else None


class Branch(Terminator, opcodes="br"):
    """With a condition, its `targets` are for true and for false."""

    @property
    def condition(self) -> Value | None:
        return self.filled(self.form.operands[0]) if len(self.form.operands) > 1 else None


class Case(NamedTuple):
    value: Value
    label: Value


class Switch(Terminator, opcodes="switch"):
    condition, default = Part(0), Part(1)

    @property
    def cases(self) -> list[Case]:
        operands = self.operands
        return list(map(Case, operands[2::2], operands[3::2]))


class Unreachable(Terminator, opcodes="unreachable"):
    pass
