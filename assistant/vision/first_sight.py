"""Reads a board in a deck that has never been seen: find, lay out, name, account, confirm."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from assistant.game import DECK, Rank, Suit
from assistant.vision.accounting import NOTHING, SURE, Account, Costs
from assistant.vision.learned import LearnedDeck
from assistant.vision.naming import name_glimpses
from assistant.vision.picture import Picture
from assistant.vision.reading import Mark, NoBoard, Reading, Side
from assistant.vision.recognition import informed
from assistant.vision.settling import colours_in_doubt, remembered, settled
from assistant.vision.tables import Glimpse, Table, tables

MISFIT = 9.0  # a card this unlike its answer was forced on the picture, not read from it
PHANTOM = 3.0  # and so was one that looks this much more like no card than like any
LEANING = 0.7 * SURE  # the lead with which stray lines are told from cards, before a second look
# A card that shows far less than the others may be a stray line, named for one that was missed.
SLIVER, LEGIBLE = 0.5, 1.0  # under this share of the usual step, its rank needs this low a cost
# Squeezed cards may hide the colours of a rank or two. If more are in doubt the namer does not
# understand this deck's suits, and is not to be believed where it is sure.
MOST_COLOURS_IN_DOUBT = 8
# Where the top row fits either way round, only habit can tell: most apps have foundations on the
# right, and players seldom put an ace in a cell. Neither is enough alone to be sure.
UNUSUAL = 0.6 * SURE
AGAINST_KNOWLEDGE = 2 * SURE  # only cards that cannot lie the known way round outweigh this

PLAINER = "Enlarge the game, choose a plainer deck, or teach this one with `learn`."
UNCOUNTED = NoBoard("some cards are too unclear to count", PLAINER)
COLOURLESS = NoBoard("the red suits cannot be told from the black ones", PLAINER)
NO_CARDS = NoBoard(
    "no cards are in view", "Show the whole game, with cards 45 pixels wide or more."
)


def read(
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
        # With `table`, the cards are all there, so no other table can be the game.
        if isinstance(seen, Reading) or seen.table:
            return seen
        refusals.insert(0 if seen in (UNCOUNTED, COLOURLESS) else len(refusals), seen)
    return next(iter(refusals), NO_CARDS)


def _read_table(
    picture: Picture,
    table: Table,
    previous: Reading | None,
    side: Side | None,
    decks: Sequence[LearnedDeck],
) -> Reading | NoBoard:
    costs = informed(picture, table, name_glimpses(picture, table.glimpses), decks)
    # From the right, so that an empty top row, which fits either way round, has its cells first.
    accounts = [
        replace(found, cost=found.cost + _strangeness(found.reading, side))
        for found in table.accounts(costs, picture)[::-1]
    ]
    accounts.sort(key=lambda found: found.cost)
    if accounts and accounts[0].shape_lead > LEANING:
        # A stray line cuts short the card that it lies across, which is worth another look.
        tidied = table.without({s.rect for s, answer in accounts[0].answers if answer == NOTHING})
        if tidied != table:
            return _read_table(picture, tidied, previous, side, decks)
    seen = _confirmed(accounts, table, previous)
    if isinstance(seen, NoBoard):
        return replace(seen, marks=tuple(map(_best_guess, table.glimpses, costs)))
    return seen


def _confirmed(
    accounts: list[Account], table: Table, previous: Reading | None
) -> Reading | NoBoard:
    if not accounts:
        return table.obstacle or NoBoard("some of the 52 cards are out of sight")
    best, *rivals = accounts
    if not _fits(best, table) or not _fits(found := settled(best), table):
        return table.obstacle or NoBoard("the cards in view do not add up to one whole deck")
    if found.shape_lead < SURE:
        return table.obstacle or UNCOUNTED
    if any(r.cost < best.cost + SURE and r.reading.board != best.reading.board for r in rivals):
        reason = "the cells cannot yet be told from the foundations"
        return NoBoard(reason, "Put a card in a cell.", table.layout)
    found = remembered(found, previous)
    if len(colours_in_doubt(found.reading)) > MOST_COLOURS_IN_DOUBT:
        return COLOURLESS
    return (
        replace(found.reading, doubts=found.close_calls) if found.reading.doubts else found.reading
    )


def _best_guess(glimpse: Glimpse, costs: Costs) -> Mark:
    best, second = np.argsort(costs)[:2]
    name = "--" if best == NOTHING else str(DECK[best])
    return Mark(
        replace(glimpse.rect, height=glimpse.shown), f"{name} {costs[second] - costs[best]:.0f}"
    )


def _strangeness(reading: Reading, known_side: Side | None) -> float:
    side = reading.layout.foundations_side
    if known_side:
        return 0 if side is known_side else AGAINST_KNOWLEDGE
    aces_in_cells = sum(card.rank is Rank.ACE for card in reading.board.cells if card)
    is_one_row = len({place.top for place in reading.layout.top_row}) == 1
    return UNUSUAL * (aces_in_cells + (is_one_row and side is Side.LEFT))


def _fits(found: Account, table: Table) -> bool:
    """Elimination can give any answer to anything, so each must also look like its answer."""
    fanned = [g.shown for g in table.glimpses if g.shown < g.rect.height]
    slivers = {g.rect for g in table.glimpses if g.shown < SLIVER * median(fanned or [0])}
    cards = [sighting for sighting, answer in found.answers if answer != NOTHING]
    for sighting, answer in found.answers:
        if answer == NOTHING:
            # Nothing at the head of a column leaves the cards below it hanging in the air.
            is_head = sighting.rect.top == min(
                s.rect.top for s, _ in found.answers if s.place == sighting.place
            )
            if sighting.costs[NOTHING] > MISFIT or (
                is_head and any(c.place == sighting.place for c in cards)
            ):
                return False
            continue
        cost = sighting.costs[:NOTHING].reshape(len(Rank), len(Suit))[answer // len(Suit)].min()
        is_phantom = sighting.costs[:NOTHING].min() > sighting.costs[NOTHING] + PHANTOM
        if is_phantom or cost > (LEGIBLE if sighting.rect in slivers else MISFIT):
            return False
    return True
