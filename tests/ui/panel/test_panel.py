from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from Xlib import X
from Xlib.protocol.event import ClientMessage

from assistant.game import Auto, Card, Goal, Runs
from assistant.geometry import Point, Rect, Side
from assistant.hints.hint import Level
from assistant.live.controls import Action, Challenge, Correction, Play
from assistant.live.events import KeepClear, Status
from assistant.profiles.overrides import Overrides
from assistant.ui.panel.bar import BAR_HEIGHT, bar
from assistant.ui.panel.cards_page import cards_page
from assistant.ui.panel.elements import HEIGHT, WIDTH, Colour
from assistant.ui.panel.main_page import COMPACT_HEIGHT, NOTE
from assistant.ui.panel.rules_page import rules_page
from tests.rigs.display import differences, virtual_display
from tests.rigs.plain_window import plain_window
from tests.rigs.programs import require, wait_until
from tests.ui.panel_rig import WINNABLE, panel_area, press
from tests.ui.remote_ui import remote_ui

GAME, PILES = Rect(100, 100, 900, 700), Rect(120, 120, 860, 400)
PLAYING = replace(WINNABLE, keep_clear=KeepClear((PILES,), (GAME,), GAME))
SCREEN = Rect(0, 0, 1600, 1000)
CROWDED = replace(WINNABLE, keep_clear=KeepClear((Rect(0, 0, 1600, 900),), (SCREEN,), SCREEN))


@contextmanager
def showing(display, status=PLAYING, env=None):
    with remote_ui(display, env) as (_, panel, controls, stop):
        assert panel.covered() is None
        assert not panel_area(display)
        panel.show(status)
        wait_until(lambda: panel_area(display), "the panel")
        yield panel, controls, stop


def wait_for_height(display, height):
    wait_until(lambda: (area := panel_area(display)) and area.height == height, f"height {height}")


def wait_for_requests(controls, *requests):
    wait_until(lambda: len(controls.requests()) >= len(requests), "the requests")
    assert tuple(controls.requests()) == requests


def go_full_screen(game):
    atom = game.connection.get_atom
    add = (32, [1, atom("_NET_WM_STATE_FULLSCREEN"), 0, 1, 0])
    request = ClientMessage(window=game.window, client_type=atom("_NET_WM_STATE"), data=add)
    game.connection.screen().root.send_event(request, X.SubstructureRedirectMask)
    game.connection.sync()


def test_buttons_reach_the_controls_and_the_game_keeps_its_focus(display):
    with plain_window(display, GAME) as game, showing(display) as (_, controls, stop):
        wait_until(game.has_focus, "the game to have the focus")
        for name in ("Next three", "Play this move", "Finish the game", "Pause"):
            press(display, name)
        wait_until(controls.is_paused, "the pause")
        press(display, "Play this move")
        press(display, "Close")
        wait_until(stop.is_set, "the stop")
        wait_for_requests(controls, Play(), Play(to_the_end=True))
        assert controls.settings().level is Level.THREE
        assert game.has_focus()
        assert not game.buttons()


def test_a_goal_is_chosen_by_keys_which_the_game_does_not_get_meanwhile(display):
    def keys_that_the_game_got():
        game.connection.sync()
        events = [game.connection.next_event() for _ in range(game.connection.pending_events())]
        return [event for event in events if event.type == X.KeyPress]

    def shows_the_ring():
        return (display.screenshot()[panel.covered().slices] == ring).all(axis=2).any()

    ring = list(bytes.fromhex(Colour.BLUE[1:])[::-1])
    with plain_window(display, GAME) as game, showing(display) as (panel, controls, _):
        game.window.change_attributes(event_mask=X.KeyPressMask)
        wait_until(game.has_focus, "the game to have the focus")
        controls.act(Action.PANEL)
        wait_until(shows_the_ring, "the ring")
        display.xdotool("key", "--delay", 60, "Return", "Tab", "Right", "Down", "Return")
        wait_for_requests(controls, Challenge(Goal.parse("2D")))
        display.xdotool("key", "--delay", 60, "Escape", "Escape")
        wait_until(lambda: not shows_the_ring(), "the ring to go")
        assert not keys_that_the_game_got()
        display.xdotool("key", "Return")
        wait_until(keys_that_the_game_got, "the game to get a key")


def test_each_rule_is_sent_alone(bare_display):
    with showing(bare_display) as (_, controls, _):
        press(bare_display, "Rules and keys")
        for name in ("One card at a time", "0", "If safe", "Swap sides"):
            press(bare_display, name, rules_page)
        ways = (
            Overrides(Runs.SINGLE),
            Overrides(cells=0),
            Overrides(auto=Auto.SAFE),
            Overrides(foundations=Side.LEFT),
        )
        wait_for_requests(controls, *ways)


def test_a_card_is_corrected_or_confirmed(bare_display):
    spade, club = Card.parse("6S"), Card.parse("6C")
    status = replace(PLAYING, doubts=((spade, club),))
    with showing(bare_display, status) as (_, controls, _):
        press(bare_display, "In doubt", status=status)
        for truth in (club, spade):
            press(bare_display, spade.name, cards_page)
            press(bare_display, truth.name, cards_page, picked=spade)
        wait_for_requests(controls, Correction(spade, club), Correction(spade, spade))


def test_it_is_dragged_by_its_header_and_steps_off_a_pile(bare_display):
    def drag_to(corner):
        area = panel_area(bare_display)
        bare_display.drag((area.left + 90, area.top + 9), (corner.x + 90, corner.y + 9))
        wait_until(lambda: controls.settings().corner == corner, "the corner to be kept")

    with showing(bare_display) as (panel, controls, _):
        drag_to(Point(1200, 500))
        assert panel.covered() == panel_area(bare_display) == Rect(1200, 500, WIDTH, HEIGHT)
        drag_to(Point(700, 200))
        wait_until(lambda: panel_area(bare_display).left >= GAME.right, "it to step off")
        assert panel.covered() == panel_area(bare_display)


def test_it_is_compact_until_there_is_a_game_and_follows_the_hotkeys(bare_display):
    with showing(bare_display, Status()) as (panel, controls, _):
        wait_for_height(bare_display, COMPACT_HEIGHT)
        panel.show(PLAYING)
        wait_for_height(bare_display, HEIGHT)
        beside = panel_area(bare_display)
        assert beside.top == GAME.top
        controls.act(Action.FOLD)
        press(bare_display, "Unfold", bar)
        wait_until(lambda: panel_area(bare_display) == beside, "it to be as it was")
        assert not controls.is_view_blocked()


def test_with_no_room_it_folds_and_opens_only_under_the_pointer(bare_display):
    with showing(bare_display, CROWDED) as (panel, controls, _):
        for leave in (
            lambda: bare_display.xdotool("mousemove", 5, 5),
            lambda: press(bare_display, "Play this move"),
        ):
            press(bare_display, "Unfold", bar)
            press(bare_display, "Which card")
            wait_until(lambda: controls.settings().level is Level.CARD, "the level")
            assert controls.is_view_blocked()
            controls.change(level=Level.MOVE)
            leave()
            wait_for_height(bare_display, BAR_HEIGHT)
            assert not controls.is_view_blocked()
            assert not controls.settings().is_folded
        wait_for_requests(controls, Play())
        panel.show(replace(WINNABLE, keep_clear=KeepClear((SCREEN,))))
        wait_until(lambda: not panel_area(bare_display), "it to hide")
        wait_until(lambda: panel.covered() is None, "it to cover nothing")


def test_with_no_room_the_hotkey_opens_it_and_folds_it_again(bare_display):
    with showing(bare_display, CROWDED) as (_, controls, _):
        wait_for_height(bare_display, BAR_HEIGHT)
        controls.act(Action.FOLD)
        wait_until(controls.is_view_blocked, "it to open")
        controls.act(Action.FOLD)
        wait_for_height(bare_display, BAR_HEIGHT)
        assert not controls.is_view_blocked()


def test_it_stays_over_a_game_that_goes_full_screen(display):
    with plain_window(display, GAME) as game, showing(display) as (_, controls, _):
        wait_until(game.has_focus, "the game to have the focus")
        go_full_screen(game)
        wait_until(lambda: game.area == SCREEN, "the game to fill the screen")
        press(display, "Pause")
        wait_until(controls.is_paused, "the pause")


def test_it_casts_no_shadow(bare_display):
    compositor = bare_display.start(require("xcompmgr", "xcompmgr"), "-c")
    with plain_window(bare_display, GAME), compositor:
        wait_until(lambda: bare_display.screenshot()[-1, -1].any(), "its grey desktop")
        bare = bare_display.screenshot()
        with showing(bare_display) as (panel, _, _):
            wait_until(lambda: differences(bare_display.screenshot(), bare).any(), "the panel")
            changed = differences(bare_display.screenshot(), bare)
            assert changed[panel.covered().slices].sum() == changed.sum()


def test_it_grows_on_a_dense_screen(bare_display):
    with showing(bare_display, env={"QT_FONT_DPI": "144"}) as (panel, controls, _):
        assert panel.covered().width == 1.5 * WIDTH
        press(bare_display, "Pause")
        wait_until(controls.is_paused, "the pause")


def test_it_takes_the_scale_of_the_monitor_that_it_lies_on():
    with virtual_display((3200, 2160), window_manager=False) as display:
        xrandr = require("xrandr", "x11-xserver-utils")
        display.run(xrandr, "--setmonitor", "*dense", "2200/300x2160/300+1000+0", "screen")
        display.run(xrandr, "--setmonitor", "plain", "1000/264x700/185+0+0", "none")
        game = Rect(0, 0, 600, 500)
        beside = replace(WINNABLE, keep_clear=KeepClear((game,), (game,), game))
        with showing(display, beside) as (panel, controls, _):
            assert panel.covered().width == WIDTH
            controls.change(corner=Point(1500, 100))
            wait_until(lambda: panel.covered() == Rect(1500, 100, 2 * WIDTH, 2 * HEIGHT), "growth")


def test_a_note_stays_plain_text_and_stays_in_its_place(bare_display):
    def looks():
        return bare_display.screenshot()[area.slices]

    def with_note(note):
        before = looks()
        panel.show(replace(PLAYING, note=note))
        wait_until(lambda: differences(looks(), before).any(), "the note")
        return looks()

    with showing(bare_display) as (panel, _, _):
        area = panel.covered()
        wait_until(lambda: looks().any(), "the panel's paint")
        blank = with_note(" ")
        for note in ("<b></b><!-- unseen if markup -->", "W" * 400, "long ♥ words\n" * 90):
            changed = differences(with_note(note), blank)
            assert np.sum(changed[NOTE.grown(1).slices]) == changed.sum() > 0
