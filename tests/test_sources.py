import hashlib
from pathlib import Path

import pytest

from shaderlens.base.settings import Settings
from shaderlens.model.debug_info.sources import source_files
from shaderlens_server.sources import SourceFinder
from tests.support import module_of

EMBEDDED = r', source: "one\0Atwo\0A"'


@pytest.fixture
def find(tmp_path, monkeypatch):
    def found(recorded, files, proof=EMBEDDED, **settings):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        symbols = module_of(f'!0 = !DIFile(filename: "{recorded}", directory: ""{proof})').symbols
        finder = SourceFinder(symbols, tmp_path / "out" / "a.ll", Settings(**settings), [tmp_path])
        path = finder.find(source_files(symbols)[0]).path
        return path and path.relative_to(tmp_path).as_posix()

    return found


@pytest.mark.parametrize(
    ("recorded", "local"),
    [
        ("a.hlsl", "out/a.hlsl"),
        ("../src/a.hlsl", "src/a.hlsl"),
        (r"D:\5Cbuild\5Csrc\5Ca.hlsl", "src/a.hlsl"),
        (r"D:\5CBuild\5CA.HLSL", "deep/er/a.hlsl"),
        ("/ci/job/fx/a.hlsl", "game/fx/a.hlsl"),
    ],
)
def test_a_recorded_path_is_found_by_its_tail(find, recorded, local):
    assert find(recorded, {local: b"one\ntwo\n"}) == local


@pytest.mark.parametrize(
    "data", [b"one\r\ntwo", b"\xef\xbb\xbfone\ntwo\n", "one\r\ntwo\r\n".encode("utf-16")]
)
def test_line_ends_and_encodings_do_not_count(find, data):
    assert find("a.hlsl", {"out/a.hlsl": data}) == "out/a.hlsl"


@pytest.mark.parametrize(("other", "found"), [(b"three", None), (b"one\ntwo\n", "old/a.hlsl")])
def test_a_file_that_has_changed_is_passed_over(find, other, found):
    assert find("a.hlsl", {"out/a.hlsl": b"\none\ntwo\n", "old/a.hlsl": other}) == found


def test_a_checksum_decides_as_the_text_does(find):
    proof = f', checksumkind: CSK_MD5, checksum: "{hashlib.md5(b"new").hexdigest()}"'
    assert find("a.hlsl", {"out/a.hlsl": b"old", "x/a.hlsl": b"new"}, proof) == "x/a.hlsl"


def test_with_no_text_to_compare_a_tie_needs_the_setting(find):
    files = {"x/fx/a.hlsl": b"", "y/fx/a.hlsl": b"", "z/a.hlsl": b""}
    assert find("C:/ci/fx/a.hlsl", files, "") is None
    assert find("C:/ci/fx/a.hlsl", files, "", source_paths=(("c:\\CI\\", "y"),)) == "y/fx/a.hlsl"


@pytest.mark.parametrize("spelling", [("src/a.hlsl", "/game"), ("/game/src/a.hlsl", "")])
def test_clang_s_spellings_of_one_path_are_one_file(spelling):
    node = '!{} = !DIFile(filename: "{}", directory: "{}")\n'.format
    symbols = module_of(node(0, "/game/src/a.hlsl", "/game/build") + node(1, *spelling)).symbols
    assert source_files(symbols) == [spelling]


def test_a_network_path_is_never_looked_at(find, monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr("os.path.isfile", asked.append)
    find(r"\5C\5Cshare.invalid\5Cfx\5Ca.hlsl", {}, source_paths=(("/", "//other.invalid/x"),))
    assert asked
    assert all(Path(path).is_relative_to(tmp_path) for path in asked)
