"""Reads a board in a deck that has never been seen: find, lay out, name, account, confirm."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK, Rank
from assistant.geometry import Side
from assistant.vision.assignment import LEGIBLE, NOTHING, SURE, Assignment, Costs, legibility
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.decks.matching import informed
from assistant.vision.evidence.checks import (
    are_colours_known,
    are_suits_true_to_shape,
    fits,
    may_hide_a_card,
)
from assistant.vision.evidence.naming import name_glimpses
from assistant.vision.evidence.weighing import remembered, settled
from assistant.vision.layout.candidates import Candidate, CardBox, tables
from assistant.vision.picture import Picture, from_array, load
from assistant.vision.reading import Cause, Mark, NoBoard, Reading

LEANING = 0.7 * SURE  # the lead with which stray lines are told from cards, before a second look
# Where the top row fits either way round, only habit can tell: most apps have foundations on the
# right, and players seldom put an ace in a cell. Neither is enough alone to be sure.
UNUSUAL = 0.6 * SURE
AGAINST_KNOWLEDGE = 2 * SURE  # only cards that cannot lie the known way round outweigh this

PLAINER = "Enlarge the game, choose a plainer deck, or teach this one with `learn`."
UNCOUNTED = NoBoard(Cause.ILLEGIBLE, "some cards are too unclear to count", PLAINER)
COLOURLESS = NoBoard(Cause.ILLEGIBLE, "the red suits cannot be told from the black ones", PLAINER)
NO_CARDS = NoBoard(
    Cause.NO_CARDS,
    "no cards are in view",
    "Show the whole game, with cards 45 pixels wide or more.",
)


def read(source: str | PathLike[str] | NDArray[np.uint8]) -> Reading | NoBoard:
    """The board in a picture file, or in an array of pixels. Any thread may call this.

    An array holds bytes by row and column: grey, or blue, green and red as in OpenCV, with or
    without a fourth channel. Raises `PictureError` for what is no picture, and `OSError` for a
    file that cannot be opened.
    """
    return read_picture(load(source) if isinstance(source, str | PathLike) else from_array(source))


def read_picture(
    picture: Picture,
    *,
    previous: Reading | None = None,
    foundations: Side | None = None,
    decks: Sequence[LearnedDeck] = (),
) -> Reading | NoBoard:
    """The board anywhere in this picture.

    `previous`, an earlier reading, may settle cards that have since been covered. `foundations`
    is their side, if known: it matters only while the top row holds nothing but aces. If one of
    the `decks` is on the table, its cards rule out those that look different.
    """
    refusals = list[NoBoard]()
    for table in tables(picture):
        seen = (
            table
            if isinstance(table, NoBoard)
            else _read_table(picture, table, previous, foundations, decks)
        )
        # If only the sides are unknown, the cards are all there, so no other table can be the game.
        if isinstance(seen, Reading) or seen.cause is Cause.SIDES_UNKNOWN:
            return seen
        # Cards that were named, and found illegible, say more than any other refusal.
        is_telling = seen.cause is Cause.ILLEGIBLE and isinstance(table, Candidate)
        refusals.insert(0 if is_telling else len(refusals), seen)
    return next(iter(refusals), NO_CARDS)


def _read_table(
    picture: Picture,
    table: Candidate,
    previous: Reading | None,
    side: Side | None,
    decks: Sequence[LearnedDeck],
) -> Reading | NoBoard:
    named = name_glimpses(picture, table.glimpses)
    costs = informed(picture, table, named, decks)
    # From the right, so that an empty top row, which fits either way round, has its cells first.
    accounts = [
        replace(found, cost=found.cost + _strangeness(found.reading, side))
        for found in table.accounts(costs, picture)[::-1]
    ]
    accounts.sort(key=lambda found: found.cost)
    if accounts and accounts[0].shape_lead > LEANING:
        # A stray line cuts short the card that it lies across, which is worth another look.
        tidied = table.without(
            {
                s.rect
                for s, a in accounts[0].answers
                if a == NOTHING and legibility(s.costs) < LEGIBLE
            }
        )
        if tidied != table:
            return _read_table(picture, tidied, previous, side, decks)
    seen = _confirmed(accounts, table, previous, is_learned=costs is not named)
    if isinstance(seen, NoBoard):
        return replace(seen, marks=tuple(map(_best_guess, table.glimpses, costs)))
    return seen


def _confirmed(
    accounts: list[Assignment], table: Candidate, previous: Reading | None, *, is_learned: bool
) -> Reading | NoBoard:
    if not accounts:
        return table.obstacle or NoBoard(
            Cause.NOT_ONE_DECK, "some of the 52 cards are out of sight"
        )
    best, *rivals = accounts
    if not fits(best, table) or not fits(found := settled(best), table):
        return table.obstacle or NoBoard(
            Cause.NOT_ONE_DECK, "the cards in view do not add up to one whole deck"
        )
    if found.shape_lead < SURE:
        return table.obstacle or UNCOUNTED
    if may_hide_a_card(found):
        return table.obstacle or NoBoard(
            Cause.COVERED, "something, such as the pointer, covers a card"
        )
    if any(r.cost < best.cost + SURE and r.reading.board != best.reading.board for r in rivals):
        detail = "the cells cannot yet be told from the foundations"
        return NoBoard(Cause.SIDES_UNKNOWN, detail, "Put a card in a cell.", table.layout)
    found = remembered(found, previous)
    reading = found.reading
    if not are_colours_known(reading) or not (is_learned or are_suits_true_to_shape(reading)):
        return COLOURLESS
    return replace(reading, doubts=found.close_calls) if reading.doubts else reading


def _best_guess(glimpse: CardBox, costs: Costs) -> Mark:
    best, second = np.argsort(costs)[:2]
    name = "--" if best == NOTHING else str(DECK[best])
    return Mark(glimpse.part, f"{name} {costs[second] - costs[best]:.0f}")


def _strangeness(reading: Reading, known_side: Side | None) -> float:
    side = reading.layout.foundations_side
    if known_side:
        return 0 if side is known_side else AGAINST_KNOWLEDGE
    aces_in_cells = sum(card.rank is Rank.ACE for card in reading.board.cells if card)
    is_one_row = len({place.top for place in reading.layout.top_row}) == 1
    return UNUSUAL * (aces_in_cells + (is_one_row and side is Side.LEFT))
