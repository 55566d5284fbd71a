"""The variables of the source: which are in scope, and what each of their scalars holds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from shaderlens.base.lazy import lazy
from shaderlens.engine.debugging.items import Item
from shaderlens.engine.debugging.matrices import MatrixOrders
from shaderlens.engine.debugging.source_parts import NOT_ASSIGNED, OPTIMISED_AWAY, Scalar, Tree, scalar_item
from shaderlens.engine.errors import CannotRun
from shaderlens.engine.history.showing import shown, taint_kind
from shaderlens.engine.history.timeline import History
from shaderlens.engine.lowering.constants import Constants
from shaderlens.engine.program import Step
from shaderlens.engine.program import Variable as Storage
from shaderlens.engine.scalars import HANDLE
from shaderlens.engine.values import Value, bare, members, rearranged
from shaderlens.model.debug_info.locations import Location
from shaderlens.model.debug_info.markers import Marker, read_marker
from shaderlens.model.debug_info.types import Part
from shaderlens.model.debug_info.variables import Variable, global_variables
from shaderlens.syntax.types import TypeKind

Instance = tuple[Variable, Location | None]
"""A variable in one inlined call."""


class _Mark(NamedTuple):
    step: Step
    marker: Marker

    def bit_of(self, part: Part) -> int | None:
        """Where the part lies in the subject, or in the memory that it points to."""
        piece, rest, repeat = self.marker.piece, part.offset, 0
        if piece is None:
            return rest
        rest -= piece.offset
        for stride in self.marker.strides:
            index, rest = divmod(rest, stride.bits or 1)
            if not 0 <= index < stride.length:
                return None
            repeat = repeat * stride.length + index
        return repeat * piece.bits + rest if 0 <= rest < piece.bits else None


class SourceVariables:
    def __init__(self, history: History) -> None:
        self._history, self._program = history, history.program
        self._constants, self._orders = Constants(self._program), MatrixOrders(self._program.module.symbols)
        self._marks: dict[Instance, list[_Mark]] = {}
        self.instance_at: dict[object, Instance] = {}
        """By the instruction that marks it."""
        self._statics: dict[str, Instance] = {}
        """DXC mirrors a `static` in a local of each function. Here they are one variable again."""
        for step in self._program.steps:
            if step.is_hidden and (marker := read_marker(step.instruction, self._program.module.symbols)):
                variable = marker.variable
                instance = variable, marker.location and marker.location.inlined_at
                if variable.name != variable.source_name:
                    instance = self._statics.setdefault(variable.source_name, instance)
                self._marks.setdefault(instance, []).append(_Mark(step, marker))
                self.instance_at[step.instruction] = instance

    @lazy
    def _by_scope(self) -> dict[tuple[object, Location | None], list[Variable]]:
        found: dict[tuple[object, Location | None], list[Variable]] = {}
        for variable, inlined_at in sorted(
            self._marks, key=lambda one: (one[0].line, one[0].argument or 1 << 16)
        ):
            if variable.name == variable.source_name:
                found.setdefault((variable.scope, inlined_at), []).append(variable)
        return found

    @lazy
    def stored_globals(self) -> dict[Storage, Variable]:
        storage = {variable.name: variable for variable in self._program.variables if not variable.resource}
        described = global_variables(self._program.module.symbols)
        return {storage[variable.storage]: variable for variable in described if variable.storage in storage}

    def in_scope(self, location: Location) -> Iterator[Instance]:
        """Innermost first, without those that are shadowed or declared further down."""
        seen = set()
        for scope in location.scope.outwards() if location.scope else ():
            for variable in self._by_scope.get((scope, location.inlined_at), ()):
                is_declared = variable.argument or variable.line <= location.line
                if is_declared and variable.source_name not in seen:
                    seen.add(variable.source_name)
                    yield variable, location.inlined_at
        yield from (instance for name, instance in self._statics.items() if name not in seen)

    def item(self, instance: Instance, line: int, lane: int, time: int) -> Item:
        """`line` is where its frame stands."""
        variable = instance[0]
        lacking = NOT_ASSIGNED if variable.line >= line and not variable.argument else OPTIMISED_AWAY

        def leaf(name: str, part: Part) -> Item:
            return scalar_item(name, part, self._held(instance, part, lane, time) or lacking)

        return self._item(variable, leaf) or Item(variable.source_name, lacking)

    def _item(self, variable: Variable, leaf: Callable[[str, Part], Item]) -> Item | None:
        tree = Tree(leaf, partial(self._orders.is_by_rows, variable))
        return tree.item(variable.source_name, variable.whole) if variable.whole else None

    def scalar(self, instance: Instance, path: str, lane: int, time: int) -> Item:
        """By its path, such as `light.color.x`."""
        part = instance[0].whole
        while part and part.path != path:
            part = next(
                (p for p in part.parts() if f"{path}.".startswith((f"{p.path}.", f"{p.path}["))), None
            )
        if part is None:
            return Item(path, OPTIMISED_AWAY)
        return scalar_item(path, part, self._held(instance, part, lane, time) or NOT_ASSIGNED)

    def global_item(self, storage: Storage, lane: int, time: int) -> Item | None:
        variable = self.stored_globals.get(storage)
        if not (variable and variable.whole and variable.whole.bits == storage.size * 8):
            return None

        def leaf(name: str, part: Part) -> Item:
            return scalar_item(name, part, self._in_memory(storage, part.offset, part, lane, time))

        return self._item(variable, leaf)

    def _held(self, instance: Instance, part: Part, lane: int, time: int) -> Scalar | str | None:
        latest: tuple[int, _Mark, int] | None = None
        for mark in self._marks[instance]:
            if (bit := mark.bit_of(part)) is not None:
                when = self._history.last_run(mark.step, lane, time)
                when = -1 if when is None and mark.marker.is_declaration else when
                if when is not None and (latest is None or when > latest[0]):
                    latest = when, mark, bit
        if latest is None:
            return None
        when, mark, bit = latest
        subject, value = mark.marker.subject, self._subject(mark, lane, when, time)
        if subject is None or value is None or subject.is_undef:
            return OPTIMISED_AWAY
        if subject.type.kind is TypeKind.POINTER:
            index, offset = (int(bare(half)[0]) for half in members(value))
            return self._in_memory(self._program.variables[index], offset * 8 + bit, part, lane, time)
        if subject.type.text == HANDLE:
            return shown(value, subject.type, self._program, self._history.recorder.descriptors)
        if isinstance(value, tuple) or mark.marker.operations or not part.is_scalar:
            return OPTIMISED_AWAY
        index, shift = divmod(bit, 8 * self._program.module.data_layout.size_of(subject.type.scalar) or 8)
        if index >= subject.type.lanes:
            return OPTIMISED_AWAY
        own = rearranged(lambda numbers: numbers.reshape(-1)[index : index + 1], value)
        return bare(own)[0], shift, taint_kind(own)

    def _subject(self, mark: _Mark, lane: int, marked: int, time: int) -> Value | None:
        subject = mark.marker.subject
        if subject is None:
            return None
        if not subject.is_local:
            try:
                return self._constants.value(subject)
            except CannotRun:
                return None
        slot = self._program.routines[mark.step.routine].slots.get(subject.text, -1)
        defined = self._history.definitions.get(slot)
        # DXC sometimes puts the mark before the instruction that it names.
        is_early = defined is not None and mark.step.index < defined.index and defined.name != "phi"
        found = None if is_early or marked < 0 else self._history.value(slot, lane, marked)
        return self._history.value(slot, lane, time) if found is None else found

    def _in_memory(self, storage: Storage, bit: int, part: Part, lane: int, time: int) -> Scalar | str:
        size = min(max(part.type.underlying.bits // 8, 1), 8)
        offset, shift = divmod(bit, 8 * size)
        if not part.is_scalar or size not in (1, 2, 4, 8):
            return OPTIMISED_AWAY
        found = self._history.contents.number(storage, time, offset * size, np.dtype(f"u{size}"), lane)
        return (found[0], shift, found[1]) if found else OPTIMISED_AWAY
