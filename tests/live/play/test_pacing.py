import math

import pytest

from assistant.desktop.protocols import Button
from assistant.game import deal
from assistant.geometry import Point, Rect
from assistant.live.controls import Speed
from assistant.live.play.mouse import SETTING_OFF, Mouse
from assistant.live.play.pacing import CAREFUL, PACES, Pacer, Settling
from tests.rigs.paper_desktop import PaperClock, PaperDesktop


def moves_to_full_speed(pacer):
    moves = 0
    while pacer.pace != PACES[Speed.BRISK]:
        pacer.was_taken()
        moves += 1
    return moves


def test_it_begins_carefully_and_is_slower_to_speed_up_after_a_lost_move():
    pacer = Pacer(Speed.BRISK)
    assert pacer.pace == CAREFUL
    at_first = moves_to_full_speed(pacer)
    pacer.was_too_quick()
    assert moves_to_full_speed(pacer) > at_first > 0


@pytest.mark.parametrize("pace", [CAREFUL, *PACES.values()])
def test_a_drag_sets_off_with_a_small_step(pace):
    paper, path, grab = PaperDesktop(deal(1)), [], Point(100, 300)
    move = paper.move
    paper.move = lambda point: (move(point), path.append(point))
    Mouse(paper, PaperClock()).drag(grab, Point(600, 60), Button.LEFT, pace)
    assert (path[0], path[-1]) == (grab, Point(600, 60))
    assert math.dist(grab, path[1]) == pytest.approx(SETTING_OFF, abs=1)


def waits_for(effect):
    """How long each of five cards is waited for, if it shimmers for this long after its release."""
    paper, clock, waits = PaperDesktop(deal(1)), PaperClock(), []
    settling = Settling(paper, clock)

    def shimmer():
        paper.picture[5, 5] ^= clock.now() < sum(waits) + effect

    clock.on_sleep = shimmer
    for _ in range(5):
        settling.begin(Rect(0, 0, 10, 10), clock.now())
        settling.wait(was_taken=True)
        waits.append(clock.now() - sum(waits))
    return waits


def test_a_lengthy_landing_is_always_waited_out():
    assert min(waits_for(0.6)) > 0.6


@pytest.mark.parametrize("effect", [0.1, math.inf], ids=["quick", "scenery"])
def test_other_landings_are_waited_for_only_at_first(effect):
    assert [wait > 0 for wait in waits_for(effect)] == [True, True, False, False, False]
