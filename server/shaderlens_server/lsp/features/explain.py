"""The command that explains a mask, a flag, a rule or a pasted validator message."""

from shaderlens.ide import markdown
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.server import Server


def _answer(question: str, snapshot: Snapshot | None) -> Json:
    from shaderlens.ide.explain.questions import Unexplained, explain  # Not needed to start.

    try:
        text, places = (
            explain(question, snapshot.source, snapshot.uri) if snapshot else explain(question, None)
        )
    except Unexplained as error:
        return {"text": markdown.text(str(error)), "places": []}
    return {"text": text, "places": [snapshot.place(label, where) for where, label in places if snapshot]}


def register(server: Server) -> None:
    @server.on_command("shaderlens.explain")
    async def answer(question: object, uri: object = None) -> Json:
        snapshot = server.readable(uri)
        return await server.in_background(lambda: _answer(str(question), snapshot))
