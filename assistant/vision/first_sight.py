"""Reads a board in a deck that has never been seen: find, lay out, name, account, confirm."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.game import Rank
from assistant.vision import nets
from assistant.vision.accounting import NOTHING, SURE, Account, Costs, Sighting, account
from assistant.vision.inks import colours_in_doubt, ink_settles_colours, trusting_ink
from assistant.vision.learned import LearnedDeck
from assistant.vision.memory import is_same_game, remembering
from assistant.vision.picture import Picture
from assistant.vision.reading import NoBoard, Reading, Side
from assistant.vision.recognition import informed
from assistant.vision.strips import cut_strip
from assistant.vision.tables import Table, tables

# On a strange deck the namer is sometimes certain and wrong, so its word has a limit.
MOST_SURPRISE = 12.0
MISFIT = 9.0  # a card this unlike its answer was forced on the picture, not read from it
# Squeezed cards may hide the colours of a rank or two. If more are in doubt the namer does not
# understand this deck's suits, and is not to be believed where it is sure.
MOST_COLOURS_IN_DOUBT = 8
# Where the top row fits either way round, only habit can tell: most apps have foundations on the
# right, and players seldom put an ace in a cell. Neither is enough alone to be sure.
UNUSUAL = 0.6 * SURE
AGAINST_KNOWLEDGE = 2 * SURE  # only cards that cannot lie the known way round outweigh this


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
        seen = (
            table
            if isinstance(table, NoBoard)
            else _read_table(picture, table, previous, foundations, decks)
        )
        if isinstance(seen, Reading):
            return seen
        refusals.append(seen)
    return next(iter(refusals), NoBoard("no cards are in view"))


def costs_of(naming: nets.Naming) -> Costs:
    ranks, suits = (np.minimum(part, MOST_SURPRISE) for part in (naming.ranks, naming.suits))
    cards = np.add.outer(ranks, suits).ravel() + min(naming.card, MOST_SURPRISE)
    return np.append(cards, min(naming.no_card, MOST_SURPRISE)).astype(np.float64)


def _read_table(
    picture: Picture,
    table: Table,
    previous: Reading | None,
    side: Side | None,
    decks: Sequence[LearnedDeck],
) -> Reading | NoBoard:
    layout = table.layout
    strips = [
        cut_strip(picture, g.rect.left + g.rect.width / 2, g.rect.top, g.rect.width, g.shown)
        for g in table.glimpses
    ]
    costs = informed(picture, table, list(map(costs_of, nets.name(strips))), decks)
    glimpses = list(zip(table.glimpses, costs, strict=True))
    accounts = []
    for turned in (replace(layout, foundations_side=each) for each in Side):
        sightings = [Sighting(turned.places.index(g.place), g.rect, each) for g, each in glimpses]
        if found := account(sightings, turned, picture):
            accounts.append((found.cost + _strangeness(found.reading, side), found))
    if not accounts:
        return NoBoard("some of the 52 cards are out of sight")
    (cost, best), *rivals = sorted(accounts, key=lambda pair: pair[0])
    if not _fits(best):
        return NoBoard("the cards in view do not add up to one whole deck")
    if best.shape_lead < SURE:
        return NoBoard("some cards are too unclear to count")
    if any(c - cost < SURE and other.reading.board != best.reading.board for c, other in rivals):
        return NoBoard(
            "the cells cannot yet be told from the foundations", "Put a card in a cell.", layout
        )
    reading = _with_fewer_doubts(best, previous)
    if len(colours_in_doubt(reading)) > MOST_COLOURS_IN_DOUBT:
        return NoBoard(
            "the red suits cannot be told from the black ones",
            "Enlarge the game, or choose a plainer deck.",
        )
    return reading


def _with_fewer_doubts(found: Account, previous: Reading | None) -> Reading:
    """Settles what the deck's inks, and an earlier look at the same game, can settle."""
    reading = found.reading
    cards = [sighting for sighting, answer in found.answers if answer != NOTHING]
    if ink_settles_colours(reading):
        cards = list(map(trusting_ink, cards))
        found = account(cards, reading.layout, reading.picture) or found
    if previous and found.reading.doubts and is_same_game(found.reading, previous):
        found = account(remembering(cards, previous), reading.layout, reading.picture) or found
    return found.reading


def _strangeness(reading: Reading, known_side: Side | None) -> float:
    side = reading.layout.foundations_side
    if known_side:
        return 0 if side is known_side else AGAINST_KNOWLEDGE
    aces_in_cells = sum(card.rank is Rank.ACE for card in reading.board.cells if card)
    return UNUSUAL * (aces_in_cells + (side is Side.LEFT))


def _fits(found: Account) -> bool:
    """Elimination can give any answer to anything, so each must also look like its answer."""
    for sighting, answer in found.answers:
        by_rank = sighting.costs[:NOTHING].reshape(len(Rank), -1).min(axis=1)
        if (sighting.costs[NOTHING] if answer == NOTHING else by_rank[answer // 4]) > MISFIT:
            return False
    return True
