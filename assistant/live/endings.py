"""Evidence of a win, in the many apps that never show four kings at rest."""

from __future__ import annotations

from assistant.game import DECK, Auto, Board, Rank, Rules
from assistant.hints.hint import Hint
from assistant.live.seat import Seat
from assistant.profiles.profile import Profile
from assistant.vision import Reading
from assistant.vision.picture import Picture
from assistant.vision.tracking.changes import cards_in_view, differs

HIDDEN = 0.5  # of the aisle between the rows: a banner covers less, and an advertisement more
STRAGGLERS = 0.25  # of the cards: an alert can freeze the picture before the last have flown
LOOK_EVERY = 0.04  # seconds: quicker than any app sends a card home


class Witness:
    """Watches the table after a move that lets every card go home."""

    def __init__(self, seat: Seat, hint: Hint, before: Reading) -> None:
        self._seat, self._hint, self._before = seat, hint, before
        self._is_on_duty = finishes(hint)
        self._saw_them_leave, self._looked = False, -LOOK_EVERY

    def look(self) -> None:
        """To be called often while the cards may be flying."""
        now = self._seat.clock.now()
        if self._is_on_duty and not self._saw_them_leave and now >= self._looked + LOOK_EVERY:
            self._looked = now
            self._saw_them_leave = self._have_left(self._seat.desktop.screen.capture())

    def saw_a_win(self) -> bool:
        """With no board in view: whether the cards were taken away, and not merely hidden."""
        lookout = self._seat.lookout
        if not (self._is_on_duty and lookout.is_game_uncovered()):
            return False
        self.look()
        return self._saw_them_leave or (
            self._needs_no_other_move(lookout.profile)
            and not cards_in_view(self._seat.desktop.screen.capture(), self._before)
        )

    def is_dealt_again(self, board: Board) -> bool:
        """Some apps deal again as soon as a game is won. An undo takes back only a few cards."""
        return self._is_on_duty and sum(board.foundations) < sum(self._hint.board.foundations) / 2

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
            and len(cards_in_view(picture, before)) <= STRAGGLERS * in_play
        )

    def _needs_no_other_move(self, profile: Profile) -> bool:
        auto = self._seat.adviser.rules(profile).auto
        if profile.is_auto_guessed and all(each.is_low for each in profile.sending.sent):
            auto = Auto.NONE  # some apps send only aces and twos
        return finishes(self._hint, auto)


def finishes(hint: Hint, auto: Auto = Auto.GREEDY) -> bool:
    """Whether this rule sends every card home after the move."""
    board = Rules().play(hint.board, hint.move)
    return sum(board.foundations) + len(Rules(auto=auto).automatic_moves(board)) == len(DECK)
