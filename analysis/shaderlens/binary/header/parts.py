"""What the header says from the container's parts. Each line lacks its leading `;`."""

from collections.abc import Iterator

from shaderlens.binary.container import debug_name, shader_hash
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.parts import features
from shaderlens.binary.parts.signatures import NO_REGISTER, SignatureRow, read_signature
from shaderlens.binary.region import Region
from shaderlens.model.container import Container

_SYSTEM_VALUES = {
    1: "POS", 2: "CLIPDST", 3: "CULLDST", 4: "RTINDEX", 5: "VPINDEX", 6: "VERTID", 7: "PRIMID", 8: "INSTID",
    9: "FFACE", 10: "SAMPLE", 11: "QUADEDGE", 12: "QUADINT", 13: "TRIEDGE", 14: "TRIINT", 15: "LINEDET",
    16: "LINEDEN", 23: "BARYCEN", 24: "SHDINGRATE", 25: "CULLPRIM", 64: "TARGET", 65: "DEPTH", 66: "COVERAGE",
    67: "DEPTHGE", 68: "DEPTHLE", 69: "STENCILREF", 70: "INNERCOV",
}  # fmt: skip
_PRIMITIVE_ID = 7
_FORMATS = dict(
    enumerate(("uint", "int", "float", "uint16", "int16", "fp16", "uint64", "int64", "double"), 1)
)
_SPECIAL_REGISTERS = {
    "sv_depth": "oDepth", "sv_depthgreaterequal": "oDepthGE", "sv_depthlessequal": "oDepthLE",
    "sv_coverage": "oMask", "sv_stencilref": "    oStencilRef",
}  # fmt: skip


def feature_lines(part: Region) -> Iterator[str]:
    mask = features.read_features(part)
    if mask:
        yield from ("", " Note: shader requires additional functionality:")
        yield from (f"       {name}" for bit, name in enumerate(features.REQUIRED) if mask >> bit & 1)
        yield ""
    if optional := mask >> features.FIRST_OPTIONAL:
        yield " Note: shader has optional feature flags set:"
        yield from (f"       {name}" for bit, name in enumerate(features.OPTIONAL) if optional >> bit & 1)
        yield ""


def signature_lines(title: str, part: Region) -> Iterator[str]:
    rows = read_signature(part)
    yield from ("", f" {title} signature:", "")
    yield " Name                 Index   Mask Register SysValue  Format   Used"
    yield " -------------------- ----- ------ -------- -------- ------- ------"
    has_streams = any(row.stream for row in rows)
    yield from (_row_line(row, has_streams, title == "Input") for row in rows)
    yield "" if rows else " no parameters"


def _letters(mask: int) -> str:
    return "".join(letter if mask >> bit & 1 else " " for bit, letter in enumerate("xyzw"))


def _row_line(row: SignatureRow, has_streams: bool, is_input: bool) -> str:
    name = f"m{row.stream}:{row.name:17}" if has_streams else f"{row.name:20}"
    used = row.usage if is_input else row.usage ^ 0xFF
    if row.register == NO_REGISTER:
        special = _SPECIAL_REGISTERS.get(
            row.name.lower(), "primID" if row.system_value == _PRIMITIVE_ID else "special"
        )
        place, usage = f"    N/A{special:>9}", "YES" if used else "NO"
    else:
        place, usage = f"   {_letters(row.mask)} {row.register:8}", _letters(used)
    kind = (
        f"{_SYSTEM_VALUES.get(row.system_value, 'NONE'):>9}{_FORMATS.get(row.component_type, 'unknown'):>8}"
    )
    return f" {name} {row.semantic_index:5}{place}{kind}{usage:>7}"


def name_lines(container: Container) -> Iterator[str]:
    try:
        if name := debug_name(container):
            yield f" shader debug name: {name}"
    except Corrupt:
        yield " shader debug name present; corruption detected"


def hash_lines(container: Container) -> Iterator[str]:
    if found := shader_hash(container):
        yield f" shader hash: {found[0]}{' (includes source)' * found[1]}"
