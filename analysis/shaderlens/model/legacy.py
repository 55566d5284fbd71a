"""What one version of a long function hands to the next, so that an edit costs little more than its runs."""

from typing import Any, NamedTuple
from weakref import ref

from shaderlens.model.runs import Run, definition_count, merge_definitions
from shaderlens.syntax.statements import Statement

Table = dict[str, Statement]


class Pass(NamedTuple):
    """The results of one `per_run` query."""

    context: object
    results: dict[Run, Any]
    asked: frozenset[str]
    """At least the names that they looked up."""


class Legacy:
    def __init__(self, owner: object, runs: tuple[Run, ...], table: Table, spelled: int) -> None:
        """`spelled` counts the definitions in the runs: a name that is defined twice counts twice."""
        self._owner, self._runs, self._unclaimed, self.spelled = ref(owner), runs, [table], spelled
        self.passes: dict[object, Pass] = {}

    def handed_to(self, heir: object, runs: tuple[Run, ...]) -> tuple["Legacy", Table]:
        old, new = set(self._runs), set(runs)
        gone, come = old - new, new - old
        spelled = self.spelled + definition_count(come) - definition_count(gone)
        table = self._claimed(gone, come, spelled) or dict(merge_definitions(runs))
        before, after = ({item for run in side for item in run.definitions.items()} for side in (gone, come))
        changed = {name for name, _ in before ^ after}
        legacy = Legacy(heir, runs, table, spelled)
        legacy.passes = {
            query: kept for query, kept in self.passes.copy().items() if changed.isdisjoint(kept.asked)
        }
        return legacy, table

    def _claimed(self, gone: set[Run], come: set[Run], spelled: int) -> Table | None:
        """Takes the table over if its owner is dead, since copying it would be most of an edit's cost."""
        owner = self._owner()  # Held, so that no other thread claims the table during the copy.
        try:
            table = self._unclaimed[0].copy() if owner else self._unclaimed.pop()
        except IndexError:
            return None
        # With a name defined twice, only a merge in text order finds the first.
        if len(table) != self.spelled:
            return None
        for run in gone:
            for name in run.definitions:
                del table[name]
        for run in come:
            table.update(run.definitions)
        return table if len(table) == spelled else None
