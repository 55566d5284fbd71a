"""A function laid out for the analysis. An instruction goes by its position in it."""

from itertools import chain, count, repeat
from operator import attrgetter

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.function import Definitions, Function
from shaderlens.model.shader import Shader
from shaderlens.model.views import Terminator, Unreachable
from shaderlens.passes.threads import entry_of
from shaderlens.passes.uniformity.joins import Joins
from shaderlens.syntax.statements import Instruction, Statement


class Body(Definitions):
    def __init__(self, function: Function, shader: Shader) -> None:
        self.function = function
        self.instructions = function.instructions
        self.entry = entry_of(function.name, shader)
        self.stage = self.entry.stage if self.entry else None if shader.entries else shader.stage
        self.asked: set[str] = set()
        """The names that were looked up: no answer so far depends on any other value."""

    @lazy
    def _positions(self) -> dict[str | None, int]:
        positions = dict(zip(map(attrgetter("name"), self.instructions), count()))
        if unwritten := {found: name for name, found in self.function.numbering.values.items()}:
            positions.update((unwritten[i], n) for n, i in enumerate(self.instructions) if i in unwritten)
        return {} if self.function.has_redefinitions else positions

    def position(self, name: str) -> int | None:
        """Of the instruction that defines a value."""
        self.asked.add(name)
        return self._positions.get(name)

    def definition(self, name: str) -> Statement | None:
        self.asked.add(name)
        return self.function.definition(name)

    def positions_of(self, wanted: set[Instruction]) -> list[int]:
        found, start = [], 0
        for run in self.function.runs:
            if not wanted.isdisjoint(run.instructions):
                found += [n for n, instruction in enumerate(run.instructions, start) if instruction in wanted]
            start += len(run.instructions)
        return found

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
