"""Turns one function's instructions into steps."""

from collections.abc import Callable, Iterator
from functools import cache

from shaderlens.engine.errors import CannotRun
from shaderlens.engine.findings.origins import undef_taint
from shaderlens.engine.lowering.constants import Constants, holds_undef
from shaderlens.engine.program import Owner, Program, Routine, Step
from shaderlens.engine.scalars import HANDLE, dtype_of
from shaderlens.engine.table import rows
from shaderlens.model import views
from shaderlens.model.debug_info.markers import variable_names
from shaderlens.model.operations import Operation
from shaderlens.syntax import values as syntax
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Instruction, Statement
from shaderlens.syntax.types import LABEL, VOID, Type, TypeKind, may_be

_NOTES = ("llvm.dbg.", "llvm.lifetime.")
_FEATURES = {
    "ray tracing": ("Ray", "Hit", "CallShader", "World", "Instance", "Reorder"),
    "work graphs": ("Node", "Record", "OutputComplete", "IncrementOutput"),
    "mesh shaders": ("Mesh", "EmitIndices", "StoreVertexOutput", "StorePrimitiveOutput"),
    "sampler feedback": ("Feedback",),
    "matrix operations": ("LinAlg",),
}


class Slots:
    """Those of a whole program."""

    def __init__(self, program: Program) -> None:
        self.program, self.constants = program, Constants(program)
        self.types: list[Type] = []
        self._known: dict[syntax.Value, int] = {}

    def new(self, of: Type) -> int:
        self.constants.check(of)
        self.types.append(of)
        return len(self.types) - 1

    def constant(self, constant: syntax.Value, user: Step) -> int:
        """Each `undef` has a slot of its own, whose taint tells who used it."""
        if holds_undef(constant):
            slot = self.new(constant.type)
            self.program.undefined[slot] = self.constants.value(constant, undef_taint(user.index))
        elif constant in self._known:
            return self._known[constant]
        else:
            slot = self._known[constant] = self.new(constant.type)
        self.program.constants[slot] = self.constants.value(constant)
        return slot


class StepMaker:
    def __init__(self, slots: Slots, routine: Routine, routine_of: Callable[[str], int]) -> None:
        self._slots, self._routine, self._routine_of = slots, routine, routine_of
        self._program, self._module = slots.program, slots.program.module
        self._number = self._program.routines.index(routine)

    def blank(self, name: str, statement: Statement, result: str | None = None) -> Step:
        steps, line = self._program.steps, self._module.document.line_of(statement) + 1
        step = Step(len(steps), name, statement, line, self._number)
        steps.append(step)
        if result is not None:
            step.result = self._routine.slots[result]
            step.type = self._slots.types[step.result]
            scalar = self._slots.constants.first_scalar(step.type)
            if scalar.kind is not TypeKind.POINTER:
                step.dtype = dtype_of(scalar)
        return step

    def operand(self, value: syntax.Value, user: Step) -> int:
        if not value.is_local:
            return self._slots.constant(value, user)
        if (slot := self._routine.slots.get(value.text)) is None:
            raise CannotRun(f"`{value.text}` is not defined.")
        if not may_be(self._slots.types[slot], value.type):
            raise CannotRun(f"`{value.text}` is a `{self._slots.types[slot]}`, not a `{value.type}`.")
        return slot

    def steps(self, instruction: Instruction, result: str | None) -> Iterator[Step]:
        subject = views.view(instruction)
        name = _row_name(subject)
        if isinstance(subject, views.Call) and name == "call":
            yield from self._call(instruction, subject, result)
            return
        if name not in rows():
            raise CannotRun(_refusal(name))
        step = self.blank(name, instruction, result)
        step.is_hidden = name == "note"
        operands = () if step.is_hidden else self._describe(step, subject)
        step.operands = tuple(self.operand(value, step) for value in operands)
        step.undefined = frozenset(n for n, value in enumerate(operands) if value.is_undef)
        yield step

    def _describe(self, step: Step, subject: views.View) -> tuple[syntax.Value, ...]:
        """Gives the operands that its row takes."""
        operands, constants = subject.operands, self._slots.constants
        match subject:
            case views.DxilCall(operation=operation):
                if len(operands := operands[1:]) != len(operation.operands):
                    raise CannotRun(
                        f"`{operation.name}` takes {len(operation.operands)} operands after its opcode."
                    )
                step.positions = _positions(operation)
                step.handles = tuple(n for n, value in enumerate(operands) if value.type.text == HANDLE)
            case views.ElementPointer():
                step.numbers = constants.strides(subject)
            case views.Load(pointer=pointer) if (known := constants.loaded(pointer, step.type)) is not None:
                step.name = "result"  # A debug build has such a load for every statement.
                return (known,)
            case views.Access():
                step.handles = (type(subject).pointer.index,)
            case views.ExtractValue() | views.InsertValue():
                step.numbers = subject.indices
            case views.Alloca(count=count):
                if (copies := 1 if count is None else count.unsigned) is None:
                    raise CannotRun("An `alloca` of a size that is not constant cannot run.")
                name = step.instruction.name or "%"
                title = "".join(variable_names(name, self._routine.function, self._module.symbols)[:1])
                step.numbers = (constants.variable(name, subject.allocated, Owner.THREAD, copies, title),)
                return ()
        return tuple(value for value in operands if value.type is not LABEL)

    def _call(self, instruction: Instruction, call: views.Call, result: str | None) -> Iterator[Step]:
        number = self._routine_of(call.callee)
        callee = self._program.routines[number]
        header = callee.function.header
        assert header
        given, wanted = [call.form.type, *(value.type for value in call.arguments)], [header.result]
        wanted += [parameter.type for parameter in header.parameters]
        if len(given) != len(wanted) or not all(map(may_be, given, wanted)):
            raise CannotRun(f"This call does not fit the parameters of `{callee.function.title}`.")
        step = self.blank("call", instruction)
        step.operands, step.numbers = tuple(self.operand(value, step) for value in call.arguments), (number,)
        yield step
        if result is not None and call.form.type is not VOID:
            step = self.blank("result", instruction, result)
            step.operands, step.is_hidden = (callee.returned,), True
            yield step


def _row_name(subject: views.View) -> str:
    match subject:
        case views.DxilCall(name=name):
            return name
        case views.Call(callee=callee) if has_prefix(callee, *_NOTES):
            return "note"
        case views.Compare(predicate=word) | views.AtomicUpdate(operator=word):
            return f"{subject.opcode} {word}"
    return subject.opcode


def _refusal(name: str) -> str:
    features = (feature for feature, signs in _FEATURES.items() if any(sign in name for sign in signs))
    feature = next(features, None)
    return f"`{name}` cannot run" + (
        f": the CPU device has no {feature}." if feature else " on the CPU device."
    )


@cache
def _positions(operation: Operation) -> dict[str, int]:
    return {operand.name: position for position, operand in enumerate(operation.operands)}
