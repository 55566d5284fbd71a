"""Finds the source files that debug info names."""

import os
from pathlib import Path

from shaderlens_server.lsp.uris import origin_of


def find_source(document_uri: str, directory: str, name: str) -> str:
    """The file's URI, or nothing. A relative name is tried in its directory, then beside the document."""
    document = origin_of(document_uri)
    directory, name = directory.replace("\\", "/"), name.replace("\\", "/")
    for written in (Path(directory, name), Path(name)):
        # Merely looking at a network share would contact a host that the text chose.
        if written.as_posix().startswith(("//", "/??/")):
            continue
        path = document.parent / written if document else written
        if path.is_absolute() and os.path.isfile(path):
            return Path(os.path.normpath(path)).as_uri()
    return ""
