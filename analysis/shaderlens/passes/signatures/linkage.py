"""Whether one stage's outputs satisfy the next stage's inputs, by Direct3D 12's rules."""

from collections.abc import Iterator

from shaderlens.base.wording import listed
from shaderlens.model.enums import SemanticKind, Stage
from shaderlens.passes.signatures.calls import Side
from shaderlens.passes.signatures.problems import Fault, Problem, span_of
from shaderlens.passes.signatures.rows import Row, Signatures
from shaderlens.passes.signatures.state import state_problems

NEXT_STAGES: dict[Stage | None, tuple[Stage, ...]] = {
    Stage.VERTEX: (Stage.HULL, Stage.GEOMETRY, Stage.PIXEL),
    Stage.HULL: (Stage.DOMAIN,),
    Stage.DOMAIN: (Stage.GEOMETRY, Stage.PIXEL),
    Stage.GEOMETRY: (Stage.PIXEL,),
    Stage.AMPLIFICATION: (Stage.MESH,),
    Stage.MESH: (Stage.PIXEL,),
}
_MADE_BY_RASTERIZER = {
    SemanticKind.IsFrontFace, SemanticKind.SampleIndex, SemanticKind.Barycentrics, SemanticKind.ShadingRate,
    SemanticKind.Coverage, SemanticKind.InnerCoverage,
}  # fmt: skip
_READ_BY_RASTERIZER = {
    SemanticKind.Position, SemanticKind.ClipDistance, SemanticKind.CullDistance, SemanticKind.CullPrimitive,
    SemanticKind.RenderTargetArrayIndex, SemanticKind.ViewPortArrayIndex, SemanticKind.ShadingRate,
}  # fmt: skip
_READ_BY_TESSELLATOR = {SemanticKind.TessFactor, SemanticKind.InsideTessFactor}


def link(producer: Signatures, consumer: Signatures) -> list[Problem]:
    """The stages must be adjacent."""
    return [*state_problems(producer, consumer), *_Link(producer, consumer).problems()]


class _Link:
    def __init__(self, producer: Signatures, consumer: Signatures) -> None:
        self.producer, self.consumer = producer, consumer
        self.earlier, self.later = producer.entry.stage, consumer.entry.stage
        self.by_name_alone = self.earlier is Stage.MESH
        self.must_be_equal = self.later is Stage.DOMAIN

    def problems(self) -> Iterator[Problem]:
        produced, consumed = self.producer.rows, self.consumer.rows
        if self.later is Stage.DOMAIN:
            yield from self._rows(produced[Side.OUTPUT], consumed[Side.INPUT])
            yield from self._rows(produced[Side.PATCH], consumed[Side.PATCH])
        else:
            outputs = produced[Side.OUTPUT] + (produced[Side.PATCH] if self.by_name_alone else [])
            yield from self._rows([row for row in outputs if row.element.stream == 0], consumed[Side.INPUT])

    def _problem(
        self, fault: Fault, message: str, output: Row | None = None, wanted: Row | None = None
    ) -> Problem:
        return Problem(fault, message, span_of(self.producer, output), span_of(self.consumer, wanted))

    def _rows(self, outputs: list[Row], inputs: list[Row]) -> Iterator[Problem]:
        output_by_key, input_by_key = ({row.key: row for row in rows} for rows in (outputs, inputs))
        for wanted in inputs:
            if output := output_by_key.get(wanted.key):
                found = list(self._mismatches(output, wanted)) or self._unwritten(output, wanted)
                yield from (self._problem(fault, message, output, wanted) for fault, message in found)
            elif not self._is_generated(wanted.element.kind):
                message = (
                    f"The {self.later} shader takes {wanted.semantic}, "
                    f"which the {self.earlier} shader does not output. {self._provided(outputs)}"
                )
                yield self._problem(Fault.MISSING_INPUT, message, None, wanted)
        for output in outputs:
            yield from self._surplus(output, input_by_key.get(output.key))

    def _provided(self, outputs: list[Row]) -> str:
        return f"It outputs {listed(dict.fromkeys(row.semantic for row in outputs)) or 'nothing'}."

    def _is_generated(self, kind: SemanticKind) -> bool:
        if kind is SemanticKind.PrimitiveID:
            return self.earlier not in (Stage.GEOMETRY, Stage.MESH)
        return self.later is Stage.PIXEL and kind in _MADE_BY_RASTERIZER

    def _differs(self, row: Row, produced: str, consumed: str) -> str:
        return (
            f"{row.semantic} is {produced} in the {self.earlier} shader "
            f"but {consumed} in the {self.later} shader."
        )

    def _mismatches(self, output: Row, wanted: Row) -> Iterator[tuple[Fault, str]]:
        # A `bool` travels as a `uint`.
        if len({row.scalar_type.replace("bool", "uint") for row in (output, wanted)}) > 1:
            yield Fault.TYPE, self._differs(wanted, output.type, wanted.type)
        is_placed = self._are_placed(output, wanted)
        places = [f"in register {row.location}" if is_placed else row.type for row in (output, wanted)]
        is_covered = self._carried(output.declared, output, wanted) == wanted.declared
        is_narrower = wanted.declared != output.declared
        if is_placed and output.register != wanted.register:
            yield Fault.REGISTER, self._differs(wanted, *places)
        elif not is_covered or (is_narrower and (self.must_be_equal or self.by_name_alone)):
            yield Fault.COMPONENTS, self._differs(wanted, *places)

    def _are_placed(self, *rows: Row) -> bool:
        return not self.by_name_alone and all(row.register is not None for row in rows)

    def _carried(self, mask: int, of: Row, to: Row) -> int:
        """The components of one row that hold the same data as a mask of the other."""
        if self._are_placed(of, to):
            mask = of.placed(mask) >> to.first_column
        return mask & to.declared

    def _unwritten(self, output: Row, wanted: Row) -> Iterator[tuple[Fault, str]]:
        unwritten = wanted.read & ~self._carried(output.written, output, wanted)
        if unwritten and self.producer.is_usage_known:
            lanes = wanted.swizzled(unwritten)
            yield (
                Fault.UNWRITTEN,
                f"The {self.later} shader reads {lanes}, which the {self.earlier} shader never writes.",
            )

    def _surplus(self, output: Row, wanted: Row | None) -> Iterator[Problem]:
        if self.must_be_equal and not wanted:
            message = f"The domain shader lacks {output.semantic}; it must declare every hull shader output."
            yield self._problem(Fault.UNDECLARED_OUTPUT, message, output)
            return
        fixed_function = _READ_BY_RASTERIZER if self.later is Stage.PIXEL else _READ_BY_TESSELLATOR
        if output.element.kind in fixed_function or (wanted and not self.consumer.is_usage_known):
            return
        if wanted and any(self._mismatches(output, wanted)):
            return
        # A hull shader's patch-constant function may read its control points.
        read = output.read | (self._carried(wanted.read, wanted, output) if wanted else 0)
        if unread := output.declared & ~read:
            message = f"The {self.later} shader never reads {output.swizzled(unread)}."
            yield self._problem(Fault.UNREAD, message, output, wanted)
