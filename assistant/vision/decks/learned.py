"""A deck that outlasts the game it was seen in: the tops of the cards that were certain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from assistant.game import Card
from assistant.geometry import Rect
from assistant.vision.decks.patches import (
    SAME_TOP,
    WIDTH,
    Patch,
    Sketches,
    View,
    differences,
    is_blank,
    top_rows_in,
)
from assistant.vision.picture import Picture
from assistant.vision.reading import Reading

FEWEST_SHARED = 8  # cards that two sightings must both hold to be known for one deck
# One deck's cards may be lit up or pointed at. Two decks that share their pips still differ in
# twelve courts, which is 23% of the cards.
MOST_UNLIKE = 0.1
DEEPER = 4  # rows: a gain of fewer is only the error in a card's place
SHARPER = 1.2  # a card this many times as wide shows more


@dataclass(frozen=True, slots=True, eq=False)
class LearnedDeck:
    tops: Mapping[Card, Patch] = field(repr=False)
    name: str = ""
    taught: bool = False  # the player named its cards, so it outranks the namer

    @classmethod
    def cut(cls, picture: Picture, shown: Mapping[Card, Rect]) -> LearnedDeck:
        tops = {card: View.cut(picture, part).top for card, part in shown.items()}
        return cls({card: top for card, top in tops.items() if not is_blank(top)})

    def seeing(self, reading: Reading) -> LearnedDeck:
        """With each certain card that shows more of itself, in a reading of this very deck.

        Like `joined`, it returns the deck itself if there is nothing new.
        """
        shown = {
            card: part
            for card, part in reading.shown().items()
            if reading.alike(card) == (card,)
            and _shows_more(top_rows_in(part), part.width, self.tops.get(card))
        }
        new = LearnedDeck.cut(reading.picture, shown).tops
        return replace(self, tops={**self.tops, **new}) if new else self

    def joined(self, seen: LearnedDeck) -> LearnedDeck | None:
        """With the best of both, or None if `seen` is another deck.

        Where the two disagree on a card the player's word holds, the latest first. Without it,
        one of them is mistaken and nothing says which, so the card is unlearned.
        """
        unlike = self._unlike(seen)
        if unlike is None:
            return None
        tops = dict(self.tops)
        for card, top in seen.tops.items():
            if card not in unlike:
                if _shows_more(len(top.pixels), top.card_width, tops.get(card)):
                    tops[card] = top
            elif seen.taught:
                tops[card] = top
            elif not self.taught:
                del tops[card]
        taught = self.taught or seen.taught
        is_same = tops == self.tops and taught == self.taught
        return self if is_same else replace(self, tops=tops, taught=taught)

    def resembles(self, seen: LearnedDeck) -> bool:
        """Whether the two are one deck, at whatever sizes they were seen."""
        return self._unlike(seen) is not None

    def _unlike(self, seen: LearnedDeck) -> set[Card] | None:
        """The few cards on which two sightings of one deck disagree."""
        shared, unlike = sorted(self.tops.keys() & seen.tops.keys()), set()
        if len(shared) < FEWEST_SHARED:
            return None
        for card in shared:
            if not _look_alike(self.tops[card], seen.tops[card]):
                unlike.add(card)
                if len(unlike) > MOST_UNLIKE * len(shared):
                    return None
        return unlike


def _look_alike(one: Patch, other: Patch) -> bool:
    """Whether these could be the same card, as far as both show."""
    view = View.around(other)
    _, (near,) = Sketches([one]).compare(view)
    starts = near, np.zeros_like(near)  # a sliver of a card may fit roughly in the wrong place
    return any(differences(one, view, start).max(initial=0) < SAME_TOP for start in starts)


def _shows_more(rows: int, card_width: int, old: Patch | None) -> bool:
    if old is None:
        return True
    gain = rows - len(old.pixels)
    return gain >= DEEPER or (gain > -DEEPER and min(card_width, WIDTH) > SHARPER * old.card_width)
