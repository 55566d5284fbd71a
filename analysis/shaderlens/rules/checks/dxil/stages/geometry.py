"""The state of geometry shaders."""

from shaderlens.base.wording import plural
from shaderlens.model.enums import Stage
from shaderlens.model.semantics import OUTPUTS
from shaderlens.rules.validator.dispatch import on_entry
from shaderlens.rules.validator.entries import PRIMITIVE_VERTICES
from shaderlens.rules.validator.examples import example_fields, example_signature, validator_rule
from shaderlens.rules.validator.fields import WORD
from shaderlens.rules.validator.sites import EntrySite, Findings


def _state(primitive: object = 3, vertices: object = 3, topology: object = 5, instances: object = 1) -> str:
    return (
        "; gs_6_0\n!0 = "
        f"!{{i32 1, !{{i32 {primitive}, i32 {vertices}, i32 1, i32 {topology}, i32 {instances}}}}}"
    )


UNKNOWN_PRIMITIVE = validator_rule(
    "SmGSValidInputPrimitive",
    "GS input primitive unrecognized",
    """The input is a point (1), line (2) or triangle (3), one of these with adjacency (6, 7), or a patch (8
    to 39).""",
    _state(primitive="«4|3»"),
)
UNKNOWN_TOPOLOGY = validator_rule(
    "SmGSValidOutputPrimitiveTopology",
    "GS output primitive topology unrecognized",
    """At least one stream is active, and the output is a point list (1), a line strip (3) or a triangle strip
    (5).""",
    _state(topology="«4|5»"),
)
VERTEX_COUNT = validator_rule(
    "SmGSOutputVertexCountRange",
    "GS output vertex count must be",
    "`maxvertexcount` is at most 1,024.",
    _state(vertices="«1025|1024»"),
)
INSTANCE_COUNT = validator_rule(
    "SmGSInstanceCountRange",
    "GS instance count must be",
    "A geometry shader has 1 to 32 instances.",
    _state(instances="«0|1»"),
)
OUTPUT_SIZE = validator_rule(
    "SmGSTotalOutputVertexDataRange",
    "multiplied by the total number of declared scalar components",
    "`maxvertexcount` times the scalars of a vertex is at most 1,024.",
    _state(vertices="«257|256»") + "\n" + example_signature("", 1, example_fields(columns=4)),
)

_MOST_VERTICES, _MOST_INSTANCES, _MOST_SCALARS = 1024, 32, 1024
_TOPOLOGIES = (1, 3, 5)


@on_entry
def geometry_state(site: EntrySite) -> Findings:
    entry = site.entry
    if entry.stage is not Stage.GEOMETRY:
        return
    vertices, scalars = entry.state["vertices"], entry.signatures[OUTPUTS].scalars
    if (vertices.value * scalars) & WORD > _MOST_SCALARS:
        total = (
            f"{vertices.value:,} vertices of {plural(scalars, 'scalar')} make {vertices.value * scalars:,}"
        )
        yield site.fault(OUTPUT_SIZE, vertices, f"{total}, and the limit is {_MOST_SCALARS:,}.")
    if entry.is_node:
        return
    yield from site.bounded(VERTEX_COUNT, "vertices", "greatest number of vertices", 0, _MOST_VERTICES)
    yield from site.bounded(INSTANCE_COUNT, "instances", "number of instances", 1, _MOST_INSTANCES)
    primitive = entry.state["primitive"]
    if primitive.value and primitive.value not in PRIMITIVE_VERTICES:
        yield site.fault(
            UNKNOWN_PRIMITIVE,
            primitive,
            f"The input primitive is {primitive.value}; it must be 1 to 3, or 6 to 39.",
        )
    if entry.topology not in _TOPOLOGIES:
        message = "The shader needs an active stream of points (1), line strips (3) or triangle strips (5)."
        yield site.fault(UNKNOWN_TOPOLOGY, entry.state[f"topology{next(iter(entry.streams), 0)}"], message)
