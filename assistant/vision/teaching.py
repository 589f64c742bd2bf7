"""Cuts a deck from a picture whose board the player gives, unless that board cannot be right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations

import numpy as np

from assistant.game import CELLS, COLUMNS, Board, Card, Rank
from assistant.geometry import Rect, Side
from assistant.vision.assignment import SURE, Costs, card_lead, lead, ranks_and_suits
from assistant.vision.decks.learned import FEWEST_SHARED, LearnedDeck
from assistant.vision.evidence.naming import Namer
from assistant.vision.first_sight import read_picture
from assistant.vision.layout.candidates import Candidate, CardBox, Table, find_tables
from assistant.vision.layout.edges import close_look, rough_looks
from assistant.vision.picture import Picture
from assistant.vision.reading import Cause, NoBoard, Reading

MOST_MISREAD = 26  # two whole suits may be taken for each other; more is another board
RANK_LEAD = 2.0  # nats over the next rank: the naming net has seen something, if not what it thinks
LARGEST_RANK = 5  # cards: if the naming net gives more of them one rank, it cannot read them
FEWEST_PAIRS = 10  # that it gives one rank, to judge a board by
AGREEMENT = 0.3  # of those pairs share a rank in the true board; in another deal 6% do

CHECK_THE_BOARD = "Give the board exactly as the picture shows it."
INSIST = "Check the board. If it is right and the card was misread, add --force."


@dataclass(frozen=True, slots=True)
class Misfit:
    """The board is not the one in the picture."""

    reason: str
    remedy: str = CHECK_THE_BOARD

    def __str__(self) -> str:
        return f"That board does not fit the picture: {self.reason}. {self.remedy}"


def teach(
    picture: Picture, board: Board, decks: Sequence[LearnedDeck] = (), *, insists: bool = False
) -> LearnedDeck | Misfit | NoBoard:
    """`decks` are those already learned, which must not be contradicted.

    A player who `insists` outranks a reading on the cards' names, but not on the table as a whole.
    """
    seen = read_picture(picture)
    shown = _in_reading(seen, board) if isinstance(seen, Reading) else None
    if shown is None or (insists and isinstance(shown, Misfit)):
        shown = _in_a_candidate(picture, board, insists)
    if shown is None or isinstance(shown, Misfit):
        return shown or (
            seen if isinstance(seen, NoBoard) else NoBoard(Cause.NO_LAYOUT, "no table is in view")
        )
    deck = replace(LearnedDeck.cut(picture, shown), taught=True)
    if len(deck.patches) < FEWEST_SHARED:
        return NoBoard(
            Cause.ILLEGIBLE, "too few cards show enough to be learned", "Learn from a new deal."
        )
    others = [other for other in decks if not (insists and other.resembles(deck))]
    return _contradiction(picture, board, seen, others) or deck


def _contradiction(
    picture: Picture, board: Board, unaided: Reading | NoBoard, decks: Sequence[LearnedDeck]
) -> Misfit | None:
    """What one of these decks has against the board."""
    seen = read_picture(picture, decks=decks) if decks else unaided
    if isinstance(seen, NoBoard) or seen == unaided:
        return None
    if not isinstance(fault := _in_reading(seen, board), Misfit):
        return None
    names = (deck.name for deck in decks if read_picture(picture, decks=[deck]) == seen)
    return Misfit(
        f"by the deck {next(names, 'that is saved')}, {fault.reason}",
        "Check the board or, if that deck is mistaken, forget it with decks --forget.",
    )


def _in_reading(reading: Reading, board: Board) -> Mapping[Card, Rect] | Misfit:
    """Where each card of the board shows, if it differs from the reading only in its doubts."""
    shown = reading.shown()
    parts, faults = dict(shown), []
    for pile in COLUMNS + CELLS:
        ours, theirs = reading.board.cards(pile), board.cards(pile)
        if len(ours) != len(theirs):
            return Misfit(f"{pile} shows {_cards(len(ours))}, not {len(theirs)}")
        for seen, given in zip(ours, theirs, strict=True):
            if given not in reading.alike(seen):
                faults.append(f"{pile} shows {seen.name} where the board has {given.name}")
            parts[given] = shown[seen]
    if faults:
        remedy = CHECK_THE_BOARD if len(faults) > MOST_MISREAD else INSIST
        return Misfit(f"{faults[0]}, and {len(faults)} cards differ in all", remedy)
    return parts


def _in_a_candidate(
    picture: Picture, board: Board, insists: bool
) -> Mapping[Card, Rect] | Misfit | None:
    """The same from the piles' sizes alone. None if there is no table."""
    faults = []
    for rough in chain.from_iterable(rough_looks(picture)):
        for table in find_tables(close_look(picture, rough))[:1]:
            candidate = _fanned_as(table, board)
            if isinstance(candidate, Misfit):
                faults.append(candidate)
                continue
            boxes = candidate.boxes
            named = dict(zip(boxes, Namer(picture, boxes).costs(boxes), strict=True))
            placed = dict(zip(chain(*board.columns), chain(*candidate.columns), strict=True))
            placed |= _in_cells(candidate, named, board)
            by_card = {card: named[box] for card, box in placed.items()}
            return (
                _other_deal(by_card)
                or (None if insists else _swap(by_card))
                or {card: box.part for card, box in placed.items()}
            )
    return next(iter(faults), None)


def _fanned_as(table: Table, board: Board) -> Candidate | Misfit:
    """A court's frame may pass for a card, so a column need not be fanned in its likeliest way."""
    chosen = []
    for pile, fans in zip(COLUMNS, table.fans, strict=True):
        size, likely = len(board.cards(pile)), (f for f in fans if f.cost < fans[0].cost + SURE)
        if (
            fan := next((fan for fan in likely if len(fan.tops) == len(fan) == size), None)
        ) is None:
            return Misfit(
                f"{pile} seems to show {_cards(len(fans[0]))}, not {size}",
                "Check the board. If it is right, enlarge the game or try a new deal.",
            )
        chosen.append(fan)
    return Candidate(table, tuple(chosen))


def _in_cells(
    candidate: Candidate, named: Mapping[CardBox, Costs], board: Board
) -> dict[Card, CardBox]:
    """Nothing, unless just one side of the top row is filled as the cells are."""
    filled = {box.rect: box for box in candidate.table.top_row if card_lead(named[box]) > 0}
    sides = [
        cells
        for cells in (replace(candidate.layout, foundations_side=side).cells for side in Side)
        if [place in filled for place in cells] == [card is not None for card in board.cells]
    ]
    if len(sides) != 1:
        return {}
    return {card: filled[place] for card, place in zip(board.cells, sides[0], strict=True) if card}


def _other_deal(named: Mapping[Card, Costs]) -> Misfit | None:
    """Every new deal has piles of the same sizes, so these cannot expose a wrong deal number.

    But even a naming net that misreads a deck gives the cards of one rank the same wrong name.
    """
    alike: defaultdict[Rank, list[Card]] = defaultdict(list)
    for card, rank in _ranks(named, RANK_LEAD).items():
        alike[rank].append(card)
    groups = (cards for cards in alike.values() if len(cards) <= LARGEST_RANK)
    agreed = [a.rank is b.rank for cards in groups for a, b in combinations(cards, 2)]
    if len(agreed) >= FEWEST_PAIRS and np.mean(agreed) < AGREEMENT:
        return Misfit("cards that look alike in the picture have different ranks in the board")
    return None


def _swap(named: Mapping[Card, Costs]) -> Misfit | None:
    """A slip in a board file. Only figures can show it: they read the same in any language."""
    sure = {card: rank for card, rank in _ranks(named, SURE).items() if Rank.ACE < rank < Rank.JACK}
    for one, other in combinations(sure, 2):
        if one.rank is not other.rank and (sure[one], sure[other]) == (other.rank, one.rank):
            return Misfit(f"{one.name} and {other.name} lie the other way round", INSIST)
    return None


def _ranks(named: Mapping[Card, Costs], least_lead: float) -> dict[Card, Rank]:
    """The rank that the naming net gives each card, where it has this lead over the next."""
    ranks = {card: ranks_and_suits(costs)[0] for card, costs in named.items()}
    return {c: Rank(int(r.argmin()) + 1) for c, r in ranks.items() if lead(r) > least_lead}


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"
