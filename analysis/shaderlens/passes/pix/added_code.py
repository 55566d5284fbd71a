"""The code that PIX's two passes add, as text. New values get names, so no unnamed value's number moves."""

from collections.abc import Iterator
from itertools import count

from shaderlens.base.limits import MAX_LANES
from shaderlens.model.debug_info.markers import DECLARE, VALUE
from shaderlens.model.debug_info.variables import Variable, subprograms
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.views import Store
from shaderlens.passes.pix import stores
from shaderlens.passes.pix.copies import Copy
from shaderlens.passes.pix.debugger import Additions
from shaderlens.passes.pix.nodes import Nodes
from shaderlens.passes.pix.slots import Slot, Unknowable
from shaderlens.syntax import types
from shaderlens.syntax.document import Document, Position, Range
from shaderlens.syntax.edits import Edit, TextEdit, insert_after, located
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import quoted
from shaderlens.syntax.statements import Instruction, Span, Statement
from shaderlens.syntax.types import Type, TypeKind
from shaderlens.syntax.values import ValueKind

_DECLARATION = f"declare void {DECLARE}(metadata, metadata, metadata)"


def _fresh_names(function: Function) -> Iterator[str]:
    return (name for number in count() if not function.definition(name := f"%pix.{number}"))


def _indent(statement: Statement) -> str:
    return "  " if statement.column else statement.text[: len(statement.text) - len(statement.text.lstrip())]


def _location(instruction: Instruction) -> str:
    location = instruction.attachment("!dbg")
    return f", !dbg {location.text}" if location and location.kind is ValueKind.REFERENCE else ""


def split_stores(module: Module) -> Iterator[Edit]:
    """The annotation pass stores a vector into an alloca lane by lane."""
    for function in module.functions:
        names = _fresh_names(function)
        for store in filter(Store.of, function.instructions):
            lanes = stores.split_lanes(store, function, module.types)
            if lanes > MAX_LANES:
                line = module.document.line_of(store) + 1
                raise Unknowable(f"line {line} stores more than {MAX_LANES:,} lanes, shaderlens's limit")
            if lanes:
                yield Edit(layout(store).whole, f"\n{_indent(store)}".join(_lane_stores(store, lanes, names)))


def _lane_stores(store: Instruction, lanes: int, names: Iterator[str]) -> Iterator[str]:
    (vector, pointer), parts, debug = store.operands, layout(store), _location(store)
    scalar = vector.type.scalar
    address_type = types.pointer(scalar if pointer.type.element else None, pointer.type.address_space)
    for lane in range(lanes):
        address, constant = next(names), vector.lane(lane)
        yield f"{address} = getelementptr {vector.type}, {parts.operand(1).text}, i32 0, i32 {lane}{debug}"
        if vector.is_local:
            value = next(names)
            yield f"{value} = extractelement {parts.operand(0).text}, i32 {lane}{debug}"
        elif constant and constant.kind is not ValueKind.EXPRESSION:
            value = constant.text
        else:
            value = f"extractelement ({parts.operand(0).text}, i32 {lane})"
        yield f"store {scalar} {value}, {address_type} {address}{debug}"


def debugger_edits(module: Module, additions: dict[Function, Additions]) -> Iterator[TextEdit]:
    """Allocas and stores in the place of `llvm.dbg.value`."""
    nodes, document = Nodes(module), module.document
    is_still_called = False
    for function, added in additions.items():
        yield from _Writer(module, function, added, nodes).edits()
        is_still_called |= any(map(added.kept, range(len(function.runs))))
    old = module.symbols.definitions.get(VALUE) if additions and not is_still_called else None
    declared = [
        function.end for function, added in additions.items() if added.register_count and function.end
    ]
    if declared and DECLARE not in module.symbols.definitions:
        edit = (
            Edit(layout(old).whole, _DECLARATION) if old else insert_after(declared[0], f"\n\n{_DECLARATION}")
        )
        yield from located(document, [edit])
    elif old:
        yield _replaced(document, old, [])
    yield from located(document, nodes.edits())


def _replaced(document: Document, statement: Statement, lines: list[str]) -> TextEdit:
    start, end = document.range_of(Span(statement, 0, len(statement.text)))
    if not lines and not start.column and end.column == len(document.line(end.line)):
        end = document.clamp(Position(end.line + 1, 0))
    return TextEdit(Range(start, end), "\n".join(_indent(statement) + line for line in lines))


class _Writer:
    def __init__(self, module: Module, function: Function, added: Additions, nodes: Nodes) -> None:
        self._module, self._function, self._added, self._nodes = module, function, added, nodes
        self._names = _fresh_names(function)
        self._allocas = {
            variable: [(next(self._names), slot) for slot in slots.slots]
            for variable, (_, slots) in added.variables.items()
        }

    def edits(self) -> Iterator[TextEdit]:
        before = list(self._declarations())
        for index, run in enumerate(self._function.runs):
            for each in run.instructions:
                after = [line for copy in self._added.by_anchor.get(each, ()) for line in self._code(copy)]
                is_removed = each.form.callee_name == VALUE and each not in self._added.kept(index)
                if before or after or is_removed:
                    own = [] if is_removed else [each.text.lstrip()]
                    yield _replaced(self._module.document, each, [*before, *own, *after])
                    before = []

    def _pointer(self, to: Type) -> Type:
        return types.pointer(to if self._module.types.typed_pointers else None)

    def _declarations(self) -> Iterator[str]:
        for variable, allocas in self._allocas.items():
            node, location = self._node_of(variable), _location(self._added.first_copies[variable].cause)
            for name, slot in allocas:
                array = types.array(1, slot.type)
                operands = (
                    f"{self._pointer(array)} {name}",
                    node,
                    self._nodes.named(_expression(variable, slot)),
                )
                yield f"{name} = alloca {array}, i32 0"
                yield f"call void {DECLARE}(metadata {', metadata '.join(operands)}){location}"

    def _node_of(self, variable: Variable) -> str:
        """A `static` that the function has no local for gets one."""
        symbols = self._module.symbols
        described, owner = (
            symbols.node(variable.node),
            symbols.node(subprograms(symbols).get(self._function.name)),
        )
        if variable.scope or not (described and owner) or described.value.text != "DIGlobalVariable":
            return variable.node
        fields = {"file": owner.get("file"), "line": owner.get("line"), "type": described.get("type")}
        rest = "".join(f", {key}: {value.text}" for key, value in fields.items() if value)
        name = quoted(variable.name)
        return self._nodes.named(
            f"!DILocalVariable(tag: DW_TAG_auto_variable, name: {name}, scope: {owner.name}{rest})"
        )

    def _code(self, copy: Copy) -> Iterator[str]:
        whole, *inner = copy.elements
        values = [f"{whole.type} {copy.value.text}"]
        if Store.of(copy.cause):  # Only its text spells a constant of any kind.
            values = [layout(copy.cause).operand(Store.value.index).text]
        elif copy.is_load:
            name = next(self._names)
            yield f"{name} = load {whole.type}, {copy.value.type} {copy.value.text}"
            values = [f"{whole.type} {name}"]
        for of, holder, index in inner:
            name = next(self._names)
            if copy.elements[holder].type.kind is TypeKind.VECTOR:
                yield f"{name} = extractelement {values[holder]}, i32 {index}"
            else:
                yield f"{name} = extractvalue {values[holder]}, {index}"
            values.append(f"{of} {name}")
        allocas = self._allocas[copy.variable] if copy.variable else []
        for place, index in copy.writes:
            address, (alloca, slot) = next(self._names), allocas[index]
            array = types.array(1, slot.type)
            yield f"{address} = getelementptr {array}, {self._pointer(array)} {alloca}, i32 0, i32 0"
            yield f"store {values[place]}, {self._pointer(slot.type)} {address}"


def _expression(variable: Variable, slot: Slot) -> str:
    is_whole = variable.type and (slot.piece.offset, slot.type.bits) == (
        0,
        variable.type.bits or variable.type.underlying.bits,
    )
    return "!DIExpression({})".format("" if is_whole else "DW_OP_bit_piece, {}, {}".format(*slot.piece))
