"""A client in the test's own process, which asks again exactly when the protocol says that it must."""

import asyncio
import json
from itertools import count

from shaderlens_server.lsp.start import build

REFRESHES = {"codeLens": {"refreshSupport": True}, "inlayHint": {"refreshSupport": True}}
PUSHED = {"workspace": REFRESHES}
PULLED = {
    "workspace": {**REFRESHES, "diagnostics": {"refreshSupport": True}},
    "textDocument": {"diagnostic": {}},
}
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 1000, "character": 0}}
ASKED_AGAIN = {
    "workspace/codeLens/refresh": "codeLens",
    "workspace/inlayHint/refresh": "inlayHint",
    "workspace/diagnostic/refresh": "diagnostic",
}


class ModelClient:
    def __init__(self, capabilities=PUSHED, options=None):
        self.server, self.ids, self.waiting = build(), count(), {}
        self.server.protocol.set_writer(self)
        self.texts, self.versions, self.held, self.heard = {}, count(1), {}, []
        self.configuration, self.unanswered = None, None
        result = self.ask(
            "initialize", processId=None, capabilities=capabilities, initializationOptions=options
        )
        self.capabilities = result.result()["capabilities"]
        self.features = [
            "codeLens",
            "inlayHint",
            *["diagnostic"] * ("diagnosticProvider" in self.capabilities),
        ]
        self.notify("initialized")

    def write(self, data):
        message = json.loads(data.partition(b"\r\n\r\n")[2])
        if "method" in message:
            asyncio.get_running_loop().call_soon(self._hear, message)
        else:
            self.waiting.pop(message["id"]).set_result(message.get("result", message.get("error")))

    def _hear(self, message):
        method, params = message["method"], message.get("params")
        self.heard.append(message)
        if method == "textDocument/publishDiagnostics":
            self.held["pushed", params["uri"]] = params["diagnostics"]
        elif method == "workspace/textDocumentContent/refresh" and ("text", params["uri"]) in self.held:
            self.show(params["uri"])
        elif ASKED_AGAIN.get(method) in self.features:
            for uri in self.texts:
                self._fetch(ASKED_AGAIN[method], uri)
        if "id" in message and method != self.unanswered:
            self.send(
                id=message["id"], result=[self.configuration] if method == "workspace/configuration" else None
            )

    def send(self, **message):
        protocol = self.server.protocol
        protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", **message}))

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        number = next(self.ids)
        answer = self.waiting[number] = asyncio.get_running_loop().create_future()
        self.send(id=number, method=method, params=params)
        return answer

    def command(self, name, *arguments):
        return self.ask("workspace/executeCommand", command=f"shaderlens.{name}", arguments=arguments)

    def _fetch(self, feature, uri):
        self.held[feature, uri] = self.ask(f"textDocument/{feature}", textDocument={"uri": uri}, range=WHOLE)

    def show(self, uri):
        self.held["text", uri] = self.ask("workspace/textDocumentContent", uri=uri)

    def set_text(self, uri, text):
        document = {"uri": uri, "version": next(self.versions)}
        if uri in self.texts:
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument={**document, "languageId": "llvm", "text": text})
        self.texts[uri] = text
        for feature in self.features:
            self._fetch(feature, uri)

    def close(self, uri):
        del self.texts[uri]
        self.notify("textDocument/didClose", textDocument={"uri": uri})
        for feature in self.features:
            del self.held[feature, uri]

    def configure(self, settings):
        self.notify("workspace/didChangeConfiguration", settings=settings)

    def told(self, method):
        return [message.get("params") for message in self.heard if message["method"] == method]

    def shown(self):
        """All that the user sees. None for what has been asked and is not answered yet."""
        held = self.held.items()
        values = {
            key: held if isinstance(held, list) else held.result() if held.done() else None
            for key, held in held
        }
        return {key: value for key, value in values.items() if value != []}

    def codes(self, uri):
        shown = self.shown()
        pulled = (shown.get(("diagnostic", uri)) or {}).get("items", [])
        return [found["code"] for found in (*shown.get(("pushed", uri), ()), *pulled)]

    def text_of(self, uri):
        return (self.shown()["text", uri] or {}).get("text", "")


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():
            await asyncio.sleep(0.005)


async def idle():
    """Until no server has work left, other than to look at files."""
    waiting_for_ever = ("Watcher._poll", asyncio.current_task().get_coro().__qualname__)
    for _ in range(3):  # A message is heard a turn after it is sent.
        await until(
            lambda: all(task.get_coro().__qualname__ in waiting_for_ever for task in asyncio.all_tasks())
        )
        await asyncio.sleep(0)
