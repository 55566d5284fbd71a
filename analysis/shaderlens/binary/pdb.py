"""A shader's PDB: Microsoft's file of streams, of which one is a container."""

from collections.abc import Sequence
from mmap import mmap

from shaderlens.binary import magic
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.region import Region

_INFO_STREAM, _CONTAINER_STREAM = 1, 5
_ABSENT = 0xFFFFFFFF
_PLACE = "the PDB"


class Pdb:
    """Reads no more of the file than it is asked for: a program's own PDB may have gigabytes."""

    def __init__(self, data: bytes | mmap) -> None:
        self._data = data
        header = Region(data[:56], _PLACE)
        self._block_size, _, _, size, _, map_block = header.words(len(magic.PDB), 6, "its header")
        if self._block_size not in (512, 1024, 2048, 4096, 8192, 16384, 32768):
            raise header.corrupt(32, f"its blocks cannot have {self._block_size:,} bytes")
        if size > len(data):
            raise header.corrupt(44, f"its directory of {size:,} bytes is larger than the file")
        count = self._blocks(size)
        listing = self._read(
            range(map_block, map_block + self._blocks(4 * count)), 4 * count, "the directory's map"
        )
        self._directory = self._read(listing.words(0, count, "the directory's map"), size, "the directory")

    def holds_shader(self) -> bool:
        return self._stream(_CONTAINER_STREAM, len(magic.CONTAINER)) == magic.CONTAINER

    def container(self) -> bytes:
        return self._stream(_CONTAINER_STREAM)

    def shader_hash(self) -> str:
        return self._stream(_INFO_STREAM, 28)[12:].hex()

    def _blocks(self, size: int) -> int:
        return 0 if size == _ABSENT else -(-size // self._block_size)

    def _stream(self, number: int, most: int = _ABSENT) -> bytes:
        directory = self._directory
        count = directory.word(0, "the directory")
        if number >= count:
            return b""
        *earlier, size = directory.words(4, number + 1, "the directory")
        size = 0 if size == _ABSENT else min(size, most)
        if size > len(self._data):
            raise directory.corrupt(4 + 4 * number, f"stream {number} has {size:,} bytes, more than the file")
        first = 1 + count + sum(map(self._blocks, earlier))
        blocks = directory.words(4 * first, self._blocks(size), f"the list of the blocks of stream {number}")
        return self._read(blocks, size, f"stream {number}").data

    def _read(self, blocks: Sequence[int], size: int, what: str) -> Region:
        pieces = []
        for index, block in enumerate(blocks):
            start, wanted = block * self._block_size, min(size - index * self._block_size, self._block_size)
            if start + wanted > len(self._data):
                raise Corrupt(
                    _PLACE, len(self._data), f"{what} is in block {block:,}, past the end of the file"
                )
            pieces.append(self._data[start : start + wanted])
        return Region(b"".join(pieces), _PLACE, blocks[0] * self._block_size if blocks else 0)
