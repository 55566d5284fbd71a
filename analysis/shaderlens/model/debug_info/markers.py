"""`llvm.dbg.*` calls and debug records: which value or memory holds which piece of a variable."""

from typing import NamedTuple

from shaderlens.model.debug_info.locations import Location, location_of
from shaderlens.model.debug_info.nodes import kept, kind_of
from shaderlens.model.debug_info.variables import Variable, read_variable
from shaderlens.model.function import Function
from shaderlens.model.symbols import Node, Symbols
from shaderlens.syntax.statements import Form, Formed, Statement
from shaderlens.syntax.types import METADATA
from shaderlens.syntax.values import Value, ValueKind

DECLARE, VALUE = "@llvm.dbg.declare", "@llvm.dbg.value"
_PIECES = ("DW_OP_bit_piece", "DW_OP_LLVM_fragment")


class Piece(NamedTuple):
    """Some bits of a variable."""

    offset: int
    bits: int


class Stride(NamedTuple):
    bits: int
    length: int


class Marker(NamedTuple):
    """From here on, `subject` holds a variable or a piece of it. A declaration holds for its whole scope."""

    subject: Value | None
    """None where the value is lost."""
    variable: Variable
    location: Location | None
    is_declaration: bool
    """Whether `subject` is the variable's address."""
    piece: Piece | None
    operations: tuple[str, ...]
    """What else the expression does to `subject`, such as `DW_OP_deref`. DXC seldom writes any."""
    strides: tuple[Stride, ...]
    """DXC splits an array of vectors or structs into an array for each member, whose piece then repeats
    at these distances, the outermost first."""

    @property
    def title(self) -> str:
        """The variable, or the part of it that the piece is: `light.color.x`."""
        whole, piece = self.variable.whole, None if self.strides else self.piece
        parts = list(whole.descent(piece.offset)) if whole and piece else []
        exact = (part.path for part in reversed(parts) if (part.offset, part.bits) == piece)
        return next(exact, self.variable.source_name)

    def offset_of(self, offset: int) -> int:
        """Where in the variable a bit of the subject, or of the memory that it points to, belongs."""
        if self.piece is None:
            return offset
        repeat, inside = divmod(offset, self.piece.bits) if self.strides and self.piece.bits else (0, offset)
        for stride in reversed(self.strides):
            repeat, index = divmod(repeat, stride.length or 1)
            inside += index * stride.bits
        return self.piece.offset + inside


def is_debug_marker(form: Form) -> bool:
    """A call of `llvm.dbg.*` or a debug record. Its operands are not uses."""
    return form.opcode[0] == "#" or form.callee_name.startswith("@llvm.dbg.")


def read_marker(statement: Statement, symbols: Symbols, with_location: bool = True) -> Marker | None:
    """Variables and expressions are shared, so reading the location is most of the cost."""
    if not (isinstance(statement, Formed) and is_debug_marker(statement.form) and statement.form.operands):
        return None
    form, names = statement.form, statement.names
    subject, *others = form.operands
    # LLVM 3.7 has an offset before the variable and the expression.
    nodes = [symbols.node(each.filled(names)) for each in others if each.type is METADATA]
    if len(nodes) < 2 or not (expression := nodes[1]) or not (variable := read_variable(nodes[0], symbols)):
        return None
    is_declaration = form.callee_name == DECLARE or form.opcode == "#dbg_declare"
    layout = symbols.node(statement.attachment("!dx.dbg.varlayout")) if is_declaration else None
    numbers = layout.integers() if layout else ()
    return Marker(
        subject.elements[0].filled(names) if subject.kind is ValueKind.WRAPPED else None,
        variable,
        location_of(statement, symbols) if with_location else None,
        is_declaration,
        *_expression(expression, symbols),
        tuple(map(Stride, numbers[1::2], numbers[2::2])) if numbers else (),
    )


def _expression(node: Node, symbols: Symbols) -> tuple[Piece | None, tuple[str, ...]]:
    def read() -> tuple[Piece | None, tuple[str, ...]]:
        words = tuple(element.text for element in node.value.elements)
        has_piece = len(words) >= 3 and words[-3] in _PIECES
        return (Piece(*node.integers()[-2:]), words[:-3]) if has_piece else (None, words)

    return kept(node, symbols, read) if kind_of(node) == "DIExpression" else read()


def variable_names(value: str, function: Function, symbols: Symbols) -> list[str]:
    """The source variables that a local value holds, or that an alloca stores."""
    markers = filter(None, (read_marker(user, symbols) for user in function.users(value)))
    names = (each.variable.source_name for each in markers if each.subject and each.subject.text == value)
    return list(dict.fromkeys(filter(None, names)))
