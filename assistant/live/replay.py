"""Runs a recording through the loop, as `watch` would see it, with no display and no waiting."""

from __future__ import annotations

import logging
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import NoReturn, TypeVar

from assistant.desktop.protocols import Button, Desktop, MouseTakenError, Window
from assistant.geometry import Point, Rect
from assistant.live.controls import Controls
from assistant.live.events import Listener, NoOverlay, NoPanel
from assistant.live.game_state import ProfileFinder
from assistant.live.observer import LANDING, Observer
from assistant.live.presenter import Presenter
from assistant.live.recording import Frame, Hold, Note, Recording
from assistant.live.session import Session
from assistant.live.watching import Watching
from assistant.runtime.clock import Clock, Interrupted
from assistant.runtime.worker import Work, Worker
from assistant.vision.picture import Picture

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_WAIT = 2 * LANDING  # seconds of stillness that are replayed: any look has ended by then
NOWHERE = Point(-1, -1)


class Replay(Clock):
    """The clock, and the desktop that it shows: screen, pointer, windows, overlay and panel."""

    def __init__(self, recording: Recording, stop: threading.Event) -> None:
        super().__init__(stop)
        self._recording, first = recording, recording.frames[0]
        entries: list[Frame | Hold | Note] = [*recording.frames, *recording.holds, *recording.notes]
        self._coming = deque(sorted(entries, key=lambda entry: entry.time))
        self._now = self._changed_at = first.time
        self._picture, self._point, self._is_held = first.painted_on(None), NOWHERE, False

    def run(self, controls: Controls, profile_of: ProfileFinder, tell: Listener) -> None:
        desktop, worker = Desktop(self, self, self), _AtOnce(self)
        observer = Observer(desktop, self, worker, profile_of)
        presenter = Presenter(self, NoOverlay(), NoPanel(), tell)
        session = Session(desktop, self, worker, controls, observer, presenter)
        with suppress(Interrupted):
            session.run(Watching(session))

    def now(self) -> float:
        return self._now

    def _wait(self, seconds: float) -> None:
        self._now += seconds
        if self._now > self._changed_at + LONGEST_WAIT:
            if not self._coming:
                raise Interrupted
            self._now = max(self._now, self._coming[0].time)
        # One change at a time, since the mouse can be quicker than the loop's looks at it.
        while self._coming and self._coming[0].time <= self._now:
            if isinstance(entry := self._coming.popleft(), Note):
                log.debug("At the time: %s", entry.words)
                continue
            if isinstance(entry, Frame):
                self._picture = entry.painted_on(self._picture)
            else:
                self._point, self._is_held = entry.point or self._point, entry.point is not None
            self._changed_at = self._now
            break

    def capture(self) -> Picture:
        return self._picture.copy()

    def glance(self, area: Rect) -> Picture:
        return self._picture[area.slices]

    def monitors(self) -> list[Rect]:
        return [Rect(0, 0, *self._picture.shape[1::-1])]

    def listed(self) -> list[Window]:
        return [Window(1, self._recording.program, self._recording.title, *self.monitors())]

    def at(self, point: Point) -> Window | None:
        return next((window for window in self.listed() if point in window.area), None)

    def position(self) -> Point:
        return self._point

    def held(self) -> Point | None:
        return self._point if self._is_held else None

    def is_down(self, button: Button) -> bool:
        return self._is_held

    def is_modified(self) -> bool:
        return False

    def native(self, point: Point) -> Point:
        return point

    def claim(self, *_: object) -> NoReturn:
        raise MouseTakenError("A recording cannot be played on; use `play` on the game itself.")

    move = press = release = claim


class _AtOnce(Worker):
    """Its jobs take none of the recording's time."""

    def start(self, work: Work[T]) -> AbstractContextManager[Future[T]]:  # type: ignore[override]
        job = Future[T]()
        job.set_result(work(self._clock.stop))
        return nullcontext(job)
