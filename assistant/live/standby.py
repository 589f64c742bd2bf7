"""Waits for a game at almost no cost, for a player who is at other work for hours."""

from __future__ import annotations

import cv2
import numpy as np

from assistant.desktop.protocols import Screen
from assistant.geometry import Rect
from assistant.runtime.clock import Clock
from assistant.vision.layout.pile_signs import SHRINK, may_show_piles, thumbnail
from assistant.vision.picture import Picture
from assistant.vision.reading import Reading
from assistant.vision.tracking.changes import NOISE

# Times are in seconds.
STANDBY_AFTER = 25.0  # with no game: longer than `play` waits, which must watch the mouse closely
LONGEST_WAIT = 3.0  # then the session has its turn, and may find the game's window closed
SHORTEST_PAUSE, LONGEST_PAUSE = 0.5, 2.0  # between glances
GLANCING_SHARE = 0.003  # of the time, which sets that pause
ANSWERS_WITHIN = 0.25  # a request from the panel. Waking more often would cost half a percent
ANY_CHANGE_AFTER = 180.0  # for a game with no sign of piles. A reading this often costs 0.25%

TINY = 25  # pixels of a thumbnail: a caret or a clock changes fewer
COVERED = 0.1  # of the last game's area, that may differ while it counts as back in view
WHOLE = Rect(0, 0, 2**15, 2**15)  # larger than any desktop


class Standby:
    """`refused` is the last picture that was read, and `last` the game as it was last seen."""

    def __init__(self, screen: Screen, clock: Clock, refused: Picture, last: Reading | None):
        self._screen, self._clock, self._began = screen, clock, clock.now()
        self._refused = self._before = thumbnail(refused)
        self._had_piles = may_show_piles(self._refused)
        self._last_game = last and (thumbnail(last.picture), last.area)
        self._pause = SHORTEST_PAUSE

    def may_see_a_game(self) -> bool:
        """Waits a few seconds for that."""
        clock = self._clock
        deadline = clock.now() + LONGEST_WAIT
        while clock.now() < deadline:
            clock.sleep(self._pause, guarded_every=ANSWERS_WITHIN)
            glanced_at = clock.now()
            if self._is_worth_reading(thumbnail(self._screen.glance(WHOLE))):
                return True
            cost = clock.now() - glanced_at
            self._pause = min(max(cost / GLANCING_SHARE, SHORTEST_PAUSE), LONGEST_PAUSE)
        return False

    def _is_worth_reading(self, now: Picture) -> bool:
        before, self._before = self._before, now
        if now.shape != self._refused.shape or now.shape != before.shape:
            return True
        changed = _changed(now, self._refused)
        if changed and self._clock.now() >= self._began + ANY_CHANGE_AFTER:
            return True
        if changed <= TINY or not _changed(now, before):
            return False
        game = self._last_game
        return self._had_piles or may_show_piles(now) or bool(game and _shows(now, *game))


def _shows(now: Picture, then: Picture, area: Rect) -> bool:
    """Whether this area of the screen is much as it was."""
    part = Rect(*(side // SHRINK for side in (area.left, area.top, area.width, area.height)))
    most = COVERED * part.width * part.height
    return now.shape == then.shape and _changed(now[part.slices], then[part.slices]) <= most


def _changed(one: Picture, other: Picture) -> int:
    return int(np.count_nonzero(cv2.absdiff(one, other) > NOISE)) if one.size else 0
