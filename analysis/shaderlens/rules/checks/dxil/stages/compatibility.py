"""Whether an entry point's stage, shader model and thread group suit all the code that it reaches."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from shaderlens.model.enums import RAY_STAGES, STAGE_BY_KIND, Stage, Version, version_text
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.operations import operation_name
from shaderlens.passes.flags.catalog import Bit, flags_in
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.minimum_model import BASELINE, highest
from shaderlens.passes.flags.results import ModelNeed, ModuleFlags
from shaderlens.rules.rule import Note, Rule
from shaderlens.rules.validator.dispatch import on_module
from shaderlens.rules.validator.entries import GROUP_STAGES, Entry, Launch
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Targets
from shaderlens.rules.validator.sites import Findings, a_shader, function_span
from shaderlens.rules.validator.stages import (
    FIRST_DERIVATIVES,
    STAGE_BITS,
    Verdicts,
    excluded_stages,
    first_excluding,
    verdicts_of,
)
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Statement

_DERIVATIVE = "%slope = call float @dx.op.unary.f32(i32 83, float 1.0)"
_GROUP_BARRIER = "call void @dx.op.barrier(i32 80, i32 9)"

IN_ENTRY = validator_rule(
    "SmIncompatibleOperation",
    "Entry function performs some operation that is incompatible",
    "The entry point's stage, shader model or threads rule out something it does. Another error says what.",
    "; «vs|ps»_6_0\n" + _DERIVATIVE,
)
IN_CALLEE = validator_rule(
    "SmIncompatibleCallInEntry",
    "Entry function calls one or more functions using incompatible",
    "A function that the entry point calls does something that it rules out. Another error says what.",
    f"""; lib_6_8
define void @slope() {{
  {_DERIVATIVE}
  ret void
}}
call void @slope()
!0 = !{{i32 8, i32 «1|0»}} ; Kind 1 is a vertex shader, and 0 a pixel shader.""",
)
WRONG_STAGE = validator_rule(
    "SmIncompatibleStage",
    "features incompatible with the shader stage",
    """A function uses an operation, or a kind of barrier, that the stage of its entry point lacks.
    Derivatives in a thread group also need `!dx.valver` 1.8 or later, unless `!llvm.ident` names a DXC
    before 1.8, whose own validator accepts them.""",
    "; «vs|ps»_6_0\n" + _DERIVATIVE,
)
WRONG_MODEL = validator_rule(
    "SmIncompatibleShaderModel",
    "features incompatible with the shader model",
    "A function's operations, flags or stage need a later shader model than the module's.",
    "; ps_6_«0|1»\n%view = call i32 @dx.op.viewID.i32(i32 138)",
)
NO_GROUP = validator_rule(
    "SmIncompatibleRequiresGroup",
    "Function requires a visible group",
    "Only compute, mesh, amplification and node shaders have a thread group; a thread-launch node has none.",
    "; «ps|cs»_6_8\n" + _GROUP_BARRIER,
)
EARLY_DERIVATIVES = validator_rule(
    "SmIncompatibleDerivInComputeShaderModel",
    "derivatives in compute-model shader, which is only supported",
    "Compute, mesh and amplification shaders have derivatives, and so `Sample`, from shader model 6.6.",
    "; cs_6_«5|6»\n" + _DERIVATIVE,
)
NO_QUADS = validator_rule(
    "SmIncompatibleThreadGroupDim",
    "derivatives in compute-model shader with NumThreads",
    "Derivatives need quads: a row of threads whose length is a multiple of 4, or an even width and height.",
    f"; cs_6_6\n{_DERIVATIVE}\n!0 = !{{i32 4, !{{i32 «3|4», i32 2, i32 1}}}}",
)
LONE_THREAD = validator_rule(
    "SmIncompatibleDerivLaunch",
    "launch node shader uses derivatives",
    "A thread-launch node has no neighbours to take derivatives from.",
    f"""; lib_6_8
{_DERIVATIVE}
!0 = !{{i32 8, i32 15, i32 13, i32 «3|1», i32 4, !{{i32 4, i32 1, i32 1}}}} ; Tag 13 is the launch type.""",
)

_LAUNCH_NEED = ModelNeed((6, 8), "a launch type")
_OWN_MODEL = (*RAY_STAGES, Stage.MESH, Stage.AMPLIFICATION)


class _Conflict(NamedTuple):
    rule: Rule
    applies: Callable[[Function], object]
    """Whether a function has it, counting its callees where the validator does."""
    cause: Callable[[Function], tuple[str, Statement | None]]
    objection: str


def _flag_conflict(flags: ModuleFlags, bit: Bit, rule: Rule, objection: str) -> _Conflict:
    def cause(function: Function) -> tuple[str, Statement | None]:
        first = next(flags.function(function).own_causes(flags_in(bit)[0]), None)
        need = "takes derivatives" if bit == Bit.UsesDerivatives else "needs a thread group"
        return need, first.statement if first else None

    return _Conflict(rule, lambda function: flags.mask_of(function) & bit, cause, objection)


def _group_conflicts(flags: ModuleFlags, entry: Entry, model: Version) -> Iterator[_Conflict]:
    stage, (x, y, z) = entry.stage, [size.value for size in entry.threads] or (1, 1, 1)
    if stage not in GROUP_STAGES:
        yield _flag_conflict(flags, Bit.RequiresGroup, NO_GROUP, f"{a_shader(stage)} has none")
        return
    if stage is not Stage.NODE and model < (6, 6):
        objection = f"{a_shader(stage)} has them only from shader model 6.6"
        yield _flag_conflict(flags, Bit.UsesDerivatives, EARLY_DERIVATIVES, objection)
    if stage is Stage.NODE and entry.launch is Launch.Thread:
        yield _flag_conflict(flags, Bit.RequiresGroup, NO_GROUP, "a thread-launch node has none")
        yield _flag_conflict(flags, Bit.UsesDerivatives, LONE_THREAD, "a thread-launch node has none")
    if x % 4 if (y, z) == (1, 1) else x % 2 or y % 2:
        objection = (
            f"numthreads({x}, {y}, {z}) does not divide into quads" if entry.threads else "it has no threads"
        )
        yield _flag_conflict(flags, Bit.UsesDerivatives, NO_QUADS, objection)


def _model_conflict(flags: ModuleFlags, model: Version, node: Function | None) -> _Conflict:
    """`node` is an entry point that counts as a node through its launch type alone."""

    def need(function: Function) -> ModelNeed:
        own = flags.function(function).minimum_model or BASELINE
        return highest([own, _LAUNCH_NEED]) if function is node else own

    def cause(function: Function) -> tuple[str, Statement | None]:
        found = need(function)
        return (
            f"needs shader model {version_text(found.model)} for {found.text.replace('`', '')}",
            found.statement,
        )

    return _Conflict(
        WRONG_MODEL, lambda f: need(f).model > model, cause, f"the module is {version_text(model)}"
    )


def _stage_conflict(excluded: dict[Function, int], entry: Entry, verdicts: Verdicts) -> _Conflict:
    """The validator shifts a bit by the kind's number, which wraps round at 32."""
    stage = STAGE_BY_KIND.get(entry.kind % 32)
    if stage is None:
        return _Conflict(
            WRONG_STAGE, lambda _: True, lambda _: ("needs a stage", None), f"there is no kind {entry.kind}"
        )

    def cause(function: Function) -> tuple[str, Statement | None]:
        first = first_excluding(function, stage, verdicts)
        name = operation_name(first.form) if first else "an operation"
        is_version = stage in GROUP_STAGES and (name in FIRST_DERIVATIVES or not first)
        return f"uses {name}" + f" under validator {version_text(verdicts.validator)}" * is_version, first

    return _Conflict(
        WRONG_STAGE, lambda f: excluded[f] & STAGE_BITS[stage], cause, f"{a_shader(entry.stage)} cannot"
    )


def _culprit(flags: ModuleFlags, function: Function, conflict: _Conflict) -> Function:
    """The deepest function that has the conflict."""
    seen = {function}
    while callee := next(
        (c for c in flags.graph.callees[function] if c not in seen and conflict.applies(c)), None
    ):
        seen.add(function := callee)
    return function


def _report(flags: ModuleFlags, entry: Function, conflict: _Conflict) -> Findings:
    culprit = _culprit(flags, entry, conflict)
    need, statement = conflict.cause(culprit)
    notes = (Note(layout(statement).whole, "This is the first cause."),) if statement else ()
    reached = "" if culprit is entry else f", which {entry.title} reaches,"
    yield conflict.rule.at(
        function_span(culprit), f"{culprit.title}{reached} {need}, but {conflict.objection}.", notes
    )
    action = "does something" if culprit is entry else f"reaches {culprit.title}, which does something"
    summary = f"{entry.title} {action} that the entry point's stage, shader model or threads rule out."
    yield (IN_ENTRY if culprit is entry else IN_CALLEE).at(function_span(entry), summary)


@on_module
def entry_compatibility(module: Module, targets: Targets) -> Findings:
    flags, verdicts, model = module_flags(module), verdicts_of(module), module.shader.model or (6, 0)
    excluded = excluded_stages(module, targets, verdicts)
    for name, target in targets.by_function.items():
        function, entry = module.function_by_name.get(name), target.own_entry
        if function is None or entry is None:
            continue
        is_node = entry.is_node and entry.stage not in _OWN_MODEL and verdicts.validator >= (1, 8)
        conflicts = (
            _stage_conflict(excluded, entry, verdicts),
            _model_conflict(flags, model, function if is_node else None),
            *_group_conflicts(flags, entry, model),
        )
        found = [
            f
            for conflict in conflicts
            if conflict.applies(function)
            for f in _report(flags, function, conflict)
        ]
        yield from dict.fromkeys(found)
