"""Reads a board in a deck that has never been seen: find, lay out, name, assign, weigh, check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK, Rank
from assistant.geometry import Rect, Side
from assistant.vision.assignment import NO_CARD, SURE, Assignment, Costs, is_legible, lead
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.decks.matching import with_deck
from assistant.vision.evidence import checks
from assistant.vision.evidence.memory import remembered
from assistant.vision.evidence.naming import name_boxes
from assistant.vision.evidence.weighing import weighed
from assistant.vision.layout.candidates import Candidate, CardBox, find_candidates
from assistant.vision.picture import Picture, from_array, load
from assistant.vision.reading import Cause, Mark, NoBoard, Reading

# These are in nats.
STRAY_LEAD = 0.7 * SURE  # with which stray lines are told from cards, before a second look
# Where the top row fits either way round, only habit can tell: most apps have foundations on the
# right, and players seldom put an ace in a cell. Neither is enough alone to be sure.
UNUSUAL = 0.6 * SURE
AGAINST_KNOWLEDGE = 2 * SURE  # only cards that cannot lie the known way round outweigh this

PLAINER = "Enlarge the game, choose a plainer deck, or teach this one with `learn`."
UNCOUNTED = NoBoard(Cause.ILLEGIBLE, "some cards are too unclear to count", PLAINER)
COLOURLESS = NoBoard(Cause.ILLEGIBLE, "the red suits cannot be told from the black ones", PLAINER)
TOO_FEW = NoBoard(Cause.NOT_ONE_DECK, "some of the 52 cards are out of sight")
MISFITTING = NoBoard(Cause.NOT_ONE_DECK, "the cards in view do not add up to one whole deck")
CARD_COVERED = NoBoard(Cause.COVERED, "something, such as the pointer, covers a card")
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

    def read_candidate(candidate: Candidate) -> Reading | NoBoard:
        named = name_boxes(picture, candidate.boxes)
        costs = with_deck(picture, candidate, named, decks)
        # From the right, so that an empty top row, which fits either way, has its cells first.
        assignments = [
            replace(found, cost=found.cost + _side_cost(found.reading, foundations))
            for found in candidate.assignments(costs, picture)[::-1]
        ]
        assignments.sort(key=lambda found: found.cost)
        if assignments and (tidied := candidate.without(_stray_lines(assignments[0]))) != candidate:
            return read_candidate(tidied)  # a stray line cut short the card that it lay across
        seen = _checked(assignments, candidate, previous, is_learned=costs is not named)
        if isinstance(seen, NoBoard):
            return replace(seen, marks=tuple(map(_best_guess, candidate.boxes, costs)))
        return seen

    refusals = list[NoBoard]()
    for found in find_candidates(picture):
        seen = found if isinstance(found, NoBoard) else read_candidate(found)
        # If only the sides are unknown, the cards are all there, so no other candidate is the game.
        if isinstance(seen, Reading) or seen.cause is Cause.SIDES_UNKNOWN:
            return seen
        # Cards that were named, and found illegible, say more than any other refusal.
        is_telling = seen.cause is Cause.ILLEGIBLE and isinstance(found, Candidate)
        refusals.insert(0 if is_telling else len(refusals), seen)
    return next(iter(refusals), NO_CARDS)


def _stray_lines(found: Assignment) -> set[Rect]:
    """A legible card is never one, however well the deck would add up without it."""
    spare = (each for each, answer in found.answers if answer == NO_CARD)
    is_clear = found.count_lead > STRAY_LEAD
    return {each.rect for each in spare if is_clear and not is_legible(each.costs)}


def _checked(
    assignments: list[Assignment], candidate: Candidate, previous: Reading | None, is_learned: bool
) -> Reading | NoBoard:
    if not assignments:
        return candidate.obstacle or TOO_FEW
    best, *rivals = assignments
    if not checks.fits(best, candidate) or not checks.fits(found := weighed(best), candidate):
        return candidate.obstacle or MISFITTING
    if found.count_lead < SURE:
        return candidate.obstacle or UNCOUNTED
    if checks.may_hide_a_card(found):
        return candidate.obstacle or CARD_COVERED
    if any(r.cost < best.cost + SURE and r.reading.board != best.reading.board for r in rivals):
        detail = "the cells cannot yet be told from the foundations"
        return NoBoard(Cause.SIDES_UNKNOWN, detail, "Put a card in a cell.", candidate.layout)
    found = remembered(found, previous)
    reading = found.reading
    if not checks.are_colours_known(reading):
        return COLOURLESS
    if not (is_learned or checks.are_suits_true_to_shape(reading)):
        return COLOURLESS
    return replace(reading, doubts=found.close_calls) if reading.doubts else reading


def _best_guess(box: CardBox, costs: Costs) -> Mark:
    name = "--" if costs.argmin() == NO_CARD else str(DECK[costs.argmin()])
    return Mark(box.part, f"{name} {lead(costs):.0f}")


def _side_cost(reading: Reading, known_side: Side | None) -> float:
    side = reading.layout.foundations_side
    if known_side:
        return 0 if side is known_side else AGAINST_KNOWLEDGE
    aces_in_cells = sum(card.rank is Rank.ACE for card in reading.board.cells if card)
    is_one_row = len({place.top for place in reading.layout.top_row}) == 1
    return UNUSUAL * (aces_in_cells + (is_one_row and side is Side.LEFT))
