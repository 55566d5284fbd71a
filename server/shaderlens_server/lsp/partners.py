"""Answers about the lines that belong together in a source file and its IR. Lines count from 0."""

from collections.abc import Iterable, Sequence

from shaderlens.base.wording import plural, printable
from shaderlens.ide.source.lines import places_of, statements_from
from shaderlens.ide.source.notes import entry_lenses, line_notes
from shaderlens.syntax.document import Position
from shaderlens.syntax.layout import first_token
from shaderlens.syntax.statements import Statement
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.refusals import inert
from shaderlens_server.lsp.source_view import SourceView
from shaderlens_server.lsp.uris import name_of


def _stretches(snapshot: Snapshot, statements: Iterable[Statement]) -> list[list[int]]:
    """The first and last line of each."""
    stretches: list[list[int]] = []
    for statement in statements:
        first = snapshot.source.document.line_of(statement)
        if not stretches or stretches[-1][1] + 1 < first:
            stretches.append([first, first])
        stretches[-1][1] = first + statement.text.count("\n")
    return stretches


def of_source_line(views: Sequence[SourceView], uri: str, line: int) -> Json:
    """`targets` has the first instruction in each shader."""
    highlights, targets = [], []
    for view in views:
        shader = view.snapshot
        for module, file in view.files_in(uri):
            if found := list(statements_from(module, file, line + 1)):
                highlights.append({"uri": shader.uri, "lines": _stretches(shader, found)})
                label = f"{name_of(shader.uri)} {module.title}".strip() + f": {plural(len(found), 'line')}"
                targets.append(shader.place(label, first_token(found[0])))
    is_source = any(view.files_in(uri) for view in views)
    reason = (
        "This line has no code in the IR."
        if is_source
        else "No open debug build was compiled from this text."
    )
    return {"highlights": highlights, "targets": targets, "reason": reason}


def of_ir_line(views: Sequence[SourceView], line: int) -> Json:
    """`targets` has its own source line, then the calls that it was inlined at."""
    highlights, targets = list[Json](), list[Json]()
    reason = "This shader has no debug info. Compile it with -Zi."
    for view in views:
        shader, document = view.snapshot, view.snapshot.source.document
        found = document.statement_at(Position(line, len(document.line(line))))
        module = shader.source.module_at(line)
        places = places_of(found[0], module.symbols) if found else []
        for place in places:
            if location := view.location(module, place):
                highlights.append({"uri": location.uri, "lines": [[place.line - 1] * 2]})
                label = f"{'inlined at ' * bool(targets)}{place.file.base_name}, line {place.line}"
                targets.append({"label": printable(label), "uri": location.uri, "range": location.range})
        for file, number, _ in places[:1]:
            siblings = statements_from(module, file, number)
            highlights.append({"uri": shader.uri, "lines": _stretches(shader, siblings)})
        reason = (
            f"{printable(places[0].file.path)} was not found. Set source.pathMap."
            if places
            else "This line has no place in the source."
        )
    return {"highlights": highlights, "targets": targets, "reason": inert(reason)}


def notes_in(views: Sequence[SourceView], uri: str) -> Json:
    """Where several shaders come from the document, each note names its own."""
    owners = [(view.snapshot, module, file) for view in views for module, file in view.files_in(uri)]
    notes: dict[str, list[Json]] = {"lenses": [], "notes": []}
    for shader, module, file in owners:
        owner = f"{module.title or name_of(shader.uri)}: " * (len(owners) > 1)
        for kind, provider in (("lenses", entry_lenses), ("notes", line_notes)):
            notes[kind] += [
                {"line": note.place.line - 1, "detail": note.detail}
                | shader.place(owner + note.label, first_token(note.statement))
                for note in provider(module, shader.settings)
                if note.place.file == file
            ]
    return notes
