"""Spellings of names. Everywhere else a name is its canonical spelling, sigil included: `%7`, `@"a b"`."""

import re
from functools import lru_cache

_BARE = re.compile(r"(?!\d)[-\w$.]+")
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_NEEDS_ESCAPE = re.compile(r'[\x00-\x1f\x7f"\\]')


def unescape(body: str) -> str:
    """The text between a pair of quotes, with `\\01`-style escapes decoded."""
    return unescaped_bytes(body).decode(errors="replace") if "\\" in body else body


def unescaped_bytes(body: str) -> bytes:
    return _ESCAPE.sub(
        lambda found: b"\\" if found[1] == b"\\" else bytes([int(found[1], 16)]),
        body.encode(errors="replace"),
    )


def spell(sigil: str, plain: str) -> str:
    return sigil + (plain if _BARE.fullmatch(plain) else quoted(plain))


def quoted(plain: str) -> str:
    return '"' + _NEEDS_ESCAPE.sub(lambda found: f"\\{ord(found[0]):02X}", plain) + '"'


def canonical(written: str) -> str:
    """`%"x"` and `%x` are one name."""
    if written[1:2] != '"':
        return written
    plain = unescape(written[2:-1])
    # Bytes that are not UTF-8 all decode to U+FFFD, which would merge different names.
    return written if "\ufffd" in plain else spell(written[0], plain)


def plain_name(name: str) -> str:
    """Without sigil, quotes and escapes."""
    return unescape(name[2:-1]) if name[1:2] == '"' else name[1:]


def has_prefix(name: str, *prefixes: str) -> bool:
    """Whether a name starts with a prefix such as `dx.op.`, in quotes or not."""
    return name.startswith(prefixes, 2 if name[1:2] == '"' else 1)


def short_name(name: str) -> str:
    """For people: `shade` for DXC's `@"\\01?shade@@YAMM@Z"` and for Clang's `@_Z5shadef`."""
    plain = plain_name(name)
    if name[:1] == "@" and plain.startswith("_Z"):
        return _itanium_name(plain)
    mangled = re.match(r"\x01\?(?:\?\$)?([^@?][^@]*)@", plain)
    return mangled[1] if mangled else plain


@lru_cache(maxsize=1 << 16)
def _itanium_name(mangled: str) -> str:
    import demangle  # DXC's modules do without it.

    try:
        return demangle.signature(mangled, language="itanium").qualified_name or mangled
    except demangle.DemanglingError:
        return mangled


def number_of(name: str) -> int | None:
    """7 for the unnamed value `%7`."""
    digits = name[1:]
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None
