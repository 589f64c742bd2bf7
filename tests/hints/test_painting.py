import math
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.geometry import Rect
from assistant.hints.hint import Leg, Marking
from assistant.hints.marks import Polygon, Polylines
from assistant.hints.painting import Drawing, draw_marking

WHITE = (255, 255, 255)
PLACE = Rect(-20, -20, 100, 100)
POINTS = st.builds(complex, st.floats(0, 60), st.floats(0, 60))


def coverage(shape):
    """Of each pixel of `PLACE`, from 0 to 1."""
    canvas = np.zeros((PLACE.height, PLACE.width), np.uint32)
    Drawing([shape]).paint(canvas, PLACE)
    return (canvas & 0xFF) / 255


def distances_from(start, end):
    y, x = np.mgrid[PLACE.top : PLACE.bottom, PLACE.left : PLACE.right] + 0.5
    points = x + 1j * y - start
    return np.abs(points - (end - start) * np.clip((points / (end - start)).real, 0, 1))


def test_moves_are_drawn_on_a_copy_and_stand_out_on_any_table():
    legs = [Leg(Rect(20, top, 90, 120), Rect(300, top, 90, 120)) for top in (30, 230, 430, 630)]
    for shade in (0, 255):
        picture = np.full((800, 420, 3), shade, np.uint8)
        contrast = np.abs(draw_marking(picture, Marking(tuple(legs))).mean(axis=2) - shade) > 128
        assert (picture == shade).all()
        between = [Rect(150, cards.top, 100, 120) for cards, _ in legs]
        assert [contrast[area.slices].any() for area in between] == [True, True, True, False]


def test_moves_may_leave_the_picture_or_go_nowhere():
    picture, card = np.zeros((50, 50, 3), np.uint8), Rect(-20, 10, 60, 80)
    assert not draw_marking(picture, Marking()).any()
    for far in (500, -500):
        away = card.moved(far, far)
        assert not draw_marking(picture, Marking((Leg(away, None),))).any()
        assert draw_marking(picture, Marking((Leg(card, card), Leg(card, away)))).any()


def test_a_cropped_picture_gets_its_part_of_the_same_marks():
    picture = np.random.default_rng(1).integers(0, 256, (300, 400, 3), np.uint8)
    leg, crop = Leg(Rect(20, 150, 90, 120), Rect(280, 20, 90, 120)), Rect(60, 50, 260, 170)
    moved = Leg(*(rect.moved(-crop.left, -crop.top) for rect in leg))
    whole = draw_marking(picture, Marking((leg,)))[crop.slices]
    part = draw_marking(picture[crop.slices], Marking((moved,)))
    assert np.abs(whole.astype(int) - part).max() <= 1


@pytest.mark.parametrize("way", [1, -1], ids=["clockwise", "anticlockwise"])
def test_a_polygon_covers_its_share_of_each_pixel_and_a_margin_grows_it(way):
    corners = [0.5 + 0.25j, 10 + 0.25j, 10 + 8j, 0.5 + 8j][::way]
    assert coverage(Polygon(corners, WHITE))[20:22, 20:22] == pytest.approx(
        np.array([[0.375, 0.75], [0.5, 1]]), abs=0.005
    )
    grown = 9.5 * 7.75 + 2 * 3 * (9.5 + 7.75) + math.pi * 3**2
    assert coverage(Polygon(corners, WHITE, margin=3)).sum() == pytest.approx(grown, rel=0.01)


@given(st.lists(POINTS, min_size=2, max_size=5), st.floats(2, 16), st.booleans())
def test_a_line_covers_all_that_is_within_half_its_width_and_no_more(points, width, is_closed):
    line = [points[0] - 1 - 1j, *points, *[points[0] - 1 - 1j] * is_closed]
    sides = [(start, end) for start, end in pairwise(line) if abs(end - start) > 1e-9]
    beyond = np.min([distances_from(*side) for side in sides], axis=0) - width / 2
    covered = coverage(Polylines([line], WHITE, width))
    assert (covered[beyond < -0.9] == 1).all()
    assert (covered[beyond > 0.75] == 0).all()


def test_drawing_needs_neither_qt_nor_the_reader():
    script = "import sys, assistant.hints.painting; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"PySide6", "assistant.vision"} & set(loaded)
