"""Metadata on instructions and functions."""

from collections.abc import Iterator

from shaderlens.base.wording import listed, shortened
from shaderlens.model.memo import memoized
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Node, Symbols
from shaderlens.model.views import ElementPointer, Load, Switch
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.pix.entry import NODE_IDS
from shaderlens.rules.rule import Finding, Rule
from shaderlens.rules.validator.dispatch import Marked, on_marked, on_metadata
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Facts, Targets
from shaderlens.rules.validator.shared_rules import MALFORMED, UNVERIFIED
from shaderlens.rules.validator.sites import Findings
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Form, FunctionHeader, Span, Statement
from shaderlens.syntax.types import HALF, I16, TypeKind
from shaderlens.syntax.values import Value

_HINTED = "br i1 %flag, label %then, label %end, !dx.controlflow.hints !3\nthen:\nbr label %end\nend:\n"


def _hints(numbers: str) -> str:
    return f'!3 = distinct !{{!3, !"dx.controlflow.hints", {numbers}}}'


UNKNOWN_ATTACHMENT = validator_rule(
    "MetaUsed",
    "All metadata must be used by dxil",
    """An instruction may have `!dx.precise`, `!dx.controlflow.hints`, `!llvm.loop`, `!tbaa`, `!range`,
    `!noalias` and `!alias.scope`, and in a library `!dx.nonuniform`. A function has no metadata. Debug info
    and PIX's annotations are let through.""",
    "%third = fdiv float 1.0, 3.0, !«fpmath|dx.precise» !3\n!3 = !{i32 1}",
)
WRONG_FLAG = validator_rule(
    "MetaValueRange",
    "Metadata value must be within range",
    "The node of `!dx.precise` holds 0 or 1, and that of `!dx.nonuniform` holds 1.",
    """; lib_6_3
    %values = alloca [4 x float]
    %some = getelementptr [4 x float], [4 x float]* %values, i32 0, i32 %n, !dx.nonuniform !3
    !3 = !{i32 «2|1»}""",
)
MISPLACED_HINT = validator_rule(
    "MetaControlFlowHintNotOnControlFlow",
    "Control flow hint only works on control flow inst",
    "`[branch]` and `[flatten]` belong on the `br` or `switch`, not on its condition.",
    "%low = icmp slt i32 %n, 4«, !dx.controlflow.hints !3|»\n" + _hints("i32 1"),
)
UNKNOWN_HINT = validator_rule(
    "MetaInvalidControlFlowHint",
    "Invalid control flow hint",
    "A hint is `[branch]` (1), `[flatten]` (2) or `[forcecase]` (5).",
    _HINTED + _hints("i32 «3|2»"),
)
OPPOSED_HINTS = validator_rule(
    "MetaBranchFlatten",
    "Can't use branch and flatten attributes together",
    "A branch is either `[branch]` (1) or `[flatten]` (2).",
    _HINTED + _hints("i32 1«, i32 2|»"),
)
CASE_WITHOUT_SWITCH = validator_rule(
    "MetaForceCaseOnSwitch",
    "Attribute forcecase only works for switch",
    "`[forcecase]` (5) is for a `switch`.",
    _HINTED + _hints("i32 «5|1»"),
)
IMPRECISE_TYPE = validator_rule(
    "InstrMinPrecisionNotPrecise",
    "Instructions marked precise may not refer to minprecision",
    "A minimum precision such as `min16float` leaves the width to the driver, so it cannot be `precise`.",
    "%sum = fadd «half 0xH3C00, 0xH3C00|float 1.0, 1.0», !dx.precise !3\n!3 = !{i32 1}",
)

_Faults = Iterator[tuple[Rule, str]]
_BRANCH, _FLATTEN, _FORCE_CASE = 1, 2, 5
_UNREAD = frozenset({"!dbg", "!dx.dbg.varlayout", "!noalias", "!alias.scope", *NODE_IDS})
_UNROLLING = ("llvm.loop.unroll.full", "llvm.loop.unroll.disable", "llvm.loop.unroll.count")


def _hint_faults(node: Node, form: Form, facts: Facts) -> _Faults:
    if not form.is_terminator:
        yield MISPLACED_HINT, f"A control flow hint belongs on a br or a switch, not on {form.opcode}."
        return
    hints = [node.unsigned(index) for index in range(2, len(node))]
    if None in hints:
        yield MALFORMED, f"The hints in {node.name} must be integers."
    if unknown := [hint for hint in hints if hint not in (None, _BRANCH, _FLATTEN, _FORCE_CASE)]:
        yield UNKNOWN_HINT, f"{node.name} has the hint {unknown[0]}; it must be 1, 2 or 5."
    if _BRANCH in hints and _FLATTEN in hints:
        yield OPPOSED_HINTS, f"{node.name} asks for both [branch] and [flatten]."
    if _FORCE_CASE in hints and not Switch.of(form):
        yield CASE_WITHOUT_SWITCH, f"{node.name} asks for [forcecase], which needs a switch."


def _flag_faults(node: Node, allowed: tuple[int, ...]) -> _Faults:
    if len(node) != 1 or node.unsigned(0) is None:
        yield MALFORMED, f"{node.name} must hold one integer."
    if (node.unsigned(0) or 0) not in allowed and (len(node) == 1 or 0 not in allowed):
        yield WRONG_FLAG, f"{node.name} must hold {listed(map(str, allowed), 'or')}."


def _precise_faults(node: Node, form: Form, facts: Facts) -> _Faults:
    """The validator reads it only in a module that declares minimum precisions."""
    if facts.precision == Bit.LowPrecision:
        yield from _flag_faults(node, (0, 1))
        if len(node) == node.unsigned(0) == 1 and any(
            operand.type in (HALF, I16) for operand in form.operands
        ):
            yield (
                IMPRECISE_TYPE,
                "A precise instruction cannot take a minimum precision. Use 32 bits, or -enable-16bit-types.",
            )


def _non_uniform_faults(node: Node, form: Form, facts: Facts) -> _Faults:
    if not facts.is_library:
        yield (
            UNKNOWN_ATTACHMENT,
            "Only a library has !dx.nonuniform. Set the last operand of the handle's call instead.",
        )
    if not ElementPointer.of(form):
        yield MALFORMED, f"!dx.nonuniform belongs on a getelementptr, not on {form.opcode}."
    yield from _flag_faults(node, (1,))


def _alias_faults(node: Node, form: Form, facts: Facts) -> _Faults:
    if len(node) == 3 and not node.child(0):
        yield MALFORMED, f"{node.name} is a type. !tbaa takes an access: the type twice, and then 0."
        return
    seen, parent = set[int](), node.child(1)
    while (
        parent
        and (len(node) == 2 or (len(node) == 3 and node.unsigned(2) in (0, 1)))
        and id(node.value) not in seen
    ):
        seen.add(id(node.value))
        node, parent = parent, parent.child(1)
    if len(node) != 1 or node.string(0) is None:
        yield (
            MALFORMED,
            f"{node.name} is neither the root of a !tbaa tree, nor a name, a parent and at most a 0 or 1.",
        )


def _loop_faults(node: Node, form: Form, facts: Facts) -> _Faults:
    def is_identity(each: Node) -> bool:
        return len(each) in (1, 2) and (first := each.child(0)) is not None and first.value is each.value

    seen, setting = {id(node.value)}, node.child(1)
    while is_identity(node) and setting and is_identity(setting) and id(setting.value) not in seen:
        seen.add(id(setting.value))
        node, setting = setting, setting.child(1)
    if not is_identity(node) or (len(node) == 2 and not setting):
        yield MALFORMED, f"{node.name} must hold itself, and then at most one setting of the loop."
    elif setting and (len(setting) > 2 or setting.string(0) not in _UNROLLING):
        yield MALFORMED, f"The only settings of a loop are {listed(_UNROLLING)}."
    elif setting and setting.string(0) == _UNROLLING[-1] and setting.integer(1) is None:
        yield MALFORMED, f"{_UNROLLING[-1]} needs an integer."


def _range_faults(node: Node, form: Form, facts: Facts) -> _Faults:
    bounds = node.value.elements
    if not (Load.of(form) or form.callee) or form.type.kind is not TypeKind.INTEGER:
        yield UNVERIFIED, "!range belongs on a load or a call that gives an integer."
    elif not bounds or len(bounds) % 2 or any(b.type is not form.type or b.integer is None for b in bounds):
        yield UNVERIFIED, f"{node.name} must list pairs of {form.type} constants."
    else:
        numbers, everything = [bound.unsigned for bound in bounds], (1 << form.type.bits) - 1
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        if (0, 0) in pairs or (everything, everything) in pairs:
            yield UNVERIFIED, f"{node.name} has a range of no value, or of all."


_READERS = {
    "!dx.controlflow.hints": _hint_faults,
    "!dx.precise": _precise_faults,
    "!dx.nonuniform": _non_uniform_faults,
    "!tbaa": _alias_faults,
    "!llvm.loop": _loop_faults,
    "!range": _range_faults,
}


def _unknown(kind: str, statement: Statement) -> Finding:
    return UNKNOWN_ATTACHMENT.at(_span(statement, kind), f"DXIL has no {shortened(kind)} here. Remove it.")


def _span(statement: Statement, kind: str) -> Span:
    parts = layout(statement)
    return next((token for token in parts.tokens if token.text == kind), parts.keyword)


@memoized
def _of_run(run: Run, context: tuple[Symbols, Facts]) -> list[Finding]:
    symbols, facts = context
    findings: list[Finding] = []
    for form, instructions in run.by_form.items():
        for kind, blank in form.attachments:
            known: dict[Value, list[tuple[Rule, str]]] = {}
            for instruction in () if kind in _UNREAD else instructions:
                if kind not in _READERS:
                    findings.append(_unknown(kind, instruction))
                    continue
                reference = blank.filled(instruction.names)
                if reference not in known:
                    node = symbols.node(reference, "The node")
                    known[reference] = list(_READERS[kind](node, form, facts)) if node else []
                findings += [rule.at(_span(instruction, kind), message) for rule, message in known[reference]]
    return findings


def _has_metadata(form: Form, facts: Facts) -> bool:
    return any(kind not in _UNREAD for kind, _ in form.attachments)


@on_marked(_has_metadata)
def on_instructions(marked: Marked, symbols: Symbols, facts: Facts) -> Findings:
    context = (symbols, facts)
    return (finding for run, _ in marked for finding in _of_run(run, context))


@on_metadata
def on_functions(symbols: Symbols, targets: Targets) -> Findings:
    headers = (s for s in symbols.declarations if isinstance(s, FunctionHeader) and s.attachments)
    return (_unknown(kind, header) for header in headers for kind, _ in header.attachments if kind != "!dbg")
