"""With no game for a while, only a sign of one is worth a first sight."""

from itertools import count

import cv2
import numpy as np
import pytest

from assistant.game import deal
from assistant.live import observer
from assistant.live.game_state import GameState
from assistant.live.play.autoplay import FOR_FLYING_CARDS
from assistant.live.standby import STANDBY_AFTER
from assistant.vision.layout.pile_signs import may_show_piles, thumbnail
from tests.rigs.labels import table_picture
from tests.rigs.paper_desktop import SIZE, PaperDesktop, paper_session


def page_of_text(number):
    page = np.full((SIZE[1], SIZE[0], 3), 255, np.uint8)
    for top in range(20, SIZE[1], 24):
        cv2.putText(page, f"Line {number + top} of a long letter " * 3, (9, top), 0, 0.6, (0, 0, 0))
    return page


@pytest.mark.parametrize("size", [(420, 340), (1920, 1080)])
def test_a_table_shows_the_sign_of_piles_and_text_does_not(size):
    assert may_show_piles(thumbnail(table_picture(deal(1), *size)))
    assert not may_show_piles(thumbnail(cv2.resize(page_of_text(1), size)))


def test_play_has_given_up_before_the_standby_begins():
    assert FOR_FLYING_CARDS < STANDBY_AFTER


def test_other_work_costs_no_first_sight_and_a_game_is_seen_at_once(monkeypatch):
    paper, pages, sights = PaperDesktop(deal(1)), count(), []
    session, read = paper_session(paper), observer.read_picture
    clock, dealt_at = session.clock, 60

    def counted(*arguments, **knowledge):
        sights.append(clock.now())
        return read(*arguments, **knowledge)

    def work():
        paper.picture = page_of_text(next(pages)) if clock.now() < dealt_at else table

    table = paper.picture
    monkeypatch.setattr(observer, "read_picture", counted)
    clock.on_sleep = work
    work()
    while not isinstance(session.observer.look(None), GameState):
        pass
    assert not [time for time in sights if 1.5 * STANDBY_AFTER < time < dealt_at]
    assert dealt_at < clock.now() < dealt_at + 1
