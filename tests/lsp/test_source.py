"""A debug build and its HLSL, both ways; and compiling on save."""

import pytest

from tests.compilers import Compiler, needs_scripts
from tests.lsp.model_client import ModelClient, idle, until
from tests.support import EXAMPLES, example

pytestmark = pytest.mark.usefixtures("no_waits")
HLSL, IR = example("shine.hlsl"), example("shine.ll")
FORBID = {"check.pressureBudget": 1}


def line(text, needle):
    return text[: text.index(needle)].count("\n")


POW, CALL, LOG = line(HLSL, "pow("), line(HLSL, "= highlight("), line(IR, "; Log(")


@pytest.fixture
def hlsl(tmp_path):
    (tmp_path / "shine.hlsl").write_text(HLSL)
    return tmp_path / "shine.hlsl"


async def opened(folder, options=None):
    client, uri = ModelClient(options=options), (folder / "shine.ll").as_uri()
    client.set_text(uri, IR)
    await idle()
    return client, uri


def lines_of(answer, uri):
    stretches = [each for found in answer["highlights"] if found["uri"] == uri for each in found["lines"]]
    return [number for first, last in stretches for number in range(first, last + 1)]


async def test_partners_both_ways(hlsl):
    client, ir = await opened(hlsl.parent)
    from_ir = await client.command("partners", ir, LOG)
    assert [(each["uri"], each["range"]["start"]["line"]) for each in from_ir["targets"]] == [
        (hlsl.as_uri(), POW),
        (hlsl.as_uri(), CALL),
    ]
    assert from_ir["targets"][0]["range"]["end"]["character"] == len("  return pow")
    own, inlined = [lines_of(await client.command("partners", hlsl.as_uri(), n), ir) for n in (POW, CALL)]
    assert LOG in own
    assert set(own) < set(inlined)
    assert own == lines_of(from_ir, ir)
    assert (await client.command("partners", hlsl.as_uri(), 0))[
        "reason"
    ] == "This line has no code in the IR."


async def test_the_embedded_copy_stands_in_while_the_file_differs(hlsl):
    client, ir = await opened(hlsl.parent, FORBID)
    assert client.codes(hlsl.as_uri()) == ["PressureOverBudget"]
    hlsl.write_text("// new\n" + HLSL)
    await until(lambda: not client.codes(hlsl.as_uri()))
    copy = (await client.command("partners", ir, LOG))["targets"][0]["uri"]
    assert (await client.ask("workspace/textDocumentContent", uri=copy))["text"].strip() == HLSL.strip()
    assert LOG in lines_of(await client.command("partners", copy, POW), ir)
    assert (await client.command("partners", hlsl.as_uri(), POW))["targets"] == []
    hlsl.write_text(HLSL)
    await until(lambda: client.codes(hlsl.as_uri()))
    client.close(ir)
    await until(lambda: not client.codes(hlsl.as_uri()))


async def test_the_lens_and_the_notes(hlsl):
    client, ir = await opened(hlsl.parent)
    client.set_text(ir, IR.replace("fmul fast float", "fmul fast double", 1))
    found = await client.command("sourceNotes", hlsl.as_uri())
    (lens,) = found["lenses"]
    assert (lens["line"], lens["label"].startswith("needs shader model 6.0")) == (
        line(HLSL, "void main"),
        True,
    )
    labels = {(note["line"], note["label"].split()[0]) for note in found["notes"]}
    assert {(CALL, "EnableDoublePrecision"), (line(HLSL, "normalize("), "EnableDoublePrecision")} <= labels
    assert "peak" in {label for _, label in labels}


@pytest.fixture
def dxc(tmp_path, monkeypatch, hlsl):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("shaderlens_server.hlsl.answers.user_state_path", lambda *_, **__: tmp_path / "state")
    hlsl.write_text(f"{HLSL}// prints {EXAMPLES / 'shine.ll'}")
    return Compiler(tmp_path / "bin")


@needs_scripts
async def test_one_question_is_remembered_and_each_save_compiles(hlsl, dxc):
    options = {"server": {"compiler": str(dxc.path)}}
    client, good = ModelClient(options=options), hlsl.read_text()
    assert (await client.command("compile", hlsl.as_uri()))["question"]["value"] == "-T cs_6_6 -E main"
    assert "may give" in (await client.command("compile", hlsl.as_uri(), "-T cs_6_1 -external x"))["message"]
    ir = (await client.command("compile", hlsl.as_uri(), "-T cs_6_1"))["uri"]
    assert await ModelClient(options=options).command("compile", hlsl.as_uri()) == {"uri": ir}

    client.show(ir)
    await until(lambda: client.text_of(ir))
    client.set_text(ir, client.text_of(ir))
    assert dxc.calls == [f"-Zi -Qembed_debug -T cs_6_1 /.{hlsl}"]
    hlsl.write_text(f"\n  @{good}")
    await until(
        lambda: (
            client.text_of(ir).startswith("; OUT OF DATE") and client.shown().get(("pushed", hlsl.as_uri()))
        )
    )
    (error,) = client.shown()["pushed", hlsl.as_uri()]
    assert (error["range"]["start"], error["message"]) == ({"line": 1, "character": 2}, "stray sign")
    assert line(client.text_of(ir), "; Log(") == LOG
    hlsl.write_text(good)
    await until(lambda: client.text_of(ir).startswith(IR) and ("pushed", hlsl.as_uri()) not in client.shown())


@needs_scripts
async def test_nothing_runs_in_an_untrusted_workspace(hlsl, dxc):
    own = {"compiler": str(dxc.path), "compilerArguments": ["-Tcs_6_0"]}
    ir = (await ModelClient(options={"server": own}).command("compile", hlsl.as_uri()))["uri"]
    client = ModelClient(options={"server": own | {"trusted": False}})
    assert "not trusted" in (await client.command("compile", hlsl.as_uri()))["message"]
    assert "not trusted" in (await client.ask("workspace/textDocumentContent", uri=ir))["text"]
    assert dxc.calls == []


@needs_scripts
async def test_a_workspaces_settings_do_not_choose_the_program(hlsl, dxc):
    client = ModelClient()
    client.configure({"shaderlens": {"server": {"compiler": str(dxc.path)}, "compile.profile": "cs_6_0"}})
    await idle()
    assert (
        "No HLSL compiler was found. Get DXC" in (await client.command("compile", hlsl.as_uri()))["message"]
    )
