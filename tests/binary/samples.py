"""The compiled samples, and ways to take them apart and put them together."""

import gzip
import struct
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.binary.container import read_container
from shaderlens.binary.signing import digest
from shaderlens.rules.diagnose import diagnose
from shaderlens_server.loader.load import load_bytes

FOLDER = Path(__file__).with_name("compiled")
NAMES = sorted(path.name for path in FOLDER.iterdir() if path.suffix in (".dxil", ".pdb"))


def sample(name):
    return (FOLDER / name).read_bytes()


def dumped(name):
    """What DXC printed."""
    return gzip.decompress(sample(f"{name}.ll.gz")).decode()


def parts_of(name):
    return {part.name: part.data for part in read_container(sample(name)).parts}


def container(parts, is_signed=True):
    """`parts` maps names to data, or lists such pairs."""
    listed = list(parts.items() if isinstance(parts, dict) else parts)
    offsets, body = [], b""
    for name, data in listed:
        offsets.append(32 + 4 * len(listed) + len(body))
        body += struct.pack("<4sI", name.encode(), len(data)) + data
    hashed = (
        struct.pack(f"<HHII{len(listed)}I", 1, 0, 32 + 4 * len(listed) + len(body), len(listed), *offsets)
        + body
    )
    return b"DXBC" + (digest(hashed) if is_signed else bytes(16)) + hashed


def patched(data, offset, value, layout="<I"):
    changed = bytearray(data)
    struct.pack_into(layout, changed, offset, value)
    return bytes(changed)


def with_word(name, part, offset, value, layout="<I"):
    """The sample, signed again after a change to one part."""
    parts = parts_of(name)
    return container(parts | {part: patched(parts[part], offset, value, layout)})


def c_array(name, data, spelling="0x{:02x}"):
    rows = (", ".join(map(spelling.format, data[start : start + 12])) for start in range(0, len(data), 12))
    return f"const unsigned char {name}[] = {{\n  " + ",\n  ".join(rows) + "\n};\n"


def findings(data, root_signature=""):
    """Those about the container, each with the text of its line."""
    settings = Settings(root_signature=root_signature)
    source = load_bytes("-", data, settings)
    return [
        (found.code, found.message, source.document.line(found.range.start.line))
        for found in diagnose(source, settings)
        if found.code.startswith(("Container", "RootSignature", "SmProgramVersion"))
    ]
