"""A module without its functions' bodies, which are read only to be printed."""

from dataclasses import dataclass

from shaderlens.base.limits import MAX_BITCODE_BYTES
from shaderlens.binary import magic
from shaderlens.binary.bitcode.attributes import FUNCTION, AttributeList, read_attribute_lists
from shaderlens.binary.bitcode.bitstream import Block, BlockId, first_block
from shaderlens.binary.bitcode.constants import Value, read_constants
from shaderlens.binary.bitcode.metadata import Metadata
from shaderlens.binary.bitcode.reading import Reading
from shaderlens.binary.bitcode.types import Kind, Types
from shaderlens.binary.errors import Malformed
from shaderlens.binary.region import Region
from shaderlens.binary.spelling import characters, identifier

_VERSION, _TRIPLE, _DATA_LAYOUT, _SECTION, _COMDAT = 1, 2, 3, 5, 12
VARIABLE, FUNCTION_SYMBOL, ALIAS = 7, 8, 9
_DEBUG_INFO_VERSION = 3
_COMDAT_KINDS = {2: "exactmatch", 3: "largest", 4: "noduplicates", 5: "samesize"}


@dataclass(slots=True)
class Symbol:
    """A global variable, function or alias."""

    code: int
    record: list[int]
    at: int
    value: Value
    name: str = ""
    body: Block | None = None


def unwrapped(bitcode: Region) -> Region:
    if bitcode.data.startswith(magic.WRAPPED_BITCODE):
        offset, size = bitcode.words(8, 2, "the wrapper of the bitcode")
        bitcode = bitcode.slice(offset, size, "the wrapped bitcode")
    if not bitcode.data.startswith(magic.BITCODE):
        raise bitcode.corrupt(0, "the bitcode does not start with LLVM's magic number")
    if len(bitcode) > MAX_BITCODE_BYTES:
        raise bitcode.corrupt(
            0, f"the bitcode is larger than shaderlens's limit of {MAX_BITCODE_BYTES >> 20} MB"
        )
    return bitcode


def is_of_later_llvm(bitcode: Region) -> bool:
    """From 3.8 on, the first block names its producer."""
    start = unwrapped(bitcode).word(4, "the bitcode's first block")
    return start >> 2 & 0xFF == BlockId.IDENTIFICATION


class Module:
    def __init__(self, bitcode: Region) -> None:
        bitcode = unwrapped(bitcode)
        block = first_block(bitcode)
        self.reading = reading = Reading(bitcode)
        self.triple = self.data_layout = ""
        self.sections: list[str] = []
        self.comdats: list[tuple[str, str]] = []
        """Each one's name and kind."""
        self.symbols: list[Symbol] = []
        self.attribute_groups: dict[str, int] = {}
        with reading.blaming_records():
            if block.id != BlockId.MODULE:
                raise Malformed("the bitcode does not start with a module of LLVM 3.7")
            self.types = Types(block.records_in(BlockId.TYPES), reading)
            self.attribute_lists = read_attribute_lists(block, reading)
            self._read_records(block)
            self._name_symbols(block)
            self.values = [symbol.value for symbol in self.symbols]
            self.values += read_constants(
                block.records_in(BlockId.CONSTANTS), self.values, self.types, reading
            )
            self.metadata = Metadata(self.types, reading)
            self.metadata.read(block.records_in(BlockId.METADATA), lambda _, number: self.values[number])
            self._find_bodies(block)
        flags = self.metadata.named.get("llvm.module.flags")
        self.keeps_debug_info = any(
            (flag.string(1), flag.number(2)) == ("Debug Info Version", _DEBUG_INFO_VERSION)
            for flag in (flags.children() if flags else ())
        )
        """LLVM drops debug info that does not state its version."""

    def group_suffix(self, attributes: AttributeList) -> str:
        """` #2`. Groups are numbered as they are first printed."""
        group = attributes[FUNCTION].in_group if FUNCTION in attributes else ""
        return f" #{self.attribute_groups.setdefault(group, len(self.attribute_groups))}" if group else ""

    def _read_records(self, block: Block) -> None:
        for code, operands in self.reading.each(block.records):
            if code == _VERSION and operands[0] != 1:
                raise Malformed(f"the module has version {operands[0]}, and DXIL has version 1")
            if code == _TRIPLE:
                self.triple = characters(operands)
            elif code == _DATA_LAYOUT:
                self.data_layout = characters(operands)
            elif code == _SECTION:
                self.sections.append(characters(operands))
            elif code == _COMDAT:
                self.comdats.append((characters(operands[2:]), _COMDAT_KINDS.get(operands[0], "any")))
            elif code in (VARIABLE, FUNCTION_SYMBOL, ALIAS):
                address = self.types.table[operands[0]]
                if code == VARIABLE and operands[1] & 2:
                    address = self.types.pointer(address, operands[1] >> 2)
                elif address.kind is Kind.FUNCTION:
                    address = self.types.pointer(address)
                if address.kind is not Kind.POINTER or (
                    code == FUNCTION_SYMBOL and address.element.kind is not Kind.FUNCTION
                ):
                    raise Malformed("a global has a type that it cannot have")
                self.symbols.append(
                    Symbol(code, operands, self.reading.at, Value(address, "", is_variable=code == VARIABLE))
                )

    def _name_symbols(self, block: Block) -> None:
        for _, operands in self.reading.each(block.records_in(BlockId.NAMES)):
            self.symbols[operands[0]].name = characters(operands[1:])
        nameless = 0
        for symbol in sorted(self.symbols, key=lambda symbol: (symbol.code == FUNCTION_SYMBOL, symbol.code)):
            symbol.value.text = f"@{identifier(symbol.name) if symbol.name else nameless}"
            nameless += not symbol.name

    def _find_bodies(self, block: Block) -> None:
        bodies = (inner for inner in block.blocks if inner.id == BlockId.FUNCTION)
        for symbol in self.symbols:
            self.reading.at = symbol.at
            if symbol.code == FUNCTION_SYMBOL and not symbol.record[2]:
                symbol.body = next(bodies, None)
                if symbol.body is None:
                    raise Malformed("a function that is defined has no body")
