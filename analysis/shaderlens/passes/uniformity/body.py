"""A function laid out for the analysis. An instruction goes by its position in it."""

from collections.abc import Iterable
from itertools import chain, count, repeat

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.function import Definitions, Function
from shaderlens.model.shader import Shader
from shaderlens.model.views import Terminator, Unreachable
from shaderlens.passes.threads import entry_of
from shaderlens.passes.uniformity.joins import Joins
from shaderlens.syntax.statements import Statement

_MOST_SEARCHES = 1000


class Body(Definitions):
    def __init__(self, function: Function, shader: Shader) -> None:
        self.function = function
        self.instructions = function.instructions
        self.entry = entry_of(function.name, shader)
        self.stage = self.entry.stage if self.entry else None if shader.entries else shader.stage
        self.asked: set[str] = set()
        """The names that were looked up: no answer so far depends on any other value."""
        self._searches = 0

    @lazy
    def position_of(self) -> dict[Statement | None, int]:
        """Empty where a name does not tell which value is meant."""
        return {} if self.function.has_redefinitions else dict(zip(self.instructions, count()))

    def position(self, name: str) -> int | None:
        """Of the instruction that defines a value."""
        return self.position_of.get(self.definition(name))

    def definition(self, name: str) -> Statement | None:
        self.asked.add(name)
        return self.function.definition(name)

    def positions_of(self, instructions: Iterable[Statement]) -> list[int]:
        return sorted(self.position_of[found] for found in instructions if found in self.position_of)

    def users(self, name: str) -> list[int]:
        """Of a local value or a global. A few are searched for; many are worth an index."""
        self._searches += 1
        if name[0] == "@":
            runs = (run for run in self.function.runs if name in run.mentions)
            groups = (group for run in runs for form, group in run.by_form.items() if name in form.mentions)
            return self.positions_of(chain.from_iterable(groups))
        if self._searches <= _MOST_SEARCHES:
            return self.positions_of(self.function.users(name))
        return self._user_index.get(name, [])

    @lazy
    def _user_index(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for instruction, position in self.position_of.items():
            for name in dict.fromkeys(instruction.names if instruction else ()):
                index.setdefault(name, []).append(position)
        return index

    @lazy
    def block_at(self) -> list[int]:
        return list(chain.from_iterable(repeat(b.index, len(b.instructions)) for b in self.function.blocks))

    @lazy
    def block_named(self) -> dict[str, int]:
        return {block.name: block.index for block in self.function.blocks}

    def last_of(self, block: int) -> int:
        return (
            self.function.numbering.block_offsets[block] + len(self.function.blocks[block].instructions) - 1
        )

    @lazy
    def has_known_flow(self) -> bool:
        """Whether every block ends, and leads to blocks that are there."""
        ends = [Terminator.of(block.terminator) for block in self.function.blocks]
        is_closed = all(end and all(label.text in self.block_named for label in end.targets) for end in ends)
        return (
            is_closed and bool(ends) and not (self.function.has_omissions or self.function.has_redefinitions)
        )

    @lazy
    def joins(self) -> Joins:
        return Joins(self.function.flow)

    @lazy
    def loop_of(self) -> list[int]:
        """Each block's innermost loop."""
        return list(map(self.function.flow.loops.innermost, range(len(self.function.blocks))))

    @lazy
    def controllers(self) -> list[list[int]]:
        """No thread takes a way to `unreachable`, so the others still meet again behind that branch."""
        flow, blocks = self.function.flow, self.function.blocks
        dead = {block.index for block in blocks if Unreachable.of(block.terminator)}
        if not dead:
            return flow.controllers
        living = FlowGraph([[t for t in targets if t not in dead] or targets for targets in flow.successors])
        return [(flow if block in dead else living).controllers[block] for block in range(len(blocks))]
