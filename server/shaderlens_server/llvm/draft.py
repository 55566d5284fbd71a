"""A module cut down to what every version of LLVM agrees on: types, instructions and control flow.

Metadata, function attributes and the data layout are left out, and intrinsics become plain functions.
So LLVM 22 can judge DXIL, which is LLVM 3.7, and IR that is newer than itself.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from shaderlens.base.cancel import checkpoint
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.views import Phi
from shaderlens.syntax.layout import first_token
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import (
    Form,
    FunctionHeader,
    GlobalVariable,
    Instruction,
    Label,
    Statement,
)
from shaderlens.syntax.types import METADATA, OPAQUE, VOID
from shaderlens.syntax.values import Value, ValueKind

_BEFORE_ATTACHMENTS = re.compile(r'(?:[^";,]++|"[^"]*+"|;[^\n]*+\n|,(?!\s*+(?:!|comdat\b)))*+')
_NEWER_FLOAT = re.compile(r"(?<= )(?:f0x\w++|[-+]?(?:inf|[qs]?nan)\b(?:\(\w*+\))?)")
# Only an intrinsic may take a `dx.` type, and at that fault the verifier stops looking at a call.
_DISGUISES = {"@llvm.": "@LLVM.", '@"llvm.': '@"LLVM.', 'target("dx.': 'target("spirv.dx.'}
_ADDRESS_SPACES = re.compile(r"\b[AGP]\d+")
# LLVM renumbers metadata when it prints, but keeps the names of attachments. Each new name slows its
# printer, so a tag is two digits of a large base.
_TAG_BASE = 512
_TAG = re.compile(r"!(?:high(\d+) !\d+, !low(\d+)|low(\d+) !\d+, !high(\d+)) !\d+$", re.MULTILINE)


def encoded(text: str) -> bytes:
    """llvmlite would stop at a NUL, and LLVM refuses a byte-order mark."""
    return text.replace("\0", " ").replace("\ufeff", " ").encode(errors="replace")


def _disguised(text: str) -> bytes:
    for plain, disguise in _DISGUISES.items():
        text = text.replace(plain, disguise)
    return encoded(text)


def undisguised(text: str) -> str:
    for plain, disguise in _DISGUISES.items():
        text = text.replace(disguise, plain)
    return text


def _code(statement: Statement) -> str:
    found = _BEFORE_ATTACHMENTS.match(statement.text)
    assert found
    return _NEWER_FLOAT.sub(lambda number: "0.0".ljust(len(number[0])), found[0])


def _has_newer_float(value: Value) -> bool:
    if value.kind is ValueKind.FLOAT:
        return bool(_NEWER_FLOAT.match(f" {value.text}", 1))
    return any(map(_has_newer_float, value.elements))


@memoized
def _needs_stand_in(form: Form) -> bool:
    """Between passes, DXC's marker for `precise` may stand above the value that it marks."""
    is_marker = has_prefix(form.callee_name, "dx.attribute.precise")
    return is_marker or any(operand.type is METADATA for operand in form.operands)


@memoized
def _is_portable(form: Form) -> bool:
    return not (form.attachments or _needs_stand_in(form) or any(map(_has_newer_float, form.operands)))


def _definition(header: FunctionHeader) -> str:
    parameters = ", ".join(f"{parameter.type} {parameter.name or ''}" for parameter in header.parameters)
    return f"define {header.result} {header.name}({parameters}) {{"


def _label(label: Label) -> str:
    """LLVM 3.7 leaves out the quotes around a name that is a number."""
    return f"{label.name[1:]}:" if label.name and label.name[1] == '"' else label.text


def _declaration(name: str | None) -> str:
    """With opaque pointers, a call need not match it."""
    return f"declare void {name}()"


def _external(variable: GlobalVariable) -> str:
    return f"{variable.name} = external addrspace({variable.address_space}) global i8"


class Draft:
    """Rows of text, each standing for one statement, whose columns it keeps."""

    def __init__(self, module: Module, functions: Sequence[Function]) -> None:
        """Only `functions` keep their bodies."""
        self._module = module
        self._statements: list[Statement] = []
        self._rows: list[str] = []
        self._bodies: dict[Function, range] = {}
        self.stood_in: set[Statement] = set()
        symbols = module.symbols
        if layout := symbols.directives.get("datalayout"):
            self._add(layout, f'target datalayout = "{"-".join(_ADDRESS_SPACES.findall(layout.value))}"')
        for definition in symbols.type_definitions:
            self._add(definition, definition.text)
        by_header = {function.header: function for function in functions}
        for statement in symbols.declarations:
            if not statement.name or symbols.definitions[statement.name] is not statement:
                continue
            if isinstance(statement, FunctionHeader) and statement in by_header:
                self._add_function(statement, by_header[statement])
            elif isinstance(statement, GlobalVariable):
                is_complete = all(name in symbols.definitions for name in statement.mentions)
                is_readable = is_complete and first_token(statement).text[0] == "@"
                self._add(statement, _code(statement) if is_readable else _external(statement))
            elif statement.name[0] == "@":
                self._add(statement, _declaration(statement.name))
        callers = {name: function.start for function in functions for name in sorted(function.callees)}
        for name, caller in callers.items():
            if name not in symbols.definitions:
                self._add(caller, _declaration(name))

    def _add(self, statement: Statement, row: str) -> None:
        self._statements.append(statement)
        self._rows.append(row)

    def _add_function(self, header: FunctionHeader, function: Function) -> None:
        assert function.end
        first = len(self._rows)
        self._add(header, _definition(header))
        for run in function.runs:
            checkpoint()
            portable = set(filter(_is_portable, run.by_form))
            for statement in run.statements:
                if type(statement) is Instruction:
                    self._add(
                        statement, statement.text if statement.form in portable else self._ported(statement)
                    )
                elif type(statement) is Label:
                    self._add(statement, _label(statement))
        self._add(function.end, function.end.text)
        self._bodies[function] = range(first, len(self._rows))

    def _ported(self, instruction: Instruction) -> str:
        return self._stand_in(instruction) if _needs_stand_in(instruction.form) else _code(instruction)

    def _stand_in(self, instruction: Instruction) -> str:
        """Defines the same value with the same type, and uses nothing."""
        self.stood_in.add(instruction)
        result = self._module.types.result(instruction.form)
        if result is VOID:
            return ""
        return (
            f"{instruction.name} = freeze {result} poison" if instruction.name else f"freeze {result} poison"
        )

    def text(self, tagged: bool = False) -> bytes:
        """With `tagged`, `instructions_in` can tell which instructions the verifier has printed."""
        rows = list(map(self._tagged, range(len(self._rows)))) if tagged else self._rows
        return _disguised("\n".join(rows))

    def _tagged(self, index: int) -> str:
        row, (high, low) = self._rows[index], divmod(index, _TAG_BASE)
        if not low:
            checkpoint()
        is_instruction = row and type(self._statements[index]) is Instruction
        return f"{row}\n, !high{high} !{{}}, !low{low} !{{}}" if is_instruction else row

    def instructions_in(self, printed: str) -> list[Instruction]:
        digits = ((tag[1] or tag[4], tag[2] or tag[3]) for tag in _TAG.finditer(printed))
        found = (self._statements[int(high) * _TAG_BASE + int(low)] for high, low in digits)
        return [statement for statement in found if type(statement) is Instruction]

    def place(self, line: int, column: int) -> tuple[Statement, int]:
        """The statement at a line and byte column of the untagged text, and the offset into it."""
        starts = list(accumulate((row.count("\n") + 1 for row in self._rows[:-1]), initial=0))
        index = bisect_right(starts, line) - 1
        *above, last = self._rows[index].split("\n")[: line - starts[index] + 1]
        before = undisguised(_disguised(last)[:column].decode(errors="ignore"))
        return self._statements[index], sum(len(row) + 1 for row in above) + len(before)

    def set_aside(self, statement: Statement) -> bool:
        """Lets LLVM read past a statement: by a stand-in, else without its function. False if it cannot."""
        index = self._statements.index(statement)
        if statement not in self.stood_in:
            if isinstance(statement, GlobalVariable):
                self.stood_in.add(statement)
                self._rows[index] = _external(statement)
                return True
            if type(statement) is Instruction and self._is_replaceable(statement.form):
                self._rows[index] = self._stand_in(statement)
                return True
        function = next((function for function, rows in self._bodies.items() if index in rows), None)
        if function is None:
            return False
        rows = self._bodies.pop(function)
        self._rows[rows.start : rows.stop] = [_declaration(function.name), *[""] * (len(rows) - 1)]
        return bool(self._bodies)

    def _is_replaceable(self, form: Form) -> bool:
        return not (form.is_terminator or Phi.of(form) or self._module.types.result(form) is OPAQUE)

    @property
    def functions(self) -> list[Function]:
        """Those that still have their bodies."""
        return list(self._bodies)
