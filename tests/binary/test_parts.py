"""The container's rules, and its signing. Each verdict on a changed part was checked against `dxv`."""

import pytest

from shaderlens.binary.container import read_container
from shaderlens.binary.signing import Signing, signing
from tests.binary.samples import NAMES, container, findings, parts_of, sample, with_word

DIFFERS, CONTENT = "ContainerPartMatches", "ContainerContentMatches"


def changed(name, **parts):
    return container({key: data for key, data in (parts_of(name) | parts).items() if data is not None})


def replaced(name, part, old, new):
    assert old in parts_of(name)[part]
    return changed(name, **{part: parts_of(name)[part].replace(old, new, 1)})


BOTH, MISSING, INVALID = {DIFFERS, CONTENT}, {"ContainerPartMissing"}, {"ContainerPartInvalid"}
STRINGS, MORE_STRINGS = b"\x08\0\0\0\0main\0\0\0", b"\x0c\0\0\0\0main\0spare\0"
STATE = parts_of("sum.dxil")["PSV0"]
CASES = {
    "adds WaveOps": (with_word("sum.dxil", "SFI0", 0, 1 << 14), {DIFFERS}),
    "lacks TEXCOORD0": (replaced("lit.dxil", "ISG1", b"TEXCOORD", b"TEXCOARD"), {DIFFERS}),
    "the register is 9": (with_word("hull.dxil", "PSG1", 8 + 64 + 20, 9), {DIFFERS}),
    "OSG1 part is corrupt": (with_word("hull.dxil", "OSG1", 0, 4), {DIFFERS}),
    "not laid out": (with_word("hull.dxil", "OSG1", 34, 1, "B"), {DIFFERS}),
    "UnusedBytes": (with_word("sum.dxil", "PSV0", 8, 1), BOTH),
    "ShaderStage is 1": (with_word("sum.dxil", "PSV0", 28, 1, "B"), {CONTENT}),
    "NumThreadsX is 64, and the module needs 8": (with_word("sum.dxil", "PSV0", 40, 64), BOTH),
    "InputControlPointCount is 3": (with_word("hull.dxil", "PSV0", 4, 3), BOTH),
    "for Scales: space is 5": (with_word("sum.dxil", "PSV0", 72, 5), BOTH),
    "name is TEXCOARD": (replaced("lit.dxil", "PSV0", b"TEXCOORD", b"TEXCOARD"), BOTH),
    "is `mash`": (replaced("mesh.dxil", "PSV0", b"mesh", b"mash"), BOTH),
    "depend on other inputs": (with_word("domain.dxil", "PSV0", -4, 1), BOTH),
    "another validator": (changed("sum.dxil", PSV0=parts_of("old.dxil")["PSV0"]), {CONTENT}),
    "4 bytes follow its end": (changed("sum.dxil", PSV0=STATE + bytes(4)), {"ContainerContentInvalid"}),
    "`spare`": (replaced("sum.dxil", "PSV0", STRINGS, MORE_STRINGS), {"ContainerUnusedItemInTable"}),
    "lacks its PSV0": (changed("sum.dxil", PSV0=None), MISSING),
    "lacks its PSG1": (changed("hull.dxil", PSG1=None), MISSING),
    "lacks its RDAT": (changed("rays.dxil", RDAT=None), MISSING),
    "2 SFI0 parts": (container([*parts_of("old.dxil").items(), ("SFI0", b"")]), {"ContainerPartRepeated"}),
    "named MINE": (changed("sum.dxil", MINE=bytes(4)), INVALID),
    "named ISG1": (changed("rays.dxil", ISG1=bytes(8)), INVALID),
    "HASH part has 16 bytes": (changed("sum.dxil", HASH=bytes(16)), INVALID),
    "VERS part": (changed("rays.dxil", VERS=bytes(20)), INVALID),
    "lacks the function launch": (replaced("rays.dxil", "RDAT", b"?launch", b"?lounch"), {DIFFERS}),
    "name is Imago": (replaced("rays.dxil", "RDAT", b"Image", b"Imago"), {DIFFERS}),
    "plain_name is lounch": (replaced("rays.dxil", "RDAT", b"\0launch\0", b"\0lounch\0"), {DIFFERS}),
    "says shader model 6.6": (with_word("mesh.dxil", "DXIL", 0, 0x66, "B"), {"SmProgramVersion"}),
    "": (changed("sum.dxil", PRIV=b"ours"), set()),
}
"""By words of the message."""


@pytest.mark.parametrize("name", [name for name in NAMES if name != "rare.dxil"])
def test_the_compiler_s_output_is_clean(name):
    assert findings(sample(name)) == []


@pytest.mark.parametrize("words", CASES)
def test_a_part_that_disagrees_is_the_validator_s_error(words):
    data, rules = CASES[words]
    found = findings(data)
    assert {code for code, _, _ in found} == rules
    assert words in " ".join(message for _, message, _ in found)


def test_a_finding_stands_on_the_metadata_that_disagrees():
    _, _, line = findings(with_word("lit.dxil", "PSV0", 72, 5))[0]
    assert "%hostlayout.Scene* undef" in line


def test_signing():
    signed = sample("hull.dxil")
    stated = {
        signed[4:20]: Signing.SIGNED,
        bytes(16): Signing.UNSIGNED,
        b"\1" * 16: Signing.BYPASS,
        b"\2" * 16: Signing.PREVIEW,
        sample("mesh.dxil")[4:20]: Signing.WRONG,
    }
    assert {each: signing(read_container(b"DXBC" + each + signed[20:])) for each in stated} == stated
    assert [found[0] for found in findings(b"DXBC" + bytes(16) + signed[20:])] == ["ContainerUnsigned"]
    assert [found[0] for found in findings(b"DXBCx" + signed[5:])] == ["ContainerHashMismatch"]


def test_the_samples_cover_both_endings_of_the_hash():
    ends = {(len(sample(name)) - 20) % 64 >= 56 for name in NAMES if name not in ("rare.dxil", "lit.pdb")}
    assert ends == {False, True}
