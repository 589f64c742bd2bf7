"""A covered suit leaves only the ink of its rank, and some decks have red spades.

The namer sees one card at a time, so it always allows for such a deck. The other cards on the
table can rule that out.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from assistant.game import DECK, Card, Suit
from assistant.vision import nets
from assistant.vision.accounting import NOTHING, Sighting
from assistant.vision.reading import Reading
from assistant.vision.strips import cut_strip

ODD_INKS = 3.0  # what the namer holds back: about one deck in twenty that it learned from has them
CLEAR_LEAN = 1.0  # under odds of 3 to 1, the namer has not seen a colour at all
PIP_IN_VIEW = 2.0  # with no pip to go by, the second-best suit is about as likely as the best

_IS_RED = np.array([card.suit.is_red for card in DECK])


def colours_in_doubt(reading: Reading) -> list[Card]:
    """The cards that could change places with one of the other colour."""
    mixed = (group for group in reading.doubts if len({card.suit.is_red for card in group}) > 1)
    return [card for group in mixed for card in group]


def ink_settles_colours(reading: Reading) -> bool:
    """Covers the known cards as far as those in doubt: does the namer still get every colour?"""
    if not (doubtful := colours_in_doubt(reading)):
        return False
    shown = reading.shown()
    depth = min(shown[card].height for card in doubtful)
    known = {
        card: rect
        for card, rect in shown.items()
        if rect.height >= depth and reading.alike(card) == (card,)
    }
    if {card.suit for card in known} != set(Suit):
        return False
    strips = [cut_strip(reading.picture, r.centre.x, r.top, r.width, depth) for r in known.values()]
    suits = np.array([naming.suits for naming in nets.name(strips)])
    # Where a pip still shows, a right answer says nothing about the ink.
    if np.median(np.sort(suits)[:, 1]) > PIP_IN_VIEW:
        return False
    guesses = (Suit(int(guess)) for guess in suits.argmin(axis=1))
    return all(card.suit.is_red == guess.is_red for card, guess in zip(known, guesses, strict=True))


def trusting_ink(sighting: Sighting) -> Sighting:
    """The same sighting, surer of the colour that it leans to."""
    cards = sighting.costs[:NOTHING]
    redness = cards[~_IS_RED].min() - cards[_IS_RED].min()
    if abs(redness) < CLEAR_LEAN:
        return sighting
    unlikely = ~_IS_RED if redness > 0 else _IS_RED
    return replace(sighting, costs=sighting.costs + ODD_INKS * np.append(unlikely, False))
