"""What memory holds at some time: how it began, with the recorded writes up to then."""

from bisect import bisect_left

import numpy as np

from shaderlens.engine.findings.origins import Taint
from shaderlens.engine.history.recorder import WRITE, Recorder
from shaderlens.engine.program import Owner, Program, Variable
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import Array
from shaderlens.engine.values import DType
from shaderlens.model.data_layout import aligned

_PAGE, _WIDEST = 1024, 8
_KEPT_PAGES = 256


class Contents:
    """Of the watched group. What other groups of its batch write to a resource is not seen."""

    def __init__(self, program: Program, recorder: Recorder) -> None:
        self.program, self._recorder = program, recorder
        self._pages: dict[tuple[Variable | Buffer, int, int], tuple[Array, Array]] = {}

    def number(
        self, memory: Variable | Buffer, time: int, offset: int, dtype: DType, lane: int = 0
    ) -> tuple[np.generic, Taint | None] | None:
        """None outside. The lane chooses a thread's copy of a private variable."""
        if (
            not 0
            <= offset
            <= (memory.size if isinstance(memory, Variable) else len(memory.data)) - dtype.itemsize
        ):
            return None
        if isinstance(memory, Variable) and memory.owner is Owner.THREAD:
            offset += lane * aligned(memory.size, _WIDEST)
        key = memory, time, offset // _PAGE
        if key not in self._pages:
            if len(self._pages) > _KEPT_PAGES:
                self._pages.clear()
            self._pages[key] = self._page(memory, time, offset - offset % _PAGE)
        data, taints = (whole[offset % _PAGE :][: dtype.itemsize] for whole in self._pages[key])
        return data.view(dtype)[0], Taint(taints.max()) if taints.any() else None

    def _page(self, memory: Variable | Buffer, time: int, start: int) -> tuple[Array, Array]:
        """Its bytes and the kind of each one's taint. It overlaps the next, so that no number is cut."""
        offsets, taints = np.arange(start, start + _PAGE + _WIDEST), np.zeros(_PAGE + _WIDEST, np.uint8)
        if isinstance(memory, Buffer):
            data = self._recorder.before.get(memory, memory.data).take(offsets, mode="clip")
        elif memory.initial is not None:
            data = memory.initial.take(offsets % aligned(memory.size, _WIDEST), mode="clip")
        else:
            data, taints = taints, taints + Taint.UNDEFINED.value
        writes = np.frombuffer(self._recorder.writes.get(memory, b""), WRITE)
        writes = writes[: bisect_left(writes["time"], time)]
        near = np.flatnonzero(writes["offset"] + (_WIDEST - start) % (1 << 32) < _PAGE + 2 * _WIDEST)
        # Only the last write of each width to each place can still be seen.
        latest = np.full((_PAGE + 2 * _WIDEST) * (_WIDEST + 1), -1)
        latest[
            (writes["offset"][near].astype(np.intp) + _WIDEST - start) * (_WIDEST + 1) + writes["width"][near]
        ] = near
        for _, offset, bits, width, taint in writes[np.sort(latest[latest >= 0])].tolist():
            for at, byte in enumerate(bits.to_bytes(_WIDEST, "little")[:width], offset - start):
                if 0 <= at < len(data):
                    data[at], taints[at] = byte, taint
        return data, taints
