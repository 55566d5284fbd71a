"""The part of LLVM's instructions that DXIL has."""

from shaderlens.base.wording import listed, shortened
from shaderlens.model.enums import Stage
from shaderlens.model.function import Function
from shaderlens.model.operations import operation_name
from shaderlens.model.views import Atomic, CompareExchange, ExtractValue, Unreachable
from shaderlens.passes.flags.widths import GROUP_SHARED
from shaderlens.passes.pix.recorded import is_annotated
from shaderlens.rules.validator.dispatch import admission, on_each, on_function
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Target
from shaderlens.rules.validator.memory import is_result_struct, root_of
from shaderlens.rules.validator.shared_rules import UNVERIFIED
from shaderlens.rules.validator.sites import Findings, Site
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import short_name
from shaderlens.syntax.statements import Form
from shaderlens.syntax.types import I1

FORBIDDEN = validator_rule(
    "InstrAllowed",
    "Instructions must be of an allowed type",
    """DXIL has no exceptions, fences, `insertvalue` or casts between pointers and integers. Vector
    instructions need shader model 6.9, except in libraries and in mesh and amplification shaders. An
    `unreachable` is usually left by an HLSL function that ends without returning its value.""",
    "; ps_6_«8|9»\n%pair = insertelement <2 x i32> undef, i32 %n, i32 0",
)
PRIVATE_ATOMIC = validator_rule(
    "InstrAtomicOpNonGroupsharedOrRecord",
    "Non-groupshared or node record destination to atomic",
    "`atomicrmw` and `cmpxchg` work on group-shared memory and node records. UAVs have `AtomicBinOp`.",
    """; cs_6_0
    @total = internal« | addrspace(3) »global i32 0
    %old = atomicrmw add i32«| addrspace(3)»* @total, i32 1 seq_cst""",
)
CONSTANT_ATOMIC = validator_rule(
    "InstrAtomicConst",
    "Constant destination to atomic",
    "An atomic operation writes, so its variable cannot be `constant`.",
    """; cs_6_0
    @total = external addrspace(3) «constant|global» i32
    %old = atomicrmw add i32 addrspace(3)* @total, i32 1 seq_cst""",
)
FOREIGN_AGGREGATE = validator_rule(
    "InstrExtractValue",
    "ExtractValue should only be used on dxil struct types",
    """`extractvalue` takes the result of a DXIL operation or of `cmpxchg`. Other structs and arrays live in
    memory, and are read through `getelementptr`.""",
    """%Pair = type { float, i32 }
    %slot = alloca %Pair
    «%both = load %Pair, %Pair* %slot
    %first = extractvalue %Pair %both, 0|%place = getelementptr %Pair, %Pair* %slot, i32 0, i32 0
    %first = load float, float* %place»""",
)

_NEVER_ALLOWED = (
    "indirectbr", "invoke", "resume", "landingpad", "va_arg", "ptrtoint", "inttoptr", "fence", "insertvalue",
    "fneg", "freeze",
)  # fmt: skip
_NEVER_RETURNING = ("IgnoreHit", "AcceptHitAndEndSearch")
_VECTOR_OPCODES = ("insertelement", "extractelement", "shufflevector")
_LENIENT_STAGES = (Stage.LIBRARY, Stage.MESH, Stage.AMPLIFICATION)
_NODE_RECORD_SPACE = 6


@admission
def allowed_instruction(site: Site) -> Findings:
    opcode, facts = site.form.opcode, site.facts
    if not facts.is_complete:
        return
    is_lenient = facts.shader.stage in _LENIENT_STAGES
    if opcode in _NEVER_ALLOWED:
        yield FORBIDDEN.at(site.span(), f"DXIL does not allow {opcode}.")
    elif opcode in _VECTOR_OPCODES and not is_lenient and facts.is_before((6, 9)):
        yield FORBIDDEN.at(site.span(), f"{opcode} needs shader model 6.9.")


@on_function("unreachable")
def unreachable_ends(function: Function, target: Target) -> Findings:
    is_lenient = target.facts.shader.stage in _LENIENT_STAGES
    for block in function.blocks:
        if block.terminator is None or not Unreachable.of(block.terminator):
            continue
        if not (
            is_lenient
            and any(operation_name(last.form) in _NEVER_RETURNING for last in block.instructions[-2:-1])
        ):
            message = f"DXIL allows unreachable only straight after {listed(_NEVER_RETURNING, 'or')}."
            yield FORBIDDEN.at(layout(block.terminator).keyword, message)


@on_each(lambda form, facts: facts.is_complete and Atomic.of(form) is not None)
def atomic_memory(site: Site) -> Findings:
    pointer = Atomic(site.form, site.instruction.names).pointer
    if (space := pointer.type.address_space) not in (GROUP_SHARED, _NODE_RECORD_SPACE):
        message = f"{site.form.opcode} needs group-shared memory or a node record, not address space {space}."
        yield site.at(PRIVATE_ATOMIC, message, Atomic.pointer.index)
    if site.form.operands[-1].type is I1:
        yield site.at(UNVERIFIED, f"{site.form.opcode} works on whole bytes, and not on i1.")
    root = site.facts.constants and root_of(pointer, site.scope, "getelementptr", "bitcast")
    if root and root.text in site.facts.constants:
        yield site.at(
            CONSTANT_ATOMIC,
            f"{site.form.opcode} writes {short_name(root.text)}, which is constant.",
            Atomic.pointer.index,
        )


def _takes_foreign_aggregate(form: Form, facts: Facts) -> bool:
    """PIX's debugger takes whole variables apart this way, in code that never meets the validator."""
    extraction = ExtractValue.of(form)
    return (
        facts.is_complete
        and not is_annotated(form)
        and extraction is not None
        and not is_result_struct(extraction.aggregate.type, facts.has_native_16_bit)
    )


@on_each(_takes_foreign_aggregate)
def extracted_aggregate(site: Site) -> Findings:
    aggregate = ExtractValue(site.form, site.instruction.names).aggregate
    if root_of(aggregate, site.scope) and not CompareExchange.of(site.scope.producer(aggregate)):
        message = (
            f"extractvalue cannot take {shortened(aggregate.type.text)}, "
            "which no DXIL operation returns here."
        )
        yield site.at(FOREIGN_AGGREGATE, message)
