"""Group-shared memory: which stages have it, and how much."""

from shaderlens.base.wording import shortened
from shaderlens.model.enums import EntryTag, Stage
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.symbols import Symbols
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.flags.widths import GROUP_SHARED
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import on_each, on_module
from shaderlens.rules.validator.entries import GROUP_STAGES
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Target, Targets
from shaderlens.rules.validator.fields import WORD
from shaderlens.rules.validator.memory import root_of
from shaderlens.rules.validator.sites import Findings, Site, a_shader, function_span
from shaderlens.rules.validator.stages import with_callees
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Form, GlobalVariable, Span
from shaderlens.syntax.values import ValueKind


def _tile(profile: str, length: str) -> str:
    array = f"[{length} x float]"
    return f"""; {profile}
@tile = external addrspace(3) global {array}
%first = getelementptr {array}, {array} addrspace(3)* @tile, i32 0, i32 0"""


NO_GROUP = validator_rule(
    "SmTGSMUnsupported",
    "Thread Group Shared Memory not supported",
    "Only compute, mesh and amplification shaders and nodes have `groupshared` memory.",
    _tile("«ps|cs»_6_0", "64"),
)
OVER_DEFAULT = validator_rule(
    "SmMaxTGSMSizeOnEntry",
    "Total Thread Group Shared Memory (used by .* exceeding maximum|storage is)",
    "An entry point and its callees may use 32 KB of `groupshared` memory; a mesh shader 28 KB.",
    _tile("cs_6_0", "«8193|8192»"),
)
OVER_STATED = validator_rule(
    "SmExplicitTGSMSizeOnEntry",
    "exceeding explicit limit",
    "The entry point uses more `groupshared` memory than its `GroupSharedLimit`, which is tag 24.",
    _tile("cs_6_10", "64") + "\n!0 = !{i32 4, !{i32 1, i32 1, i32 1}, i32 24, i32 «128|256»}",
)
AMBIGUOUS_POINTER = validator_rule(
    "InstrFailToResloveTGSMPointer",
    "TGSM pointers must originate from an unambiguous",
    """A pointer to `groupshared` memory comes from its variable through `getelementptr` and `bitcast` alone.
    No `phi` or `select` may choose between two: choose an index instead.""",
    _tile("cs_6_0", "64")
    + "«\n%chosen = select i1 %flag, float addrspace(3)* %first, float addrspace(3)* %first|»",
)

_MESH_BYTES, _OTHER_BYTES = 28 * 1024, 32 * 1024
_STEPS = ("getelementptr", "bitcast")


@memoized
def _variables(symbols: Symbols) -> dict[str, GlobalVariable]:
    variables = (s for s in symbols.declarations if isinstance(s, GlobalVariable))
    return {variable.name or "": variable for variable in variables if variable.address_space == GROUP_SHARED}


def _limit(target: Target) -> tuple[Rule, int]:
    entry = target.own_entry
    if entry is None:
        return NO_GROUP, 0
    stated = entry.scalars.get(EntryTag.GroupSharedLimit)
    usual = (
        _OTHER_BYTES
        if entry.is_node or entry.stage in (Stage.COMPUTE, Stage.AMPLIFICATION)
        else _MESH_BYTES * (entry.stage is Stage.MESH)
    )
    limit = stated.value if stated and stated.value < 1 << 31 else usual  # The validator's number is signed.
    return (
        NO_GROUP
        if entry.stage not in GROUP_STAGES
        else OVER_STATED
        if stated and stated.value != WORD
        else OVER_DEFAULT,
        limit,
    )


def _first_use(module: Module, entry: Function, name: str) -> Span:
    runs = (
        run for function in call_graph(module).reach([entry]) for run in function.runs if name in run.mentions
    )
    users = (instruction for run in runs for instruction in run.instructions if name in instruction.mentions)
    return next((layout(user).keyword for user in users), function_span(entry))


def _may_be_untraceable(form: Form, facts: Facts) -> bool:
    is_shared = form.type.address_space == GROUP_SHARED and facts.is_complete and not form.callee
    return is_shared and not (form.opcode in _STEPS and form.operands[0].kind is ValueKind.GLOBAL)


@on_each(_may_be_untraceable)
def traced_pointer(site: Site) -> Findings:
    if site.form.opcode not in _STEPS:
        message = (
            f"{site.form.opcode} cannot give a pointer to group-shared memory. Choose an index, "
            "and use getelementptr on the variable."
        )
        yield site.at(AMBIGUOUS_POINTER, message)
    elif (
        root := root_of(site.instruction.operands[0], site.scope, *_STEPS)
    ) and root.kind is not ValueKind.GLOBAL:
        yield site.at(
            AMBIGUOUS_POINTER,
            f"This pointer comes from {shortened(root.text)}, and not from a group-shared variable.",
        )


@on_module
def shared_memory(module: Module, targets: Targets) -> Findings:
    variables = _variables(module.symbols)
    if not variables:
        return
    bits, names = {name: 1 << number for number, name in enumerate(variables)}, list(variables)
    sizes = [*map(module.data_layout.size_of, (variable.type for variable in variables.values()))]
    used = with_callees(
        module, lambda function: sum(bits[name] for name in function.mentions if name in bits)
    )
    for function, mask in used.items():
        if not mask or function.name not in targets.by_function:
            continue
        target, total = targets.of(function), 0
        rule, limit = _limit(target)
        numbers = [number for number in range(mask.bit_length()) if mask >> number & 1]
        whole = sum(sizes[number] for number in numbers)
        for number in numbers:
            total += sizes[number]
            if total > limit:
                excess = f"uses {whole:,} bytes of it, and the limit is {limit:,}"
                fault = (
                    f"is {a_shader(target.entries[0].stage)}, which has none" if rule is NO_GROUP else excess
                )
                message = f"{short_name(names[number])} is group-shared memory, but {function.title} {fault}."
                yield rule.at(_first_use(module, function, names[number]), message)
