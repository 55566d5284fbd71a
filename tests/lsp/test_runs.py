"""A run in the editor: what it shows, and that it never shows what older text gave."""

import shutil

import pytest

from tests.lsp.model_client import ModelClient, idle, until
from tests.support import EXAMPLES, example

SHINE = example("shine.ll")
BRIGHTER = SHINE.replace("1.250000e-01", "5.000000e-01")

pytestmark = pytest.mark.usefixtures("no_waits")


@pytest.fixture
def path(tmp_path):
    for name in ("shine.ll", "shine.yaml"):
        shutil.copy(EXAMPLES / name, tmp_path)
    return tmp_path / "shine.ll"


def values(client, uri):
    return [hint["label"] for hint in client.shown()["inlayHint", uri] or () if " = " in hint["label"]]


def has_value(client, uri, value):
    return any(label.startswith("r") and label.endswith(f" = {value}") for label in values(client, uri))


async def running(uri, text=SHINE, **options):
    client = ModelClient(**options)
    client.set_text(uri, text)
    summary = await client.command("run", uri, "run", 0)
    client.show(summary["uri"])
    await idle()
    return client, summary


async def test_a_run_gives_hints_hovers_findings_and_tables(path):
    uri = path.as_uri()
    client, summary = await running(uri)
    titles = [lens["command"]["title"] for lens in client.shown()["codeLens", uri] if "command" in lens]
    assert titles[-2:] == ["Run", "Debug"]
    assert (summary["thread"], summary["canSaveInputs"]) == ("thread (0, 0, 0)", False)
    assert has_value(client, uri, "1.125")
    labels = [hint["label"] for hint in client.shown()["inlayHint", uri]]
    assert "Normals" in labels and "= Normals" not in labels
    assert "RunNaN" in client.codes(uri)
    assert client.codes(path.with_suffix(".yaml").as_uri()) == ["RunFailed"]
    assert "| 1.125 | 0.6974334 |" in client.text_of(summary["uri"])

    await client.command("thread", uri, [5, 0, 0])
    await idle()
    assert has_value(client, uri, "-0.6")
    position = {"line": SHINE[: SHINE.index("@dx.op.unary.f32(i32 23")].count("\n"), "character": 3}
    hover = await client.ask("textDocument/hover", textDocument={"uri": uri}, position=position)
    assert hover["contents"]["value"].startswith("NaN in thread (5, 0, 0)")
    assert "-inf" in hover["contents"]["value"]
    assert (await client.command("debug", uri, "debug", 0))["thread"] == [5, 0, 0]

    await client.command("stop", uri)
    await idle()
    assert values(client, uri) == [] and "RunNaN" not in client.codes(uri)


async def test_an_edit_hides_the_values_at_once_and_then_runs_again(path):
    uri = path.as_uri()
    client, summary = await running(uri)
    client.set_text(uri, BRIGHTER)
    assert not any(" = " in hint["label"] for hint in await client.held["inlayHint", uri])
    await idle()
    assert has_value(client, uri, "1.5") and "| 1.5 " in client.text_of(summary["uri"])

    pipeline = path.with_suffix(".yaml")
    pipeline.write_text(pipeline.read_text().replace("Stride: 12", "Stride: 8"))
    await until(lambda: "shine.yaml:3: 'Stride'" in client.text_of(summary["uri"]))
    await idle()
    assert values(client, uri) == []


async def test_in_an_untrusted_workspace_only_a_click_runs(path):
    uri = path.as_uri()
    client, summary = await running(uri, options={"server": {"trusted": False}})
    assert has_value(client, uri, "1.125")
    client.set_text(uri, BRIGHTER)
    await idle()
    assert values(client, uri) == [] and "Click Run" in client.text_of(summary["uri"])


async def test_made_up_inputs_can_be_saved_and_a_texture_is_a_picture(tmp_path):
    uri = (tmp_path / "blur.ll").as_uri()
    client, summary = await running(uri, example("blur.ll"))
    before = values(client, uri)
    assert summary["canSaveInputs"] and "data:image/png;base64," in client.text_of(summary["uri"])
    assert list(await client.command("pictures", uri)) == ["Blurred", "Scene"]

    inputs = await client.command("inputs", uri)
    assert inputs["uri"] == (tmp_path / "blur.yaml").as_uri()
    (tmp_path / "blur.yaml").write_text(inputs["text"])
    await until(lambda: "from `blur.yaml`" in client.text_of(summary["uri"]))
    await idle()
    assert values(client, uri) == before != []


async def test_blocks_that_no_thread_reaches_are_faded():
    text = SHINE.replace(
        "  ret void", "  br i1 true, label %end, label %never\nnever:\n  br label %end\nend:\n  ret void"
    )
    client, _ = await running("untitled:new", text.replace("ret void, !dbg", "ret void ;"))
    (faded,) = (found for found in client.shown()["pushed", "untitled:new"] if found["code"] == "NeverRan")
    assert faded["tags"] == [1]
    assert text.split("\n")[faded["range"]["start"]["line"]] == "  br label %end"


async def test_cancelling_ends_an_endless_run(path):
    uri, client = path.as_uri(), ModelClient()
    client.set_text(uri, SHINE.replace("  ret void", "  br label %again\nagain:\n  br label %again ;"))
    answer = client.command("run", uri, "run", 0)
    await client.held["inlayHint", uri]
    await until(lambda: client.told("workspace/inlayHint/refresh"))
    client.notify(
        "$/cancelRequest", id=next(number for number, found in client.waiting.items() if found is answer)
    )
    assert (await answer)["code"] == -32800
    assert (await client.command("thread", uri, [0, 0, 0]))["message"] == "Run the shader first."
