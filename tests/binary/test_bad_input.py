"""A damaged file gets one message with the part and the offset, and cannot make the readers run away."""

import re
import struct
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shaderlens.binary.container import read_container
from tests.binary.bit_writer import block, module
from tests.binary.exercise import read_everything, seeds
from tests.binary.samples import c_array, container, parts_of, patched, sample, with_word

SEEDS = seeds()
PLACE = re.compile(r"is corrupt at offset \d+ \(0x[0-9a-f]+\): ")
HUGE = 0xFFFFFFF0


@settings(max_examples=200)
@given(st.sampled_from(range(len(SEEDS))), st.randoms(use_true_random=False))
def test_any_damage_is_read_or_refused_in_one_line(number, chance):
    data = SEEDS[number]
    for _ in range(chance.choice([1, 1, 3])):
        at = chance.randrange(len(data) - 4)
        if chance.random() < 0.5:
            data = patched(data, at & ~3, chance.choice([0, 1, 255, HUGE]))
        else:
            data = patched(data, at, data[at] ^ 1 << chance.randrange(8), "B")
    assert "\n" not in (read_everything(data) or "")


@pytest.mark.parametrize("name", ["hull.dxil", "lit.pdb"])
def test_a_file_that_is_cut_anywhere_says_where(name):
    data = sample(name)
    for size in range(32, len(data) - 512, 97):
        assert PLACE.search(read_everything(data[:size])), size


def test_a_cut_names_the_part():
    part = read_container(sample("hull.dxil")).part("PSV0")
    message = read_everything(sample("hull.dxil")[: part.offset + 10])
    assert f"the PSV0 part is corrupt at offset {part.offset} " in message
    assert f"needs {len(part.data)} bytes, and 10 are left" in message


def test_damaged_code_names_the_part_and_an_offset_in_it():
    data = with_word("hull.dxil", "DXIL", 32, HUGE)
    offset = int(re.search(r"the DXIL part is corrupt at offset (\d+)", read_everything(data))[1])
    assert offset == read_container(data).part("DXIL").offset + 36


def test_a_damaged_array_is_named():
    header = c_array("g_main", sample("hull.dxil"))
    assert "file (g_main): the" in read_everything(header[:9000].rpartition(",")[0].encode())
    assert "`0xZZ` is not a number" in read_everything(header.replace("0x00", "0xZZ").encode())


def test_disassemble_prints_the_rest_around_a_damaged_part_and_fails(shaderlens, tmp_path):
    (tmp_path / "a.dxil").write_bytes(with_word("hull.dxil", "ISG1", 4, HUGE))
    status, text, message = shaderlens("disassemble", tmp_path / "a.dxil")
    assert (status, "define void @hull()" in text, "the ISG1 part is corrupt" in message) == (2, True, True)


def test_a_container_that_lost_its_code_is_not_skipped():
    parts = parts_of("hull.dxil")
    del parts["DXIL"]
    assert PLACE.search(read_everything(container(parts)))


def endless_array(bits):
    """An abbreviation for an array of literals, which take no bits, and a record of 2^60 of them."""
    for number, width in [(2, 4), (3, 5), (1, 1), (1, 8), (0, 1), (3, 3), (1, 1), (0, 8), (4, 4)]:
        bits.fixed(number, width)
    bits.variable(1 << 60)


def packed_sources():
    packed = zlib.compress(bytes(50_000_000))
    contents = struct.pack("<IHHIHH3I", 28 + len(packed), 0, 0, 0, 0, 1, len(packed), HUGE, 1) + packed
    return container(parts_of("hull.dxil") | {"SRCI": struct.pack("<IHH", 0, 0, 1) + contents})


def nested(depth):
    return block(99, nested(depth - 1)) if depth else block(99)


BOMBS = {
    "doubling types": lambda: module(block(17, [7, 32], *([18, 0, n, n] for n in range(60)))),
    "doubling constants": lambda: module(
        block(17, [7, 32], [18, 0, 0, 0]), block(11, [4, 2], [1, 1], *([7, n, n] for n in range(60)))
    ),
    "a constant in itself": lambda: module(block(17, [7, 32], [18, 0, 0]), block(11, [1, 1], [7, 0])),
    "one long string, often": lambda: module(
        block(15, [1, *b"x" * 20_000], [3, *[1] * 20_000], [4, 97], [10, 1])
    ),
    "an endless array": lambda: module(endless_array),
    "nested blocks": lambda: module(nested(100)),
    "packed sources": packed_sources,
    "many parts": lambda: patched(sample("hull.dxil"), 28, HUGE),
    "a huge directory": lambda: patched(sample("lit.pdb"), 44, HUGE),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_small_file_cannot_ask_for_much_memory(name):
    data = BOMBS[name]()
    tracemalloc.start()
    try:
        assert PLACE.search(read_everything(data))
        assert tracemalloc.get_traced_memory()[1] < 60_000_000
    finally:
        tracemalloc.stop()


def test_a_name_cannot_start_a_line_of_code_or_drive_the_terminal(shaderlens, tmp_path):
    (tmp_path / "a.dxil").write_bytes(sample("hull.dxil").replace(b"TEXCOORD\0", b"\n\x1b[2Jret\0"))
    assert "; \\0A\\1B[2Jret" in shaderlens("disassemble", tmp_path / "a.dxil")[1]
