"""Samplers, formats and cubes, against values worked out from the Direct3D specification."""

import numpy as np
import pytest

from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import FORMATS
from shaderlens.engine.resources.samplers import Sampler
from shaderlens.engine.resources.sampling import Lookup, clamped_level, level_of_detail
from shaderlens.engine.resources.textures import Shape, Texture
from shaderlens.model.enums import ResourceKind

FLOAT = np.dtype(np.float32)
POINT = {"min_linear": False, "mag_linear": False}


def texture(texels, *size, **shape):
    data = np.array(texels, np.float32).view(np.uint8)
    return Texture("T", data, FORMATS["Float32"], shape=Shape(*size, **shape))


def column(*numbers):
    return np.array([*numbers, 0, 0, 0, 0][:4])[:, None]


def lookup(of, *place, offset=(), reference=None, **state):
    return Lookup(of, Sampler("S", **state), column(*place), column(*offset), reference)


def sample(of, *place, level=0.0, **options):
    found = lookup(of, *place, **options)
    return found.sample(clamped_level(found.sampler, np.array([level])))[0, 0]


SQUARE = texture([1, 2, 3, 4, 10], 2, 2, levels=2)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("Repeat", [3, 1, 2, 3, 1, 2, 3, 1, 2]),
        ("Mirror", [3, 3, 2, 1, 1, 2, 3, 3, 2]),
        ("MirrorOnce", [3, 3, 2, 1, 1, 2, 3, 3, 3]),
        ("Clamp", [1, 1, 1, 1, 1, 2, 3, 3, 3]),
        ("Border", [0, 0, 0, 0, 1, 2, 3, 0, 0]),
    ],
)
def test_address_modes(mode, expected):
    row = texture([1, 2, 3], 3)
    assert [sample(row, (x + 0.5) / 3, 0.5, address=(mode,) * 3) for x in range(-4, 5)] == expected


def test_filters_and_levels():
    assert sample(SQUARE, 0.375, 0.5) == 2.25
    assert sample(SQUARE, 0.375, 0.5, **POINT) == 3
    assert sample(SQUARE, 0.25, 0.25, offset=(1, 1)) == 4
    assert sample(SQUARE, 0.5, 0.5, reduction="maximum") == 4
    assert [sample(SQUARE, 0.25, 0.25, level=level) for level in (0.4, 0.6, 9)] == [1, 10, 10]
    assert sample(SQUARE, 0.25, 0.25, level=0.5, mip_linear=True) == 5.5
    assert sample(SQUARE, 0.25, 0.25, level=9, max_lod=0) == 1
    assert sample(SQUARE, np.nan, np.inf) == 3


def test_a_comparison_comes_before_the_filter():
    assert sample(SQUARE, 0.5, 0.5, reference=np.array([1.5]), comparison="Less") == 0.75


def test_a_gather_goes_round_from_the_lower_left():
    assert lookup(SQUARE, 0.5, 0.5).gather(0, FLOAT).ravel().tolist() == [3, 4, 2, 1]


def test_the_longer_derivative_chooses_the_level():
    assert level_of_detail(texture([0] * 64, 8, 8), column(), column(0.25), column(0.3, 0.4))[0] == 2


def test_a_volume_blends_its_slices_and_an_array_picks_one():
    assert sample(texture([1, 3], 1, 1, 2, kind=ResourceKind.Texture3D), 0.5, 0.5, 0.5) == 2
    array = texture([1, 3], 1, 1, 2, kind=ResourceKind.Texture2DArray)
    assert [sample(array, 0.5, 0.5, layer) for layer in (-4, 0.5, 0.6, 7)] == [1, 1, 3, 3]


def test_a_cube_has_its_faces_in_order_and_no_seams():
    cube = texture(range(24), 2, 2, 6, kind=ResourceKind.TextureCube)
    corners = [(2, 1, 1), (-2, 1, -1), (-1, 2, -1), (-1, -2, 1), (-1, 1, 2), (1, 1, -2)]
    assert [sample(cube, *direction) for direction in corners] == [0, 4, 8, 12, 16, 20]
    assert sample(cube, 1, 0.5, 1) == (0 + 17) / 2


def test_a_typed_write_saturates_and_a_read_fills_in_channels():
    buffer = Buffer("B", np.zeros(2, np.uint8), FORMATS["SNorm8"], 2, 2)
    buffer.elements[:] = buffer.encode([np.array([value], np.float32) for value in (-7, np.nan, 1, 1)])
    assert np.ravel(buffer.load(np.array([0]), np.array([True]), FLOAT)).tolist() == [-1, 0, 0, 1]
    assert FORMATS["Int16"].encode(np.array([70000, 2**32 - 70000], np.uint32)).tolist() == [32767, -32768]
