import sys

import numpy as np
import pytest

from assistant.desktop import open_desktop
from assistant.geometry import Point, Rect
from assistant.hints.hint import Leg, Marking
from assistant.hints.marks import CORE
from assistant.hints.painting import draw_marking
from tests.rigs.display import differences
from tests.rigs.plain_window import plain_window
from tests.rigs.practice_table import practice_table
from tests.rigs.programs import require, wait_until
from tests.ui.remote_ui import remote_overlay

GAME = Rect(300, 100, 1000, 800)
CARDS, TARGET = Rect(501, 503, 100, 180), Rect(1001, 203, 100, 140)
OUTSIDE_THE_CARDS = Point(CARDS.centre.x, CARDS.bottom + 3)


def hint(target):
    return Marking((Leg(CARDS, target),))


def is_marked(picture, point):
    return tuple(picture[point.y, point.x]) == CORE


def mask_of(rects, picture):
    mask = np.zeros(picture.shape[:2], bool)
    for rect in rects:
        seen = rect & Rect(0, 0, *mask.shape[::-1])
        mask[seen.top : seen.bottom, seen.left : seen.right] = True
    return mask


def check_hints_come_and_go(display, overlay):
    """Each picture is taken at once: the calls promise that the screen has changed by then."""
    bare = display.screenshot()
    for target in (TARGET, Rect(611, 480, 100, 140), Rect(0, 0, 100, 140)):
        covered = mask_of(overlay.show(hint(target)), bare)
        picture = display.screenshot()
        changed = differences(picture, bare)
        assert is_marked(picture, OUTSIDE_THE_CARDS)
        assert is_marked(picture, CARDS.centre), "the arrow's tail"
        assert not np.any(changed & ~covered)
        assert covered.sum() < 2 * changed.sum(), "the reader needs all the rest"
    overlay.hide()
    assert np.array_equal(display.screenshot(), bare)
    for marking in (Marking(doubts=(CARDS,)), hint(None), hint(None), Marking(doubts=(TARGET,))):
        covered = mask_of(overlay.show(marking), bare)
        changed = differences(display.screenshot(), bare)
        assert changed.any()
        assert not np.any(changed & ~covered)
    assert not overlay.show(Marking())
    assert np.array_equal(display.screenshot(), bare)


def test_hints_come_and_go_over_a_game_that_must_repaint_itself(display):
    with practice_table(display), remote_overlay(display) as overlay:
        check_hints_come_and_go(display, overlay)


def test_the_overlay_and_a_drawn_picture_agree_to_the_pixel(display):
    off_the_screen = Rect(-40, -30, 100, 140)
    legs = Leg(CARDS, TARGET), Leg(CARDS.moved(0, -40), off_the_screen), Leg(TARGET, CARDS)
    markings = hint(TARGET), hint(None), Marking(legs, doubts=(Rect(700, 300, 100, 30),))
    with practice_table(display), remote_overlay(display) as overlay:
        bare = display.screenshot()
        for marking in markings:
            overlay.show(marking)
            assert np.array_equal(display.screenshot(), draw_marking(bare, marking))


@pytest.mark.parametrize("effects", [(), ("-c", "-f")], ids=["plain", "shadows and fades"])
def test_hints_come_and_go_under_a_compositor(display, effects):
    with (
        plain_window(display, GAME) as game,
        display.start(require("xcompmgr", "xcompmgr"), *effects),
        remote_overlay(display) as overlay,
    ):
        compositor = game.connection.get_atom("_NET_WM_CM_S0")
        wait_until(lambda: game.connection.get_selection_owner(compositor), "the compositor")
        wait_until(lambda: display.screenshot()[-1, -1].any(), "its grey desktop")
        wait_until(lambda: tuple(display.screenshot()[500, 800]) == (0x40, 0x70, 0x20), "the game")
        check_hints_come_and_go(display, overlay)


@pytest.mark.parametrize("is_full_screen", [True, False])
def test_a_game_in_full_screen_that_hides_the_hints_is_told_of_once(bare_display, is_full_screen):
    """The window is never raised, as if the desktop kept the game above it."""
    script = """if True:
        import threading
        from assistant.desktop import open_desktop
        from assistant.ui import run_with_overlay
        from assistant.ui.overlay import qt_overlay, window
        from tests.ui.overlay.test_overlay import TARGET, hint
        window.HintWindow.put_up = lambda *_: None
        qt_overlay.FULL_SCREEN_SECONDS = 0
        job = lambda overlay: [overlay.show(hint(each)) for each in (TARGET, None)]
        with open_desktop() as desktop:
            run_with_overlay(job, desktop, threading.Event(), print)
    """
    with plain_window(bare_display, Rect(0, 0, *bare_display.size) if is_full_screen else GAME):
        said = bare_display.run(sys.executable, "-c", script)
    assert said.count("leave full screen") == is_full_screen


def test_qt_scaling_does_not_move_a_hint(bare_display):
    scaling = {"QT_SCALE_FACTOR": "1.5", "QT_SCREEN_SCALE_FACTORS": "2", "QT_FONT_DPI": "192"}
    with plain_window(bare_display, GAME), remote_overlay(bare_display, scaling) as overlay:
        check_hints_come_and_go(bare_display, overlay)


def test_the_game_keeps_its_clicks_and_its_focus(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display.name)
    with plain_window(display, GAME) as game, remote_overlay(display) as overlay:
        wait_until(game.has_focus, "the game to have the focus")
        overlay.show(hint(TARGET))
        assert game.has_focus()
        with open_desktop() as desktop:
            assert desktop.windows.at(CARDS.centre).handle == game.window.id
        display.click(CARDS.centre)
        wait_until(lambda: ("release", 1, CARDS.centre) in game.buttons(), "the click")
        assert game.has_focus()
        assert is_marked(display.screenshot(), CARDS.centre), "the hint stays on top"
