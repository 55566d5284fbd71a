"""A compiled shader as a live document."""

import pytest

from tests.binary.samples import container, dumped, parts_of, sample, with_word
from tests.lsp.model_client import ModelClient, until

pytestmark = pytest.mark.usefixtures("no_waits")


async def shown(client, path, under_own_uri=False):
    """Opens it as VS Code does, or as Neovim does. Gives the live URI and the document's."""
    live = (await client.command("disassemble", path.as_uri()))["uri"]
    client.show(live)
    await until(lambda: client.text_of(live))
    uri = path.as_uri() if under_own_uri else live
    client.set_text(uri, client.text_of(live).rstrip() + "\n")
    return live, uri


@pytest.mark.parametrize("under_own_uri", [False, True])
async def test_the_document_has_the_parts_and_follows_a_change_that_leaves_its_text(tmp_path, under_own_uri):
    path, client = tmp_path / "lit.dxil", ModelClient()
    path.write_bytes(container(parts_of("lit.dxil"), is_signed=False))
    live, uri = await shown(client, path, under_own_uri)
    assert client.text_of(live) == dumped("lit.dxil")
    await until(lambda: "ContainerUnsigned" in client.codes(uri))

    path.write_bytes(with_word("lit.dxil", "RTS0", 20, 0x20))
    await until(lambda: "ContainerRootSignatureIncompatible" in client.codes(uri))
    assert "ContainerUnsigned" not in client.codes(uri)


async def test_the_text_follows_a_build_its_pdb_and_damage(tmp_path):
    path, client = tmp_path / "lit.dxil", ModelClient()
    path.write_bytes(sample("hull.dxil"))
    live, _ = await shown(client, path)
    path.write_bytes(sample("lit.dxil")[:500])
    await until(lambda: client.text_of(live).startswith("; lit.dxil: the PSV0 part is corrupt"))
    path.write_bytes(sample("lit.dxil"))
    await until(lambda: client.text_of(live) == dumped("lit.dxil"))
    path.with_suffix(".pdb").write_bytes(sample("lit.pdb"))
    await until(lambda: client.text_of(live) == dumped("lit.pdb"))


async def test_a_program_s_pdb_is_left_alone(tmp_path):
    (tmp_path / "game.pdb").write_bytes(sample("lit.pdb").replace(b"DXBC", b"MZ\0\0"))
    assert await ModelClient().command("disassemble", (tmp_path / "game.pdb").as_uri()) is None


async def test_a_root_signature_file_is_followed(tmp_path):
    (tmp_path / "root.txt").write_text("UAV(u0)")
    (tmp_path / "shaderlens.toml").write_text('check.rootSignature = "root.txt"')
    client, uri = ModelClient(), (tmp_path / "old.ll").as_uri()
    client.set_text(uri, dumped("old.dxil"))
    await until(lambda: "ContainerRootSignatureIncompatible" in client.codes(uri))
    (tmp_path / "root.txt").write_text("UAV(u0), DescriptorTable(SRV(t0))")
    await until(lambda: "ContainerRootSignatureIncompatible" not in client.codes(uri))
