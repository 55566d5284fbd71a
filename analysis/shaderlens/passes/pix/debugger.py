"""What `DxilDbgValueToDbgDeclare` does to a function. PIX's debugger runs it before it numbers anything.

Each source variable gets an alloca for each scalar, at the top of the function, and each `llvm.dbg.value`
gives way to stores into them. The text is not rewritten to find the numbers: only the additions are counted.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.debug_info.markers import DECLARE, VALUE, read_marker
from shaderlens.model.debug_info.variables import MIRROR_PREFIX, Variable, subprograms
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import Alloca, DxilCall, Phi, Select, Store, view
from shaderlens.passes.pix.copies import Copy, Element, copy_for
from shaderlens.passes.pix.entry import Counts
from shaderlens.passes.pix.slots import Slots, Unknowable, slots_of
from shaderlens.passes.pix.statics import static_arrays, stored_element
from shaderlens.syntax.statements import Instruction


class _Context(NamedTuple):
    symbols: Symbols
    table: TypeTable
    ray_queries: frozenset[str]


class _RunCopies(NamedTuple):
    copies: dict[Instruction, Copy]
    """By the call, in text order."""
    variables: dict[Variable, Slots]
    kept: frozenset[Instruction]
    """The calls that name a ray query, which the pass leaves."""
    local: dict[Instruction, Counts]
    """What is added after the run's own instructions."""
    total: Counts
    distant: list[Copy]
    """Those whose place depends on other runs."""
    static_stores: list[tuple[Instruction, Variable, int]]
    mirrors: dict[str, Variable]
    """The first local that stands for each static, by the static's name."""


def _run_copies(run: Run, scope: Definitions, context: _Context) -> _RunCopies:
    symbols, table, ray_queries = context
    found = _RunCopies({}, {}, frozenset(), {}, (0, 0), [], [], {})
    arrays, kept = static_arrays(symbols), []
    for each in run.instructions if arrays or VALUE in run.callees else ():
        if each.form.callee_name in (VALUE, DECLARE):
            marker = read_marker(each, symbols, with_location=False)
            if marker and marker.variable.name.startswith(MIRROR_PREFIX):
                found.mirrors.setdefault(marker.variable.source_name, marker.variable)
            if each.form.callee_name == DECLARE:
                continue
            if marker is None:
                raise Unknowable("the text lacks the metadata of its debug variables")
            if marker.subject and marker.subject.text in ray_queries:
                kept.append(each)
            elif copy := copy_for(each, marker, scope, symbols, table):
                found.copies[each] = copy
        elif arrays and (element := stored_element(each, arrays)):
            found.static_stores.append((each, *element))
    for call in kept:
        _add(found.local, call, (1, 0))
    last_phis = _last_phis(run) if found.copies else {}
    for copy in found.copies.values():
        if copy.variable and (slots := slots_of(copy.variable, symbols)):
            found.variables[copy.variable] = slots
        anchor = last_phis.get(copy.anchor, copy.anchor)
        if anchor in run.members and anchor is not run.instructions[-1]:
            _add(found.local, anchor, copy.counts)
        elif copy.counts[0]:
            found.distant.append(copy)
    return found._replace(kept=frozenset(kept), total=_total(found.local.values()))


@memoized
def _last_phis(run: Run) -> dict[Instruction, Instruction]:
    """For each phi, the last of the run's phis beside it."""
    lasts: dict[Instruction, Instruction] = {}
    last = None
    phi_forms = {form for form in run.by_form if Phi.of(form)}
    for instruction in reversed(run.instructions) if phi_forms else ():
        if last := (last or instruction) if instruction.form in phi_forms else None:
            lasts[instruction] = last
    return lasts


def _add(counts: dict[Instruction, Counts], anchor: Instruction, more: Counts) -> None:
    before = counts.get(anchor, (0, 0))
    counts[anchor] = before[0] + more[0], before[1] + more[1]


def _total(counts: Collection[Counts]) -> Counts:
    return sum(each[0] for each in counts), sum(each[1] for each in counts)


def _ray_queries(function: Function) -> frozenset[str]:
    """The handles, and the phis and selects that they reach."""
    if not any(name.startswith("@dx.op.allocateRayQuery") for name in function.callees):
        return frozenset()
    groups = [(view(form), group) for run in function.runs for form, group in run.by_form.items()]
    calls = (
        group for kind, group in groups if isinstance(kind, DxilCall) and kind.name == "AllocateRayQuery"
    )
    waiting = [call.name for call in chain.from_iterable(calls)]
    users: dict[str | None, list[str | None]] = {}
    for merge in chain.from_iterable(group for kind, group in groups if isinstance(kind, Phi | Select)):
        for name in merge.names:
            users.setdefault(name, []).append(merge.name)
    reached = set(waiting)
    while waiting:
        fresh = set(users.get(waiting.pop(), ())) - reached
        reached |= fresh
        waiting += fresh
    return frozenset(filter(None, reached))


def _has_been_rewritten(function: Function) -> bool:
    """Only the pass writes allocas with a count of 0. The stores that it has copied are still there."""
    first = Alloca.of(function.instructions[0])
    return first is not None and first.count is not None and first.count.integer == 0


class Additions:
    """Of one function. It holds the runs and not the function, which holds it."""

    def __init__(self, function: Function, symbols: Symbols, table: TypeTable) -> None:
        self._runs = function.runs
        self._parts = function.per_run(_run_copies, _Context(symbols, table, _ray_queries(function)))
        self._slots: dict[Variable, Slots] = {}
        for part in self._parts:
            self._slots.update(part.variables)
        self._static_copies = dict(self._copies_of_statics(function, symbols))
        self._block_offsets = function.numbering.block_offsets if self._static_copies else []
        self.register_count = sum(len(each.slots) for each in self._slots.values())
        """Of the variables, which come before the function's own."""
        self._distant: dict[int, dict[Instruction, Counts]] = {}
        for index, part in enumerate(self._parts):
            stores = filter(None, (self._static_copies.get(store) for store, _, _ in part.static_stores))
            for copy in chain(part.distant, stores):
                place, anchor = self._place_of(copy, index)
                _add(self._distant.setdefault(place, {}), anchor, copy.counts)
        self.run_counts = [part.total for part in self._parts]
        for index in self._distant:
            self.run_counts[index] = _total([self.run_counts[index], *self._distant[index].values()])
        self.counts = _total([(0, self.register_count), *self.run_counts])

    def _copies_of_statics(self, function: Function, symbols: Symbols) -> Iterator[tuple[Instruction, Copy]]:
        stores = [each for part in self._parts for each in part.static_stores]
        if stores and _has_been_rewritten(function):
            return
        parts = reversed(self._parts) if stores else ()
        mirrors = {name: mirror for part in parts for name, mirror in part.mirrors.items()}
        for store, static, offset in stores:
            if static.name not in mirrors and function.name in subprograms(symbols):
                mirrors[static.name] = replace(static, name=MIRROR_PREFIX + static.name)
            if (mirror := mirrors.get(static.name)) and (slots := slots_of(mirror, symbols)):
                self._slots[mirror] = slots
                value = store.operands[Store.value.index]
                writes = ((0, slots.indices[offset]),) if offset in slots.indices else ()
                yield store, Copy(store, store, mirror, value, False, (Element(value.type),), writes)

    def _place_of(self, copy: Copy, near: int) -> tuple[int, Instruction]:
        """The run and the instruction that its code follows. `near` is the run of its cause."""
        runs, anchor = self._runs, copy.anchor
        place = next(
            i for i in chain(range(near, -1, -1), range(near, len(runs))) if anchor in runs[i].members
        )
        anchor = _last_phis(runs[place]).get(anchor, anchor)
        for index in range(place + 1, len(runs)) if anchor in _last_phis(runs[place]) else ():
            if anchor is not runs[place].instructions[-1]:
                break
            if runs[index].instructions:
                if not (last := _last_phis(runs[index]).get(runs[index].instructions[0])):
                    break
                place, anchor = index, last
        return place, anchor

    def after(self, run_index: int) -> dict[Instruction, Counts]:
        """What is added after each instruction of a run. A call that stays counts as added."""
        counts = dict(self._parts[run_index].local)
        for anchor, more in self._distant.get(run_index, {}).items():
            _add(counts, anchor, more)
        return counts

    def kept(self, run_index: int) -> frozenset[Instruction]:
        return self._parts[run_index].kept

    def copy_of(self, cause: Instruction) -> Copy | None:
        calls = (part.copies[cause] for part in self._parts if cause in part.copies)
        return next(calls, None) if cause.form.callee_name == VALUE else self._static_copies.get(cause)

    def copies(self) -> Iterator[tuple[int, Copy]]:
        """Each with the run of its cause. Those of one anchor are in the pass's order."""
        for index, part in enumerate(self._parts):
            stores = filter(None, (self._static_copies.get(store) for store, _, _ in part.static_stores))
            yield from ((index, copy) for copy in chain(stores, part.copies.values()))

    @lazy
    def by_anchor(self) -> dict[Instruction, list[Copy]]:
        """In the order of their code: the pass puts each right after the anchor, before the earlier ones."""
        found: dict[Instruction, list[Copy]] = {}
        for index, copy in reversed(list(self.copies())):
            found.setdefault(self._place_of(copy, index)[1], []).append(copy)
        return found

    @lazy
    def first_copies(self) -> dict[Variable, Copy]:
        """In the order in which the pass meets the variables: in each block, the stores before the calls."""
        copies = [copy for _, copy in self.copies()]
        if self._static_copies:
            instructions = chain.from_iterable(run.instructions for run in self._runs)
            blocks = {each: bisect_right(self._block_offsets, n) for n, each in enumerate(instructions)}
            copies.sort(key=lambda copy: (blocks[copy.cause], copy.cause not in self._static_copies))
        firsts: dict[Variable, Copy] = {}
        for copy in copies:
            if copy.variable:
                firsts.setdefault(copy.variable, copy)
        return firsts

    @lazy
    def variables(self) -> dict[Variable, tuple[int, Slots]]:
        """Each with its first register, from the function's. The last that the pass meets is first."""
        met = self.first_copies if self._static_copies else self._slots
        found, first = {}, 0
        for variable in reversed(met):
            found[variable] = first, self._slots[variable]
            first += len(self._slots[variable].slots)
        return found


@memoized
def additions_of(function: Function, context: tuple[Symbols, TypeTable]) -> Additions | str:
    """Or why they cannot be known."""
    try:
        return Additions(function, *context)
    except Unknowable as error:
        return str(error)
