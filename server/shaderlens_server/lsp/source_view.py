"""One version of an open debug build, joined to the documents that hold its source."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types

from shaderlens.ide.source.findings import entry_place, places_at
from shaderlens.ide.source.lines import Place
from shaderlens.model.debug_info.sources import SourceFile, source_files
from shaderlens.model.module import Module
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.repeats import once_per_statement
from shaderlens_server.lsp.diagnostics import Marks, lsp_diagnostic
from shaderlens_server.lsp.documents import Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.sources import lines_of, source_uri, word_range
from shaderlens_server.lsp.uris import identity, origin_of
from shaderlens_server.sources import FoundSource, SourceFinder


class SourceView:
    """Made on a thread, since it reads files."""

    def __init__(self, snapshot: Snapshot, roots: Sequence[Path], inputs: Inputs) -> None:
        self.snapshot = snapshot
        self._found: dict[tuple[Module, SourceFile], FoundSource] = {}
        self._lines: dict[FoundSource, list[str]] = {}
        self._files: dict[object, list[tuple[Module, SourceFile]]] = {}
        for module in snapshot.source.modules:
            finder = SourceFinder(
                module.symbols, origin_of(snapshot.uri), snapshot.settings, roots, inputs.file
            )
            for file in source_files(module.symbols):
                found = self._found[module, file] = finder.find(file)
                # A copy that was opened while the file differed stays joined when it matches again.
                for uri in {
                    source_uri(snapshot.uri, file, each) for each in (found, found._replace(path=None))
                }:
                    self._files.setdefault(identity(uri), []).append((module, file))

    def files_in(self, uri: str) -> list[tuple[Module, SourceFile]]:
        """What a document is the source of."""
        return self._files.get(identity(uri), []) if uri else []

    def location(self, module: Module, place: Place) -> types.Location | None:
        found = self._found.get((module, place.file))
        if found is None or not (uri := source_uri(self.snapshot.uri, place.file, found)):
            return None
        if found not in self._lines:
            self._lines[found] = lines_of(found)
        return types.Location(
            uri, word_range(self._lines[found], place.line, place.column, self.snapshot.length)
        )

    def marks(self, diagnostics: Sequence[Diagnostic], all_of_them: bool) -> Marks:
        """With `all_of_them`, a finding that has no line stands at the entry function."""
        marks: dict[str, list[types.Diagnostic]] = {}
        for found in once_per_statement(diagnostics):
            if locations := list(self._locations(found, all_of_them)):
                mark = lsp_diagnostic(self.snapshot, found)
                related = [
                    *((call, "Called from here.") for call in locations[1:]),
                    (self.snapshot.location(found.range), "In the IR."),
                ]
                mark.range, mark.tags = locations[0].range, None
                mark.related_information = [
                    *(types.DiagnosticRelatedInformation(*each) for each in related),
                    *(mark.related_information or ()),
                ]
                marks.setdefault(locations[0].uri, []).append(mark)
        return marks

    def _locations(self, found: Diagnostic, or_entry: bool) -> Iterator[types.Location]:
        source = self.snapshot.source
        places = places_at(found.range, source) or [entry_place(found.range, source)] * or_entry
        module = source.module_at(found.range.start.line)
        return filter(None, (self.location(module, place) for place in places))
