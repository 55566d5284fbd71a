"""The texts that a debugger shows: files where they match, and otherwise text that the adapter serves."""

import os
from pathlib import Path

from pygls.uris import to_fs_path

from shaderlens.model.debug_info.sources import SourceFile, source_files
from shaderlens.syntax.document import split_lines
from shaderlens_server.dap.target import Target
from shaderlens_server.dap.wire import Arguments, Json, Refusal
from shaderlens_server.encoding import decode
from shaderlens_server.loader.load import read_file
from shaderlens_server.sources import SourceFinder

_IR = 1
"""The reference of the IR. Those of the source files follow."""


def _same_file(one: str | Path, other: str | Path) -> bool:
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


class Sources:
    """A file of None is the IR."""

    def __init__(self, target: Target, uses_uris: bool) -> None:
        self._path, self._uses_uris = Path(target.shader.name), uses_uris
        self._address = target.document
        self._document, symbols = target.program.module.document, target.program.module.symbols
        self._finder = SourceFinder(symbols, self._path, target.settings, [target.folder])
        self._files = source_files(symbols)
        on_disk = split_lines(decode(read_file(target.shader.name)))
        self._is_ir_on_disk = on_disk == self._document.lines(0, self._document.line_count)

    def describe(self, file: SourceFile | None) -> Json:
        if file is None:
            name = self._path.name
            if self._address:
                return {"name": f"{name}.ll", "path": self._address}
            return (
                self._on_disk(self._path)
                if self._is_ir_on_disk
                else {"name": f"{name}.ll", "sourceReference": _IR}
            )
        found = self._finder.find(file)
        if found.path:
            return self._on_disk(found.path)
        reference = _IR + 1 + self._files.index(file) if found.embedded is not None else 0
        return {"name": file.base_name, "sourceReference": reference, "origin": "embedded in the shader"}

    def has_text(self, file: SourceFile) -> bool:
        found = self._finder.find(file)
        return found.path is not None or found.embedded is not None

    def _on_disk(self, path: Path) -> Json:
        return {"name": path.name, "path": path.as_uri() if self._uses_uris else str(path)}

    def identify(self, source: Arguments) -> SourceFile | None:
        if reference := source.get("sourceReference", 0):
            if not _IR <= reference <= _IR + len(self._files):
                raise Refusal("This text is of an earlier session.")
            return None if reference == _IR else self._files[reference - _IR - 1]
        path = source.get("path", "")
        if path and path == self._address:
            return None
        path = (to_fs_path(path) or "") if self._uses_uris else path
        for file in self._files:
            if file.base_name.lower() == os.path.basename(path).lower():
                found = self._finder.find(file).path
                if found and _same_file(found, path):
                    return file
        if _same_file(path, self._path):
            return None
        raise Refusal("The shader was not compiled from this text.")

    def text(self, source: Arguments) -> str:
        file = self.identify(source)
        return self._document.text if file is None else self._finder.find(file).embedded or ""
