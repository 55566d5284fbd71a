"""How much a mesh shader may write."""

from shaderlens.model.data_layout import aligned
from shaderlens.model.entries import Element
from shaderlens.model.enums import Stage
from shaderlens.model.semantics import OUTPUTS
from shaderlens.rules.validator.dispatch import on_entry
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.fields import WORD, Part
from shaderlens.rules.validator.registers import REGISTERS
from shaderlens.rules.validator.sites import EntrySite, Findings


def _state(vertices: object = 3, primitives: object = 1, payload: object = 0) -> str:
    threads = "!{i32 4, i32 1, i32 1}"
    return (
        f"; ms_6_5\n!0 = !{{i32 9, !{{{threads}, i32 {vertices}, i32 {primitives}, i32 2, i32 {payload}}}}}"
    )


def _rows(side: int, rows: object) -> str:
    return "\n" + example_signature("", side, example_fields(mode=1, rows=rows, columns=4))


VERTEX_COUNT = validator_rule(
    "SmMeshShaderMaxVertexCount",
    "MS max vertex output count must be",
    "A mesh shader writes at most 256 vertices.",
    _state(vertices="«257|256»"),
)
PRIMITIVE_COUNT = validator_rule(
    "SmMeshShaderMaxPrimitiveCount",
    "MS max primitive output count must be",
    "A mesh shader writes at most 256 primitives.",
    _state(primitives="«257|256»"),
)
VERTEX_ROWS = validator_rule(
    "SmMeshVSigRowCount",
    "vertex output signatures are taking up more than",
    "A mesh shader's vertex has at most 32 registers.",
    _state() + _rows(1, "«33|32»"),
)
PRIMITIVE_ROWS = validator_rule(
    "SmMeshPSigRowCount",
    "primitive output signatures are taking up more than",
    "A mesh shader's primitive has at most 32 registers.",
    _state() + _rows(2, "«33|32»"),
)
ALL_ROWS = validator_rule(
    "SmMeshTotalSigRowCount",
    "vertex and primitive output signatures are taking up more than",
    "A mesh shader's vertex and primitive have 32 registers together.",
    _state()
    + "\n!2 = !{null, !{!3}, !{!4}}"
    + (
        f"\n!3 = !{{i32 0, {example_fields(rows='«32|31»')}}}\n"
        f"!4 = !{{i32 0, {example_fields('MATERIAL', mode=1)}}}"
    ),
)
OUTPUT_SIZE = validator_rule(
    "SmMeshShaderOutputSize",
    "vertex plus primitive output size is greater than",
    """A mesh shader writes at most 32 KB. Each scalar counts as 4 bytes, and the counts go up to a multiple
    of 32.""",
    _state(vertices=256) + _rows(1, "«9|8»"),
)
TOTAL_SIZE = validator_rule(
    "SmMeshShaderInOutSize",
    "payload plus output size is greater than",
    "A mesh shader's payload and outputs have 47 KB together.",
    _state(vertices=256, payload="«16384|15360»") + _rows(1, 8),
)

_MOST_OUTPUTS, _COUNT_STEP, _SCALAR_BYTES = 256, 32, 4
_MOST_OUTPUT_BYTES, _MOST_BYTES = 32 * 1024, 47 * 1024


def _end(element: Element) -> int:
    return (element.start_row + element.rows) & WORD


@on_entry
def output_counts(site: EntrySite) -> Findings:
    if site.entry.stage is Stage.MESH and not site.entry.is_node:
        yield from site.bounded(VERTEX_COUNT, "vertices", "greatest number of vertices", 0, _MOST_OUTPUTS)
        yield from site.bounded(
            PRIMITIVE_COUNT, "primitives", "greatest number of primitives", 0, _MOST_OUTPUTS
        )


@on_entry
def output_rows(site: EntrySite) -> Findings:
    if site.entry.stage is not Stage.MESH:
        return
    sides = zip((VERTEX_ROWS, PRIMITIVE_ROWS), site.entry.signatures[OUTPUTS:], strict=True)
    lasts = {rule: max(signature.elements, key=_end) for rule, signature in sides if signature.elements}
    for rule, last in lasts.items():
        if _end(last) > REGISTERS:
            yield site.at_element(
                rule, last, Part.ROWS, f"ends after {_end(last):,} rows, and the limit is {REGISTERS}"
            )
    if (rows := sum(map(_end, lasts.values())) & WORD) > REGISTERS:
        fault = f"brings the rows of a vertex and a primitive to {rows:,}, and the limit is {REGISTERS}"
        yield site.at_element(ALL_ROWS, max(lasts.values(), key=_end), Part.ROWS, fault)


@on_entry
def output_bytes(site: EntrySite) -> Findings:
    entry = site.entry
    if entry.stage is not Stage.MESH:
        return
    counts = zip(entry.signatures[OUTPUTS:], ("vertices", "primitives"), strict=True)
    shares = {
        name: _SCALAR_BYTES * of.scalars * aligned(entry.number(name), _COUNT_STEP) for of, name in counts
    }
    size, payload = sum(shares.values()), entry.number("payload")
    largest = entry.state[max(shares, key=shares.__getitem__)]
    if size & WORD > _MOST_OUTPUT_BYTES:
        message = (
            f"The outputs take {size:,} bytes, and the limit is {_MOST_OUTPUT_BYTES:,}. Write fewer, "
            "or smaller ones."
        )
        yield site.fault(OUTPUT_SIZE, largest, message)
    if (size + payload) & WORD > _MOST_BYTES:
        message = (
            f"The outputs take {size:,} bytes and the payload {payload:,}; "
            f"together the limit is {_MOST_BYTES:,}."
        )
        yield site.fault(TOTAL_SIZE, entry.state["payload"] if payload > size else largest, message)
