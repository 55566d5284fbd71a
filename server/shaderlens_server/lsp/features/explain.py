"""The command that explains a mask, a flag, a rule or a pasted validator message."""

from shaderlens.ide import markdown
from shaderlens_server.lsp.documents import Json, Snapshot
from shaderlens_server.lsp.inputs import Inputs
from shaderlens_server.lsp.live_documents import live_documents_of
from shaderlens_server.lsp.server import Server
from shaderlens_server.lsp.uris import live_uri, name_of


def _answer(question: str, snapshot: Snapshot | None) -> Json:
    from shaderlens.ide.explain.questions import Unexplained, explain  # Not needed to start.

    try:
        text, places = (
            explain(question, snapshot.source, snapshot.uri, snapshot.settings)
            if snapshot
            else explain(question, None)
        )
    except Unexplained as error:
        return {"text": markdown.text(str(error)), "places": []}
    return {"text": text, "places": [snapshot.place(label, where) for where, label in places if snapshot]}


def _page(answer: Json) -> str:
    """What the file has now comes first, since that is what an edit changes."""
    places = [
        (name_of(each["uri"]), each["range"].start.line + 1, each["label"]) for each in answer["places"]
    ]
    found = [f"- **{markdown.text(name)}:{line}** {markdown.text(label)}\n" for name, line, label in places]
    return "".join([*found, "\n" if found else "", answer["text"]])


def register(server: Server) -> None:
    @live_documents_of(server).kind("explain", as_text=markdown.text)
    async def write(inputs: Inputs, uri: object, question: object) -> str:
        snapshot = None if uri is None else await inputs.shader(uri)
        return _page(await server.in_background(lambda: _answer(str(question), snapshot)))

    @server.on_command("shaderlens.explain")
    async def answer(question: object, uri: object = None) -> Json:
        snapshot = server.readable(uri)
        live = live_uri("Explanation.md", "explain", snapshot.uri if snapshot else None, str(question))
        return {**await server.in_background(lambda: _answer(str(question), snapshot)), "uri": live}
