"""A function laid out for the analysis. An instruction goes by its position in it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count, repeat

from shaderlens.base.lazy import lazy
from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import having, memoized
from shaderlens.model.shader import Shader
from shaderlens.model.symbols import base_global
from shaderlens.model.views import Terminator, Unreachable
from shaderlens.passes.threads import entry_of
from shaderlens.passes.uniformity.joins import Joins
from shaderlens.syntax.statements import Form, Instruction, Statement
from shaderlens.syntax.types import TypeKind


@memoized
def pointers_in(form: Form) -> list[int | str]:
    """The slot of each local pointer among its operands, and the name of each global."""
    pointers = (value for value in form.operands if value.type.kind is TypeKind.POINTER)
    return [value.slot if value.is_local else base_global(value) or "" for value in pointers]


class Body(Definitions):
    def __init__(self, function: Function, shader: Shader) -> None:
        self.function = function
        self.instructions = function.instructions
        self.entry = entry_of(function.name, shader)
        self.stage = self.entry.stage if self.entry else None if shader.entries else shader.stage
        self.asked: set[str] = set()
        """The names that were looked up: no answer so far depends on any other value."""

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

    def pointer_users(self, name: str) -> list[int]:
        """The instructions that have a local pointer, or a global, among their operands."""
        return self.positions_of(self._pointer_users.get(name, ()))

    @lazy
    def _pointer_users(self) -> dict[str, list[Instruction]]:
        users: defaultdict[str, list[Instruction]] = defaultdict(list)
        for run in self.function.runs:
            for form in having(pointers_in, run.by_form):
                for pointer in pointers_in(form):
                    for instruction in run.by_form[form]:
                        users[instruction.names[pointer] if isinstance(pointer, int) else pointer].append(
                            instruction
                        )
        return users

    @lazy
    def block_at(self) -> list[int]:
        return list(chain.from_iterable(repeat(b.index, b.size) for b in self.function.blocks))

    @lazy
    def block_named(self) -> dict[str, int]:
        return {block.name: block.index for block in self.function.blocks}

    def last_of(self, block: int) -> int:
        return self.function.numbering.block_offsets[block] + self.function.blocks[block].size - 1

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
