"""Takes any bytes through every reader, for the fuzzer and for the seeded properties."""

from contextlib import suppress

from shaderlens.base.settings import Settings
from shaderlens.binary.bitcode.module import is_of_later_llvm
from shaderlens.binary.container import program_bitcode, read_container, region
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.region import Region
from shaderlens.binary.root_signature.parse import RootSignatureError, parse_root_signature
from shaderlens.ide.reports.container import container_json, container_sections
from shaderlens.rules.checks.dxil.container.parts import container_parts
from shaderlens.rules.root_signatures import root_signature_findings
from shaderlens_server.loader.compiled import listing_of
from shaderlens_server.loader.errors import LoadError
from tests.binary.samples import NAMES, c_array, container, parts_of, sample


def seeds():
    programs = [read_container(sample(name)).part("DXIL") for name in NAMES if name.endswith(".dxil")]
    debug = read_container(sample("sum.dxil")).part("ILDB")
    return [
        *map(sample, NAMES),
        *(program_bitcode(region(part)).data for part in (*programs, debug)),
        c_array("small", container({"RTS0": parts_of("lit.dxil")["RTS0"]})).encode(),
        sample("lit.hlsl")[:400],
    ]


def read_everything(data):
    """Gives the message if the file is refused. Anything else that is raised is a fault."""
    with suppress(RootSignatureError):
        parse_root_signature(data[:1000].decode(errors="replace"))
    with suppress(Corrupt):
        if is_of_later_llvm(Region(data, "")):
            return None  # LLVM reads it, in a process of its own.
    try:
        listing = listing_of("file", data, None)
    except LoadError as error:
        return str(error)
    for module in listing.source().modules if listing and listing.origins else ():
        list(container_parts(module, Settings()))
        list(root_signature_findings(module, Settings()))
        list(container_sections(module, Settings()))
        container_json(module, Settings())
    return None
