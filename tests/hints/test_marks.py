import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from assistant.game import CELLS, COLUMNS
from assistant.geometry import Rect
from assistant.hints.hint import Label, Leg, Marking
from assistant.hints.marks import CASING, CORE, DOUBT_CORE, LATER_CORE, LOSING_CORE
from assistant.hints.painting import draw_marking

CARD, TARGET = Rect(100, 400, 150, 210), Rect(700, 100, 150, 210)


def inked(marking, colour=None):
    """A mask of the screen."""
    drawn = draw_marking(np.full((1000, 1200, 3), 128, np.uint8), marking)
    if colour:
        return cv2.inRange(drawn, colour, colour) > 0
    return cv2.inRange(drawn, (128,) * 3, (128,) * 3) == 0


def test_a_leg_with_no_target_is_an_outline_and_no_more():
    ink = inked(Marking((Leg(CARD, None),)))
    assert ink[CARD.grown(12).slices].sum() == ink.sum() > 0
    assert not ink[CARD.grown(-6).slices].any()


def test_a_leg_with_a_target_has_dashes_around_it_and_an_arrow_to_it():
    ink = inked(Marking((Leg(CARD, TARGET),)), CORE)
    assert 0.3 < ink[TARGET.top - 5, TARGET.left : TARGET.right].mean() < 0.8
    assert ink[Rect(*TARGET.centre, 1, 1).grown(10).slices].any()
    assert ink[:, 500].any()


def test_later_legs_are_paler_and_thinner():
    legs = [Leg(Rect(100 + 300 * n, 400, 150, 210), None) for n in range(3)]
    marking = Marking(tuple(legs))
    weights = [inked(marking)[leg.cards.grown(12).slices].sum() for leg in legs]
    assert weights[0] > weights[1] > weights[2]
    assert not inked(marking, CORE)[:, 300:].any()


def test_three_moves_of_the_same_card_keep_their_numbers_apart():
    alone = inked(Marking((Leg(TARGET, None), Leg(CARD, None))), LATER_CORE)
    together = inked(Marking((Leg(CARD, None),) * 3), LATER_CORE)
    face = CARD.grown(-6).slices
    assert together[face].sum() > 1.8 * alone[face].sum()


def test_a_buried_card_is_not_outlined_across_the_one_that_moves_first():
    buried = Rect(CARD.left, CARD.top - 50, CARD.width, CARD.height)
    ink = inked(Marking((Leg(CARD, None), Leg(buried, None))), LATER_CORE)
    assert ink[: CARD.top].any()
    assert not ink[CARD.top + 12 :].any()


@given(st.integers(50, 300), st.floats(0.15, 1.4))
def test_a_doubt_keeps_off_the_index(width, depth):
    strip = Rect(100, 100, width, round(depth * width))
    marking = Marking(doubts=(strip,))
    assert inked(marking, DOUBT_CORE)[strip.slices].any()
    assert not inked(marking)[:, : strip.centre.x].any()


def test_a_card_may_be_its_own_target():
    assert inked(Marking((Leg(CARD, CARD),))).any()


def test_a_losing_move_has_a_cross_and_no_outline():
    ink = inked(Marking(losing=(Leg(CARD, TARGET),)), LOSING_CORE)
    assert ink[CARD.slices].any()
    assert ink[TARGET.slices].any()
    assert not ink[CARD.centre.y :].any()


def test_every_pile_has_a_label_of_its_own():
    looks = {inked(Marking(labels=(Label(CARD, p),)), CASING).tobytes() for p in CELLS + COLUMNS}
    assert len(looks) == len(CELLS + COLUMNS)
