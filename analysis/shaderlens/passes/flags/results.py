"""What a rule set finds: masks, and the causes behind each bit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shaderlens.base.lazy import lazy
from shaderlens.model.enums import Dialect, Version
from shaderlens.model.function import Function
from shaderlens.passes.callgraph import CallGraph
from shaderlens.passes.flags.catalog import Flag, flags_in
from shaderlens.syntax.document import Document
from shaderlens.syntax.statements import Statement


class Reason(NamedTuple):
    bits: int
    text: str
    """What sets them, as a noun phrase."""
    quirk: str = ""
    """Where the compiler sets bits that the code does not need, or leaves out `overlooked`: why."""
    overlooked: int = 0

    @property
    def is_old_validators(self) -> bool:
        """Whether the quirk is one that later validators do not have."""
        return self.quirk.startswith(("validators before ", "before validator ", "validator 1."))


class Site(NamedTuple):
    reason: Reason
    statements: Sequence[Statement]


class _Group(list[Site]):
    @lazy
    def statements(self) -> frozenset[Statement]:
        return frozenset(statement for site in self for statement in site.statements)


class Sites(NamedTuple):
    """Groups of sites. The groups are in text order; within one, sites are in any order."""

    mask: int = 0
    groups: Sequence[_Group] = ()

    @staticmethod
    def of(sites: Iterable[Site]) -> "Sites":
        group, mask = _Group(sites), 0
        for site in group:
            mask |= site.reason.bits
        return Sites(mask, [group] if group else ())

    @staticmethod
    def joined(parts: Iterable["Sites"]) -> "Sites":
        mask, groups = 0, list[_Group]()
        for part in parts:
            mask |= part.mask
            groups += part.groups
        return Sites(mask, groups)

    def all(self) -> Iterator[Site]:
        return (site for group in self.groups for site in group)

    def limited_to(self, bits: int) -> "Sites":
        return Sites(self.mask & bits, self.groups)

    def reasons_at(self, statement: Statement) -> list[Reason]:
        groups = [group for group in self.groups if statement in group.statements]
        return [site.reason for group in groups for site in group if statement in site.statements]


class Cause(NamedTuple):
    flag: Flag
    reason: Reason
    statement: Statement
    function: Function | None
    """None for a resource or an option of the whole module."""


class ModelNeed(NamedTuple):
    """A reason for a minimum shader model."""

    model: Version
    text: str
    statement: Statement | None = None
    flag: Flag | None = None


class FunctionFlags:
    """One function's part of its module's flags."""

    def __init__(self, flags: "ModuleFlags", position: int) -> None:
        self._flags, self._position = flags, position
        self.function, self.own = flags.graph.functions[position], flags.sites[position]
        self.mask = flags.masks[position]
        """With callees, where the compiler includes them."""
        self.is_reachable = self.function not in flags.unreachable

    @property
    def minimum_model(self) -> ModelNeed | None:
        """In DXIL only."""
        return self._flags.models[self._position] if self._flags.models else None

    def own_causes(self, flag: Flag | None = None) -> Iterator[Cause]:
        return _causes(self.own, flag, self.function, self._flags.document)


def _causes(
    sites: Sites, flag: Flag | None, function: Function | None, document: Document
) -> Iterator[Cause]:
    wanted = sites.mask & (flag.mask if flag else -1)
    for group in sites.groups if wanted else ():
        found = [
            Cause(each, site.reason, statement, function)
            for site in group
            for each in (flags_in(site.reason.bits & wanted) if site.reason.bits & wanted else ())
            for statement in site.statements
        ]
        yield from sorted(
            found, key=lambda c: (document.line_of(c.statement), c.statement.column, c.flag.bit)
        )


def _count(sites: Sites, flag: Flag) -> int:
    if not sites.mask & flag.mask:
        return 0
    return sum(len(site.statements) for site in sites.all() if site.reason.bits & flag.mask)


@dataclass(eq=False)
class ModuleFlags:
    dialect: Dialect
    document: Document
    graph: CallGraph
    sites: list[Sites]
    masks: list[int]
    """These two are in the order of the functions. A library has thousands, and each edit redoes both."""
    mask: int
    features: int
    """The container's feature-info mask."""
    shared: Sites
    """Options and resources that start every function's mask."""
    own: Sites = field(default_factory=Sites)
    """What only the module's mask has."""
    includes_callees: bool = True
    is_partial: bool = False
    unreachable: frozenset[Function] = frozenset()
    find_models: Callable[[], Sequence[ModelNeed]] = tuple

    @lazy
    def models(self) -> Sequence[ModelNeed]:
        return self.find_models()

    @property
    def functions(self) -> dict[Function, FunctionFlags]:
        return {function: self.function(function) for function in self.graph.functions}

    def function(self, function: Function) -> FunctionFlags:
        return FunctionFlags(self, self.graph.positions[function])

    def mask_of(self, function: Function | None) -> int:
        return self.masks[self.graph.positions[function]] if function else self.mask

    def reach(self, function: Function | None) -> dict[Function, Function | None]:
        """The functions whose code counts for a function, or for the module, each with its caller."""
        if function:
            return self.graph.reach([function]) if self.includes_callees else {function: None}
        scanned = [each for each in self.graph.functions if each not in self.unreachable]
        called = {callee for caller in scanned for callee in self.graph.callees[caller]}
        reached = self.graph.reach(caller for caller in scanned if caller not in called)
        return reached | {cyclic: None for cyclic in scanned if cyclic not in reached}

    def causes(self, flag: Flag, reach: Iterable[Function], of_module: bool) -> Iterator[Cause]:
        """In the nearest functions first, and in text order within each."""
        for function in reach:
            yield from self.function(function).own_causes(flag)
        for sites in (self.shared, self.own) if of_module else (self.shared,):
            yield from _causes(sites, flag, None, self.document)

    def cause_count(self, flag: Flag, reach: Iterable[Function], of_module: bool) -> int:
        inside = sum(_count(self.function(function).own, flag) for function in reach)
        return inside + _count(self.shared, flag) + (_count(self.own, flag) if of_module else 0)

    def needs(self, flag: Flag) -> list[Cause]:
        """In text order, every place that sets the module's flag, or needs it and is overlooked."""
        reach = self.reach(None)
        owners = [
            *((each, self.function(each).own) for each in reach),
            (None, self.shared),
            (None, self.own),
        ]
        found = {
            statement: Cause(flag, site.reason, statement, owner)
            for owner, sites in owners
            for site in sites.all()
            if site.reason.overlooked & flag.mask
            for statement in site.statements
        }
        found |= {cause.statement: cause for cause in self.causes(flag, reach, of_module=True)}
        return sorted(found.values(), key=lambda cause: self.document.line_of(cause.statement))

    def overlooked(self, function: Function | None, reach: Iterable[Function]) -> list[Cause]:
        """For each flag that the code needs and the compiler leaves out, the first place that needs it."""
        missing = ~self.mask_of(function)
        found: dict[Flag, Cause] = {}
        owners: list[tuple[Function | None, Sites]] = [(each, self.function(each).own) for each in reach]
        for owner, sites in owners if function else [*owners, (None, self.own), (None, self.shared)]:
            for site in sites.all():
                for flag in flags_in(site.reason.overlooked & missing) if site.reason.overlooked else ():
                    found.setdefault(flag, Cause(flag, site.reason, site.statements[0], owner))
        return sorted(found.values(), key=lambda cause: cause.flag.bit)
