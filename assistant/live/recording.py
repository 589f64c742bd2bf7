"""For a bug report: the last frames of the game's window, the mouse, and what was decided."""

from __future__ import annotations

import logging
import math
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.desktop.protocols import Desktop, Window
from assistant.geometry import Point, Rect
from assistant.live.game_state import is_a_dialog_on, is_same_window
from assistant.live.session import Session
from assistant.runtime.clock import Clock
from assistant.vision.picture import Picture, crop

MOST_FRAMES = 150  # about thirty moves
MOST_BYTES = 200 * 2**20  # of their pixels: eight whole frames of a 4K screen
MOST_ENTRIES = 5000  # of the mouse, and of the notes

# Before any game has been read. Our own windows, and a terminal that runs us, are no game.
GAME_TITLE = re.compile(r"free ?cell(?![ -](assistant|analysis))|solitaire", re.IGNORECASE)


class Frame(NamedTuple):
    """What has changed since the frame before. The first of each size is whole."""

    time: float
    size: tuple[int, int]  # of the window
    corner: Point
    pixels: Picture

    def painted_on(self, before: Picture | None) -> Picture:
        width, height = self.size
        fits = before is not None and before.shape[:2] == (height, width)
        picture = before.copy() if before is not None and fits else _black(width, height)
        picture[Rect(*self.corner, *self.pixels.shape[1::-1]).slices] = self.pixels
        return picture


class Hold(NamedTuple):
    time: float
    point: Point | None  # where a button is down, in the window


class Note(NamedTuple):
    time: float
    words: str


@dataclass(frozen=True, slots=True)
class Recording:
    program: str
    title: str
    frames: Sequence[Frame]
    holds: Sequence[Hold]
    notes: Sequence[Note]


class RecordingScreen(logging.Handler):
    """Keeps what each capture shows of the game's window, and nothing of any other."""

    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        super().__init__()
        self._desktop, self._clock = desktop, clock
        self._game_window: Callable[[], Window | None] = lambda: None
        self._window: Window | None = None
        self._latest: Picture | None = None
        self._without_a_game: tuple[float, Picture] | None = None
        self._frames = deque[Frame]()
        self._holds, self._notes = (
            deque[Hold](maxlen=MOST_ENTRIES),
            deque[Note](maxlen=MOST_ENTRIES),
        )

    def capture(self) -> NDArray[np.uint8]:
        picture = self._desktop.screen.capture()
        if window := self._game_window():
            self._keep_the_waiting_frame(window)
            self._keep(self._clock.now(), picture, window)
        else:
            self._without_a_game = self._clock.now(), picture.copy()
        return picture

    def glance(self, area: Rect) -> NDArray[np.uint8]:
        return self._desktop.screen.glance(area)

    def monitors(self) -> list[Rect]:
        return self._desktop.screen.monitors()

    def emit(self, record: logging.LogRecord) -> None:
        self._notes.append(Note(self._clock.now(), record.getMessage()))

    @contextmanager
    def following(
        self, session: Session, keep: Callable[[Recording | None], None]
    ) -> Iterator[None]:
        """It takes the notes from the loop's own log, and ends with `keep`, even after a crash."""
        self._game_window = lambda: session.game.window if session.game else None
        log = logging.getLogger(__package__)
        level = log.level
        log.setLevel(logging.DEBUG)
        log.addHandler(self)
        try:
            with self._clock.guarded(self._note_the_mouse):
                yield
        finally:
            log.removeHandler(self)
            log.setLevel(level)
            keep(self._finish())

    def _finish(self) -> Recording | None:
        """None if no window could be told to be the game's."""
        if self._without_a_game:
            titled = [w for w in self._desktop.windows.listed() if GAME_TITLE.search(w.title)]
            if window := self._game_window() or next(reversed(titled), None):
                self._keep_the_waiting_frame(window)
        if not self._window:
            return None
        holds = [hold for hold in self._holds if hold.time >= self._frames[0].time]
        program, title = self._window.program, self._window.title
        return Recording(program, title, list(self._frames), holds, list(self._notes))

    def _keep_the_waiting_frame(self, window: Window) -> None:
        if waiting := self._without_a_game:
            self._without_a_game = None
            self._keep(*waiting, window)

    def _keep(self, time: float, picture: Picture, game: Window) -> None:
        listed = self._desktop.windows.listed()
        self._window = next((each for each in listed if _is_the_game(each, game)), game)
        frame = _part_that_shows(picture, self._window, listed)
        size, before, self._latest = (frame.shape[1], len(frame)), self._latest, frame
        changed = Rect(0, 0, *size)
        if before is not None and before.shape == frame.shape:
            changed = _what_differs(frame, before)
        if changed.width:
            self._frames.append(Frame(time, size, changed.corner, frame[changed.slices].copy()))
        while len(self._frames) > MOST_FRAMES or self._is_too_large():
            oldest, second = self._frames.popleft(), self._frames.popleft()
            whole = second.painted_on(oldest.pixels)
            self._frames.appendleft(second._replace(corner=Point(0, 0), pixels=whole))

    def _is_too_large(self) -> bool:
        return len(self._frames) > 1 and sum(f.pixels.nbytes for f in self._frames) > MOST_BYTES

    def _note_the_mouse(self) -> None:
        point, area = self._desktop.pointer.held(), self._window and self._window.area
        is_on_it = point and area and point in area
        point = (
            Point(point.x - area.left, point.y - area.top) if point and area and is_on_it else None
        )
        if point != (self._holds[-1].point if self._holds else None):
            self._holds.append(Hold(self._clock.now(), point))


def _is_the_game(window: Window, game: Window) -> bool:
    """A browser's window with another title shows another page. Numbers may come and go."""
    words, as_read = (re.sub(r"[\W\d]", "", each.title) for each in (window, game))
    return is_same_window(window, game) and words == as_read


def _part_that_shows(picture: Picture, game: Window, listed: Sequence[Window]) -> Picture:
    """Black under any window but its own dialogs, and all black while it is gone."""
    if game not in listed:
        return _black(game.area.width, game.area.height)
    part = crop(picture, game.area)
    for other in listed[listed.index(game) + 1 :]:
        if not (other.program == game.program and is_a_dialog_on(game, other)):
            part[other.area.moved(-game.area.left, -game.area.top).slices] = 0
    return part


def _what_differs(frame: Picture, before: Picture) -> Rect:
    """A row's bytes are searched as if each were a pixel, which is many times quicker."""
    left, top, width, height = cv2.boundingRect(cv2.absdiff(frame, before).reshape(len(frame), -1))
    return Rect.between(left // 3, top, math.ceil((left + width) / 3), top + height)


def _black(width: int, height: int) -> Picture:
    return np.zeros((height, width, 3), np.uint8)
