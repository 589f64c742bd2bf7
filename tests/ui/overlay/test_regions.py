import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from assistant.geometry import Rect
from assistant.ui.overlay.regions import TILE, tiles


@given(st.sets(st.integers(0, 37 * 29 - 1)))
def test_tiles_hold_every_pixel_and_no_tile_is_idle(pixels):
    mask, held = np.zeros((50, 60), bool), np.zeros((50, 60), int)
    for pixel in pixels:
        mask[7 + pixel // 37, 5 + pixel % 37] = True
    for tile in tiles(np.array(sorted(pixels), np.intp), Rect(5, 7, 37, 29)):
        held[tile.slices] += 1
    assert np.all(held[mask] == 1)
    assert held.sum() <= len(pixels) * TILE**2


def test_a_straight_line_is_one_tile_which_a_margin_grows():
    upright, place = 9 + 37 * np.arange(28), Rect(5, 7, 37, 29)
    assert tiles(upright, place) == [Rect(13, 7, TILE, 28)]
    assert tiles(upright, place, margin=3) == [Rect(13, 7, TILE, 28).grown(3)]
