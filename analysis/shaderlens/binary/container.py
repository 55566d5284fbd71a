"""The DXBC container: a header, and a list of named parts."""

from shaderlens.base.wording import listed
from shaderlens.binary import magic
from shaderlens.binary.region import Region
from shaderlens.model.container import Container, Part

PURPOSES = {
    "DXIL": "code", "ILDB": "code with debug info", "STAT": "reflection", "ILDN": "name of the PDB",
    "HASH": "shader hash", "SFI0": "feature info", "ISG1": "input signature", "OSG1": "output signature",
    "PSG1": "patch-constant or primitive signature", "PSV0": "pipeline state", "RTS0": "root signature",
    "RDAT": "runtime data", "SRCI": "sources", "VERS": "compiler version", "PRIV": "private data",
    "PDBI": "PDB info", "RDEF": "resource definitions", "ISGN": "input signature", "OSGN": "output signature",
    "OSG5": "output signature", "PCSG": "patch-constant signature", "SHEX": "DXBC code", "SHDR": "DXBC code",
    "SPDB": "DXBC debug info",
}  # fmt: skip
_HEADER_SIZE = 32
_PROGRAM_HEADER_SIZE = 24
_MOST_PARTS = 1024


def read_container(data: bytes, is_pdb: bool = False) -> Container:
    """As strict as DXC: the parts follow one another, and fill the container."""
    whole = Region(data, "the PDB's container" if is_pdb else "the container")
    name, _, major, _, size, count = whole.unpack("4s16sHHII", 0, "its header")
    if name != magic.CONTAINER:
        raise whole.corrupt(0, "it does not start with `DXBC`")
    if major != 1:
        raise whole.corrupt(20, f"its version is {major}, and only version 1 exists")
    if count > _MOST_PARTS:
        raise whole.corrupt(28, f"it claims {count:,} parts")
    whole = Region(data[:size], whole.place)
    parts, end = [], _HEADER_SIZE + 4 * count
    for number, offset in enumerate(whole.words(_HEADER_SIZE, count, "the list of parts")):
        if offset != end:
            raise whole.corrupt(
                _HEADER_SIZE + 4 * number, f"part {number + 1} should start at {end}, not {offset}"
            )
        name, part_size = whole.unpack("4sI", offset, f"the header of part {number + 1}")
        part = Part(ascii(name)[2:-1], offset + 8, whole.data[offset + 8 : offset + 8 + part_size])
        region(part).require(0, part_size, "its data")
        parts.append(part)
        end = part.offset + part_size
    if end != size:
        raise whole.corrupt(24, f"it claims {size:,} bytes, and its parts end after {end:,}")
    return Container(whole.data, tuple(parts), is_pdb)


def region(part: Part) -> Region:
    return Region(part.data, f"the {part.name} part", part.offset)


def parts_text(container: Container) -> str:
    return listed([f"{part.name} ({len(part.data):,} bytes)" for part in container.parts] or ["none"])


def program_version(program: Region) -> tuple[int, int, int]:
    """The shader kind, and the shader model's two numbers."""
    version = program.word(0, "the program's header")
    return version >> 16, version >> 4 & 0xF, version & 0xF


def program_bitcode(program: Region) -> Region:
    """Of `DXIL`, `ILDB` or `STAT`."""
    _, words, name, _, offset, size = program.unpack("II4sIII", 0, "the program's header")
    if name != magic.PROGRAM:
        raise program.corrupt(8, "the program's header lacks the word `DXIL`")
    program.require(0, max(4 * words, _PROGRAM_HEADER_SIZE), "the program")
    return program.slice(8 + offset, size, "the bitcode")


def debug_name(container: Container) -> str:
    """The name that the compiler gave the PDB, one character a byte; empty if there is none."""
    part = container.part("ILDN")
    if part is None:
        return ""
    _, length = region(part).unpack("HH", 0, "the name's header")
    if len(part.data) != 4 + length + 4 - length % 4:
        raise region(part).corrupt(2, f"a name of {length} bytes does not fill its {len(part.data)} bytes")
    return region(part).string(4, "the name", length)


def shader_hash(container: Container) -> tuple[str, bool] | None:
    """What ties a shader to its PDB, and whether it covers the source rather than the code alone."""
    part = container.part("HASH")
    if part is None:
        return None
    flags, digest = region(part).unpack("I16s", 0, "the hash")
    return digest.hex(), bool(flags & 1)
