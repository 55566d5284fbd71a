"""Finds what reads and writes each `alloca`, and which of its lanes."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.function import Definitions, Function
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import having, memoized
from shaderlens.model.runs import Run
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, Call, ElementPointer, InsertElement, Load, Store, view
from shaderlens.passes.lanes.shapes import first_lanes, lane_types, member_lane
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.types import I8, Type, TypeKind

_DERIVING = ("getelementptr", "bitcast", "addrspacecast")
_LONGEST_DERIVATION = 32


class Effect(Enum):
    LOAD = auto()
    STORE = auto()
    FILL = auto()  # A call, which may write all of it.
    RESET = auto()  # The start of its lifetime.
    ESCAPE = auto()  # Its address goes where we cannot follow.


class Access(NamedTuple):
    instruction: Instruction
    effect: Effect
    lanes: int
    """Of the variable; 0 where an index is not constant or the types do not match."""
    is_indexed: bool = False
    """Whether it is a store to lanes that are chosen at run time."""


@memoized
def _held_types(form: Form, types: TypeTable) -> tuple[Type, ...]:
    """The lanes that an `alloca` holds, a `getelementptr` steps over, or a load or store moves."""
    match view(form):
        case Alloca(is_single=is_single, allocated=allocated):
            return lane_types(allocated, types) if is_single else ()
        case ElementPointer(accessed=accessed) | Load(accessed=accessed) | Store(accessed=accessed):
            return lane_types(accessed, types)
    return ()


def _fits(form: Form, variable: Form, lane: int, types: TypeTable) -> bool:
    moved, held = _held_types(form, types), _held_types(variable, types)
    return lane >= 0 and bool(moved) and held[lane : lane + len(moved)] == moved


@memoized
def _step(form: Form, types: TypeTable) -> int | None:
    """How many lanes a `getelementptr` advances, if it indexes the type that lies there."""
    first, *rest = [index.integer for index in ElementPointer(form, ()).indices] or [0]
    inner = member_lane(form.element_type, rest, types) if form.element_type else None
    return None if first is None or inner is None else first * len(_held_types(form, types)) + inner


def _advanced(variable: Form, lane: int | None, form: Form, types: TypeTable) -> int | None:
    if lane is None or form.opcode not in ElementPointer.opcodes:
        return lane
    step = _step(form, types)
    if step is None or _fits(form, variable, lane, types):
        return None if step is None else lane + step
    # Optimised code counts in bytes, which tells the lane where all lanes are alike and unpadded.
    _, parts = types.parts(variable.element_type or I8)
    size = parts[0].bits // 8 if len(set(parts)) == 1 else 0
    return lane + step // size if form.element_type is I8 and size and step % size == 0 else None


def _derivation(name: str, scope: Definitions) -> tuple[Instruction, tuple[Form, ...]] | None:
    """The `alloca` that a value points into, if any, and the steps from there."""
    steps: tuple[Form, ...] = ()
    while type(found := scope.definition(name)) is Instruction and len(steps) <= _LONGEST_DERIVATION:
        form = found.form
        if form.opcode in Alloca.opcodes:
            return found, steps
        if form.opcode not in _DERIVING or form.operands[0].slot < 0:
            break
        steps, name = (form, *steps), found.names[form.operands[0].slot]
    return None


def variable_named(name: str, scope: Definitions) -> Instruction | None:
    found = _derivation(name, scope)
    return found[0] if found else None


@memoized
def _pointer_uses(form: Form) -> list[tuple[int, Effect | None]]:
    """The slot of each local pointer, with what happens to it; None where another is derived from it."""
    return [
        (operand.slot, _effect(form, index))
        for index, operand in enumerate((*form.operands, *form.bundled))
        if operand.slot >= 0
        and operand.type.kind is TypeKind.POINTER
        and intrinsic_name(form) != "lifetime.end"
    ]


def _effect(form: Form, operand: int) -> Effect | None:
    match view(form):
        case Call():
            return Effect.RESET if intrinsic_name(form) == "lifetime.start" else Effect.FILL
        case Load():
            return Effect.LOAD
        case Store() if operand == Store.pointer.index:
            return Effect.STORE
    return None if form.opcode in _DERIVING else Effect.ESCAPE


def _accessed_lanes(form: Form, alloca: Form, steps: tuple[Form, ...], types: TypeTable) -> int:
    lane: int | None = 0
    for step in steps:
        lane = _advanced(alloca, lane, step, types)
    if lane is None or not _fits(form, alloca, lane, types):
        return 0
    return first_lanes(len(_held_types(form, types))) << lane


def _writes_by_index(store: Instruction, scope: Definitions) -> bool:
    """Unoptimised code writes `v[i]` by loading all of `v`, inserting and storing it again."""
    stored = InsertElement.of(scope.producer(store.operand(Store.value.index)))
    return stored is not None and stored.index.is_local


def _run_variables(run: Run, scope: Definitions, types: TypeTable) -> list["Variable"]:
    """As far as this run shows them."""
    uses = {form: _pointer_uses(form) for form in having(_pointer_uses, run.by_form)}
    found: dict[Instruction, Variable] = {}
    for offset, instruction in [
        pair for pair in enumerate(run.instructions if uses else ()) if pair[1].form in uses
    ]:
        form = instruction.form
        for slot, effect in uses[form]:
            derivation = _derivation(instruction.names[slot], scope)
            if derivation is None or not (effect or len(derivation[1]) == _LONGEST_DERIVATION):
                continue
            (alloca, steps), is_store = derivation, effect is Effect.STORE
            lanes = 0
            if is_store or effect is Effect.LOAD:
                lanes = _accessed_lanes(form, alloca.form, steps, types)
            is_indexed = is_store and (
                not lanes or (lanes.bit_count() > 1 and _writes_by_index(instruction, scope))
            )
            variable = found.get(alloca) or found.setdefault(alloca, Variable(alloca, [], [], []))
            variable.accesses.append(Access(instruction, effect or Effect.ESCAPE, lanes, is_indexed))
            variable.effects.append(effect or Effect.ESCAPE)
            variable.positions.append(offset)
    return list(found.values())


@dataclass(eq=False)
class Variable:
    """An `alloca` with its accesses, in text order."""

    alloca: Instruction
    accesses: list[Access]
    effects: list[Effect]
    positions: list[int]
    """Of each access among the function's instructions."""

    @lazy
    def is_exact(self) -> bool:
        """Whether loads and stores of known lanes are all that touch it."""
        return all(access.lanes or access.effect is Effect.RESET for access in self.accesses)

    @lazy
    def last_write(self) -> int:
        pairs = zip(self.positions, self.effects, strict=True)
        return max((position for position, effect in pairs if effect is not Effect.LOAD), default=-1)


@memoized
def _allocates(run: Run) -> bool:
    return not Alloca.opcodes.isdisjoint([form.opcode for form in run.by_form])


@memoized
def variables(function: Function, types: TypeTable) -> dict[Instruction, Variable]:
    found: dict[Instruction, Variable] = {}
    if not any(map(_allocates, function.runs)):
        return found
    before = 0
    for run, parts in zip(function.runs, function.per_run(_run_variables, types), strict=True):
        for part in parts:
            whole = found.get(part.alloca) or found.setdefault(part.alloca, Variable(part.alloca, [], [], []))
            whole.accesses += part.accesses
            whole.effects += part.effects
            whole.positions += [before + offset for offset in part.positions]
        before += len(run.instructions)
    return found
