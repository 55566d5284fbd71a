"""Whatever a client shows follows its inputs."""

import asyncio
import random

import pytest

from tests.lsp.model_client import PULLED, PUSHED, ModelClient, idle, until
from tests.stages import stage
from tests.support import example

pytestmark = pytest.mark.usefixtures("no_waits")
both_ways = pytest.mark.parametrize("capabilities", [PUSHED, PULLED], ids=["pushed", "pulled"])

VERTEX = stage("vs", outputs=["COLOR0 F32 1.xy"])
MATCHING, MISMATCHED = (stage("ps", [f"COLOR0 F32 {register}.xy"]) for register in (1, 0))
SHINE = example("shine.ll")
MISMATCH = "LinkRegisterMismatch"
TEXTS = {
    "blur.ll": [example("blur.ll"), example("bugs.ll"), example("blur.ll").replace("fmul", "fmu")],
    "vertex.ll": [VERTEX, "; a comment\n" + VERTEX, VERTEX.replace("COLOR", "TINT"), example("blur.ll")],
    "shine.ll": [SHINE, "\n" + SHINE.replace("1.250000e-01", "2.0"), SHINE.replace("fadd", "fad")],
    "pixel.ll": [MATCHING, MISMATCHED, "\n\n" + MISMATCHED],
}
SETTINGS = [
    {},
    {"check.forbid": ["WaveOps"]},
    {"rules": {MISMATCH: "off", "MetaFlagsUsage": "hint"}},
    {"hints": {"registers": False}, "lenses": {"flags": False}},
]
PROJECT_FILES = [
    None,
    '[check]\nforbid = ["WaveOps"]',
    f'[rules]\n{MISMATCH} = "warning"\nForbiddenFlag = "off"',
    "[hints]\ninstructionNumbers = true",
]


def write(path, text):
    path.unlink(missing_ok=True) if text is None else path.write_text(text)
    return path.as_uri()


@both_ways
@pytest.mark.parametrize("seed", range(3))
async def test_after_any_changes_a_client_holds_what_a_fresh_start_gives(tmp_path, capabilities, seed):
    chance, settings = random.Random(seed), {}
    _, vertex, shine, pixel = (write(tmp_path / name, texts[0]) for name, texts in TEXTS.items())
    client = ModelClient(capabilities)
    client.set_text(shine, SHINE)
    await client.command("run", shine, "run", 0)
    report = (await client.command("link", vertex, pixel))["uri"]
    client.show(report)
    for _ in range(4):
        for _ in range(chance.randint(1, 6)):
            name = chance.choice(list(TEXTS))
            uri, text = (tmp_path / name).as_uri(), chance.choice(TEXTS[name])
            match chance.choice(["edit", "edit", "edit", "close", "save", "settings", "project", "inputs"]):
                case "edit":
                    client.set_text(uri, text)
                case "close" if uri in client.texts and uri != shine:  # That would end its run.
                    client.close(uri)
                case "save":
                    write(tmp_path / name, text)
                case "settings":
                    client.configure({"shaderlens": (settings := chance.choice(SETTINGS))})
                case "project":
                    write(tmp_path / "shaderlens.toml", chance.choice(PROJECT_FILES))
                case "inputs":
                    write(tmp_path / "shine.yaml", chance.choice([None, example("shine.yaml"), "Shaders: ["]))
            await asyncio.sleep(chance.choice([0, 0, 0.02, 0.07]))

        fresh = ModelClient(capabilities, settings)
        fresh.set_text(vertex, VERTEX)  # A pair must link once, to be followed.
        await fresh.command("link", vertex, pixel)
        fresh.close(vertex)
        fresh.set_text(shine, SHINE)
        await fresh.command("run", shine, "run", 0)
        for uri, text in client.texts.items():
            fresh.set_text(uri, text)
        await idle()
        fresh.show(report)
        await idle()
        await until(lambda: client.shown() == fresh.shown())  # noqa: B023
        await idle()
        assert client.shown() == fresh.shown()
        await fresh.command("unlink", vertex)
        await fresh.command("stop", shine)


@both_ways
async def test_diagnostics_follow_settings_and_the_project_file(tmp_path, capabilities):
    client, uri = ModelClient(capabilities), (tmp_path / "shaders" / "blur.ll").as_uri()
    client.set_text(uri, example("blur.ll"))
    for change, is_forbidden in (
        (lambda: client.configure({"shaderlens": SETTINGS[1]}), True),
        (lambda: client.configure({"shaderlens": {}}), False),
        (lambda: write(tmp_path / "shaderlens.toml", PROJECT_FILES[1]), True),
        (lambda: write(tmp_path / "shaderlens.toml", None), False),
    ):
        await idle()
        change()
        await until(lambda: ("ForbiddenFlag" in client.codes(uri)) == is_forbidden)  # noqa: B023
    assert client.told("$/shaderlens/refresh")


@both_ways
async def test_a_linked_pair_is_checked_until_it_is_ended(tmp_path, capabilities):
    client = ModelClient(capabilities)
    vertex, pixel = (tmp_path / "vertex.ll").as_uri(), write(tmp_path / "pixel.ll", MISMATCHED)
    client.set_text(vertex, VERTEX)
    report = (await client.command("link", vertex, pixel))["uri"]
    client.show(report)
    await idle()
    assert MISMATCH in client.codes(vertex) and client.codes(pixel) == [MISMATCH]

    client.heard.clear()
    client.set_text(vertex, "; a comment\n" + VERTEX)
    await idle()
    assert MISMATCH in client.codes(vertex)
    assert all(MISMATCH in str(push) for push in client.told("textDocument/publishDiagnostics"))

    client.set_text(vertex, example("blur.ll"))
    await until(lambda: "NotAnalysed" in client.codes(vertex) and "not adjacent" in client.text_of(report))
    client.set_text(vertex, VERTEX)
    await until(lambda: "do not link" in client.text_of(report))
    write(tmp_path / "pixel.ll", MATCHING)
    await until(lambda: client.text_of(report).endswith(" link.\n") and not client.codes(pixel))

    client.set_text(pixel, MISMATCHED)
    await until(lambda: client.codes(pixel).count(MISMATCH) == 1)
    await client.command("unlink", pixel)
    await idle()
    assert MISMATCH not in client.codes(vertex) + client.codes(pixel)


@pytest.mark.parametrize(
    ("name", "command", "old", "new", "sign"),
    [
        ("average.ll", lambda uri: ("spirv", uri, 0), "double", "float", "Float64"),
        ("blur.ll", lambda uri: ("cfg", uri, 0), "report", "announce", "report"),
        (
            "bugs.ll",
            lambda uri: ("explain", "error: Flags must match usage.", uri),
            "i64 16,",
            "i64 524304,",
            "WaveOps",
        ),
    ],
    ids=["spirv", "cfg", "explain"],
)
async def test_a_report_follows_edits_and_comes_back_in_a_later_session(
    tmp_path, name, command, old, new, sign
):
    client, uri = ModelClient(), write(tmp_path / name, example(name))
    client.set_text(uri, example(name))
    answer = await client.command(*command(uri))
    client.show(answer["uri"])
    await until(lambda: sign in client.text_of(answer["uri"]))
    first = client.text_of(answer["uri"])
    assert first.endswith(answer["text"])
    client.set_text(uri, example(name).replace(old, new))
    await until(lambda: client.text_of(answer["uri"]) and sign not in client.text_of(answer["uri"]))

    restored = await ModelClient().ask("workspace/textDocumentContent", uri=answer["uri"])
    assert restored["text"] == first


async def test_a_report_that_the_client_has_closed_is_dropped():
    client, uri = ModelClient(), "untitled:a"
    client.set_text(uri, example("blur.ll"))
    await client.ask("workspace/textDocumentContent", uri=(await client.command("cfg", uri, 0))["uri"])
    for lines in range(1, 4):
        client.set_text(uri, "\n" * lines + example("blur.ll"))
        await idle()
    assert len(client.told("workspace/textDocumentContent/refresh")) == 1


@pytest.mark.parametrize(
    "uri", ["shaderlens:/a", "shaderlens:/a?%%", "shaderlens:/a?WyJ4Il0", "file:///a.ll"]
)
async def test_an_address_that_names_no_live_document_is_refused(uri):
    assert (await ModelClient().ask("workspace/textDocumentContent", uri=uri))["code"] == -32602
