"""Turns LLVM's messages into findings: only those that mean the same in every version of LLVM."""

import re
from collections.abc import Callable, Iterator

from shaderlens.base.wording import listed, shortened
from shaderlens.model.enums import Dialect
from shaderlens.model.flow.blocks import Block
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.views import Phi
from shaderlens.rules.checks.text.llvm import (
    MALFORMED_BLOCK,
    MALFORMED_PHI,
    NOT_DOMINATED,
    WRONG_CONSTANT,
    WRONG_TYPE,
)
from shaderlens.rules.rule import Finding, Note, Severity
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import canonical
from shaderlens.syntax.statements import FunctionEnd, GlobalVariable, Instruction, Label, Span, Statement
from shaderlens.syntax.types import TypeKind

_WRONG_TYPE = re.compile(
    r"""'%.*'\ is\ not\ a\ basic\ block | instruction\ forward\ referenced | instructions\ returning\ void
    | instruction\ requires\ integer | [fi]cmp\ requires | invalid\ operand\ type | invalid\ cast\ opcode
    | invalid\ (?:extractelement|insertelement|shufflevector)\ operands | invalid\ indices\ for
    | (?:extract|insert)value\ operand | invalid\ getelementptr\ indices | base\ of\ getelementptr
    | getelementptr\ (?:vector\ )?index | (?:load|store|atomicrmw|cmpxchg)\ operand\ must\ be\ a\ pointer
    | compare\ value\ and | element\ count\ must | (?:branch|switch|select)\ condition | both\ values\ to
    | selected\ values | vector\ select | value\ doesn't\ match | argument\ is\ not\ of | too\ many\ arguments
    | not\ enough\ parameters | (?:integer|floating\ point)\ constant | null\ must\ be
    | constant\ expression\ type\ mismatch | (?:vector|array)\ element\ \# | element\ \d+\ of\ struct
    | initializer\ with\ struct""",
    re.VERBOSE,
)
_NO_SUCH_TYPE = re.compile(
    "invalid (?:vector|array) element type|invalid element type for struct|zero element vector"
    "|Cannot allocate unsized type|loading unsized types|storing unsized types"
)
"""Later versions may allow more, but DXIL's does not."""
_MISTYPED_NAME = re.compile(r"'[%@].*' defined with type ")
_WRONG_CONSTANT = (
    "duplicate case value",
    "case value is not",
    "alignment is not a power",
    "invalid use of function-local name",
)
_NO_TERMINATOR = ("expected instruction opcode", "function body requires")
_MOST_NAMES = 5


def parser_fault(module: Module, statement: Statement, offset: int, message: str) -> Finding | None:
    """A finding about a mistyped name has one note, at its definition."""
    parts = layout(statement)
    span = next((token for token in parts.tokens if token.start <= offset < token.end), parts.whole)
    sentence = f"{message[0].upper()}{shortened(message[1:], 300)}."
    if isinstance(statement, Label | FunctionEnd):
        sentence = "The block above has no terminator, such as `br` or `ret`."
        return MALFORMED_BLOCK.at(parts.whole, sentence) if message.startswith(_NO_TERMINATOR) else None
    if _NO_SUCH_TYPE.match(message):
        return WRONG_TYPE.at(span, sentence) if module.dialect is Dialect.DXIL else None
    if not isinstance(statement, Instruction | GlobalVariable):
        return None
    if _MISTYPED_NAME.match(message):
        return _mistyped_name(module, span, sentence)
    if message.startswith(_WRONG_CONSTANT):
        return WRONG_CONSTANT.at(span, sentence)
    if message.startswith("floating point constant") and _may_be_inexact(statement, span):
        sentence = f"{span.text} is not exact in this type; LLVM up to 22 wants the exact value, in hex."
        is_certain = module.dialect is Dialect.DXIL
        return WRONG_CONSTANT.at(span, sentence, severity=None if is_certain else Severity.WARNING)
    return WRONG_TYPE.at(span, sentence) if _WRONG_TYPE.match(message) else None


def _may_be_inexact(statement: Instruction | GlobalVariable, constant: Span) -> bool:
    """LLVM has one message for `float 0.1` and for `i32 0.5`."""
    values = list(statement.operands if isinstance(statement, Instruction) else [statement.initializer])
    types = set()
    while values:
        if value := values.pop():
            values += value.elements
            types |= {value.type.kind} if value.text == constant.text else set()
    return types <= {TypeKind.FLOAT}


def _mistyped_name(module: Module, use: Span, sentence: str) -> Finding | None:
    name, function = canonical(use.text), module.function_of(use.statement)
    is_local = name[0] == "%"
    found = function.definition(name) if function and is_local else module.symbols.definitions.get(name)
    if not is_local and not isinstance(found, GlobalVariable):
        return None  # The draft has lost a function's address space.
    if found is None:
        return None  # LLVM compares two uses of a name that is not defined.
    return WRONG_TYPE.at(use, sentence, (_defined_here(found, name),))


def _defined_here(statement: Statement, name: str) -> Note:
    parts = layout(statement)
    span = next(
        (symbol.span for symbol in parts.symbols if symbol.defines and symbol.name == name), parts.whole
    )
    return Note(span, f"{name} is defined here.")


def _not_dominated(function: Function, definition: Instruction, use: Instruction) -> Finding:
    name = definition.name or next(
        (n for n in use.names if function.definition(n) is definition), "The value"
    )
    message = f"The definition of {name} does not dominate this use: some path gets here without it."
    return NOT_DOMINATED.at(layout(use).mention(name), message, (_defined_here(definition, name),))


def _uses_itself(function: Function, instruction: Instruction, _: Instruction) -> Finding:
    message = "This instruction uses its own result; only a phi may."
    return NOT_DOMINATED.at(layout(instruction).mention(instruction.name or ""), message)


def _late_phi(function: Function, phi: Instruction, _: Instruction) -> Finding:
    return MALFORMED_PHI.at(layout(phi).keyword, "A phi must stand at the top of its block.")


def _ambiguous_phi(function: Function, phi: Instruction, _: Instruction) -> Finding:
    return MALFORMED_PHI.at(layout(phi).keyword, "This phi gives different values for the same block.")


@memoized
def _blocks_of_phis(function: Function) -> dict[Instruction, Block]:
    return {found: block for block in function.blocks for found in block.instructions if Phi.of(found)}


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMES:,} more"] if len(names) > _MOST_NAMES else []
    return listed([*names[:_MOST_NAMES], *more])


def _mismatched_phi(function: Function, phi: Instruction, _: Instruction) -> Finding:
    block, parts = _blocks_of_phis(function)[phi], layout(phi)
    predecessors = {function.blocks[index].name: function.blocks[index] for index in block.predecessors}
    entries = dict.fromkeys(edge.label.text for edge in Phi(phi.form, phi.names).incoming)
    missing = [name for name in predecessors if name not in entries]
    surplus = [name for name in entries if name not in predecessors]
    faults = [f"It has none for {_some(missing)}."] if missing else []
    faults += [f"No branch comes here from {_some(surplus)}."] if surplus else []
    notes = tuple(
        Note(layout(predecessors[name].instructions[-1]).whole, f"{name} branches here.")
        for name in missing[:_MOST_NAMES]
    )
    message = " ".join([f"A phi needs one value for each edge into its block, {block.name}.", *faults])
    return MALFORMED_PHI.at(parts.mention(surplus[0]) if surplus else parts.keyword, message, notes)


VERIFIER_FAULTS: dict[str, Callable[[Function, Instruction, Instruction], Finding]] = {
    "Instruction does not dominate all uses!": _not_dominated,
    "Only PHI nodes may reference their own value!": _uses_itself,
    "PHI nodes not grouped at top of basic block!": _late_phi,
    "PHI node has multiple entries for the same basic block with different incoming values!": _ambiguous_phi,
    "PHINode should have one entry for each predecessor of its parent basic block!": _mismatched_phi,
    "PHI node entries do not match predecessors!": _mismatched_phi,
}
"""Each gets the first instruction that the verifier has printed, and the second if there is one."""
BRANCH_TO_ENTRY = "Entry block to function must not have predecessors!"


def branches_to_entry(function: Function) -> Iterator[Finding]:
    """The verifier names neither the branch nor the function."""
    entry = function.blocks[0]
    for index in entry.predecessors:
        span = layout(function.blocks[index].instructions[-1]).mention(entry.name)
        yield MALFORMED_BLOCK.at(
            span, "Nothing may branch to the entry block; give the loop a block of its own."
        )
