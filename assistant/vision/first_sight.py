"""Reads a board in a deck that has never been seen: find, lay out, name, account, confirm."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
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
    refusals = []
    for table in tables(picture):
        if isinstance(table, NoBoard):
            refusals.append(table)
            continue
        costs = informed(picture, table, name_glimpses(picture, table.glimpses), decks)
        accounts = [
            replace(found, cost=found.cost + _strangeness(found.reading, foundations))
            for found in table.accounts(costs, picture)
        ]
        seen = _confirmed(sorted(accounts, key=lambda found: found.cost), table, previous)
        if isinstance(seen, Reading):
            return seen
        refusals.append(replace(seen, marks=tuple(map(_best_guess, table.glimpses, costs))))
        if seen.table:
            return refusals[-1]  # the cards are all there, so no other table can be the game
    nearly_read = (refusal for refusal in refusals if refusal.remedy == PLAINER)
    return next(chain(nearly_read, refusals), NoBoard("no cards are in view"))


def _confirmed(
    accounts: list[Account], table: Table, previous: Reading | None
) -> Reading | NoBoard:
    if not accounts:
        return table.obstacle or NoBoard("some of the 52 cards are out of sight")
    best, *rivals = accounts
    if not _fits(best, table) or not _fits(found := settled(best), table):
        return table.obstacle or NoBoard("the cards in view do not add up to one whole deck")
    if found.shape_lead < SURE:
        return table.obstacle or NoBoard("some cards are too unclear to count", PLAINER)
    if any(r.cost < best.cost + SURE and r.reading.board != best.reading.board for r in rivals):
        reason = "the cells cannot yet be told from the foundations"
        return NoBoard(reason, "Put a card in a cell.", table.layout)
    found = remembered(found, previous)
    if len(colours_in_doubt(found.reading)) > MOST_COLOURS_IN_DOUBT:
        return NoBoard("the red suits cannot be told from the black ones", PLAINER)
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
    for sighting, answer in found.answers:
        by_rank = sighting.costs[:NOTHING].reshape(len(Rank), -1).min(axis=1)
        if answer == NOTHING:
            if sighting.costs[NOTHING] > MISFIT:
                return False
        elif by_rank[answer // len(Suit)] > (LEGIBLE if sighting.rect in slivers else MISFIT):
            return False
    return True
