"""Reads moves in standard notation. Each needs the board that it is made on."""

import re
from collections.abc import Iterator

from assistant.game.board import Board
from assistant.game.cards import Card
from assistant.game.faults import quoted
from assistant.game.notation import standard_notation
from assistant.game.piles import Move, Pile
from assistant.game.rules import Auto, IllegalMoveError, Rules

MOST_MOVES = 1000  # far more than any game takes

_MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-d])|\(((?:10|[2-9atjqk])[cdhs])\))?")
_NO_MOVE = re.compile(r"#.*|\b\d+[.)](?=\s)|[,;]")  # comments, the numbers of moves, and commas


def moves_in(text: str, board: Board, rules: Rules) -> Iterator[tuple[Board, Move]]:
    """The player's moves, each with the board before it. Raises `ValueError` at a bad one.

    The cards that the app sends home by itself may be listed, or left out.
    """
    words = _NO_MOVE.sub(" ", text.lower()).split()
    if len(words) > MOST_MOVES:
        raise ValueError(f"it has over {MOST_MOVES} moves; give those of one game")
    done = 0
    while done < len(words):
        try:
            move = move_written(words[done], board, rules)
            after = rules.play(board, move)
        except ValueError as fault:
            may_omit = isinstance(fault, IllegalMoveError) and rules.auto is Auto.NONE and done
            remedy = "; if the app sent cards home by itself, say so with --auto" * bool(may_omit)
            raise ValueError(f"move {done + 1}, {quoted(words[done])}: {fault}{remedy}") from None
        yield board, move
        board, sent, done = after, [], done + 1
        for automatic in rules.automatic_moves(board):
            sent.append(standard_notation(board, automatic))
            board = rules.play(board, automatic)
        if sorted(words[done : done + len(sent)]) == sorted(sent):
            done += len(sent)


def move_written(word: str, board: Board, rules: Rules) -> Move:
    """Onto a card it is the run that fits. It may be illegal."""
    if not (parts := _MOVE.fullmatch(word.lower())):
        raise ValueError("a move is its source and then its target, as in 3a, 72 or bh")
    source, target = Pile(parts[1]), Pile(parts[2])
    if source is Pile.HOME:
        card = Card.parse(parts[4]) if parts[4] else None
        if rules.take_back and not (card and card.rank == board.height(card.suit)):
            raise ValueError("name the card that lies on top of its foundation, as in h3(5H)")
        return Move(source, target, suit=card and card.suit)
    if parts[3]:
        return Move(source, target, int(parts[3], 16))
    cards, onto = board.cards(source), board.cards(target)[-1:] if target.is_column else ()
    fitting = (
        n for n, card in enumerate(cards[::-1], 1) if onto and rules.game.stacks(card, *onto)
    )
    return Move(source, target, next(fitting, 1))
