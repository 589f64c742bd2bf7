"""FreeCell itself: cards, boards, moves, rules and numbered deals, as frozen values.

>>> board = deal(1)
>>> move = Move(Pile.COLUMN_1, Pile.CELL_A)
>>> describe(board, move)
'6♠ from column 1 to cell a'
>>> Rules().play(board, move).cells
(Card.parse('6S'), None, None, None)
"""

from assistant.game.board import Board
from assistant.game.cards import DECK, Card, Rank, Suit
from assistant.game.deals import LAST_DEAL, deal
from assistant.game.faults import BoardError
from assistant.game.goals import Goal
from assistant.game.notation import describe, standard_notation
from assistant.game.piles import CELLS, COLUMNS, Move, Pile
from assistant.game.rules import Auto, IllegalMoveError, Rules, Runs
from assistant.game.variants import Variant

__all__ = [
    "CELLS",
    "COLUMNS",
    "DECK",
    "LAST_DEAL",
    "Auto",
    "Board",
    "BoardError",
    "Card",
    "Goal",
    "IllegalMoveError",
    "Move",
    "Pile",
    "Rank",
    "Rules",
    "Runs",
    "Suit",
    "Variant",
    "deal",
    "describe",
    "standard_notation",
]
