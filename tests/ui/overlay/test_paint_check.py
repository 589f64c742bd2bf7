import time

import numpy as np
import pytest

from assistant.geometry import Rect
from assistant.hints.hint import Leg, Marking
from assistant.hints.marks import shapes_of
from assistant.hints.painting import Drawing, draw_marking
from assistant.ui.overlay.paint_check import STEADY_SECONDS, PaintCheck, photograph

WHOLE, LEFT, RIGHT = Rect(0, 0, 800, 600), Rect(0, 0, 200, 600), Rect(200, 0, 600, 600)
CARDS = Rect(50, 400, 100, 140)
HINT = Marking((Leg(CARDS, Rect(650, 50, 100, 140)),))
BARE = np.full((600, 800, 3), 90, np.uint8)
MARKED = draw_marking(BARE, HINT)


class Screen:
    def __init__(self, *monitors):
        self.picture, self.glanced, self.monitors = BARE, [], lambda: list(monitors)

    def glance(self, area):
        self.glanced.append(area)
        return self.picture[area.slices]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still, at its one item."""
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def check_on(screen):
    drawing = Drawing(shapes_of(HINT))
    before = photograph(screen, drawing.bounds)
    after = before.copy()
    painted = np.unique(drawing.paint(after, drawing.bounds))
    screen.glanced.clear()
    return PaintCheck(screen, drawing.bounds, painted, before, after)


def marked_but_for(area):
    picture = MARKED.copy()
    picture[area.slices] = BARE[area.slices]
    return picture


def test_our_very_colours_are_seen_in_a_small_photograph():
    check = check_on(screen := Screen(WHOLE))
    assert not check.has_appeared()
    screen.picture = MARKED
    assert check.has_appeared()
    assert max(area.width * area.height for area in screen.glanced) < CARDS.width * CARDS.height


def test_a_hint_is_seen_though_a_menu_hides_its_lowest_part(clock):
    check = check_on(screen := Screen(WHOLE))
    clock[0] = 1
    screen.picture = marked_but_for(CARDS.grown(20))
    assert check.has_appeared()


def test_a_monitor_with_little_of_the_hint_does_not_speak_for_the_other():
    check = check_on(screen := Screen(LEFT, RIGHT))
    screen.picture = marked_but_for(Rect(0, 0, 800, CARDS.bottom))
    assert not check.has_appeared()
    screen.picture = MARKED
    assert check.has_appeared()


def test_corrected_colours_count_once_they_are_steady_and_are_known_when_they_stay(clock):
    check = check_on(screen := Screen(WHOLE))
    for share in (0.6, 0.8, 0.9):
        screen.picture = np.rint(share * MARKED + (1 - share) * BARE).astype(np.uint8)
        assert not check.has_appeared()
        clock[0] += 2 * STEADY_SECONDS
    assert check.has_appeared()
    assert not check.has_vanished()


def test_it_has_vanished_only_when_all_of_it_has():
    check = check_on(screen := Screen(WHOLE))
    screen.picture = MARKED
    assert check.has_appeared()
    screen.picture = marked_but_for(Rect(0, 60, 800, 540))
    assert not check.has_vanished()
    screen.picture = BARE
    assert check.has_vanished()
