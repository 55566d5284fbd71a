"""Code lenses, and the commands behind a click on one."""

import json

from lsprotocol import types

from shaderlens.base.wording import printable
from shaderlens.ide.lenses import JUMP, Lens, lenses
from shaderlens.syntax.statements import Statement
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.lowering import await_spirv
from shaderlens_server.lsp.protocol import Encoded
from shaderlens_server.lsp.server import Server

_MOST_CHOICES = 12


def _around_line(uri: str, kind: str, title: str | None, command: str) -> tuple[str, str]:
    """A lens's JSON on either side of its line, which is the last argument."""
    arguments = f"[{json.dumps(uri)},{json.dumps(kind)},"
    if title is None:
        return '{"data":' + arguments, "]"
    shown = json.dumps(printable(title))
    return f'{{"command":{{"title":{shown},"command":"{command}","arguments":{arguments}', "]}"


def _encoded(snapshot: Snapshot) -> Encoded:
    """A library has hundreds of lenses with a few titles, and all are sent after each edit."""
    line_of, parts = snapshot.source.document.line_of, ["["]
    places: dict[Statement, tuple[str, str]] = {}
    texts: dict[str | None, tuple[str, str]] = {}
    last_kind = ""
    for statement, kind, title, _, command in lenses(snapshot.source, snapshot.settings):
        if kind is not last_kind:
            last_kind, texts = kind, {}
        known = title if type(title) is str else None
        if (text := texts.get(known)) is None:
            text = texts[known] = _around_line(snapshot.uri, kind, known, command)
        if (place := places.get(statement)) is None:
            line = str(line_of(statement))
            start = f'{{"line":{line},"character":0}}'
            place = places[statement] = line, f',"range":{{"start":{start},"end":{start}}}}},'
        parts += text[0], place[0], text[1], place[1]
    parts[-1] = parts[-1].removesuffix(",") + "]"
    return Encoded("".join(parts))


def _find(snapshot: Snapshot, kind: object, line: object) -> Lens | None:
    """The lens of that kind on the line, or else the nearest above it, so a cursor's line will do."""
    line_of = snapshot.source.document.line_of
    candidates = (lens for lens in lenses(snapshot.source, snapshot.settings) if lens.kind == kind)
    above = [lens for lens in candidates if isinstance(line, int) and line_of(lens.statement) <= line]
    return above[-1] if above else None


def register(server: Server) -> None:
    @server.request(types.TEXT_DOCUMENT_CODE_LENS)
    def answer(snapshot: Snapshot, params: types.CodeLensParams) -> Encoded:
        return _encoded(snapshot)

    @server.feature(types.CODE_LENS_RESOLVE)
    async def resolve(unresolved: types.CodeLens) -> types.CodeLens:
        data = (
            unresolved.data if isinstance(unresolved.data, list) and len(unresolved.data) == 3 else [None] * 3
        )
        snapshot = server.readable(data[0])
        lens = _find(snapshot, data[1], data[2]) if snapshot else None
        if lens is None:
            return types.CodeLens(unresolved.range, unresolved.command or types.Command("", ""))
        if snapshot and lens.kind == "spirv":
            module = snapshot.source.module_at(snapshot.source.document.line_of(lens.statement))
            await await_spirv(server, snapshot, module, settle=True)
        title = lens.title if isinstance(lens.title, str) else await server.in_background(lens.title)
        return types.CodeLens(unresolved.range, types.Command(printable(title), lens.command, arguments=data))

    async def targets(uri: object, kind: object, line: object) -> list[Json]:
        snapshot = server.require(uri)
        lens = _find(snapshot, kind, line)
        found = await server.in_background(lens.targets) if lens else ()
        return [snapshot.place(*target) for target in found]

    server.on_command("shaderlens.targets")(targets)

    @server.on_command(JUMP)
    async def jump(uri: object, kind: object, line: object) -> list[Json]:
        """For editors without a client of ours: asks where to go, then goes there."""
        found = await targets(uri, kind, line)
        choices = {target["label"]: target for target in reversed(found[:_MOST_CHOICES])}
        chosen = found[0] if found else None
        if len(choices) > 1 and server.supports("window.show_message"):
            items = [types.MessageActionItem(label) for label in reversed(choices)]
            question = types.ShowMessageRequestParams(types.MessageType.Info, "Go to:", items)
            picked = await server.window_show_message_request_async(question)
            chosen = choices.get(picked.title) if picked else None
        if chosen and server.supports("window.show_document.support"):
            where = types.ShowDocumentParams(chosen["uri"], take_focus=True, selection=chosen["range"])
            await server.window_show_document_async(where)
        elif chosen:
            server.tell("\n".join(reversed(choices)))
        return found
