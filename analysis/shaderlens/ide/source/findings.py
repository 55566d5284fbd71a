"""Where in the source a finding belongs."""

from itertools import chain

from shaderlens.ide.source.lines import Place, entry_places, places_of, statements_from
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
    module, own = source.module_at(where.start.line), places_at(where, source)
    main = main_file(module.symbols)
    # Clang keeps a function that it has inlined everywhere, and only the inlined copies name a call.
    copies = (copy for file, line, _ in own[:1] for copy in statements_from(module, file, line))
    places = chain(
        own,
        (place for copy in copies for place in places_of(copy, module.symbols)),
        [entry_place(where, source)],
    )
    _, line, column = next((place for place in places if place.file == main), Place(main, 1))
    start = Position(line - 1, max(column - 1, 0))
    return Range(start, start)
