"""Output components that are written on only some paths, or never."""

from collections.abc import Iterator
from itertools import groupby

from shaderlens.base.limits import MAX_DIAGNOSTICS
from shaderlens.base.settings import Settings
from shaderlens.base.wording import lane_letters, shortened
from shaderlens.model.entries import Element, EntryPoint
from shaderlens.model.enums import Dialect, SemanticKind, Stage
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.shader import Shader
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.lanes.outputs import Component, bypassed, output_writes, written_components
from shaderlens.passes.lanes.paths.search import Verdict
from shaderlens.passes.lanes.shapes import as_mask
from shaderlens.passes.signatures.calls import Side
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks
from shaderlens.syntax.layout import layout


def _in_vertex_shader(body: str) -> str:
    return f"""target triple = "dxil-ms-dx"
define void @main() {{
entry:
%mode = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 0, i32 undef)
{body}
ret void
}}
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
!dx.version = !{{!0}}
!dx.valver = !{{!0}}
!dx.shaderModel = !{{!1}}
!dx.entryPoints = !{{!2}}
!0 = !{{i32 1, i32 0}}
!1 = !{{!"vs", i32 6, i32 0}}
!2 = !{{void ()* @main, !"main", !{{!{{!4}}, !{{!3}}, null}}, null, null}}
!3 = !{{i32 0, !"TEXCOORD", i8 9, i8 0, !{{i32 0}}, i8 2, i32 1, i8 2, i32 0, i8 0, null}}
!4 = !{{i32 0, !"MODE", i8 5, i8 0, !{{i32 0}}, i8 0, i32 1, i8 1, i32 0, i8 0, null}}
"""


_WRITE_X = "call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.0)"
_WRITE_Y = "call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 0.5)"
_BRANCH = "%lit = icmp eq i32 %mode, 0\nbr i1 %lit, label %then, label %done\nthen:"

SOME_PATHS = Rule(
    "LaneOutputOnSomePaths",
    Severity.WARNING,
    """An output component is written on some paths through the shader and not on others.

    The validator is content with one write anywhere. On the other paths the next stage reads an undefined
    value. Paths that always `discard` do not count.""",
    wrong=f"{_WRITE_X}\n{_BRANCH}\n{_WRITE_Y}\nbr label %done\ndone:",
    right=f"{_WRITE_X}\n{_BRANCH}\nbr label %done\ndone:\n{_WRITE_Y}",
    scaffold=_in_vertex_shader,
)
NEVER_WRITTEN = Rule(
    "LaneOutputNeverWritten",
    Severity.WARNING,
    """The signature declares an output component that the shader never writes.

    The validator asks this only of system values, and not of `SV_Target`. The next stage, or the render
    target, gets an undefined value. An `SV_Target` with no write at all is only a hint, since the pipeline
    may mask that target.""",
    wrong=_WRITE_X,
    right=f"{_WRITE_X}\n{_WRITE_Y}",
    scaffold=_in_vertex_shader,
)

_MOST_ROWS = 32
_WRITES_BY_CHOICE = (Stage.GEOMETRY, Stage.MESH)
"""Their invocations emit any number of vertices, so a path with no write is normal."""


@checks.add()
def unwritten_outputs(module: Module, settings: Settings) -> Iterator[Finding]:
    shader = module.shader
    for entry in shader.entries:
        for name in filter(None, (entry.function, entry.patch_function)):
            function = module.function_by_name.get(name)
            if function and _holds_every_write(module, function):
                yield from _findings(function, (entry, shader))


def _holds_every_write(module: Module, function: Function) -> bool:
    if not (function.is_whole and any(run.own_callees for run in function.runs)):
        return function.is_whole
    callees = call_graph(module).reach([function]).keys() - {function}
    writers = module.functions_with(
        lambda form: not form.calls_own_function and written_components(form) is not None
    )
    return callees.isdisjoint(writers) and all(callee.is_whole for callee in callees)


@memoized
def _findings(function: Function, context: tuple[EntryPoint, Shader]) -> list[Finding]:
    entry, shader = context
    written = {component for write in output_writes(function) for component in write.components}
    if any(component.element is None for component in written):
        return []
    findings = list(_never_written(function, entry, written, shader.dialect is Dialect.DXIL))
    if entry.stage not in _WRITES_BY_CHOICE:
        findings += _on_some_paths(function, shader, entry, written)
    return findings


def _stand_ins(component: Component) -> set[Component]:
    """The writes with a computed row or column that may be to this component."""
    computed_row = component._replace(row=None)
    return {computed_row, component._replace(column=None), computed_row._replace(column=None)}


def _on_some_paths(
    function: Function, shader: Shader, entry: EntryPoint, written: set[Component]
) -> Iterator[Finding]:
    # A computed row usually means a loop over the rows, whose trip count is not known here.
    components = sorted(c for c in written if written.isdisjoint(_stand_ins(c)))[:MAX_DIAGNOSTICS]
    bypasses = bypassed(function, shader, components) if components else {}
    first_writes = {c: w.instruction for w in reversed(output_writes(function)) for c in w.components}
    for (*_, bypass), group in groupby(sorted(bypasses), lambda c: (*c[:3], bypasses[c])):
        missed = list(group)
        notes = (
            [Note(layout(bypass.branch).keyword, "One way out of this branch has no write.")]
            if bypass.branch
            else []
        )
        notes.append(Note(layout(bypass.exit).keyword, "The shader then returns here."))
        write = first_writes[missed[0]]
        is_shown = bypass.verdict is Verdict.SHOWN
        message = f"{_name(entry, missed)} {'is' if is_shown else 'may be'} written on only some paths."
        span = layout(write).mention(write.form.callee_name)
        yield SOME_PATHS.at(span, message, tuple(notes), severity=None if is_shown else Severity.HINT)


def _name(entry: EntryPoint, components: list[Component]) -> str:
    """`TEXCOORD1.zw`, for components of one row."""
    side, number, row, _ = components[0]
    elements = side.elements(entry)
    letters = lane_letters(as_mask(min(component.column or 0, 4) for component in components))
    if number is None or number >= len(elements):
        return f"Output {number}" + (f" (.{letters})" if letters else "")
    name = shortened(elements[number].semantic(row or 0))
    return f"{name}.{letters}" if letters and elements[number].columns > 1 else name


def _written_sides(function: Function, entry: EntryPoint) -> list[Side]:
    if function.name != entry.function:
        return [Side.PATCH]
    if entry.stage is Stage.HULL and not output_writes(function):  # It passes its control points through.
        return []
    return [Side.OUTPUT, Side.PATCH] if entry.stage is Stage.MESH else [Side.OUTPUT]


def _never_written(
    function: Function, entry: EntryPoint, written: set[Component], is_validated: bool
) -> Iterator[Finding]:
    written_columns = {component._replace(row=None) for component in written}
    for side in _written_sides(function, entry):
        for number, element in enumerate(side.elements(entry)):
            is_required = is_validated and _is_required(element, entry, side)
            for row in range(min(element.rows, _MOST_ROWS)):
                declared = [Component(side, number, row, column) for column in range(min(element.columns, 4))]
                missed = [c for c in declared if written.isdisjoint({c, *_stand_ins(c)})]
                # The validator looks at columns, whatever the row, and has its own error.
                missed = [c for c in missed if not is_required or c._replace(row=None) in written_columns]
                if missed:
                    is_masked = element.kind is SemanticKind.Target and missed == declared
                    message = f"{_name(entry, missed)} is never written."
                    yield NEVER_WRITTEN.at(
                        layout(function.start).name, message, severity=Severity.HINT if is_masked else None
                    )


def _is_required(element: Element, entry: EntryPoint, side: Side) -> bool:
    is_checked = (side is Side.PATCH) == (entry.stage is Stage.HULL)
    return is_checked and element.kind not in (SemanticKind.Arbitrary, SemanticKind.Target)
