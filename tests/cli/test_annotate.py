"""`annotate`, and how results are written."""

import codecs
import os
import re
import subprocess
import sys

import pytest

from tests.support import example, posix_only

BLUR = example("blur.ll")
BY_PIX = "define void @f() {\n  ret void, !pix-dxil-inst-num !0\n}\n!0 = !{i32 3, i32 500}\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.ll").write_bytes(BLUR.encode())
    return tmp_path / "a.ll"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "latin-1"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_the_encoding_and_line_ends_stay(shaderlens, path, mark, encoding):
    expected = "; café\n" + shaderlens("annotate", path)[1]
    path.write_bytes(mark + ("; café\n" + BLUR).replace("\n", "\r\n").encode(encoding))
    assert shaderlens("annotate", "-i", path)[0] == 0
    assert "!pix-alloca-reg-write" in expected
    assert path.read_bytes() == mark + expected.replace("\n", "\r\n").encode(encoding)


def test_a_stray_line_end_stays_the_only_one(shaderlens, path):
    path.write_bytes(b"; one\r; two\r\n" + BLUR.encode())
    shaderlens("annotate", "-i", path)
    assert path.read_bytes().startswith(b"; one\r; two\r\n")
    assert path.read_bytes().count(b"\r") == 2


def test_annotations_that_pix_wrote_stay(shaderlens, path):
    path.write_text(BY_PIX)
    assert (shaderlens("annotate", "-i", path)[0], path.read_text()) == (0, BY_PIX)
    path.write_text(edited := BY_PIX.replace("  ret", "  %a = add i32 1, 2\n  ret"))
    status, _, errors = shaderlens("annotate", "-i", path)
    assert (status, "not on line 2. --replace" in errors, path.read_text()) == (2, True, edited)
    assert "!{i32 3, i32 1}" in shaderlens("annotate", "--replace", path)[1]


@pytest.mark.parametrize("text", ["define void @f() {\n  ...\n  ret void\n}\n", "%a = add i32 1, 2\n"])
def test_a_fragment_is_refused(shaderlens, path, text):
    path.write_text(text)
    status, output, errors = shaderlens("annotate", path)
    assert (status, output, "cannot be known" in errors) == (2, "", True)


@pytest.mark.parametrize(
    "command", [["annotate"], ["analyze", "--json"], ["check", "--no-verifier"], ["cfg"]]
)
def test_colour_codes_are_ignored(shaderlens, path, command):
    plain = shaderlens(*command, path)
    coloured = re.sub(r"%\w+|define", "\x1b[1;32m\\g<0>\x1b(B\x1b[m\x1b[K", BLUR)
    path.write_bytes(f"\x1b]0;title\x07{coloured}".encode())
    assert shaderlens(*command, path) == plain


def test_a_failed_write_keeps_the_original(shaderlens, path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert shaderlens("annotate", "-i", path)[0] == 2
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], BLUR)


@posix_only
def test_the_owner_and_the_permissions_stay(shaderlens, path):
    owner = (1234, 1235) if os.getuid() == 0 else (os.getuid(), os.getgroups()[-1])
    os.chown(path, *owner)
    path.chmod(0o640)
    shaderlens("annotate", "-i", path)
    assert (path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777) == (*owner, 0o640)
    assert "!pix" in path.read_text()


def test_another_name_of_the_file_sees_the_result(shaderlens, path):
    os.link(path, path.with_name("b.ll"))
    shaderlens("annotate", "-i", path)
    assert "!pix" in path.with_name("b.ll").read_text()


@posix_only
def test_a_log_behind_dev_stdout_is_appended_to(path):
    log = path.with_name("log")
    log.write_text("earlier\n")
    with log.open("a") as stream:
        command = [sys.executable, "-m", "shaderlens_server", "annotate", path, "-o", "/dev/stdout"]
        subprocess.run(command, stdout=stream, check=True)
    assert log.read_text().startswith("earlier\n;")
