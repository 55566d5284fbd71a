"""Compiled shaders as text. Imported only for a file that holds one."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from shaderlens.base.limits import MAX_FILE_BYTES
from shaderlens.base.settings import Settings
from shaderlens.binary import magic
from shaderlens.binary.bitcode.module import is_of_later_llvm
from shaderlens.binary.c_arrays import c_arrays
from shaderlens.binary.container import read_container, region
from shaderlens.binary.disassembly import container_in, disassemble, disassemble_bitcode
from shaderlens.binary.errors import Corrupt, Unsupported
from shaderlens.binary.parts.sources import read_source_info
from shaderlens.binary.region import Region
from shaderlens.model.container import Compiled, Container
from shaderlens.model.source import Source
from shaderlens.syntax.document import split_lines
from shaderlens_server.encoding import decode
from shaderlens_server.loader.errors import LoadError, NotAShader
from shaderlens_server.loader.pdbs import with_pdb


class Listing(NamedTuple):
    text: str
    origins: tuple[Compiled, ...]
    """One for each module; none for bare bitcode."""
    faults: tuple[str, ...]
    """Of corrupt parts that the text can do without."""

    def source(self) -> Source:
        return Source.parse(self.text).compiled_from(self.origins)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Corrupt as error:
        raise LoadError(f"{name}: {error}") from error
    except Unsupported as error:
        raise NotAShader(name, error.foreign) from error


def containers_in(name: str, data: bytes) -> list[tuple[str, Container]]:
    """Each with the name of its array, if the file is a C header."""
    with blaming(name):
        if magic.is_compiled(data):
            return [("", container)] if (container := container_in(data)) else []
        arrays = list(c_arrays(decode(data)))
    found = []
    for array in arrays:
        with blaming(f"{name} ({array.name})"):
            found.append((array.name, read_container(array.data)))
    return found


def listing_of(name: str, data: bytes, settings: Settings | None) -> Listing | None:
    """Without settings, no PDB is looked for. None if the file is text without a container in it."""
    containers = containers_in(name, data)
    if not containers:
        with blaming(name):
            return Listing(_bitcode_text(name, data), (), ()) if magic.is_compiled(data) else None
    listings, refusals, size = list[Listing](), [], 0
    for title, container in containers:
        origin = with_pdb(name, container, settings) if settings else Compiled(container)
        try:
            listing = _listing(f"{name} ({title})" if title else name, origin)
        except NotAShader as refusal:  # A header may also hold the same shader for Direct3D 11.
            refusals.append(refusal)
            continue
        if (size := size + len(listing.text)) > MAX_FILE_BYTES:
            raise LoadError(
                f"{name}: its text is larger than shaderlens's limit of {MAX_FILE_BYTES >> 20} MB"
            )
        listings.append(
            listing._replace(text=f";--- {title}\n{listing.text}") if len(containers) > 1 else listing
        )
    if not listings:
        raise refusals[0]
    texts, origins, faults = zip(*listings, strict=True)
    return Listing("".join(texts), tuple(chain(*origins)), tuple(chain(*faults)))


def _bitcode_text(name: str, data: bytes) -> str:
    """What `clang -emit-llvm` writes is not yet DXIL, so LLVM's own reader changes nothing in it."""
    if magic.is_program(data) or not is_of_later_llvm(Region(data, "the file")):
        return disassemble_bitcode(data).text
    from shaderlens_server.llvm.runner import runner
    from shaderlens_server.llvm.wire import Job, Task

    outcome = runner.run(Job(Task.DISASSEMBLE, data))
    if outcome.rejection or outcome.failure:
        reason = " ".join(outcome.rejection.split())[:300] or f"it {outcome.failure}"
        raise LoadError(f"{name}: LLVM cannot read this bitcode: {reason}")
    return decode(outcome.output)


def _listing(name: str, origin: Compiled) -> Listing:
    container = origin.pdb or origin.container
    try:
        with blaming(origin.pdb_path or name):
            text, faults = disassemble(container)
            part = container.part("SRCI")
            sources = tuple(read_source_info(region(part)).files.items()) if part else ()
    except LoadError as error:
        if origin.pdb is None:
            raise
        return _listing(name, Compiled(origin.container, refusals=(str(error),)))
    return Listing(text, (origin._replace(sources=sources),), tuple(f"{name}: {fault}" for fault in faults))


def required_listing(name: str, data: bytes, settings: Settings | None) -> Listing:
    listing = listing_of(name, data, settings)
    if listing is None:
        raise LoadError(f"{name}: this is not a container, a PDB or bitcode, and holds no C array of one")
    return listing


def load_compiled(name: str, data: bytes, text: str, settings: Settings) -> Source | None:
    """`text` is that of a header. Where `dxc -Fh` wrote each listing into it, its own lines count."""
    listing = listing_of(name, data, None if magic.LISTING in text else settings)
    if listing is None or text.count(magic.LISTING) < max(len(listing.origins), 1):
        return listing.source() if listing else None
    source = Source.parse(text)
    is_unedited = _code(split_lines(listing.text)) == _code(_module_lines(source))
    return source.compiled_from(listing.origins) if is_unedited else source


def _module_lines(source: Source) -> list[str]:
    return [
        line
        for module in source.modules
        for line in source.document.lines(module.first_line, module.end_line)
    ]


def _code(lines: list[str]) -> list[str]:
    """Versions of DXC differ in their comments."""
    return [code for line in lines if (code := line.partition(";")[0].strip(" \0")) and code[0] != "#"]
