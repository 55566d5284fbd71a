"""Where in the source a finding belongs."""

from shaderlens.ide.source.lines import Place, entry_places, places_of
from shaderlens.model.debug_info.sources import main_file
from shaderlens.model.source import Source
from shaderlens.syntax.document import Position, Range


def places_at(where: Range, source: Source) -> list[Place]:
    found = source.document.statement_at(where.start)
    return places_of(found[0], source.module_at(where.start.line).symbols) if found else []


def entry_place(where: Range, source: Source) -> Place:
    """For a finding about the whole shader."""
    module = source.module_at(where.start.line)
    entries, function = dict(entry_places(module)), module.function_at(where.start.line)
    first = next(iter(entries.values()), Place(main_file(module.symbols), 1))
    return entries.get(function, first) if function else first


def in_main_file(where: Range, source: Source) -> Range:
    """Its place in the file that was compiled. What happens in an include stands at the call."""
    main = main_file(source.module_at(where.start.line).symbols)
    places = (*places_at(where, source), entry_place(where, source))
    _, line, column = next((place for place in places if place.file == main), Place(main, 1))
    start = Position(line - 1, max(column - 1, 0))
    return Range(start, start)
