"""Judges whether a game has ended: won, dealt again, or out of sight for too long.

Many apps never show four kings at rest, so a win is mostly known by how the cards left.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from assistant.desktop.protocols import Desktop, Screen
from assistant.game import DECK, Auto, Board, Rank
from assistant.hints.hint import Hint
from assistant.live.events import StopCause, Stopped, Won
from assistant.live.game_state import GameState
from assistant.live.screen_changes import Glancer
from assistant.runtime.clock import Clock
from assistant.vision.picture import Picture
from assistant.vision.reading import Cause, NoBoard
from assistant.vision.tracking.changes import cards_in_view, differs

# Times are in seconds.
GRACE = 1.0  # without a board, which passes without a word, as a card's flight should
BARE_TABLE = 0.5  # for which it must stay so, to count as cleared
FIREWORKS = 3.0  # for which anything else may show, once the cards have been seen to leave
LOOK_EVERY = 0.04  # quicker than any app sends a card home

HIDDEN = 0.5  # of the aisle between the rows: a banner covers less, and an advertisement more
STILL_FLYING = 0.25  # of the cards: an alert can freeze the picture before the last have left

CLOSED = NoBoard(
    Cause.WINDOW_CLOSED, "the game's window was closed or minimised", "Open it, then play on."
)


class Endings:
    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        self._desktop, self._clock = desktop, clock
        self._last_move: _LastMove | None = None
        self._waiting_since = self._looked_at = 0.0
        self._is_celebrating = False  # an app may show anything at all after a win

    def start_waiting(self) -> None:
        """For the next board."""
        self._waiting_since = self._clock.now()

    def expect_after(
        self, hint: Hint | None, game: GameState, *, was_tried: bool, was_touched: bool
    ) -> None:
        """It holds past the next board, which may be only a pause among the last cards.

        `was_tried`: this very move was seen to be made. `was_touched`: the mouse was on the piles.
        """
        self._last_move = None
        if hint and lets_all_cards_go_home(hint):
            screen, clock = self._desktop.screen, self._clock
            self._last_move = _LastMove(screen, clock, hint, game, was_tried, was_touched)

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Around each look at the table, while the last cards may be flying."""
        self._looked_at = self._clock.now()
        with self._clock.guarded(self._last_move.look) if self._last_move else nullcontext():
            yield

    def judge(
        self, seen: GameState | NoBoard, known: GameState | None, patience: float, still_for: float
    ) -> Won | Stopped | None:
        """`known` is the game as it was last read. `still_for`: the screen has shown no game."""
        last_move = self._last_move
        if isinstance(seen, GameState):
            self.start_waiting()
            self._is_celebrating = seen.board.is_won
            return self._won() if last_move and last_move.is_dealt_again(seen.board) else None
        is_late = self.has_had_no_board_for(patience)
        is_asked = last_move or self._is_celebrating
        is_in_view = is_asked and known and known.is_in_view(self._desktop.windows)
        if is_in_view and self._is_celebrating:
            self.start_waiting()
            return None
        if is_in_view and last_move and last_move.has_cleared_the_table():
            is_late |= last_move.saw_them_leave and self.has_had_no_board_for(FIREWORKS)
            self._is_celebrating = is_late or still_for >= BARE_TABLE
            return self._won() if self._is_celebrating else None
        if known and known.is_closed(self._desktop.windows):
            seen, is_late = CLOSED if seen.cause is Cause.NO_CARDS else seen, True
        return Stopped(StopCause.NO_BOARD, str(seen)) if is_late else None

    def has_had_no_board_for(self, seconds: float) -> bool:
        """Whether the last look began this long after the wait did."""
        return self._looked_at - self._waiting_since >= seconds

    def _won(self) -> Won:
        self._last_move = None
        return Won()


def lets_all_cards_go_home(hint: Hint, auto: Auto = Auto.GREEDY) -> bool:
    """Whether this rule sends every card home after the move."""
    rules = replace(hint.plan.rules, auto=auto)
    board = rules.play(*hint.step)
    return sum(board.foundations) + len(rules.automatic_moves(board)) == len(DECK)


class _LastMove:
    """A move that lets every card go home, and what the table has shown since."""

    def __init__(
        self,
        screen: Screen,
        clock: Clock,
        hint: Hint,
        game: GameState,
        was_tried: bool,
        was_touched: bool,
    ) -> None:
        self._clock, self._hint = clock, hint
        self._was_tried, self._was_touched = was_tried, was_touched
        self._before, self._profile = game.reading, game.profile
        self._glancer = Glancer(screen, game.reading.area, game.reading.picture)
        self.saw_them_leave, self._looked_at = False, -LOOK_EVERY

    def look(self) -> None:
        if not self.saw_them_leave and self._clock.now() >= self._looked_at + LOOK_EVERY:
            self._looked_at, picture = self._clock.now(), self._glancer.new_picture()
            self.saw_them_leave = picture is not None and self._have_left(picture)

    def has_cleared_the_table(self) -> bool:
        """With no board in view: whether the cards were taken away, and not merely hidden."""
        self.look()
        may_have_won = self._was_touched and self._needs_no_other_move()
        return self.saw_them_leave or (
            may_have_won and not cards_in_view(self._glancer.picture, self._before)
        )

    def is_dealt_again(self, board: Board) -> bool:
        """Some apps deal again as soon as a game is won. An undo takes back only a few cards."""
        return self._was_tried and sum(board.foundations) < sum(self._hint.board.foundations) / 2

    def _have_left(self, picture: Picture) -> bool:
        """The bare table shows, most cards have gone from it, and the foundations have changed."""
        before, layout = self._before, self._before.layout
        if picture.shape != before.picture.shape:
            return False
        in_play = len(DECK) - sum(before.board.foundations)
        unfinished = [
            place
            for place, suit in zip(layout.foundations, before.suits_at_home, strict=True)
            if suit is None or before.board.height(suit) < Rank.KING
        ]
        return (
            not differs(picture, before.picture, layout.aisle, HIDDEN)
            and all(differs(picture, before.picture, place) for place in unfinished)
            and len(cards_in_view(picture, before)) <= STILL_FLYING * in_play
        )

    def _needs_no_other_move(self) -> bool:
        auto, sent = self._profile.auto, self._profile.auto_moves.sent
        may_send_only_low_cards = not auto.is_sure and all(each.is_low for each in sent)
        return lets_all_cards_go_home(
            self._hint, Auto.NONE if may_send_only_low_cards else self._profile.auto_in_effect
        )
