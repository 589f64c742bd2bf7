"""Plays a game to its end: look, move, and look again."""

from __future__ import annotations

from collections import Counter

from assistant.game import Board, describe
from assistant.live.adviser import Adviser
from assistant.live.clock import Clock
from assistant.live.doubts import Undecided
from assistant.live.events import Listener, Lost, Searching, Stopped, Won
from assistant.live.hands import Hands
from assistant.live.hint import Hint, Overlay
from assistant.live.lookout import Lookout
from assistant.vision import NoBoard, Reading

MOST_TRIES = 3  # on one board, which also ends any going round in circles
BOARD_PATIENCE = 6.0  # seconds with no board in view: time for a deal or a long run to land
MOVE_PATIENCE = 2.0  # seconds for a busy app to show a move, before it counts as refused


def play(
    lookout: Lookout, adviser: Adviser, hands: Hands, overlay: Overlay, clock: Clock, tell: Listener
) -> Won | Lost | Stopped:
    tries: Counter[Board] = Counter()
    seen = _next_board(lookout, clock)
    while isinstance(seen, Reading):
        advice = adviser.advise(seen, lookout.profile, tries[seen.board])
        clock.sleep(0)  # a search that was cancelled decides nothing
        if not isinstance(advice, Hint):
            return Stopped(str(advice)) if isinstance(advice, Undecided) else advice
        if tries[seen.board] == MOST_TRIES:
            move = describe(seen.board, advice.move)
            return Stopped(f"The app did not take {move}. Make that move yourself, then play on.")

        covered = overlay.show(advice)
        tell(advice)
        if hands.player_took_over():
            return Stopped("Stopped, because the mouse was moved.")
        if not (lookout.reaches_game(advice.grab) and lookout.reaches_game(advice.drop)):
            return Stopped("Another window covers the game. Bring the game to the front.")
        is_fresh = lookout.still_shows(seen, covered)
        if is_fresh:
            hands.make(advice, lookout.profile)
            tries[seen.board] += 1
        overlay.hide()
        tell(Searching())

        seen = _next_board(lookout, clock, leaving=seen.board if is_fresh else None)
        refused_again = isinstance(seen, Reading) and tries[seen.board] == MOST_TRIES - 1
        if refused_again and advice.move.count > 1:
            adviser.give_up_runs()
    return Stopped(str(seen), no_board=True)


def _next_board(lookout: Lookout, clock: Clock, leaving: Board | None = None) -> Reading | NoBoard:
    """The first board other than the one being left, or whatever shows when patience ends."""
    began = clock.now()
    while True:
        is_last_look = clock.now() - began > BOARD_PATIENCE
        seen = lookout.look()
        if isinstance(seen, NoBoard):
            if is_last_look:
                return seen
        elif seen.board != leaving or clock.now() - began > MOVE_PATIENCE:
            return seen
