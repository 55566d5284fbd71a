"""A container, a PDB or bitcode as the text that `dxc -dumpbin` prints."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from shaderlens.binary import magic
from shaderlens.binary.bitcode.listing import listing
from shaderlens.binary.bitcode.module import Module
from shaderlens.binary.container import parts_text, program_bitcode, program_version, read_container, region
from shaderlens.binary.errors import Corrupt, Unsupported
from shaderlens.binary.header import parts, tables
from shaderlens.binary.header.buffers import Buffers
from shaderlens.binary.header.pipeline import pipeline_lines
from shaderlens.binary.header.reflection import Reflection
from shaderlens.binary.header.subobjects import metadata_subobjects, subobject_lines
from shaderlens.binary.parts.pipeline_state import read_pipeline_state
from shaderlens.binary.parts.runtime_data import RuntimeData, Subobject
from shaderlens.binary.pdb import Pdb
from shaderlens.binary.region import Region
from shaderlens.binary.root_signature.decode import decode_root_signature
from shaderlens.binary.root_signature.text import root_signature_text
from shaderlens.binary.spelling import as_unicode, unquoted
from shaderlens.model.container import Container


class Disassembly(NamedTuple):
    text: str
    faults: tuple[Corrupt, ...] = ()
    """Of parts that only the header comment needs, and then leaves out. The rules report them."""


def container_in(data: bytes) -> Container | None:
    """None for bitcode, which has no container."""
    if data.startswith(magic.PDB):
        pdb = Pdb(data)
        if not pdb.holds_shader():
            raise Unsupported("a program's PDB", "Only a shader's PDB, from `dxc -Zi -Fd`, holds DXIL.")
        return read_container(pdb.container(), is_pdb=True)
    return read_container(data) if data.startswith(magic.CONTAINER) else None


def disassemble_bitcode(data: bytes) -> Disassembly:
    bitcode = Region(data, "the file")
    module = Module(program_bitcode(bitcode) if magic.is_program(data) else bitcode)
    return Disassembly(as_unicode(_module_header(module, module, []) + listing(module) + "\n"))


def disassemble(container: Container) -> Disassembly:
    program = container.part("ILDB") or container.part("DXIL")
    if program is None:
        raise _without_code(container)
    kind = program_version(region(program))[0]
    faults: list[Corrupt] = []
    lines: list[str] = []
    subobjects: list[Subobject] = []
    sections: dict[str, Callable[[Region], Iterable[str]]] = {
        "SFI0": parts.feature_lines,
        "ISG1": partial(parts.signature_lines, "Input"),
        "OSG1": partial(parts.signature_lines, "Output"),
        "PSG1": partial(parts.signature_lines, "Patch Constant"),
        "ILDN": lambda _: parts.name_lines(container),
        "HASH": lambda _: parts.hash_lines(container),
        "PSV0": lambda part: pipeline_lines(read_pipeline_state(part, kind)),
    }
    for name in (*sections, "RDAT"):
        try:
            if (part := container.part(name)) and name in sections:
                lines += list(sections[name](region(part)))
            elif part:
                subobjects = RuntimeData(region(part)).subobjects
        except Corrupt as fault:
            faults.append(fault)
    module = Module(program_bitcode(region(program)))
    reflected = container.part("STAT")
    has_reflection = reflected and magic.is_program(reflected.data)
    described = Module(program_bitcode(region(reflected))) if reflected and has_reflection else module
    header = "".join(_commented(lines)) + _module_header(module, described, subobjects)
    return Disassembly(as_unicode(header + listing(module) + "\n"), tuple(faults))


def _without_code(container: Container) -> Exception:
    listed = f"Its parts are {parts_text(container)}."
    if container.part("SHEX") or container.part("SHDR"):
        advice = f"{listed} Compile the HLSL for shader model 6 with `dxc`."
        return Unsupported("a container of DXBC (shader model 5 or older)", advice)
    if container.is_pdb or container.part("SRCI"):
        return Unsupported(
            "a PDB without code", f"{listed} Compile with `-Zi`, not `-Zs`, for one that has code."
        )
    if container.part("PSV0") or container.part(
        "ISG1"
    ):  # A shader that has lost its code must not pass unseen.
        return Corrupt("the container", 32, f"it has no DXIL part, only {parts_text(container)}")
    if part := container.part("RTS0"):
        text = root_signature_text(decode_root_signature(region(part)))
        return Unsupported("a root signature alone", f"Give it to `check --root-signature`. It is: {text}")
    return Unsupported("a container without code", listed)


def _commented(lines: Iterable[str]) -> Iterator[str]:
    return (f";{unquoted(line)}\n" for line in lines)


def _module_header(module: Module, described: Module, subobjects: list[Subobject]) -> str:
    """`described` has the names and layouts, which the compiler strips from the code."""
    if "dx.version" not in module.metadata.named:
        return ""
    with described.reading.blaming_records():
        reflection = Reflection(described)
        lines = chain(
            tables.element_lines(Reflection(module)),
            Buffers(reflection).lines(),
            tables.binding_lines(reflection),
            tables.view_id_lines(reflection),
            subobject_lines(subobjects or list(metadata_subobjects(module))),
        )
        return module.reading.budget.join(_commented(lines), "")
