"""A card counts as moved once it stays. Some apps let a refused one lie, and then fly it back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.live.game_state import GameState
from assistant.live.presses import Stroke
from assistant.profiles.refusals import Attempt

# Times are in seconds.
STAY = 0.4  # for a move that the app may well refuse: longer than pages let a card lie
PROMPTLY = 2.0  # a card that is back within this long was sent back, and not taken back
MARGIN = 1.25  # times the longest that this app has taken to send one back


class _Move(NamedTuple):
    before: GameState
    attempt: Attempt
    landed_at: float


def time_to_stay(game: GameState, attempt: Attempt | None, strokes: Sequence[Stroke]) -> float:
    """Before the board that follows this attempt, or these strokes of the player's, is believed."""
    reading = game.reading
    homes = zip(reading.layout.foundations, reading.suits_at_home, strict=True)
    empty = [place for place, suit in homes if suit is None]
    is_an_ace = len(empty) > 1 and any(s.end in place for s in strokes[-1:] for place in empty)
    if is_an_ace or (attempt and _may_be_refused(game, attempt)):
        return max(STAY, MARGIN * game.profile.longest_pause)
    return 0


class Returns:
    """Notices when a move that was believed has come undone by itself."""

    def __init__(self) -> None:
        self._last: _Move | None = None

    def judge(
        self,
        known: GameState | None,
        seen: GameState,
        attempt: Attempt | None,
        rested_at: float,
        *,
        was_pressed: bool,
    ) -> tuple[GameState, Attempt | None]:
        """What was seen and tried. After a return, that is as if the move had just been refused."""
        last = self._last
        if last and seen.board == last.before.board and not was_pressed:
            self._last, before, pause = None, last.before, rested_at - last.landed_at
            if pause < PROMPTLY:
                longest = max(pause, before.profile.longest_pause)
                profile = replace(before.profile, longest_pause=longest)
                seen = replace(
                    seen, profile=profile, history=before.history, refused=before.refused
                )
                return seen, last.attempt
        if known and seen.board != known.board:
            # The player may undo a move by a key, just as promptly.
            is_watched = attempt and (not attempt.by_player or _may_be_refused(known, attempt))
            self._last = _Move(known, attempt, rested_at) if attempt and is_watched else None
        return seen, attempt


def _may_be_refused(game: GameState, attempt: Attempt) -> bool:
    """The player's gesture needs no proof."""
    if attempt.by_player:
        gesture = game.profile.gesture._replace(is_sure=True)
        game = replace(game, profile=replace(game.profile, gesture=gesture))
    return game.is_unproven(attempt.step)
