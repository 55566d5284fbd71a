"""LLVM's bitstream: nested blocks of records, each a code and a list of numbers."""

import base64
import string
from dataclasses import dataclass, field
from enum import IntEnum

from shaderlens.base.cancel import checkpoint
from shaderlens.binary.errors import Malformed
from shaderlens.binary.region import Region

Record = tuple[int, list[int], int]
"""Code, operands, and the bit at which it starts."""
_Operand = tuple[int, int]
"""Of an abbreviation: an encoding, and its width or the literal's value."""

_END_BLOCK, _ENTER_BLOCK, _DEFINE_ABBREVIATION, _UNABBREVIATED = range(4)
_LITERAL, _FIXED, _VARIABLE, _ARRAY, _CHAR6, _BLOB = range(6)
_SET_BLOCK = 1
_DEEPEST = 16
_CHAR6_CODES = (string.ascii_letters + string.digits + "._").encode()
_BASE64 = (string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/").encode()
_FROM_BASE64 = bytes.maketrans(_BASE64, bytes(range(64)))


class BlockId(IntEnum):
    INFO = 0
    MODULE = 8
    ATTRIBUTE_LISTS = 9
    ATTRIBUTE_GROUPS = 10
    CONSTANTS = 11
    FUNCTION = 12
    IDENTIFICATION = 13
    NAMES = 14
    METADATA = 15
    ATTACHMENTS = 16
    TYPES = 17
    USE_ORDERS = 18


@dataclass(slots=True)
class Block:
    id: int
    start: int
    records: list[Record] = field(default_factory=list)
    blocks: list["Block"] = field(default_factory=list)

    def records_in(self, block_id: BlockId) -> list[Record]:
        return [record for block in self.blocks if block.id == block_id for record in block.records]


def first_block(bitcode: Region) -> Block:
    """The block after the magic number, with all that it holds."""
    stream = _Stream(bitcode.data)
    try:
        if stream.fixed(2) != _ENTER_BLOCK:
            raise Malformed("no block follows the magic number of the bitcode")
        return stream.block(0)
    except Malformed as error:
        raise bitcode.corrupt(min(stream.at // 8, len(bitcode)), str(error)) from error
    except IndexError as error:
        raise bitcode.corrupt(len(bitcode), "the bitcode ends in the middle of a record") from error


def _sextets(data: bytes) -> list[bytes]:
    """The stream in groups of six bits, once for each bit at which a group can start.

    Most of a module is numbers of such groups, and indexing bytes is much faster than shifting bits.
    """
    number, size = int.from_bytes(data, "little"), len(data) + -len(data) % 3
    return [
        base64.b64encode((number >> first).to_bytes(size, "big")).translate(_FROM_BASE64)[::-1]
        for first in range(6)
    ]


class _Stream:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.sextets = _sextets(data)
        self.at = 32
        self.end = 8 * len(data)
        self.spare_operands = self.end
        """An abbreviation's literals take no bits, so their number needs a bound of its own."""
        self.shared: dict[int, list[list[_Operand]]] = {}

    def fixed(self, width: int) -> int:
        at = self.at
        self.at += width
        if self.at > self.end:
            raise IndexError
        if width <= 6:
            return self.sextets[at % 6][at // 6] & (1 << width) - 1
        return int.from_bytes(self.data[at >> 3 : (at >> 3) + 9], "little") >> (at & 7) & (1 << width) - 1

    def variable(self, width: int) -> int:
        if width == 6 and (value := self.sextets[self.at % 6][self.at // 6]) < 32:
            self.at += 6
            return value
        more = 1 << width - 1
        value = shift = 0
        while (chunk := self.fixed(width)) & more:
            value |= (chunk ^ more) << shift
            if (shift := shift + width - 1) > 64 or width == 1:
                raise Malformed("a number has more than 64 bits")
        return value | chunk << shift

    def align(self) -> None:
        self.at += -self.at % 32

    def block(self, depth: int) -> Block:
        checkpoint()
        block = Block(self.variable(8), self.at)
        width = self.variable(4)
        self.align()
        size = 4 * self.fixed(32)
        if self.at + 8 * size > self.end:
            raise Malformed(
                f"a block of the bitcode needs {size:,} bytes, and {(self.end - self.at) // 8:,} are left"
            )
        if not 2 <= width <= 32 or depth > _DEEPEST:
            raise Malformed("a block of the bitcode has an impossible width or depth")
        known = defined = list(self.shared.get(block.id, ()))
        self._spend(len(known))
        while True:
            start = self.at
            kind = self.fixed(width)
            if kind == _UNABBREVIATED:
                code, operands = self._unabbreviated()
            elif kind > _UNABBREVIATED:
                if kind - 4 >= len(known):
                    raise Malformed(f"a record uses abbreviation {kind}, which is not defined")
                code, *operands = self._abbreviated(known[kind - 4])
            elif kind == _END_BLOCK:
                self.align()
                return block
            elif kind == _ENTER_BLOCK:
                block.blocks.append(self.block(depth + 1))
                continue
            else:
                defined.append(self._abbreviation())
                continue
            block.records.append((code, operands, start))
            if not block.id and code == _SET_BLOCK and operands:
                defined = self.shared.setdefault(operands[0], [])

    def _unabbreviated(self) -> tuple[int, list[int]]:
        index, first = divmod(self.at, 6)
        sextets = self.sextets[first]
        code, count = sextets[index], sextets[index + 1]
        if code > 31 and count < 32 and sextets[index + 2] < 32:  # A call.
            code, count, index = code - 32 | count << 5, sextets[index + 2], index + 3
        elif code < 32 and count < 32:
            index += 2
        else:
            code, count = self.variable(6), self.variable(6)
            index = self.at // 6
        operands = []
        for _ in range(count):
            value = sextets[index]
            index += 1
            if value > 31:
                value, shift = value - 32, 5
                while (chunk := sextets[index]) > 31:
                    value |= chunk - 32 << shift
                    index += 1
                    if (shift := shift + 5) > 64:
                        raise Malformed("a number has more than 64 bits")
                value |= chunk << shift
                index += 1
            operands.append(value)
        self.at = 6 * index + first
        return code, operands

    def _abbreviation(self) -> list[_Operand]:
        operands = [self._operand() for _ in range(self.variable(5))]
        encodings = [encoding for encoding, _ in operands]
        scalars = encodings[:-2] + encodings[-1:] if encodings[-2:-1] == [_ARRAY] else encodings
        if not operands or encodings[0] in (_ARRAY, _BLOB) or _ARRAY in scalars or _BLOB in scalars[:-1]:
            raise Malformed("an abbreviation has no code, or an array that is not at its end")
        return operands

    def _operand(self) -> _Operand:
        if self.fixed(1):
            return _LITERAL, self.variable(8)
        encoding = self.fixed(3)
        width = self.variable(5) if encoding in (_FIXED, _VARIABLE) else 6
        if not _FIXED <= encoding <= _BLOB or width > 64:
            raise Malformed("an abbreviation has an unknown encoding")
        return (encoding, width) if width else (_LITERAL, 0)

    def _abbreviated(self, abbreviation: list[_Operand]) -> list[int]:
        self._spend(len(abbreviation))
        values: list[int] = []
        for encoding, width in abbreviation:
            if encoding == _FIXED:
                values.append(self.fixed(width))
            elif encoding == _VARIABLE:
                values.append(self.variable(width))
            elif encoding == _LITERAL:
                values.append(width)
            elif encoding == _ARRAY:
                return values + self._array(self.variable(6), *abbreviation[-1])
            elif encoding == _CHAR6:
                values += self._array(1, encoding, width)
            else:
                count = self.variable(6)
                self.align()
                values += self._array(count, _FIXED, 8)
                self.align()
        return values

    def _array(self, count: int, encoding: int, width: int) -> list[int]:
        self._spend(count)
        if encoding == _LITERAL:
            return [width] * count
        if encoding == _VARIABLE:
            return [self.variable(width) for _ in range(count)]
        at = self.at
        if at + count * width > self.end:
            raise IndexError
        if encoding == _CHAR6:
            self.at += 6 * count
            return [_CHAR6_CODES[sextet] for sextet in self.sextets[at % 6][at // 6 : at // 6 + count]]
        if width == 8:  # Whole source files are stored so.
            self.at += 8 * count
            number = int.from_bytes(self.data[at >> 3 : (at >> 3) + count + 1], "little") >> (at & 7)
            return list(number.to_bytes(count + 1, "little")[:count])
        return [self.fixed(width) for _ in range(count)]

    def _spend(self, operands: int) -> None:
        self.spare_operands -= operands
        if self.spare_operands < 0:
            raise Malformed("records have more operands than the bitcode has bits")
