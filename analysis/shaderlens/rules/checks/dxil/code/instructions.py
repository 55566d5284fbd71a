"""The part of LLVM's instructions and types that DXIL has."""

from collections.abc import Iterator

from shaderlens.base.wording import listed
from shaderlens.model.enums import Stage
from shaderlens.model.function import Function
from shaderlens.model.operations import operation_name
from shaderlens.model.symbols import Symbols
from shaderlens.passes.flags.widths import GROUP_SHARED
from shaderlens.rules.rule import Rule
from shaderlens.rules.validator.dispatch import EVERY, admission, on_function, on_metadata, on_opcode
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Target, Targets
from shaderlens.rules.validator.sites import Findings, Site
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import GlobalVariable
from shaderlens.syntax.types import I8, Type, TypeKind

FORBIDDEN = validator_rule(
    "InstrAllowed",
    "Instructions must be of an allowed type",
    """DXIL has no exceptions, fences, `insertvalue` or casts between pointers and integers. Vector
    instructions need shader model 6.9, except in libraries and in mesh and amplification shaders. An
    `unreachable` is usually left by an HLSL function that ends without returning its value.""",
    "; ps_6_«8|9»\n%pair = insertelement <2 x i32> undef, i32 %n, i32 0",
)
ODD_WIDTH = validator_rule(
    "TypesIntWidth",
    "has an invalid width",
    "Integers have 1, 16, 32 or 64 bits. An optimiser that narrows a `switch` is the usual source of others.",
    "%low = trunc i32 %n to «i25|i1»",
)
BYTE = validator_rule(
    "TypesI8",
    "I8 can only (be )?used as immediate value",
    "`i8` is only for the constant operands of operations. There is no 8-bit arithmetic.",
    "%low = trunc i32 %n to «i8|i1»",
)
VECTOR_MEMORY = validator_rule(
    "TypesNoVector",
    "Vector type '.*' is not allowed",
    "Outside libraries, memory holds vectors from shader model 6.9, and never those of one lane.",
    "%colour = alloca «<4 x float>|[4 x float]»",
)
NESTED_ARRAY = validator_rule(
    "TypesNoMultiDim",
    "Only one dimension allowed for array type",
    "An array of arrays must be flattened, unless it is a member of a struct.",
    "%grid = alloca «[2 x [3 x float]]|[6 x float]»",
)
OUT_OF_BOUNDS = validator_rule(
    "InstrInBoundsAccess",
    "Access to out-of-bounds memory is disallowed",
    "A constant index lies beyond the end of its array or vector, often after a loop has been unrolled.",
    """%values = alloca [4 x float]
    %last = getelementptr [4 x float], [4 x float]* %values, i32 0, i32 «4|3»""",
)
PRIVATE_ATOMIC = validator_rule(
    "InstrAtomicOpNonGroupsharedOrRecord",
    "Non-groupshared or node record destination to atomic",
    "`atomicrmw` and `cmpxchg` work on group-shared memory and node records. UAVs have `AtomicBinOp`.",
    """; cs_6_0
    @total = internal« | addrspace(3) »global i32 0
    %old = atomicrmw add i32«| addrspace(3)»* @total, i32 1 seq_cst""",
)

_NEVER_ALLOWED = (
    "indirectbr", "invoke", "resume", "landingpad", "va_arg", "ptrtoint", "inttoptr", "fence", "insertvalue",
)  # fmt: skip
_NEVER_RETURNING = ("IgnoreHit", "AcceptHitAndEndSearch")
_VECTOR_OPCODES = ("insertelement", "extractelement", "shufflevector")
_MEMORY_OPCODES = ("alloca", "getelementptr", "load", "store")
_WIDTHS = (1, 8, 16, 32, 64)
_NODE_RECORD_SPACE = 6
_LARGEST_INDEX = 1 << 24  # Beyond it, the validator's 32-bit offsets may wrap round.


@admission
def allowed_instruction(site: Site) -> Findings:
    opcode, facts = site.form.opcode, site.facts
    if not facts.is_complete:
        return
    is_lenient = facts.shader.stage in (Stage.LIBRARY, Stage.MESH, Stage.AMPLIFICATION)
    if opcode in _NEVER_ALLOWED:
        yield FORBIDDEN.at(site.span(), f"DXIL does not allow {opcode}.")
    elif opcode in _VECTOR_OPCODES and not is_lenient and facts.is_before((6, 9)):
        yield FORBIDDEN.at(site.span(), f"{opcode} needs shader model 6.9.")


@on_function
def unreachable_ends(function: Function, target: Target) -> Findings:
    for block in function.blocks:
        end = block.terminator
        if end is None or end.opcode != "unreachable":
            continue
        if not any(operation_name(before.form) in _NEVER_RETURNING for before in block.instructions[-2:-1]):
            message = f"DXIL allows unreachable only straight after {listed(_NEVER_RETURNING, 'or')}."
            yield FORBIDDEN.at(layout(end).keyword, message)


def _has_odd_width(of: Type) -> bool:
    return of.kind is TypeKind.INTEGER and of.bits not in _WIDTHS


def _memory_faults(outer: Type, facts: Facts) -> Iterator[tuple[Rule, str]]:
    if outer.kind is TypeKind.ARRAY and outer.element and outer.element.kind is TypeKind.ARRAY:
        yield NESTED_ARRAY, f"{outer} has more than one dimension."
        return
    reached, seen = [outer], {outer}
    for of in reached:
        if _has_odd_width(of):
            yield ODD_WIDTH, f"DXIL has no {of}."
        elif of.kind is TypeKind.VECTOR:
            if not facts.is_library and (of.length == 1 or facts.is_before((6, 9))):
                yield VECTOR_MEMORY, f"Memory cannot hold {of} in this shader model."
        elif not has_prefix(of.text, "dx."):
            parts = [part for part in dict.fromkeys(facts.shader.types.parts(of)[1]) if part not in seen]
            seen.update(parts)
            reached += parts


def _accessed_type(site: Site) -> Type:
    if site.form.opcode in ("alloca", "getelementptr"):
        return site.facts.shader.types.pointee(site.form)
    return site.form.type if site.form.opcode == "load" else site.form.operands[0].type


@on_opcode(EVERY)
def value_types(site: Site) -> Findings:
    form = site.form
    if not site.facts.is_complete or form.callee:
        return
    faults = [*_memory_faults(_accessed_type(site), site.facts)] if form.opcode in _MEMORY_OPCODES else []
    for of in (form.type, *(operand.type for operand in form.operands)):
        if of is I8:
            faults.append((BYTE, f"{form.opcode} cannot work on i8."))
        elif _has_odd_width(of):
            faults.append((ODD_WIDTH, f"DXIL has no {of}."))
    yield from (rule.at(site.span(), message) for rule, message in faults)


@on_metadata
def global_types(symbols: Symbols, targets: Targets) -> Findings:
    for variable in symbols.declarations:
        if isinstance(variable, GlobalVariable) and is_shader_memory(variable):
            faults = _memory_faults(variable.type, targets.facts)
            yield from (rule.at(layout(variable).name, message) for rule, message in faults)


def is_shader_memory(variable: GlobalVariable) -> bool:
    """Whether it is `static` or `groupshared`."""
    is_static = variable.address_space == 0 and "internal" in variable.keywords
    return is_static or variable.address_space == GROUP_SHARED


@on_opcode("getelementptr")
def constant_index(site: Site) -> Findings:
    array, indices = site.form.element_type, [operand.integer for operand in site.form.operands[1:]]
    if not site.facts.is_complete or array is None or not array.length or len(indices) != 2:
        return
    if indices[0] == 0 and indices[1] is not None and array.length <= indices[1] < _LARGEST_INDEX:
        yield OUT_OF_BOUNDS.at(site.span(2), f"Index {indices[1]} is beyond the end of {array}.")


@on_opcode("atomicrmw", "cmpxchg")
def atomic_memory(site: Site) -> Findings:
    space = site.form.operands[0].type.address_space
    if site.facts.is_complete and space not in (GROUP_SHARED, _NODE_RECORD_SPACE):
        message = f"{site.form.opcode} needs group-shared memory or a node record, not address space {space}."
        yield PRIVATE_ATOMIC.at(site.span(0), message)
