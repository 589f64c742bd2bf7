"""Plays a game to its end: look, move, and look again."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from assistant.game import Board, Pile, Rank, Runs, Suit, describe
from assistant.live.adviser import Adviser
from assistant.live.clock import Clock
from assistant.live.doubts import Undecided
from assistant.live.events import Listener, Lost, Searching, Stopped, Won
from assistant.live.hands import Hands
from assistant.live.hint import Hint, Overlay
from assistant.live.lookout import Lookout
from assistant.live.profile import Gesture, Profile
from assistant.vision import NoBoard, Reading

MOST_TRIES = 3  # on one board, which also ends any going round in circles

# Patience is in seconds.
FOR_A_GAME = 6.0  # to come into view, as a deal lands
FOR_A_MOVE = 2.0  # to show in a busy app, before it counts as refused
FOR_FLYING_CARDS = 15.0  # KPat acts out a long run, or the last cards, for over ten seconds


def play(
    lookout: Lookout, adviser: Adviser, hands: Hands, overlay: Overlay, clock: Clock, tell: Listener
) -> Won | Lost | Stopped:
    tries: Counter[Board] = Counter()
    seen = _next_board(lookout, clock, FOR_A_GAME)
    while isinstance(seen, Reading):
        hint = adviser.advise(seen, lookout.profile, tries[seen.board])
        clock.sleep(0)  # a search that was cancelled decides nothing
        if not isinstance(hint, Hint):
            return Stopped(str(hint)) if isinstance(hint, Undecided) else hint
        if tries[seen.board] >= _most_tries(hint, lookout.profile):
            move = describe(hint.board, hint.move)
            return Stopped(f"The app did not take {move}. Make that move yourself, then play on.")

        covered = overlay.show(hint)
        tell(hint)
        is_fresh = lookout.still_shows(seen, covered)
        if not is_fresh:  # perhaps only by a shadow that the desktop gave the overlay
            overlay.hide()
            is_fresh = lookout.still_shows(seen)
        if hands.player_took_over():
            return Stopped("Stopped, because the mouse was moved.")
        if not (lookout.reaches_game(hint.grab) and lookout.reaches_game(hint.drop)):
            return Stopped("A click would not reach the game. Bring its window to the front.")
        if is_fresh:
            hands.make(hint, lookout.profile)
            tries[seen.board] += 1
        overlay.hide()
        tell(Searching())

        left = seen.board if is_fresh else None
        seen = _next_board(lookout, clock, FOR_FLYING_CARDS, left)
        if isinstance(seen, NoBoard):
            if not lookout.reaches_game(hint.drop):
                seen = NoBoard("its window was closed, moved or covered")
            elif is_fresh and adviser.is_last_move(hint, lookout.profile):
                return Won()  # many apps clear the table, and never show four kings at rest
        elif hint.move.count > 1 and tries[seen.board] == MOST_TRIES - 1:
            lookout.learn(replace(lookout.profile, runs=Runs.SINGLE))
    return Stopped(str(seen), no_board=True)


def _most_tries(hint: Hint, profile: Profile) -> int:
    if profile.gesture is Gesture.CLICK:
        return 1  # a refused move may leave its cards selected, and the next click would move them
    is_ace = hint.board.moved_cards(hint.move)[0].rank is Rank.ACE
    return len(Suit) if is_ace and hint.move.target is Pile.HOME else MOST_TRIES


def _next_board(
    lookout: Lookout, clock: Clock, patience: float, left: Board | None = None
) -> Reading | NoBoard:
    """The first board other than the one that was left, or whatever shows when patience ends."""
    began = clock.now()
    while True:
        waited = clock.now() - began
        seen = lookout.look()
        if isinstance(seen, NoBoard):
            if waited > patience:
                return seen
        elif seen.board != left or waited > FOR_A_MOVE:
            return seen
