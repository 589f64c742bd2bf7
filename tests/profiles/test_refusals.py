from dataclasses import replace

from assistant.analysis.plan import Step
from assistant.game import Card, Move, Pile, deal
from assistant.geometry import Side
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile, Source
from assistant.profiles.refusals import Attempt, Fault, TopRow, likeliest_cause, next_way
from tests.rigs.labels import with_swapped

BARE = TopRow(Side.RIGHT, False, (None,) * 4)
TO_A_CELL = Step(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
ACE_HOME = Step(with_swapped(deal(1), "AC", "6S"), Move(Pile.COLUMN_1, Pile.HOME))
DRAGS = Profile().believing(Overrides(gesture=Gesture.DRAG), Source.LEARNED)


def ways(profile, step, top_row=BARE, **how):
    """In the order of their trying, in an app that takes none."""
    refused = []
    while way := next_way(profile, step, top_row, refused):
        refused.append(Attempt(step, way, None, **how))
    return [attempt.way for attempt in refused]


def test_a_probe_tries_each_gesture_on_each_side():
    tried = ways(Profile(), TO_A_CELL, is_probe=True)
    assert [way[:2] for way in tried[:3]] == [
        (Gesture.DRAG, Side.RIGHT),
        (Gesture.CLICK, Side.RIGHT),
        (Gesture.DRAG, Side.LEFT),
    ]
    assert len(set(tried)) == 4


def test_a_quick_drag_is_made_again_before_the_sides_are_blamed():
    sides = [way.side for way in ways(DRAGS, TO_A_CELL, is_careful=False)]
    assert sides[:3] == [Side.RIGHT, Side.RIGHT, Side.LEFT]


def test_an_ace_tries_each_foundation_then_a_double_click_and_the_right_button_last():
    tried = ways(DRAGS, ACE_HOME)
    assert [way.foundation for way in tried[:4]] == [0, 1, 2, 3]
    assert tried[4].gesture is Gesture.DOUBLE_CLICK
    assert [way.gesture for way in tried].index(Gesture.RIGHT_CLICK) == len(tried) - 1


def test_no_other_gesture_is_tried_against_a_profile():
    given = Profile().believing(Overrides(gesture=Gesture.CLICK), Source.PROFILE_FILE)
    assert {way.gesture for way in ways(given, ACE_HOME, is_probe=True)} == {Gesture.CLICK}


def test_a_player_is_never_asked_for_the_same_thing_twice():
    for step in (TO_A_CELL, ACE_HOME):
        tried = ways(DRAGS, step, by_player=True)
        assert len(set(tried)) == len(tried) > 1


def test_a_card_in_doubt_is_blamed_only_if_another_name_would_explain_the_refusal():
    step = Step(with_swapped(deal(1), "7D", "9C"), Move(Pile.COLUMN_1, Pile.COLUMN_2))
    refusal = replace(Attempt(step, next_way(DRAGS, step, BARE, ()), None), by_player=True)

    def cause(*names):
        return likeliest_cause(DRAGS, BARE, [refusal], [tuple(map(Card.parse, names))])

    assert (cause("6S", "8S"), cause("6S", "6C")) == (Fault.MISREAD_CARD, None)
