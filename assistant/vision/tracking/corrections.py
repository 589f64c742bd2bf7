"""Settles a card by the player's word, or by a peek at it."""

from __future__ import annotations

from dataclasses import replace

from assistant.game import DECK, Card
from assistant.geometry import Rect
from assistant.vision.assignment import DECK_INDEX, SURE
from assistant.vision.evidence.naming import name_card
from assistant.vision.picture import Picture
from assistant.vision.reading import Reading
from assistant.vision.tracking.changes import differs

LIFTED = 0.03  # of a card's covered part, which changes when it is drawn over its covers


def peeked(picture: Picture, reading: Reading, card: Card) -> Card | None:
    """What this card in doubt is, if the picture shows it whole and leaves no doubt."""
    whole = reading.cards[card]
    under = Rect.between(whole.left, reading.shown()[card].bottom, whole.right, whole.bottom)
    is_same_screen = picture.shape == reading.picture.shape
    if not (is_same_screen and differs(picture, reading.picture, under, LIFTED)):
        return None
    costs = name_card(picture, whole)
    best, second, *_ = sorted(reading.alike(card), key=lambda each: costs[DECK_INDEX[each]])
    cost = costs[DECK_INDEX[best]]
    return best if cost == costs.min() and costs[DECK_INDEX[second]] - cost >= SURE else None


def corrected(reading: Reading, seen: Card, truth: Card) -> Reading:
    """The card that was read as `seen` is `truth`, so the two change names.

    If they are the same card, that only confirms it. Both must be in play.
    """
    board = reading.board
    for card in (seen, truth):
        if card.rank <= board.height(card.suit):
            raise ValueError(f"{card} is at home; choose a card in a column or a cell")

    def renamed(card: Card) -> Card:
        return {seen: truth, truth: seen}.get(card, card)

    return replace(
        reading,
        board=replace(
            board,
            columns=tuple(tuple(map(renamed, column)) for column in board.columns),
            cells=tuple(card and renamed(card) for card in board.cells),
        ),
        doubts=_doubts_left(reading, seen, truth),
        cards={renamed(card): rect for card, rect in reading.cards.items()},
        leads={renamed(card): lead for card, lead in reading.leads.items()},
    )


def _doubts_left(reading: Reading, seen: Card, truth: Card) -> tuple[tuple[Card, ...], ...]:
    """Whatever was taken for `truth` may be any look-alike of either card, so their groups join."""
    involved = {*reading.alike(seen), *reading.alike(truth)}
    groups = [group for group in reading.doubts if involved.isdisjoint(group)]
    groups.append(tuple(sorted(involved - {truth}, key=DECK.index)))
    return tuple(sorted(group for group in groups if len(group) > 1))
