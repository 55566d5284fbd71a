"""How long each slot is needed, so that waiting threads keep little and dead arrays leave the caches."""

from shaderlens.engine.errors import CannotRun
from shaderlens.engine.program import NO_RESULT, Routine, Step


def mark_lifetimes(routine: Routine, widths: dict[int, int]) -> int:
    """Sets `live` and `dead`. `widths` has the bytes of each local slot; gives the most held at once."""
    blocks = routine.blocks
    homes = {step.result: n for n, block in enumerate(blocks) for step in (*block.phis, *block.steps)}
    sources: list[list[int]] = [[] for _ in blocks]
    for number, block in enumerate(blocks):
        for edge in block.edges:
            sources[edge.target].append(number)

    def reaches(slot: int, number: int, user: Step) -> None:
        pending = [number]
        while pending:
            if slot not in blocks[number := pending.pop()].live:
                if number == 0:
                    raise CannotRun("This uses a value that is not computed on every path to it.", user.line)
                blocks[number].live.add(slot)
                pending += (source for source in sources[number] if source != homes.get(slot))

    for number, block in enumerate(blocks):
        defined = {phi.result for phi in block.phis}
        uses = [(step, step.operands) for step in (*block.steps, block.exit)]
        uses += [(block.exit, tuple(source for _, source in edge.moves)) for edge in block.edges]
        for step, operands in uses:
            for slot in operands:
                if slot in widths and slot not in defined:
                    reaches(slot, number, step)
            defined.add(step.result)

    most, crossing = 0, set[int]()
    for block in blocks:
        needed = {slot for edge in block.edges for move in edge.moves for slot in move[1:]}
        needed = needed.union(block.exit.operands, *(blocks[edge.target].live for edge in block.edges))
        crossing.update(needed, (phi.result for phi in block.phis))
        held = 0
        for step in reversed(block.steps):
            last = {slot for slot in step.operands if slot in widths} - needed
            is_unused = step.result != NO_RESULT and step.result not in needed
            step.dead = (*last, step.result) if is_unused else tuple(last)
            needed |= last
            held += sum(map(widths.__getitem__, last))
            most = max(most, held + widths.get(step.result, 0))
            held -= 0 if is_unused or step.result in crossing else widths.get(step.result, 0)
    return most + sum(widths.get(slot, 0) for slot in crossing)
