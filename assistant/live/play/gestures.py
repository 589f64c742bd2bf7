"""The ways to move a card: how the mouse performs each, and how the player's is recognised."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from assistant.desktop.protocols import Button
from assistant.geometry import Point, Rect
from assistant.hints.hint import Hint
from assistant.live.observer import POLL, STALL
from assistant.live.play.mouse_move import FOR_A_SELECTION, HALO, MouseMove
from assistant.live.presses import Stroke
from assistant.live.screen_changes import is_same
from assistant.profiles.overrides import Gesture
from assistant.vision.reading import Reading

# Times are in seconds.
FOR_A_MOTION = 0.15  # for an app that has yet to draw cards in hand
BETWEEN_CLICKS = 0.04  # of a double click: a page has drawn its selection by then
WITHIN_A_DOUBLE_CLICK = 0.15  # no system asks for the second click sooner

MOST_UNSHOWN = 3  # motions in a row, after which the app is taken not to draw a drag
SLIP = 0.1  # card widths that a hand has moved by the time that we see its press


class WayToMove(Protocol):
    def perform(self, move: MouseMove) -> None:
        """The pointer is on the cards."""

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        """Whether the player's last strokes were this hint, made in this way."""


class Drag:
    def __init__(self) -> None:
        self._setting_off, self._arriving = _Motion(), _Motion()

    def perform(self, move: MouseMove) -> None:
        grab, drop, button = move.hint.grab, move.hint.drop, move.profile.button.value
        setting_off, arriving = (
            self._setting_off.shown(move, grab),
            self._arriving.shown(move, drop),
        )
        move.mouse.drag(grab, drop, button, move.pace, setting_off, arriving)

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        return _joins_the_ends(*strokes[-1], hint, reading)


class _Motion:
    """One part of a drag. The mouse does not run ahead of an app that draws the cards there."""

    def __init__(self) -> None:
        self._patience, self._unshown = FOR_A_MOTION, 0  # how many in a row

    @contextmanager
    def shown(self, move: MouseMove, point: Point) -> Iterator[None]:
        screen, clock = move.session.desktop.screen, move.session.clock
        area = Rect(*point, 0, 0).grown(move.hint.legs[0].cards.width // 2)
        before = screen.glance(area) if self._unshown < MOST_UNSHOWN else None
        yield
        if before is None:
            return
        began = jiggled_at = clock.now()
        while is_same(screen.glance(area), before):
            if clock.now() > began + self._patience:
                self._unshown += 1
                move.has_run_ahead |= self._patience == STALL
                return
            if clock.now() > jiggled_at + FOR_A_MOTION:
                move.mouse.jiggle(move.pace)
                jiggled_at = clock.now()
            clock.sleep(2 * POLL)
        self._patience, self._unshown = STALL, 0


class Click:
    def __init__(self) -> None:
        self._shows_selection: bool | None = None

    def perform(self, move: MouseMove) -> None:
        move.session.presenter.hide()  # the table is looked at between the clicks
        if self._select(move) and not move.is_made_by_the_click():
            move.session.clock.sleep(move.pace.linger)
            move.click(move.hint.drop)

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        return _joins_the_ends(strokes[0].start, strokes[-1].end, hint, reading)

    def _select(self, move: MouseMove) -> bool:
        """False if the click was lost, after which the next would select the target instead."""
        screen, clock, profile = move.session.desktop.screen, move.session.clock, move.profile
        before = screen.glance(area := move.hint.legs[0].cards.grown(HALO))
        move.mouse.click(move.hint.grab, profile.button.value, move.pace)
        if self._shows_selection is False:
            return True
        deadline = clock.now() + FOR_A_SELECTION
        while is_same(screen.glance(area), before):
            if clock.now() > deadline:
                if profile.app.shows_selection or self._shows_selection:
                    return False
                self._shows_selection = False if profile.gesture.is_sure else None
                return True
            clock.sleep(move.pace.beat)
        self._shows_selection = True
        return True


class OneClick:
    """On the cards alone."""

    def perform(self, move: MouseMove) -> None:
        move.mouse.click(move.hint.grab, move.profile.button.value, move.pace)

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        return all(_is_on_the_handle(point, hint, reading) for point in strokes[-1])


class DoubleClick(OneClick):
    def perform(self, move: MouseMove) -> None:
        """If the first click sends the card off, the second would hit the one beneath it."""
        move.session.presenter.hide()
        super().perform(move)
        move.session.clock.sleep(BETWEEN_CLICKS)
        if not move.is_made_by_the_click(WITHIN_A_DOUBLE_CLICK):
            super().perform(move)


class RightClick(OneClick):
    def perform(self, move: MouseMove) -> None:
        move.mouse.click(move.hint.grab, Button.RIGHT, move.pace)


GESTURES: dict[Gesture, type[WayToMove]] = {
    Gesture.DRAG: Drag,
    Gesture.CLICK: Click,
    Gesture.ONE_CLICK: OneClick,
    Gesture.DOUBLE_CLICK: DoubleClick,
    Gesture.RIGHT_CLICK: RightClick,
}


def _joins_the_ends(start: Point, end: Point, hint: Hint, reading: Reading) -> bool:
    target = hint.legs[0].target
    return _is_on_the_handle(start, hint, reading) and bool(target and end in target)


def _is_on_the_handle(point: Point, hint: Hint, reading: Reading) -> bool:
    handle = reading.shown()[reading.board.moved_cards(hint.move)[0]]
    return point in handle.grown(round(SLIP * handle.width))
