"""The addresses of files and of live documents."""

import json
import posixpath
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from pygls.uris import to_fs_path

LIVE_SCHEME = "shaderlens"


def live_uri(title: str, kind: str, about: str | None, *arguments: object) -> str:
    """Holds all that is needed to make the document, so that an editor can restore it in a later session.

    The title's extension chooses the language. `about` is the URI of the document that it is made from.
    """
    recipe = urlsafe_b64encode(json.dumps([kind, about, *arguments]).encode()).decode().rstrip("=")
    return f"{LIVE_SCHEME}:/{quote(title, safe='')}?{recipe}"


def recipe_of(uri: str) -> list[object]:
    """What `live_uri` was given after the title. Empty for any other URI."""
    if not uri.startswith(f"{LIVE_SCHEME}:"):
        return []
    try:
        recipe = json.loads(urlsafe_b64decode(uri.rpartition("?")[2] + "=="))
    except ValueError:
        return []
    return recipe if isinstance(recipe, list) else []


def path_of(uri: str) -> Path | None:
    """The file that a `file:` URI names."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    # pygls writes a drive's letter small, and Windows and Neovim as a capital.
    return Path(path[0].upper() + path[1:]) if path else None


def origin_of(uri: str) -> Path | None:
    """The file that a document is, or that a live one is made from."""
    match recipe_of(uri):
        case [_, str(about), *_]:
            return origin_of(about)
    return path_of(uri)


def identity(uri: str) -> object:
    """Equal for all spellings of one address: editors differ in escapes and in the case of a drive."""
    return path_of(uri) or (uri.rpartition("?")[2] if uri.startswith(f"{LIVE_SCHEME}:") else uri)


def name_of(uri: str) -> str:
    return posixpath.basename(unquote(urlsplit(uri).path))


def stem_of(uri: str) -> str:
    return posixpath.splitext(name_of(uri))[0]
