"""What any entry point states: its function, its thread group, and the records that a node takes."""

from math import prod

from shaderlens.base.wording import shortened
from shaderlens.model.entry_properties import properties_node
from shaderlens.model.enums import EntryTag, Stage
from shaderlens.model.symbols import Symbols
from shaderlens.rules.validator.dispatch import on_entry, on_metadata
from shaderlens.rules.validator.entries import GROUP_STAGES, Launch, listed_properties, tag_places
from shaderlens.rules.validator.examples import example_threads, validator_rule
from shaderlens.rules.validator.facts import Targets
from shaderlens.rules.validator.fields import WORD, field_of, field_span
from shaderlens.rules.validator.shared_rules import MALFORMED
from shaderlens.rules.validator.sites import EntrySite, Findings
from shaderlens.syntax.statements import FunctionHeader
from shaderlens.syntax.types import function as function_type


def _node(launch: int, inputs: str, kind: object) -> str:
    properties = f", i32 8, i32 15, i32 13, i32 {launch}, i32 20, !{{{inputs}}}"
    return example_threads("i32 1, i32 1, i32 1", properties, "lib_6_8") + f"\n!3 = !{{i32 1, i32 {kind}}}"


GROUP_EXTENT = validator_rule(
    "SmThreadGroupChannelRange",
    r"Declared Thread Group \w size",
    "A group's X and Y are 1 to 1024, and its Z 1 to 64. In mesh and amplification shaders, 1 to 128.",
    example_threads("i32 1, i32 1, i32 «128|64»"),
)
GROUP_SIZE = validator_rule(
    "SmMaxTheadGroup",
    "Declared Thread Group Count",
    "A thread group has at most 1024 threads, or 128 in mesh and amplification shaders.",
    example_threads("i32 «64|32», i32 32, i32 1"),
)
COMPUTE_AS_NODE = validator_rule(
    "MetaComputeWithNode",
    "has unexpected node shader metadata",
    "A compute shader (kind 5) has no launch type (tag 13). That is for nodes (kind 15).",
    example_threads("i32 1, i32 1, i32 1", ", i32 8, i32 5«, i32 13, i32 1|»", "lib_6_8"),
)


NO_BODY = validator_rule(
    "MetaEntryFunction",
    "entrypoint not found",
    "An entry point names a function that the module defines.",
    """; lib_6_3
    declare void @elsewhere()
    call void @elsewhere()
    !91 = !{void ()* @«elsewhere|main», !"main", null, null, !0}""",
)
SECOND_INPUT = validator_rule(
    "DeclMultipleNodeInputs",
    "may not have more than one input record",
    "A node has one input, after tag 20.",
    _node(1, "!3«, !3|»", 97),
)
WRONG_INPUT = validator_rule(
    "DeclNodeLaunchInputType",
    "has incompatible input record type",
    """A broadcasting node (launch type 1) takes a `DispatchNodeInputRecord` (kind 97), a coalescing one
    `GroupNodeInputRecords` (65), and a thread-launch node a `ThreadNodeInputRecord` (33).""",
    _node(1, "!3", "«33|97»"),
)

_INPUT, _EMPTY, _GRANULARITY, _KIND_TAG = 0x1, 0x8, 0x60, 1
_RECORDS = {
    Launch.Broadcasting: (0x60, "DispatchNodeInputRecord"),
    Launch.Coalescing: (0x40, "GroupNodeInputRecords"),
    Launch.Thread: (0x20, "ThreadNodeInputRecord"),
}


@on_metadata
def entry_functions(symbols: Symbols, targets: Targets) -> Findings:
    """A hull shader without a body passes its control points through."""
    for node in symbols.listed("!dx.entryPoints")[targets.facts.is_library :]:
        name = node.global_name(0)
        header, target = symbols.definitions.get(name or ""), targets.by_function.get(name or "")
        is_declared = isinstance(header, FunctionHeader) and not header.is_definition
        if (name is None and not targets.facts.is_library) or (
            is_declared and target and target.entries[0].stage is not Stage.HULL
        ):
            span = field_span(symbols, field_of(symbols, node, 0))
            yield NO_BODY.at(span, "An entry point needs a function that this module defines.")
        elif isinstance(header, FunctionHeader) and not header.recovered:
            stated = node.value.elements[0].type.element
            actual = function_type(header.result, tuple(parameter.type for parameter in header.parameters))
            if stated not in (None, actual):
                span = field_span(symbols, field_of(symbols, node, 0))
                yield MALFORMED.at(
                    span,
                    f"The function's type is {shortened(actual.text)}, and DXC cannot read it as another.",
                )


@on_metadata
def early_memory_limits(symbols: Symbols, targets: Targets) -> Findings:
    for properties in listed_properties(symbols) if targets.facts.is_before((6, 10)) else ():
        for place in tag_places(properties, EntryTag.GroupSharedLimit):
            span = field_span(symbols, field_of(symbols, properties, place))
            yield MALFORMED.at(span, "Tag 24, a limit on group-shared memory, needs shader model 6.10.")


@on_entry
def thread_group(site: EntrySite) -> Findings:
    entry = site.entry
    if entry.stage is Stage.COMPUTE and entry.is_node:
        launch = entry.scalars[EntryTag.NodeLaunchType]
        yield site.fault(COMPUTE_AS_NODE, launch, "A compute shader cannot have a node's launch type.")
    if entry.stage not in GROUP_STAGES and not entry.is_node:
        return
    if not entry.threads:
        # The validator then reads whatever its memory holds, which breaks both rules.
        message = "The entry point states no thread group, so {} is undefined. Add tag 4 with X, Y and Z."
        yield site.fault(GROUP_EXTENT, None, message.format("each extent"))
        yield site.fault(GROUP_SIZE, None, message.format("its number of threads"))
        return
    limits = (1024, 1024, 64) if entry.stage is Stage.COMPUTE or entry.is_node else (128, 128, 128)
    for axis, size, most in zip("XYZ", entry.threads, limits, strict=True):
        if not 1 <= size.value <= most:
            yield site.fault(
                GROUP_EXTENT, size, f"The thread group's {axis} is {size.value}; it must be 1 to {most}."
            )
    count = prod(size.value for size in entry.threads)
    if count & WORD > limits[0]:
        yield site.fault(
            GROUP_SIZE,
            max(entry.threads),
            f"The group has {count:,} threads, and the limit is {limits[0]:,}.",
        )


@on_entry
def node_inputs(site: EntrySite) -> Findings:
    properties = properties_node(site.symbols, site.entry.point)
    if not (properties and site.entry.is_node):
        return
    lists = filter(None, (properties.child(at + 1) for at in tag_places(properties, EntryTag.NodeInputs)))
    inputs = [(of, index) for of in lists for index in range(len(of))]
    if len(inputs) > 1:
        second = field_of(site.symbols, *inputs[1])
        yield site.fault(SECOND_INPUT, second, f"A node has one input, not {len(inputs)}.")
    granularity, record = _RECORDS.get(site.entry.launch, (None, ""))
    for node in filter(None, (of.child(index) for of, index in inputs)):
        kind = field_of(site.symbols, node, node.tags().get(_KIND_TAG, -1))
        if kind.value & _GRANULARITY != granularity and ~kind.value & (_INPUT | _EMPTY):
            needed = f"A {site.entry.launch.name.lower()} launch takes its input as a {record}."
            yield site.fault(
                WRONG_INPUT,
                kind,
                needed if record else "A node with an input needs a launch type from 1 to 3.",
            )
