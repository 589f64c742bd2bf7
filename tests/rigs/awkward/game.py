"""One game under the rules that the quirks set."""

from typing import NamedTuple

from assistant.art.position import Position
from assistant.game import Auto, Card, Move, Pile, Rules, Suit

BOUND_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class Step(NamedTuple):
    cards: tuple[Card, ...]
    before: Position
    after: Position


class Game:
    def __init__(self, board, quirks):
        self._quirks = quirks
        self.rules = quirks.rules
        self.position = Position(board, BOUND_SUITS) if quirks.bound else Position.of(board)
        self.moves_made = 0

    @property
    def board(self):
        return self.position.board

    def allows(self, move, foundation=None):
        """`foundation` is the one that the player aimed at, if any."""
        if not self.rules.allows(self.board, move):
            return False
        if self._quirks.home and foundation is not None:
            return False
        if self._quirks.bound and move.target is Pile.HOME and foundation is not None:
            return BOUND_SUITS[foundation] is self.board.moved_cards(move)[0].suit
        return True

    def first_allowed(self, source, targets, count=1):
        return next(filter(self.allows, (Move(source, target, count) for target in targets)), None)

    def play(self, move, foundation=None):
        """The steps taken: the player's move, and then those that the table makes by itself."""
        self.moves_made += 1
        first = self._step(move, foundation)
        return [first, *map(self._step, self._automatic_moves())]

    def _automatic_moves(self):
        if self._quirks.clears:
            moves = Rules(auto=Auto.GREEDY).automatic_moves(self.board)
            if len(moves) == sum(len(self.board.cards(p)) for p in Pile if p is not Pile.HOME):
                return moves
        return self.rules.automatic_moves(self.board)

    def _step(self, move, foundation=None):
        before, self.position = self.position, self.position.after(move, foundation)
        return Step(before.board.moved_cards(move), before, self.position)
