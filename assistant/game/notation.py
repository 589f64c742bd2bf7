"""A move in words, and in the notation that solvers share. Both take the board before the move."""

from assistant.game.board import Board
from assistant.game.piles import Move, Pile


def describe(board: Board, move: Move) -> str:
    """As one player tells another: "7♥ 6♠ from column 3 onto 8♣"."""
    cards = " ".join(card.name for card in board.moved_cards(move))
    source = "its foundation" if move.source is Pile.HOME else move.source
    return f"{cards} from {source} {_destination(board, move.target)}"


def standard_notation(board: Board, move: Move) -> str:
    """Source, then target: "3a", "7h".

    Only a run that goes to an empty column needs its length said. As in Freecell Solver's
    extended notation, that follows a "v", in hexadecimal: "38v4". A card that is taken back is
    named: "h3(5H)".
    """
    if move.source is Pile.HOME:
        return f"h{move.target.value}({board.moved_cards(move)[0]})"
    needs_count = move.count > 1 and move.target.is_column and not board.cards(move.target)
    return f"{move.source.value}{move.target.value}" + (f"v{move.count:x}" if needs_count else "")


def _destination(board: Board, target: Pile) -> str:
    if target is Pile.HOME:
        return "to its foundation"
    if there := board.cards(target):
        return f"onto {there[-1].name}"
    return f"to empty {target}" if target.is_column else f"to {target}"
