"""A deck that outlasts the game it was seen in: a patch of each card that was certain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from assistant.game import Card
from assistant.geometry import Rect
from assistant.vision.decks.patches import (
    SAME_PATCH,
    SCALED_WIDTH,
    CoarsePatches,
    Patch,
    View,
    differences,
    is_blank,
    patch_rows_in,
)
from assistant.vision.picture import Picture
from assistant.vision.reading import Reading

FEWEST_SHARED = 8  # cards that two cuts must both hold to be known for one deck
# One deck's cards may be lit up or pointed at. Two decks that share their pips still differ in
# twelve courts, which is 23% of the cards.
MOST_UNLIKE = 0.1
DEEPER = 4  # rows: a gain of fewer is only the error in a card's place
SHARPER = 1.2  # a card this many times as wide shows more


@dataclass(frozen=True, slots=True, eq=False)
class LearnedDeck:
    patches: Mapping[Card, Patch] = field(repr=False)
    name: str = ""
    taught: bool = False  # the player named its cards, so it outranks the naming net

    @classmethod
    def cut(cls, picture: Picture, shown: Mapping[Card, Rect]) -> LearnedDeck:
        patches = {card: View.cut(picture, part).patch for card, part in shown.items()}
        return cls({card: patch for card, patch in patches.items() if not is_blank(patch)})

    def seeing(self, reading: Reading) -> LearnedDeck:
        """With each certain card that shows more of itself, in a reading of this very deck.

        Like `joined`, it returns the deck itself if there is nothing new.
        """
        shown = {
            card: part
            for card, part in reading.shown().items()
            if reading.is_sure(card)
            and _shows_more(patch_rows_in(part), part.width, self.patches.get(card))
        }
        new = LearnedDeck.cut(reading.picture, shown).patches
        return replace(self, patches={**self.patches, **new}) if new else self

    def joined(self, seen: LearnedDeck) -> LearnedDeck | None:
        """With the best of both, or None if `seen` is another deck.

        Where the two disagree on a card the player's word holds, the latest first. Without it,
        one of them is mistaken and nothing says which, so the card is unlearned.
        """
        unlike = self._unlike(seen)
        if unlike is None:
            return None
        patches = dict(self.patches)
        for card, patch in seen.patches.items():
            if card not in unlike:
                if _shows_more(len(patch.pixels), patch.card_width, patches.get(card)):
                    patches[card] = patch
            elif seen.taught:
                patches[card] = patch
            elif not self.taught:
                del patches[card]
        taught = self.taught or seen.taught
        is_same = patches == self.patches and taught == self.taught
        return self if is_same else replace(self, patches=patches, taught=taught)

    def resembles(self, seen: LearnedDeck) -> bool:
        """Whether the two are one deck, at whatever sizes they were seen."""
        return self._unlike(seen) is not None

    def _unlike(self, seen: LearnedDeck) -> set[Card] | None:
        """The few cards on which two cuts of one deck disagree."""
        shared, unlike = sorted(self.patches.keys() & seen.patches.keys()), set()
        if len(shared) < FEWEST_SHARED:
            return None
        for card in shared:
            if not _look_alike(self.patches[card], seen.patches[card]):
                unlike.add(card)
                if len(unlike) > MOST_UNLIKE * len(shared):
                    return None
        return unlike


def _look_alike(one: Patch, other: Patch) -> bool:
    """Whether these could be the same card, as far as both show."""
    view = View.around(other)
    _, (near,) = CoarsePatches([one]).compare(view)
    starts = near, np.zeros_like(near)  # a sliver of a card may fit roughly in the wrong place
    return any(differences(one, view, start).max(initial=0) < SAME_PATCH for start in starts)


def _shows_more(rows: int, card_width: int, old: Patch | None) -> bool:
    if old is None:
        return True
    gain = rows - len(old.pixels)
    return gain >= DEEPER or (
        gain > -DEEPER and min(card_width, SCALED_WIDTH) > SHARPER * old.card_width
    )
