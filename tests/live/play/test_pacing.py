import math
from contextlib import nullcontext

import pytest

from assistant.desktop.protocols import Button
from assistant.game import deal
from assistant.geometry import Point
from assistant.live.controls import Speed
from assistant.live.play.mouse import SETTING_OFF, Mouse
from assistant.live.play.pacing import CAREFUL, PACES, Pacer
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
    Mouse(paper, PaperClock()).drag(
        grab, Point(600, 60), Button.LEFT, pace, nullcontext(), nullcontext()
    )
    assert (path[0], path[-1]) == (grab, Point(600, 60))
    assert math.dist(grab, path[1]) == pytest.approx(SETTING_OFF, abs=1)
