"""What the specification asks of a server's life, settings and use of capabilities."""

import json

import pytest

from shaderlens_server.lsp.start import build
from tests.lsp.model_client import WHOLE, ModelClient, idle, until
from tests.support import example

pytestmark = pytest.mark.usefixtures("no_waits")

URI = "untitled:a"
DOCUMENT = {"textDocument": {"uri": URI}}
FORBID = {"check": {"forbid": ["WaveOps"]}}
LITERALS = {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}


def opened(name, *arguments, **options):
    client = ModelClient(*arguments, **options)
    client.set_text(URI, example(name))
    return client


async def test_every_request_gets_an_answer_with_the_right_code():
    protocol, answers = build().protocol, []
    protocol.set_writer(type("Writer", (), {"write": staticmethod(answers.append)}), include_headers=False)

    def code(method, **more):
        protocol.handle_message(
            protocol.structure_message({"jsonrpc": "2.0", "id": 1, "method": method, **more})
        )
        return json.loads(answers.pop()).get("error", {}).get("code")

    greeting = {"processId": None, "capabilities": {}}
    assert code("textDocument/codeLens", params=DOCUMENT) == -32002
    assert code("initialize", params={}) == -32602
    assert code("initialize", params=greeting) is None
    assert code("initialize", params=greeting) == -32600
    assert code("textDocument/hover", params=DOCUMENT) == code("textDocument/hover") == -32602
    assert code("no/such", params={}) == code("no/such") == -32601
    assert code("shutdown") is None
    assert code("textDocument/codeLens", params=DOCUMENT) == -32600


@pytest.mark.parametrize("capabilities", [{}, {"workspace": {"configuration": True}}])
@pytest.mark.parametrize("sent", [{}, None, [], {"python": {"analysis": 1}}, {"shaderlens": None}])
async def test_settings_that_are_not_ours_change_nothing(capabilities, sent):
    client = opened("blur.ll", capabilities, FORBID)
    client.configure(sent)
    await idle()
    assert "ForbiddenFlag" in client.codes(URI) and client.told("window/showMessage") == []


@pytest.mark.parametrize("sent", [FORBID, {"shaderlens": FORBID}, {"shaderlens.check.forbid": ["WaveOps"]}])
async def test_our_settings_are_picked_out_from_among_others(sent):
    client = opened("blur.ll")
    client.configure({**sent, "python": {"analysis": 1}})
    await idle()
    assert "ForbiddenFlag" in client.codes(URI) and client.told("window/showMessage") == []


async def test_a_client_that_offers_its_settings_is_asked():
    client = opened("blur.ll", {"workspace": {"configuration": True}})
    client.configuration = FORBID
    await until(lambda: "ForbiddenFlag" in client.codes(URI))
    client.configuration = {}
    client.configure(None)
    await until(lambda: not client.codes(URI))


async def test_a_wrong_setting_is_told_once_with_its_key_first(tmp_path):
    (tmp_path / "shaderlens.toml").write_text("[hints]\nregisters = 3\nwrites = false")
    client = ModelClient()
    for name in ("a.ll", "b.ll"):
        client.set_text((tmp_path / name).as_uri(), "")
    ticks = await client.command("hintSettings", (tmp_path / "a.ll").as_uri())
    assert (ticks["hints.registers"], ticks["hints.writes"]) == (True, False)
    (told,) = client.told("window/showMessage")
    assert told["message"].startswith("'hints.registers' must") and "shaderlens.toml" in told["message"]


@pytest.mark.parametrize("accepts", [False, True])
async def test_progress_waits_for_its_token(monkeypatch, accepts):
    monkeypatch.setattr("shaderlens_server.lsp.publisher._LARGE_LINES", 10)
    client = opened("blur.ll", {"window": {"workDoneProgress": True}})
    client.unanswered = None if accepts else "window/workDoneProgress/create"
    await until(lambda: client.told("textDocument/publishDiagnostics"))
    assert client.told("window/workDoneProgress/create")
    await until(
        lambda: [told["value"]["kind"] for told in client.told("$/progress")] == ["begin", "end"] * accepts
    )


@pytest.mark.parametrize("known", [None, list(range(1, 27))])
async def test_kinds_are_those_that_the_client_knows(known):
    kinds = {"symbolKind": {"valueSet": known}}
    items = {"completionItemKind": {"valueSet": known and known[:25]}}
    client = opened(
        "blur.ll",
        {"textDocument": {"documentSymbol": kinds, "completion": items}, "workspace": {"symbol": kinds}},
    )
    client.set_text(URI, example("blur.ll") + "@g = global %")
    end = {"line": example("blur.ll").count("\n"), "character": 13}
    for found in (
        await client.ask("textDocument/documentSymbol", **DOCUMENT),
        await client.ask("workspace/symbol", query=""),
        (await client.ask("textDocument/completion", **DOCUMENT, position=end))["items"],
    ):
        assert (max(each["kind"] for each in found) > 18) == bool(known)


async def test_a_client_without_action_literals_gets_commands():
    client = opened("bugs.ll", {})
    assert client.capabilities["codeActionProvider"] is True
    found = await client.ask("textDocument/codeAction", **DOCUMENT, range=WHOLE, context={"diagnostics": []})
    fix = next(command for command in found if "0x00080010" in command["title"])
    client.unanswered = "workspace/applyEdit"
    client.ask("workspace/executeCommand", command=fix["command"], arguments=fix["arguments"])
    await until(lambda: "524304" in str(client.told("workspace/applyEdit")))


async def test_edits_carry_the_version_of_their_text():
    client = opened(
        "bugs.ll", {"textDocument": LITERALS, "workspace": {"workspaceEdit": {"documentChanges": True}}}
    )
    line = example("bugs.ll").partition("%height = ")[0].count("\n")
    actions = await client.ask(
        "textDocument/codeAction", **DOCUMENT, range=WHOLE, context={"diagnostics": []}
    )
    renamed = await client.ask(
        "textDocument/rename", **DOCUMENT, position={"line": line, "character": 4}, newName="h"
    )
    for edit in (actions[0]["edit"], renamed):
        assert edit["documentChanges"][0]["textDocument"] == {"uri": URI, "version": 1}


async def test_the_lack_of_llvm_is_told_once(monkeypatch):
    monkeypatch.setattr("shaderlens_server.lsp.features.missing_llvm.has_llvm", lambda: False)
    client = opened("blur.ll")
    client.set_text(URI, example("bugs.ll"))
    await until(lambda: "MetaFlagsUsage" in client.codes(URI))
    (told,) = client.told("window/showMessage")
    assert "needs llvmlite" in told["message"]
