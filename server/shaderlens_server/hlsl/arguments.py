"""A compiler's arguments, in DXC's spelling, and which of them a repository may give."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

_SWITCH = re.compile(
    r"O[0-3d]|G(?:is|ec|es|fa|fp|pp)|Zp[rc]|Zs[sb]|Vd|WX|w|W(?:no-)?[a-z][-a-z0-9+]*(?:=[-a-z0-9]+)?|no-warnings"
    r"|enable-16bit-types|(?:en|dis)able-(?:lifetime-markers|payload-qualifiers)|force-zero-store-lifetimes"
    r"|all[-_]resources[-_]bound|res[-_]may[-_]alias|pack[-_](?:prefix[-_]stable|optimized)|fcgl|spirv"
    r"|no-legacy-cbuf-layout|export-shaders-only|ignore-line-directives|enable_unbounded_descriptor_tables"
    r"|flegacy-(?:macro-expansion|resource-reservation)|f(?:no-)?finite-math-only|fnew-inlining-behavior"
    r"|preserve-intermediate-values|fspv-(?:target-env|extension)=[\w.]+|fspv-use-[-a-z]+|fvk-use-\w+-layout"
    r"|fspv-enable-maximal-reconvergence",
    re.ASCII,
)
_WITH_WORD = frozenset((
    "HV", "denorm", "validator-version", "auto-binding-space", "default-linkage", "exports",
    "rootsig-define", "force-rootsig-ver", "force_rootsig_ver", "opt-enable", "opt-disable", "precise-output",
    "binding-table-define",
))  # fmt: skip
"""With `_SWITCH`, `-T`, `-E`, `-D` and `-I`: all that a repository may give. None names a file."""
_WORD = re.compile(r"\w[-\w.,;=]*", re.ASCII)
# shaderlens decides what is written where, and always asks for debug info.
_IGNORED_SWITCH = re.compile(
    r"Z[is]|g|Q\w+|Cc|Ni|No|Lx|nologo|verify\S*|ast-dump\S*|fdisable-loc-tracking|emit-llvm|S"
)
_IGNORED_WITH_FILE = re.compile(r"(?:F(?:re|rs|sh|[cdehio])|Vn)(.*)")


class BadArgument(ValueError):
    """Its message names the argument."""


class Recipe(NamedTuple):
    profile: str = ""
    entry: str = ""
    defines: tuple[str, ...] = ()
    includes: tuple[Path, ...] = ()
    options: tuple[str, ...] = ()
    is_lowered: bool = False

    def then(self, later: "Recipe") -> "Recipe":
        """`later` wins where they disagree."""
        defines = {each.partition("=")[0]: each for each in (*self.defines, *later.defines)}
        return Recipe(
            later.profile or self.profile,
            later.entry or self.entry,
            tuple(defines.values()),
            (*later.includes, *self.includes),
            (*self.options, *later.options),
        )


def split_arguments(text: str) -> list[str]:
    """As a shell does, but a backslash is a Windows path's."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return list(words)
    except ValueError as error:
        raise BadArgument("a quotation mark is not closed") from error


def read_arguments(arguments: Iterable[str], folder: Path, within: Sequence[Path] | None) -> Recipe:
    """Relative include folders start at `folder`.

    For a repository's arguments, `within` holds the folders that it may include from. None allows anything.
    """
    recipe, words = Recipe(), iter(arguments)
    for word in words:
        name = word[1:] if word[:1] in "-/" else ""
        if name[:1] in ("T", "E", "D", "I"):
            found = _basic(name[0], name[1:] or _value(word, words), folder, within)
        elif _IGNORED_SWITCH.fullmatch(name):
            continue
        elif output := _IGNORED_WITH_FILE.fullmatch(name):
            output[1] or _value(word, words)
            continue
        elif _SWITCH.fullmatch(name):
            found = Recipe(options=(f"-{name}",))
        elif name in _WITH_WORD:
            found = Recipe(options=(f"-{name}", _checked(word, _value(word, words), _WORD)))
        elif within is None:
            found = Recipe(options=(word,))
        else:
            raise BadArgument(f"{word} is not among the arguments that a repository may give the compiler")
        recipe = recipe.then(found)
    return recipe


def _value(option: str, words: Iterator[str]) -> str:
    if (value := next(words, None)) is None:
        raise BadArgument(f"{option} needs a value")
    return value


def _checked(option: str, value: str, pattern: re.Pattern[str] | str) -> str:
    """No value may pass for an option, or for `@FILE`, which compilers read more arguments from."""
    if not re.fullmatch(pattern, value):
        raise BadArgument(f"'{value}' is no value for {option}")
    return value


def _basic(letter: str, value: str, folder: Path, within: Sequence[Path] | None) -> Recipe:
    if letter == "T":
        return Recipe(profile=_checked("-T, which takes one such as ps_6_6", value, r"[a-z]+_\d+_(?:\d+|x)"))
    if letter == "E":
        return Recipe(entry=_checked("-E", value, r"\w[\w:]*"))
    if letter == "D":
        return Recipe(defines=(_checked("-D", value, r"\w+(?:\([\w,. ]*\))?(?:=[^\0\r\n]*)?"),))
    path = Path(os.path.normpath(folder / _checked("-I", value, r"[^\0]+").replace("\\", "/")))
    if within is not None and not any(path.is_relative_to(root) for root in within):
        raise BadArgument(f"the include folder {value} is outside the project, so only you can add it")
    return Recipe(includes=(path,))
