"""A board as it lies on a table."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Rules, Suit

USUAL_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Position:
    """A board, and which suit each foundation holds: as in most apps, an ace may take any."""

    board: Board
    suits: tuple[Suit | None, ...]

    @classmethod
    def of(cls, board: Board) -> Position:
        started = [suit for suit in Suit if board.height(suit)]
        return cls(board, (*started, *[None] * (len(Suit) - len(started))))

    def after(
        self, move: Move, foundation: int | None = None, rules: Rules = USUAL_RULES
    ) -> Position:
        """An ace that goes home takes `foundation` if that is empty, or else the leftmost."""
        board = rules.play(self.board, move)
        suits, suit = list(self.suits), self.board.moved_cards(move)[0].suit
        if move.target is Pile.HOME and suit not in suits:
            if foundation is None or suits[foundation] is not None:
                foundation = suits.index(None)
            suits[foundation] = suit
        if move.source is Pile.HOME and not board.height(suit):
            suits[suits.index(suit)] = None
        return Position(board, tuple(suits))

    def lift(self, card: Card, rules: Rules = USUAL_RULES) -> tuple[Pile, tuple[Card, ...]] | None:
        """The card's pile, and the card with those on it, provided that they are a run."""
        for pile in COLUMNS + CELLS:
            if card in (cards := self.board.cards(pile)):
                run = cards[cards.index(card) :]
                return (pile, run) if rules.game.is_run(run) else None
        is_on_top = card.rank == self.board.height(card.suit)
        return (Pile.HOME, (card,)) if rules.take_back and is_on_top else None
