"""The types that values and memory may have."""

from typing import NamedTuple

from shaderlens.base.wording import shortened
from shaderlens.model.memo import memoized
from shaderlens.model.symbols import Symbols
from shaderlens.model.type_table import TypeFold, TypeTable
from shaderlens.model.views import Alloca, ElementPointer, Load, Store, view
from shaderlens.rules.rule import Note, Rule
from shaderlens.rules.validator.dispatch import EVERY, on_each, on_metadata, on_opcode
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Targets
from shaderlens.rules.validator.matrices import MATRIX_PREFIX
from shaderlens.rules.validator.memory import is_result_struct, is_shader_memory, pointee_of, without_arrays
from shaderlens.rules.validator.shared_rules import STRUCT_USE
from shaderlens.rules.validator.sites import Findings, Site
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form, GlobalVariable
from shaderlens.syntax.types import DOUBLE, FLOAT, HALF, I8, OPAQUE, Type, TypeKind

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
NESTED_POINTER = validator_rule(
    "TypesNoPtrToPtr",
    "Pointers to pointers, or pointers in structures are not allowed",
    "A struct holds no pointer, and nothing points to a pointer. Keep an index instead.",
    "%link = alloca { float, «float*|i32» }",
)
FOREIGN_TYPE = validator_rule(
    "TypesDefined",
    "Type '.*' is not defined on DXIL primitives",
    "Outside libraries, memory holds `half`, `float`, `double`, integers, and arrays and structs of these.",
    "%wide = alloca «fp128|double»",
)
RESERVED_NAME = validator_rule(
    "DeclDxilNsReserved",
    "uses a reserved prefix",
    """Names that start with `dx.` are DXIL's. Of its types, memory may hold only handles, hit objects and
    matrices.""",
    "%«dx.|»Light = type { float }\n%light = alloca %«dx.|»Light",
)

_Faults = dict[Rule, str]
_WIDTHS = (1, 8, 16, 32, 64)
_STORABLE = ("%dx.types.Handle", "%dx.types.HitObject")
_MARKERS = ("llvm.lifetime.start", "llvm.lifetime.end")


def _has_odd_width(of: Type) -> bool:
    return of.kind is TypeKind.INTEGER and of.bits not in _WIDTHS


class _Allowance(NamedTuple):
    """What decides which types memory may hold."""

    is_library: bool
    has_vectors: bool
    has_native_16_bit: bool

    def of_leaf(self, of: Type) -> _Faults:
        title = shortened(of.text)
        if _has_odd_width(of):
            return {ODD_WIDTH: f"DXIL has no {title}."}
        if self.is_library or of.kind is TypeKind.INTEGER or of in (HALF, FLOAT, DOUBLE, OPAQUE):
            return {}
        if of.kind is not TypeKind.VECTOR:
            return {FOREIGN_TYPE: f"Memory cannot hold {title}."}
        return (
            {}
            if self.has_vectors and of.length > 1
            else {VECTOR_MEMORY: f"Memory cannot hold {title} in this shader model."}
        )

    def of_aggregate(self, body: Type, repeat: int, inside: list[_Faults]) -> _Faults:
        faults: _Faults = {}
        for part, of_part in zip([body.element] if body.element else body.members, inside, strict=True):
            if part.kind is TypeKind.POINTER and body.kind is TypeKind.STRUCT:
                faults[NESTED_POINTER] = f"A struct cannot hold the pointer {shortened(part.text)}."
            else:
                faults |= self.with_name(part, of_part)
        return faults

    def with_name(self, of: Type, inside: _Faults) -> _Faults:
        if of.kind is not TypeKind.NAMED or not has_prefix(of.text, "dx."):
            return inside
        if of.text in _STORABLE or of.text.startswith(MATRIX_PREFIX):
            return {}
        title = shortened(of.text)
        faults = {RESERVED_NAME: f"Memory cannot hold {title}: names that start with dx. are reserved."}
        if is_result_struct(of, self.has_native_16_bit):
            faults[STRUCT_USE] = f"{title} is only for extractvalue. Keep its members instead."
        return inside | faults


@memoized
def _faults_within(types: TypeTable, allowance: _Allowance) -> TypeFold[_Faults]:
    return TypeFold(types, allowance.of_leaf, allowance.of_aggregate)


def _memory_faults(outer: Type, facts: Facts) -> _Faults:
    held = pointee_of(outer)
    if held.kind is TypeKind.POINTER:
        return {NESTED_POINTER: f"{shortened(outer.text)} points to a pointer."}
    if held.kind is TypeKind.ARRAY and held.element is not without_arrays(held):
        return {NESTED_ARRAY: f"{shortened(held.text)} has more than one dimension."}
    allowance = _Allowance(facts.is_library, not facts.is_before((6, 9)), facts.has_native_16_bit)
    return allowance.with_name(held, _faults_within(facts.shader.types, allowance)(held))


def _result_scalar(form: Form, facts: Facts) -> Type:
    return without_arrays(pointee_of(facts.shader.types.result(form)))


def _may_mark_lifetime(form: Form, facts: Facts) -> bool:
    return form.opcode == "bitcast" and not facts.is_before((6, 6)) and _result_scalar(form, facts) is I8


@on_opcode(EVERY)
def value_types(site: Site) -> Findings:
    form, facts = site.form, site.facts
    if not facts.is_complete or form.callee:
        return
    faults: list[tuple[Rule, str]] = []
    match view(form):
        case Alloca() | ElementPointer():
            faults += _memory_faults(facts.shader.types.pointee(form), facts).items()
        case Load(accessed=accessed) | Store(accessed=accessed):
            faults += _memory_faults(accessed, facts).items()
    results = () if _may_mark_lifetime(form, facts) else (_result_scalar(form, facts),)
    for of in (*results, *(operand.type for operand in form.operands)):
        if of is I8:
            faults.append((BYTE, f"{form.opcode} cannot work on i8."))
        elif _has_odd_width(of):
            faults.append((ODD_WIDTH, f"DXIL has no {of}."))
    yield from (site.at(rule, message) for rule, message in faults)


def _uses_byte_pointer(form: Form, facts: Facts) -> bool:
    takes_one = any(
        operand.is_local and without_arrays(pointee_of(operand.type)) is I8 for operand in form.operands
    )
    return takes_one and facts.is_complete and not has_prefix(form.callee_name, *_MARKERS)


@on_each(_uses_byte_pointer)
def byte_pointers(site: Site) -> Findings:
    """From shader model 6.6, an `i8*` may be made for the lifetime markers alone."""
    for cast in filter(None, map(site.scope.producer, site.instruction.operands)):
        if _may_mark_lifetime(cast.form, site.facts):
            note = Note(site.span(), "It is used here.")
            yield BYTE.at(
                layout(cast).keyword, f"{cast.name} is of i8, so only lifetime markers may use it.", (note,)
            )


@on_metadata
def global_types(symbols: Symbols, targets: Targets) -> Findings:
    for variable in symbols.declarations:
        if isinstance(variable, GlobalVariable) and is_shader_memory(variable):
            faults = _memory_faults(variable.type, targets.facts).items()
            yield from (rule.at(layout(variable).name, message) for rule, message in faults)
