import os
import random
import sqlite3
from contextlib import closing

import pytest

from shaderlens_server.cli import examine
from tests.binary.samples import FOLDER
from tests.shaders import debug_build
from tests.support import example

CHECK = ("check", "--no-verifier", "-j1", "d")


@pytest.fixture
def analysed(write, monkeypatch):
    """A list that grows by one for each file that is analysed."""
    write("d/bugs.ll", example("bugs.ll"))
    write("d/debug.ll", debug_build({"x = y / 0;": ["%a = sdiv i32 1, 0"]}))
    calls, real = [], examine.diagnose
    monkeypatch.setattr(examine, "diagnose", lambda *arguments: calls.append(1) or real(*arguments))
    return calls


@pytest.mark.parametrize("style", ["text", "sarif", "github"])
def test_a_second_run_says_the_same_without_analysing(shaderlens, analysed, style):
    assert shaderlens(*CHECK, "--format", style) == shaderlens(*CHECK, "--format", style)
    assert (len(analysed), os.listdir(), sorted(os.listdir("d"))) == (2, ["d"], ["bugs.ll", "debug.ll"])


def test_content_counts_and_neither_time_nor_name(shaderlens, analysed, write):
    shaderlens(*CHECK)
    os.rename("d/debug.ll", "d/moved.ll")
    status = os.stat("d/bugs.ll")
    write("d/bugs.ll", example("bugs.ll").replace("i64 16", "i64 20"))
    os.utime("d/bugs.ll", ns=(status.st_atime_ns, status.st_mtime_ns))
    output = shaderlens(*CHECK)[1]
    assert (len(analysed), "moved.ll:" in output, "surplus" in output) == (3, True, True)


def test_settings_and_the_product_count(shaderlens, analysed, write, monkeypatch):
    shaderlens(*CHECK)
    assert "[ForbiddenFlag]" in shaderlens(*CHECK, "--forbid", "WaveOps")[1]
    write("d/shaderlens.toml", 'rules.MetaFlagsUsage = "off"')
    assert "[MetaFlagsUsage]" not in shaderlens(*CHECK)[1]
    monkeypatch.setattr(examine, "product_identity", lambda: "the next release")
    shaderlens(*CHECK)
    assert len(analysed) == 8


def test_no_cache_neither_reads_nor_writes(shaderlens, analysed, cache_folder):
    shaderlens(*CHECK, "--no-cache")
    assert not cache_folder.exists()
    shaderlens(*CHECK)
    shaderlens(*CHECK, "--no-cache")
    assert len(analysed) == 6


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_cache_changes_no_answer(shaderlens, analysed, cache_folder, seed):
    expected, path, chance = shaderlens(*CHECK), cache_folder / "results.sqlite", random.Random(seed)
    data = bytearray(path.read_bytes())
    for place in chance.sample([place for place, byte in enumerate(data) if byte], 1 + seed * seed):
        data[place] = chance.randrange(256)
    path.write_bytes(data[: len(data) // 2] if seed == 0 else data)
    assert shaderlens(*CHECK) == expected


def test_a_damaged_cache_is_rebuilt(shaderlens, analysed, cache_folder):
    shaderlens(*CHECK)
    (cache_folder / "results.sqlite").write_text("no database " * 99)
    assert shaderlens(*CHECK) == shaderlens(*CHECK)
    assert len(analysed) == 4


def test_a_cache_that_cannot_be_made_costs_only_time(shaderlens, analysed, write, monkeypatch):
    monkeypatch.setenv("SHADERLENS_CACHE_DIR", str(write("a file", "")))
    assert shaderlens(*CHECK) == shaderlens(*CHECK, "--no-cache")


def test_unused_results_expire(shaderlens, analysed, cache_folder):
    shaderlens(*CHECK)
    with closing(sqlite3.connect(cache_folder / "results.sqlite")) as database, database:
        database.execute("UPDATE results SET day = day - 31")
    shaderlens(*CHECK)
    assert len(analysed) == 4


def test_a_pdb_counts_when_it_comes_and_when_it_goes(shaderlens, write):
    def names_its_source():
        return (
            "lit.hlsl"
            in shaderlens("report", "--no-verifier", "--json", "--pressure-budget", "1", "a.dxil")[1]
        )

    write("a.dxil", (FOLDER / "lit.dxil").read_bytes())
    before = names_its_source()
    pdb = write("lit.pdb", (FOLDER / "lit.pdb").read_bytes())
    beside = names_its_source()
    pdb.unlink()
    assert (before, beside, names_its_source()) == (False, True, False)
