"""Which cards an app sends home by itself. Rules differ, but all go by how a card stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.analysis.history import Turn
from assistant.game import CELLS, COLUMNS, Auto, Board, Card, Pile, Rank, Suit

RASH_LEAD = 3  # ranks over the other colour, at which no safe rule sends a card
OWN_COLOUR_LEAD = 3  # ranks over its own colour, beyond which some safe rules hold a card back


class Safety(NamedTuple):
    """Of a card that could go home."""

    lead: int  # over the other colour's lower foundation, from 1 to `RASH_LEAD`
    outruns_own_colour: bool
    is_low: bool  # many apps send aces and twos whatever else is home

    @classmethod
    def of(cls, card: Card, board: Board) -> Safety:
        own, other = (
            card.rank - min(board.height(suit) for suit in Suit if suit.is_red == is_red)
            for is_red in (card.suit.is_red, not card.suit.is_red)
        )
        lead = min(max(other, 1), RASH_LEAD)
        return cls(lead, own > OWN_COLOUR_LEAD and lead < RASH_LEAD, card.rank <= Rank.TWO)

    @property
    def is_plainly_safe(self) -> bool:
        return self.lead == 1 and not self.outruns_own_colour

    @property
    def is_safe(self) -> bool:
        return self.is_plainly_safe or self.is_low

    @property
    def is_rash(self) -> bool:
        return self.lead == RASH_LEAD


@dataclass(frozen=True, slots=True)
class AutoMoves:
    """What an app has been seen to do."""

    sent: frozenset[Safety] = frozenset()
    not_sent: frozenset[Safety] = frozenset()
    last_quiet_board: Board | None = None  # the latest board from which it sent nothing

    def may_follow(self, board: Board) -> bool:
        """Whether the app could be about to send a card home, for all that has been seen."""
        return bool(self._open_safeties(board))

    def is_likely(self, board: Board, believed: Auto) -> bool:
        """Whether it probably is. Until one is seen to do otherwise, an app sends safe cards."""
        return any(
            believed is Auto.GREEDY or safety.is_safe or safety in self.sent - self.not_sent
            for safety in self._open_safeties(board)
        )

    def after(self, turns: Sequence[Turn]) -> AutoMoves:
        """With what the last of these turns shows."""
        turn = turns[-1]
        # Most apps send nothing before the first move, and KPat nothing after a move home.
        had_its_chance = len(turns) > 1 and turns[-2].move.target is not Pile.HOME
        not_sent = {Safety.of(card, turn.board) for card in _playable(turn.board) if had_its_chance}
        # The order in which cards went is a guess, so each gets the benefit of all the others.
        sent = {Safety.of(step.cards[0], turn.end) for step in turn.sent_home}
        return AutoMoves(
            self.sent | sent, self.not_sent | not_sent, turn.board if had_its_chance else None
        )

    def rule(self, believed: Auto) -> Auto:
        """The one to plan by."""
        if not self.sent and any(safety.is_plainly_safe for safety in self.not_sent):
            return Auto.NONE
        has_sent_rashly = any(safety.is_rash for safety in self.sent)
        if (has_sent_rashly or believed is Auto.GREEDY) and not self.not_sent:
            return Auto.GREEDY
        return Auto.SAFE if self.sent or believed is Auto.GREEDY else believed

    def _open_safeties(self, board: Board) -> set[Safety]:
        """Of the cards that could go home, less those that the app has shown that it leaves."""
        cards = _playable(board)
        if self.last_quiet_board and self.last_quiet_board.foundations == board.foundations:
            cards -= _playable(self.last_quiet_board)
        safeties = {Safety.of(card, board) for card in cards} - (self.not_sent - self.sent)
        # Only an app that sends every card sends a rash one.
        return {s for s in safeties if not (self.not_sent and s.is_rash and s not in self.sent)}


def _playable(board: Board) -> set[Card]:
    exposed = (card for pile in COLUMNS + CELLS for card in board.cards(pile)[-1:])
    return {card for card in exposed if board.height(card.suit) + 1 == card.rank}
