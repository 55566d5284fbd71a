"""A function's body, in two passes: the first names every value and block, and the second prints."""

from typing import NamedTuple

from shaderlens.binary.bitcode import remarks
from shaderlens.binary.bitcode.bitstream import Block, BlockId
from shaderlens.binary.bitcode.calls import CALL, Calls
from shaderlens.binary.bitcode.constants import Value, meet_constant, read_constants
from shaderlens.binary.bitcode.instructions import PRINTERS, TERMINATORS, WITH_RESULT
from shaderlens.binary.bitcode.metadata import Node
from shaderlens.binary.bitcode.module import Module
from shaderlens.binary.bitcode.scope import Scope
from shaderlens.binary.bitcode.types import Type
from shaderlens.binary.errors import Malformed
from shaderlens.binary.spelling import characters, identifier

_BLOCK_COUNT, _SAME_LOCATION, _LOCATION = 1, 33, 35
_VALUE_NAME, _BLOCK_NAME = 1, 2
_BLOCK_ORDER = 2
_COMMENT_COLUMN = 50


class Body(NamedTuple):
    parameter_names: dict[int, str]
    """By position from 1, each with a space before it."""
    attached: str
    """The function's own metadata."""
    lines: list[str]


class Bodies:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._scope = Scope(module)
        self._calls = Calls(self._scope)

    def read(self, block: Block, signature: Type) -> Body:
        scope, metadata, reading = self._scope, self._module.metadata, self._module.reading
        names: dict[int, dict[int, str]] = {_VALUE_NAME: {}, _BLOCK_NAME: {}}
        for code, operands in reading.each(block.records_in(BlockId.NAMES)):
            names[code][operands[0]] = identifier(characters(operands[1:]))
        first, slots = len(scope.values), 0
        for number, of in enumerate(signature.members[1:], first):
            scope.add([Value(of, f"%{names[_VALUE_NAME].get(number, slots)}")])
            slots += number not in names[_VALUE_NAME]
        parameters = {
            n - first + 1: f" {scope.texts[n]}"
            for n in range(first, len(scope.values))
            if n in names[_VALUE_NAME]
        }
        scope.add(
            read_constants(block.records_in(BlockId.CONSTANTS), scope.values, self._module.types, reading)
        )
        locations = self._name_everything(block, names[_VALUE_NAME], names[_BLOCK_NAME], slots)

        shared_metadata = len(metadata.table)
        self._read_local_metadata(block)
        attachments = self._attachments(block)
        attached = self._attached(attachments.pop(-1, []), " ")
        lines, starts = self._print(block, locations, attachments)
        self._label(block, lines, starts, names[_BLOCK_NAME])
        del metadata.table[shared_metadata:]
        scope.leave_function()
        return Body(parameters, attached, lines)

    def _name_everything(
        self, block: Block, names: dict[int, str], labels: dict[int, str], slots: int
    ) -> dict[int, list[int]]:
        """Gives the records of debug locations, by the number of their instruction."""
        scope, reading, has_result = self._scope, self._module.reading, self._calls.has_result
        texts, scope.labels = scope.texts, []
        locations, location, count, starts_block = {}, [0, 0, 0, 0], 0, True
        for code, operands, reading.at in block.records:
            if code in (_LOCATION, _SAME_LOCATION):
                locations[count - 1] = location = operands if code == _LOCATION else location
                continue
            if code == _BLOCK_COUNT:
                continue
            count += 1
            if starts_block:
                label = labels.get(len(scope.labels))
                scope.labels.append(f"%{label or slots}")
                slots += not label
            starts_block = code in TERMINATORS
            if code in WITH_RESULT or (code == CALL and has_result(operands)):
                name = names.get(len(texts))
                texts.append(f"%{name or slots}")
                slots += not name
            elif code != CALL and code not in PRINTERS:
                raise Malformed(f"an instruction has the code {code}, which DXIL does not use")
        scope.users = [[] for _ in scope.labels]
        return locations if self._module.keeps_debug_info else {}

    def _read_local_metadata(self, block: Block) -> None:
        scope = self._scope

        def value(of: int, number: int) -> Value:
            return (
                scope.values[number]
                if number < len(scope.values)
                else Value(scope.table[of], scope.texts[number])
            )

        self._module.metadata.read(block.records_in(BlockId.METADATA), value)

    def _attachments(self, block: Block) -> dict[int, list[int]]:
        """Kinds and nodes in turn, by the number of their instruction; -1 is the function."""
        records = self._module.reading.each(block.records_in(BlockId.ATTACHMENTS))
        return {
            operands[0] if len(operands) % 2 else -1: operands[len(operands) % 2 :] for _, operands in records
        }

    def _attached(self, pairs: list[int], separator: str) -> str:
        metadata = self._module.metadata
        nodes = {
            metadata.kinds[kind]: metadata.table[node]
            for kind, node in zip(pairs[::2], pairs[1::2], strict=True)
        }
        pieces = []
        for kind in sorted(nodes):
            if not isinstance(nodes[kind], Node):
                raise Malformed("what is attached to an instruction is not a node of metadata")
            metadata.meet(nodes[kind])
            pieces.append(f"{separator}!{kind[1]} {metadata.text_of(nodes[kind])}")
        return "".join(pieces)

    def _print(
        self, block: Block, locations: dict[int, list[int]], attachments: dict[int, list[int]]
    ) -> tuple[list[str], list[int]]:
        """The lines, and the index of each block's first. That line is left for its label."""
        scope, module, calls = self._scope, self._module, self._calls
        reading, budget, texts, types = module.reading, scope.budget, scope.texts, scope.types
        lines: list[str] = []
        starts: list[int] = []
        count, starts_block = -1, True
        for code, operands, reading.at in block.records:
            if code in (_LOCATION, _SAME_LOCATION, _BLOCK_COUNT):
                continue
            count += 1
            if starts_block:
                scope.block = len(starts)
                starts.append(len(lines))
                lines.append("")
            starts_block = code in TERMINATORS
            if code != CALL:
                (of, text), comment, is_debug = PRINTERS[code](scope, iter(operands)), "", False
            elif module.keeps_debug_info or not calls.is_debug(operands):
                callee, text, comment = calls.printed(operands)
                of, is_debug = callee.result, callee.is_debug
            else:
                continue
            if of:
                text = f"{texts[len(types)]} = {text}"
                types.append(of)
                if of.is_new:
                    module.types.meet(of)
            while scope.first_used:
                meet_constant(module.types, scope.first_used.pop(0))
            if count in locations and (location := module.metadata.location(locations[count])):
                text += f", !dbg {module.metadata.text_of(location)}"
                comment = comment if is_debug else remarks.source_place(location) + comment
            if count in attachments:
                text += self._attached(attachments[count], ", ")
            lines.append(f"  {text}{comment}")
            budget.spend(len(lines[-1]))
        return lines, starts

    def _label(self, block: Block, lines: list[str], starts: list[int], names: dict[int, str]) -> None:
        scope = self._scope
        # LLVM lists a block's uses from the last to the first, unless the file gives another order.
        users = [found[::-1] for found in scope.users]
        for code, (*ranks, number) in self._module.reading.each(block.records_in(BlockId.USE_ORDERS)):
            if code == _BLOCK_ORDER and len(ranks) == len(users[number]):
                users[number] = [user for _, user in sorted(zip(ranks, users[number], strict=True))]
        for number, start in enumerate(starts):
            label = (
                f"{names[number]}:"
                if number in names
                else f"; <label>:{scope.labels[number][1:]}" * bool(users[number])
            )
            if number:
                listed = scope.budget.join(scope.labels[user] for user in users[number])
                note = f"; preds = {listed}" if listed else "; No predecessors!"
                label = "\n" * bool(label) + f"{label:{_COMMENT_COLUMN - 1}} {note}"
            lines[start] = label
            scope.budget.spend(len(label))
        if lines and not lines[0]:
            del lines[0]
