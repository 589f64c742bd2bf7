"""Random mid-game boards, and a printer for each form that a board is read from."""

import json
import re
from itertools import zip_longest
from random import Random

from hypothesis import strategies as st

from assistant.game import DECK, Board, Rules, Suit, deal

DEALT_DEPTHS = (7, 7, 7, 7, 6, 6, 6, 6)
SHORTEST_GAME = 8  # cards still in play: fewer would make no columns worth the name


def played_board(seed):
    """One that a game could lead to: what lies deeper than the deal is a run."""
    random = Random(seed)
    while True:
        cards, cells, heights = _off_the_columns(random)
        columns = [[] for _ in range(8)]
        for card in cards:
            runs = [column for column in columns if column and card.stacks_on(column[-1])]
            roomy = [c for c, depth in zip(columns, DEALT_DEPTHS, strict=True) if len(c) < depth]
            if runs or roomy:
                random.choice(runs or roomy[: random.randint(1, 8)]).append(card)
        if sum(map(len, columns)) == len(cards) >= SHORTEST_GAME:
            return Board(tuple(map(tuple, columns)), cells, heights)


def _off_the_columns(random):
    most = random.choice([0, 1, 3, 6, 12])
    heights = tuple(random.randint(most // 2, most) for _ in Suit)
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    random.shuffle(cards)
    return cards, tuple(cards.pop() if random.random() < 0.5 else None for _ in range(4)), heights


played_boards = st.integers(0, 2**32).map(played_board)


def words(cards, gap="-"):
    return [str(card) if card else gap for card in cards]


def home(board, suit):
    return [card for card in DECK if card.suit is suit and card.rank <= board.height(suit)]


def tops(board):
    return [cards[-1] if (cards := home(board, suit)) else None for suit in Suit]


def top_lines(board):
    return str(board).splitlines()[:2]


def rows(board):
    return list(zip_longest(*board.columns))


def aligned(row, width=3):
    return "".join(word.ljust(width) for word in words(row, "")).rstrip()


def text(*lines):
    return "".join(f"{line}\n" for line in lines)


def solver_parseable(board):
    founds, _, *columns = str(board).splitlines()
    cells = "".join(word.rjust(4) for word in words(board.cells, ""))
    return text("-=-=-=-=-=-=-", "", founds + " ", f"Freecells:{cells}", *columns, "", "=" * 20)


def solver_picture(board):
    def fields(row):
        return "".join(word.rjust(3) + " " for word in words(row, ""))

    top = fields(board.cells) + " " * 8 + top_lines(board)[0].removeprefix("Foundations: ")
    return text(top, "--- " * 4, "", "", " -- " * 8, *map(fields, rows(board)))


def numbered_columns(board):
    columns = (f"Column {n}: {', '.join(words(c))}" for n, c in enumerate(board.columns, 1))
    return text(*columns, *top_lines(board))


def piles_by_letter(board):
    kinds = {
        "F": [home(board, suit) for suit in Suit],
        "O": [[card] if card else [] for card in board.cells],
        "C": board.columns,
    }
    return text(
        *(
            f"{letter}{number}: {', '.join(words(pile))}".rstrip()
            for letter, piles in kinds.items()
            for number, pile in enumerate(piles, 1)
        )
    )


def headed_rows(board):
    return text(*top_lines(board), aligned(range(1, 9)), *map(aligned, rows(board)))


def table(board):
    lines = [range(1, 9), ["---"] * 8, *rows(board)]
    return text(*top_lines(board), *(f"| {' | '.join(words(line, ''))} |" for line in lines))


def pysol(board):
    founds = [f"{top.suit.letter}-{top.rank.letter}" for top in tops(board) if top]
    return text(
        *([f"Founds: {' '.join(founds)}"] if founds else []),
        f"FC: {' '.join(words(board.cells))}",
        *(" ".join(words(column)) for column in board.columns),
    )


def patsolve(board):
    piles = [*board.columns, board.cells, filter(None, tops(board))]
    return text(*(" ".join(words(pile)) for pile in piles))


def plain_rows(board):
    return text(*top_lines(board), *map(aligned, rows(board)))


def wide_rows(board):
    return text(*top_lines(board), *(aligned(row, 5) for row in rows(board)))


def dashed_rows(board):
    return text(*top_lines(board), *(" ".join(words(row, "--")) for row in rows(board)))


def tabbed_rows(board):
    return text(*top_lines(board), *("\t".join(words(row, "")) for row in rows(board)))


def rows_under_top_row(board):
    return text(*map(aligned, [[*board.cells, *tops(board)], *rows(board)]))


def headed_piles(board):
    cells, home = (" ".join(words(cards, "--")) for cards in (board.cells, tops(board)))
    numbers = " ".join(f"0{number}" for number in range(8))
    columns = (" ".join(words(row, "--")) for row in rows(board))
    return text("CC DD HH SS", home, "", "aa bb cc dd", cells, "", numbers, *columns)


def json_piles(board, indent=None):
    piles = {
        "cells": [card and str(card) for card in board.cells],
        "tableau piles": [words(column) for column in board.columns],
        "foundations": {suit.name.lower(): board.height(suit) for suit in Suit},
        "moves": ["3a", "2h"],
    }
    return text(json.dumps(piles, indent=indent))


def indented_json(board):
    return json_piles(board, indent=2)


def collapsed(written):
    """As a web page shows it."""
    return text(*(" ".join(line.split()) for line in written.splitlines()))


# These say what each line is, so they are never ambiguous.
CERTAIN_FORMS = [str, solver_parseable, solver_picture, numbered_columns, piles_by_letter]
CERTAIN_FORMS += [headed_rows, table, headed_piles, json_piles, indented_json]
# These leave it to be found out, and for a few boards it cannot be.
BARE_FORMS = [pysol, patsolve, plain_rows, wide_rows, dashed_rows, tabbed_rows, rows_under_top_row]

SPELLINGS = {
    "lower case": lambda card: str(card).lower(),
    "ten as 10": lambda card: card.rank.sign + card.suit.letter,
    "ten as 0": lambda card: str(card).replace("T", "0"),
    "signs": lambda card: card.name,
    "emoji": lambda card: card.name + "\ufe0f",
    "hollow signs": lambda card: card.rank.letter + "♧♢♡♤"[card.suit],
    "suit first": lambda card: card.suit.letter + card.rank.letter,
    "sign first": lambda card: card.suit.sign + card.rank.sign,
    "1 to 13": lambda card: f"{card.suit.letter}{card.rank.value}",
    "0 to 12": lambda card: f"{card.suit.letter}{card.rank - 1}",
    "words": lambda card: f"{card.rank.name} of {card.suit.name}".title(),
    "figures and words": lambda card: f"{card.rank.sign} of {card.suit.name.lower()}",
}


def respelled(written, spelling):
    spelled = {str(card): SPELLINGS[spelling](card) for card in DECK}
    return re.sub(r"\b\w\w\b", lambda word: spelled.get(word[0], word[0]), written)


def kpat_game(number, choices):
    """The boards of a random game, and the moves that each state of its save holds."""
    rules, boards = Rules(), [deal(number)]
    states = ["".join(_move(f"store{n}", 0, cards) for n, cards in enumerate(boards[0].columns))]
    for choice in choices:
        board = boards[-1]
        if moves := rules.moves(board):
            move = moves[choice % len(moves)]
            cards, target = board.moved_cards(move), move.target
            if target.is_column or target.is_cell:
                pile = f"{'store' if target.is_column else 'freecell'}{target.index}"
                states.append(_move(pile, len(board.cards(target)), cards))
            else:
                states.append(_move(f"target{3 - cards[0].suit}", cards[0].rank - 1, cards))
            boards.append(rules.play(board, move))
    return boards, states


def kpat_save(states, current):
    marks = [' current="true"' * (at == current) for at in range(len(states))]
    return text(
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<kpat-game game-type="freecell" deal-number="7">',
        *(f"<state{mark}>\n{moves}</state>" for mark, moves in zip(marks, states, strict=True)),
        "</kpat-game>",
    )


def _move(pile, position, cards):
    tags = (f'<card suit="{c.suit.name.lower()}" rank="{c.rank.name.lower()}"/>' for c in cards)
    return text(f'<move pile="{pile}" position="{position}">', *tags, "</move>")


def kpat_legacy_save(board, numbered_by_kind=False):
    cells = [[card] if card else [] for card in board.cells]
    kinds = [(9, cells), (1, board.columns), (13, [home(board, suit) for suit in Suit])]
    piles = (
        f'<pile index="{index}">'
        + "".join(f'<card suit="{c.suit.value}" value="{c.rank.value}"/>' for c in pile)
        + "</pile>"
        for first, kind in kinds
        for index, pile in enumerate(kind, 1 if numbered_by_kind else first)
    )
    return text('<?xml version="1.0"?>', "<!DOCTYPE kpat>", '<dealer id="3">', *piles, "</dealer>")
