"""Which components of its outputs a function writes, and on which paths."""

from bisect import bisect_right
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Function
from shaderlens.model.intrinsics import intrinsic_name
from shaderlens.model.memo import memoized
from shaderlens.model.operations import operation_name
from shaderlens.model.runs import Run
from shaderlens.model.shader import Shader
from shaderlens.model.views import Return
from shaderlens.passes.lanes.paths.search import Goal, Paths, Verdict, Watcher
from shaderlens.passes.lanes.paths.walk import Terrain, Walk
from shaderlens.passes.lanes.shapes import as_mask, each_lane, first_lanes
from shaderlens.passes.signatures.calls import Side, signature_call
from shaderlens.syntax.statements import Form, Instruction


class Component(NamedTuple):
    side: Side
    element: int | None
    row: int | None
    column: int | None
    """Each is None where it is computed."""


class Write(NamedTuple):
    instruction: Instruction
    position: int
    """Among the function's instructions."""
    components: tuple[Component, ...]
    """Empty for a `discard`, after which outputs no longer matter."""


@memoized
def written_components(form: Form) -> tuple[Component, ...] | None:
    output = signature_call(form)
    if output is None or output.value is None:
        is_discard = operation_name(form) == "Discard" or intrinsic_name(form) == "discard"
        return () if is_discard and form.operands and form.operands[-1].integer else None
    element, row, first = (form.operands[n].unsigned for n in (output.element, output.row, output.column))
    lanes = range(min(form.operands[output.value].type.lanes, 4))
    return tuple(Component(output.side, element, row, None if first is None else first + n) for n in lanes)


@memoized
def _run_writes(run: Run) -> list[Write]:
    forms = {f: found for f in run.by_form if f.callee and (found := written_components(f)) is not None}
    numbered = enumerate(run.instructions if forms else ())
    return [Write(found, offset, forms[found.form]) for offset, found in numbered if found.form in forms]


@memoized
def output_writes(function: Function) -> list[Write]:
    writes, before = [], 0
    for run in function.runs:
        writes += [write._replace(position=before + write.position) for write in _run_writes(run)]
        before += len(run.instructions)
    return writes


class Bypass(NamedTuple):
    branch: Instruction | None
    """The last branch on the way from which a write could still have been reached."""
    exit: Instruction
    verdict: Verdict


def bypassed(function: Function, shader: Shader, components: list[Component]) -> dict[Component, Bypass]:
    """Those of the components that some path to a `ret` does not write."""
    blocks, bits = function.blocks, {component: bit for bit, component in enumerate(components)}
    everything = first_lanes(len(components))
    written, reachable = [0] * len(blocks), [0] * len(blocks)
    for write in output_writes(function):
        block = bisect_right(function.numbering.block_offsets, write.position) - 1
        own = as_mask(bits[component] for component in write.components if component in bits)
        written[block] |= own if write.components else everything
        reachable[block] |= own
    missing = [everything & ~written[0]] + [0] * (len(blocks) - 1)
    _spread(missing, [block.successors for block in blocks], written)
    found: dict[Component, Bypass] = {}
    exits = [
        (b.index, b.terminator) for b in blocks if b.terminator and b.terminator.opcode in Return.opcodes
    ]
    if any(missing[block] for block, _ in exits):
        _spread(reachable, [block.predecessors for block in blocks], [0] * len(blocks))
    paths: Paths | None = None
    verdicts: dict[tuple[int, frozenset[int]], Verdict] = {}
    for block, ret in exits:
        for bit in each_lane(missing[block]):
            earlier, paths = found.get(components[bit]), paths or Paths(Terrain(function, shader))
            if earlier and earlier.verdict is Verdict.SHOWN:
                continue
            key = (block, frozenset(n for n, mask in enumerate(written) if mask >> bit & 1))
            if key not in verdicts:
                verdicts[key] = paths.verdict(_avoiding(*key))
            if verdicts[key] > (earlier.verdict if earlier else Verdict.RULED_OUT):
                branch = _last_chance(function, block, bit, missing, reachable)
                found[components[bit]] = Bypass(branch, ret, verdicts[key])
    return found


def _avoiding(end: int, writers: frozenset[int]) -> Goal:
    def watch(walk: Walk) -> Watcher:
        return lambda block, _: None if block in writers else block == end

    return Goal([end], writers, watch, writers)


def _spread(masks: list[int], edges: list[list[int]], stops: list[int]) -> None:
    pending = [block for block, mask in enumerate(masks) if mask]
    for block in pending:
        checkpoint()
        for target in edges[block]:
            if fresh := masks[block] & ~stops[target] & ~masks[target]:
                masks[target] |= fresh
                pending.append(target)


def _last_chance(
    function: Function, end: int, bit: int, missing: list[int], reachable: list[int]
) -> Instruction | None:
    queue, seen = [end], {end}
    for index in queue:
        block = function.blocks[index]
        if reachable[index] >> bit & 1:
            return block.terminator
        earlier = [
            before for before in block.predecessors if missing[before] >> bit & 1 and before not in seen
        ]
        seen.update(earlier)
        queue += earlier
    return None
