"""`!dx.viewIdState`: which outputs depend on the view, and on each input. `PSV0` repeats it."""

from collections.abc import Sequence
from typing import NamedTuple

from shaderlens.binary.errors import Malformed
from shaderlens.model.enums import Stage

_MOST_SCALARS = 1024


class Dependences(NamedTuple):
    """Between two signatures. Each mask has a bit for each scalar of the outputs."""

    outputs: int
    on_view: int
    on_inputs: list[int]


class ViewIdState(NamedTuple):
    inputs: int
    streams: list[Dependences]
    patch: Dependences | None
    """To the patch constants or primitives; in a domain shader, from the patch constants."""


def read_view_id_state(words: Sequence[int], stage: Stage | None, uses_view_id: bool) -> ViewIdState:
    rest = list(reversed(words))

    def take() -> int:
        if not rest:
            raise Malformed("`!dx.viewIdState` is too short for its counts")
        return rest.pop()

    def count() -> int:
        if (scalars := take()) > _MOST_SCALARS:
            raise Malformed(f"`!dx.viewIdState` has a signature of {scalars:,} scalars")
        return scalars

    def table(inputs: int, outputs: int, has_view: bool) -> Dependences:
        masks = [sum(take() << shift for shift in range(0, outputs, 32)) for _ in range(has_view + inputs)]
        return Dependences(outputs, masks.pop(0) if has_view else 0, masks)

    inputs = count()
    streams = [table(inputs, count(), uses_view_id) for _ in range(4 if stage is Stage.GEOMETRY else 1)]
    if stage is Stage.DOMAIN:
        return ViewIdState(inputs, streams, table(count(), streams[0].outputs, False))
    return ViewIdState(
        inputs, streams, table(inputs, count(), uses_view_id) if stage in (Stage.HULL, Stage.MESH) else None
    )
