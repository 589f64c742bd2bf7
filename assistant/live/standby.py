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
STANDBY_AFTER = 10.0  # with no game: longer than a deal takes, and than `play` waits
SHORTEST_PAUSE, LONGEST_PAUSE = 0.5, 2.0  # between glances
GLANCING_SHARE = 0.004  # of the time, which sets that pause
ANSWERS_WITHIN = 0.25  # a request from the panel. Waking more often would cost half a percent
ANY_CHANGE_AFTER = 90.0  # for a game that shows no sign of piles

TINY = 25  # pixels of a thumbnail: a caret or a clock changes fewer
COVERED = 0.1  # of the last game's area, that may differ while it counts as back in view
WHOLE = Rect(0, 0, 2**15, 2**15)  # larger than any desktop


def stand_by(screen: Screen, clock: Clock, refused: Picture, last: Reading | None) -> None:
    """Until the screen, no longer as in the picture that was refused, may show a game."""
    was, last_game = thumbnail(refused), last and (thumbnail(last.picture), last.area)
    had_piles, began = may_show_piles(was), clock.now()
    pause, before = SHORTEST_PAUSE, was
    while True:
        clock.sleep(pause, guarded_every=ANSWERS_WITHIN)
        glanced_at, now = clock.now(), thumbnail(screen.glance(WHOLE))
        if now.shape != was.shape:
            return
        changed = _changed(now, was)
        if changed and clock.now() >= began + ANY_CHANGE_AFTER:
            return
        is_news = changed > TINY and _changed(now, before)
        if is_news and (
            had_piles or may_show_piles(now) or (last_game and _shows(now, *last_game))
        ):
            return
        cost, before = clock.now() - glanced_at, now
        pause = min(max(cost / GLANCING_SHARE, SHORTEST_PAUSE), LONGEST_PAUSE)


def _shows(now: Picture, then: Picture, area: Rect) -> bool:
    """Whether this area of the screen is much as it was."""
    part = Rect(*(side // SHRINK for side in (area.left, area.top, area.width, area.height)))
    most = COVERED * part.width * part.height
    return now.shape == then.shape and _changed(now[part.slices], then[part.slices]) <= most


def _changed(one: Picture, other: Picture) -> int:
    return int(np.count_nonzero(cv2.absdiff(one, other) > NOISE)) if one.size else 0
