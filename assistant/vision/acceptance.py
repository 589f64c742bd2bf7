"""Whether the best way to read a table is good enough to be given as its board.

Elimination can give any name to anything. So each card must look like its name, every card must
have been counted, and no other board may come near.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, takewhile

from assistant.game import CELLS, COLUMNS, Suit
from assistant.geometry import Rect
from assistant.vision import refusals
from assistant.vision.assignment import (
    LEGIBLE,
    NO_CARD,
    SUITS,
    SURE,
    WARY,
    Assignment,
    Observation,
    card_lead,
    is_legible,
    lead,
    ranks_and_suits,
)
from assistant.vision.evidence.memory import remembered
from assistant.vision.evidence.weighing import weighed
from assistant.vision.layout import obstacles
from assistant.vision.layout.candidates import Candidate
from assistant.vision.ranking import Entry, Looks
from assistant.vision.reading import FOUNDATION_PLACES, NoBoard, Reading

SLIGHT_STRAIN = 1.0  # nats: even in a plain deck the net has such a leaning on covered suits
# Squeezed cards may hide the colours of a rank or two. If more are in doubt, the net does not
# understand this deck's suits, and is not to be believed where it is sure.
MOST_COLOURS_IN_DOUBT = 8
PLAINEST = 3  # cards speak for a whole suit: the net makes the same mistake on all of them


def accepted(
    best: Entry, rivals: Sequence[Entry], looks: Looks, previous: Reading | None
) -> Reading | NoBoard:
    candidate = best.candidate
    beyond_the_edge = {box.rect for box in candidate.boxes if not box.shown}
    found = weighed(best.assignment, beyond_the_edge)
    if not all(_looks_like(*answer) for answer in best.assignment.answers + found.answers):
        return refusals.MISFITTING
    if best.assignment.count_lead < SURE and best.assignment.strain > SLIGHT_STRAIN:
        return refusals.UNCOUNTED
    if refusal := _miscount(found, candidate, looks) or _close_rival(best, rivals):
        return refusal
    found = remembered(found, previous)
    # A net that was overruled on some cards of a deck may be as far out on others.
    doubts = (
        found.doubts_within(found.strain)
        if found.reading.doubts or found.strain > SLIGHT_STRAIN
        else ()
    )
    mixed = (group for group in doubts if len({card.suit.is_red for card in group}) > 1)
    if sum(map(len, mixed)) > MOST_COLOURS_IN_DOUBT:
        return refusals.COLOURLESS
    if not (looks.has_learned_deck or _are_suits_plain(found, best, looks)):
        return refusals.SUITS_ALIKE
    unseen = beyond_the_edge | _cut_ends(candidate, beyond_the_edge | _unread(found))
    out_of_sight = frozenset(card for card, rect in found.reading.cards.items() if rect in unseen)
    return replace(found.reading, doubts=doubts, out_of_sight=out_of_sight)


def _looks_like(observation: Observation, answer: int) -> bool:
    costs, is_home = observation.costs, observation.place in FOUNDATION_PLACES
    if answer == NO_CARD and is_home:  # some apps draw an ace there, or a card with only a suit
        ranks, _ = ranks_and_suits(costs)
        return bool(ranks.argmin() == 0 or min(lead(ranks), card_lead(costs)) < SURE)
    if answer == NO_CARD:
        return costs[NO_CARD] < WARY and not is_legible(costs)
    rank_cost = costs[:NO_CARD].reshape(-1, SUITS)[answer // SUITS].min()
    is_raised = is_home and answer >= SUITS and rank_cost - costs.min() > LEGIBLE
    return bool(rank_cost < WARY and not is_raised)


def _are_suits_plain(found: Assignment, best: Entry, looks: Looks) -> bool:
    """Whether no two whole suits could change places.

    Inks and analogies only say which cards belong together, so this rests on the signs' shapes.
    """
    reading, strain = found.reading, best.assignment.strain
    if looks.namer.has_odd_inks and strain > LEGIBLE:
        return False
    boxes = best.candidate.boxes
    shapes = dict(zip((box.rect for box in boxes), looks.namer.shapes(boxes), strict=True))
    for suits in combinations(Suit, 2):
        leads = sorted(
            shapes[rect][other] - shapes[rect][suit]
            for suit, other in (suits, suits[::-1])
            for card, rect in reading.cards.items()
            if card.suit is suit and reading.is_sure(card)
        )
        support = sum(leads[-PLAINEST:]) + sum(min(each, 0) for each in leads[:PLAINEST])
        if len(leads) >= PLAINEST and support < WARY + strain:
            return False
    return True


def _miscount(found: Assignment, candidate: Candidate, looks: Looks) -> NoBoard | None:
    """Why a card may lie elsewhere than elimination has put it."""
    unread, loose = _unread(found), looks.loose_cards(candidate)
    overlaps = (box.rect & card for box in loose for card in found.reading.cards.values())
    is_over_a_card = any(overlap.width and overlap.height for overlap in overlaps)
    if is_over_a_card or (unread and loose) or obstacles.has_card_askew(candidate):
        return obstacles.IN_THE_AIR
    # A foundation would be raised by a card that is hidden elsewhere. An ace buries no card, but
    # where one is only a mark on an empty foundation, so may the others be.
    homes = [(o, n) for o, n in found.answers if o.place in FOUNDATION_PLACES]
    has_ace_marks = any(n == NO_CARD and is_legible(o.costs) for o, n in homes)
    is_raised = (has_ace_marks if n < SUITS else o.rect in unread for o, n in homes)
    if any(is_raised) and not candidate.is_all_in_view:
        return refusals.CARD_COVERED
    if any(fan.out_of_sight for fan in candidate.fans) and not candidate.is_top_row_in_view:
        return refusals.CARD_COVERED
    if unread and not all(fan.is_even for fan in candidate.fans):
        return refusals.CARD_COVERED
    # Part of a face may pass for a column's last card, in place of one that was missed elsewhere.
    columns = zip(candidate.columns, candidate.fans, strict=True)
    ends = looks.costs([boxes[-1] for boxes, fan in columns if boxes and fan.has_foot])
    is_made_up = any(card_lead(costs) < 0 for costs in ends)
    return refusals.UNCOUNTED if found.count_lead < SURE or is_made_up else None


def _close_rival(best: Entry, rivals: Sequence[Entry]) -> NoBoard | None:
    ours = best.assignment.reading
    for rival in rivals:
        theirs = rival.assignment.reading
        if _is_same_board(ours, theirs):
            continue
        if ours.layout.foundations_side is not theirs.layout.foundations_side:
            return replace(refusals.SIDES_UNKNOWN, layout=best.candidate.layout)
        is_one_layout = best.candidate.table is rival.candidate.table
        return refusals.UNCOUNTED if is_one_layout else refusals.UNNUMBERED
    return None


def _is_same_board(ours: Reading, theirs: Reading) -> bool:
    """But for our doubts."""
    piles = ((ours.board.cards(pile), theirs.board.cards(pile)) for pile in COLUMNS + CELLS)
    return all(
        len(one) == len(other) and all(b in ours.alike(a) for a, b in zip(one, other, strict=True))
        for one, other in piles
    )


def _unread(found: Assignment) -> set[Rect]:
    """The cards whose ranks come from elimination, and not from their looks."""
    return {o.rect for o, answer in found.answers if answer != NO_CARD and not o.shows(answer)}


def _cut_ends(candidate: Candidate, unread: set[Rect]) -> set[Rect]:
    """Those of these that end a column with no foot."""
    columns = zip(candidate.columns, candidate.fans, strict=True)
    cut = (reversed([box.rect for box in boxes]) for boxes, fan in columns if not fan.has_foot)
    return {rect for rects in cut for rect in takewhile(unread.__contains__, rects)}
