"""A stripped container and its PDB."""

import json

import pytest

from shaderlens.base.settings import Settings
from shaderlens.binary.container import read_container, shader_hash
from shaderlens.model.debug_info.sources import embedded_sources
from shaderlens_server.loader.load import load_file, related_files
from tests.binary.samples import container, dumped, parts_of, sample

HASH = shader_hash(read_container(sample("lit.dxil")))[0]
OTHER_BUILD = sample("lit.pdb").replace(bytes.fromhex(HASH), bytes(range(16)))


@pytest.fixture
def shader(tmp_path):
    (tmp_path / "symbols").mkdir()
    (tmp_path / "lit.dxil").write_bytes(sample("lit.dxil"))
    return tmp_path / "lit.dxil"


def text_of(path, **settings):
    return load_file(str(path), Settings(**settings)).document.text


@pytest.mark.parametrize("name", ["lit.pdb", f"{HASH}.pdb", "renamed.pdb"])
@pytest.mark.parametrize("folder", [".", "symbols"])
def test_it_is_found_by_name_or_hash_beside_the_shader_or_in_a_folder(shader, folder, name):
    (shader.parent / folder / name).write_bytes(sample("lit.pdb"))
    assert text_of(shader, pdb_folders=("symbols",), project_folder=str(shader.parent)) == dumped("lit.pdb")


def test_the_sources_come_from_the_pdb(shader):
    shader.with_suffix(".pdb").write_bytes(sample("lit.pdb"))
    ((file, text),) = embedded_sources(load_file(str(shader), Settings()).modules[0].symbols).items()
    assert (file.name, text.splitlines()) == ("lit.hlsl", sample("lit.hlsl").decode().splitlines())


def test_findings_get_source_lines_also_after_a_cached_run_without_it(shaderlens, shader):
    check = (
        "check",
        "--no-verifier",
        "--root-signature",
        "CBV(b0)",
        "--pdb-folder",
        shader.parent / "symbols",
        shader,
    )
    assert "lit.hlsl:19" not in shaderlens(*check)[1]
    (shader.parent / "symbols" / "lit.pdb").write_bytes(sample("lit.pdb"))
    assert "lit.hlsl:19" in shaderlens(*check)[1]


def test_disassemble_uses_it_only_when_asked(shaderlens, shader):
    shader.with_suffix(".pdb").write_bytes(sample("lit.pdb"))
    assert shaderlens("disassemble", shader)[1] == dumped("lit.dxil")
    assert shaderlens("disassemble", "--pdb", shader)[1] == dumped("lit.pdb")


@pytest.mark.parametrize(
    ("pdb", "reason"),
    [
        (OTHER_BUILD, f"its hash is {bytes(range(16)).hex()}, not {HASH}"),
        (sample("lit.pdb")[:3000], "the PDB is corrupt at offset"),
        (sample("lit.pdb").replace(b"BC\xc0\xde", b"BC!!"), "the ILDB part is corrupt"),
    ],
    ids=["another build", "cut", "damaged"],
)
def test_one_that_does_not_fit_is_refused(shaderlens, shader, pdb, reason):
    shader.with_suffix(".pdb").write_bytes(pdb)
    assert text_of(shader) == dumped("lit.dxil")
    report = json.loads(shaderlens("analyze", "--json", shader)[1])
    (message,) = (found["message"] for found in report["diagnostics"] if found["code"] == "PdbRefused")
    assert reason in message
    assert report["container"]["pdb"] is None


def test_without_a_hash_part_the_code_s_own_hash_finds_it(shader):
    shader.write_bytes(
        container({name: data for name, data in parts_of("lit.dxil").items() if name != "HASH"})
    )
    shader.with_suffix(".pdb").write_bytes(sample("lit.pdb"))
    assert text_of(shader) == dumped("lit.pdb")


@pytest.mark.parametrize("name", [b"../../a.pdb", b"C:\\out\\a.pdb", b"/outer/a.pdb"])
def test_a_recorded_path_cannot_lead_out_of_the_folders(shader, name):
    part = bytes([0, 0, len(name), 0]) + name + bytes(4 - len(name) % 4)
    data = container(parts_of("lit.dxil") | {"ILDN": part})
    assert related_files(str(shader), data, Settings()) == [
        shader.with_name("a.pdb"),
        shader.with_name(f"{HASH}.pdb"),
    ]
