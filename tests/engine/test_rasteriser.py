import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from shaderlens.engine.graphics.rasteriser import Rasteriser


def at(x, y, z=0.5, w=1.0):
    """A point of a 4 by 4 target, in clip space."""
    return (x / 2 - 1) * w, (1 - y / 2) * w, z * w, w


@np.errstate(all="ignore")
def drawn(*primitives):
    """How many primitives cover each pixel, a row a word."""
    positions = np.array(primitives)
    rasteriser = Rasteriser(positions, positions[..., :0], 4, 4)
    counts = np.zeros((4, 4), int)
    for primitive in np.flatnonzero(rasteriser.is_visible):
        for x, y, _, is_covered in rasteriser.pixels(primitive):
            counts[y[is_covered], x[is_covered]] += 1
    return " ".join("".join(map(str, row)) for row in counts)


def test_top_and_left_edges_are_inside_whichever_way_it_winds():
    corners = [at(0.5, 0.5), at(3.5, 0.5), at(0.5, 3.5)]
    assert drawn(corners) == drawn(corners[::-1]) == "1110 1100 1000 0000"


@given(st.integers(1, 15), st.integers(1, 15), st.floats(0.1, 10))
def test_a_fan_covers_each_pixel_once(x, y, w):
    rim = [at(0, 0), at(4, 0), at(4, 4), at(0, 4)]
    assert drawn(*([rim[n - 1], rim[n], at(x / 4, y / 4, w=w)] for n in range(4))) == "1111 1111 1111 1111"


def test_what_is_too_near_or_behind_the_eye_is_cut_off():
    assert drawn([at(0, 0, -0.5), at(8, 0, 1.5), at(0, 8, -0.5)]) == "0011 0011 0011 0011"
    floor = [(-9, -0.5, 1, 2), (9, -0.5, 1, 2), (0, -0.5, -0.5, -1)]
    assert drawn(floor) == "0000 0000 1111 1111"
    assert (
        drawn([at(0, 0, w=-1), at(8, 0, w=-1), at(0, 8, w=-1)], [(np.nan,) * 4] * 3) == "0000 0000 0000 0000"
    )


def test_lines_and_points():
    assert drawn([at(0.5, 0.5), at(3.5, 3.5)]) == "1000 0100 0010 0000"
    assert drawn([at(1.2, 2.9)]) == "0000 0000 0100 0000"
