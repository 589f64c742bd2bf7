import numpy as np

from assistant.game import deal
from assistant.geometry import Rect
from assistant.vision import read
from assistant.vision.explain import ORANGE, draw_moves, draw_reading
from tests.rigs.layouts import App


def test_every_card_is_labelled_and_the_caption_hides_nothing():
    picture = App().picture(deal(1))
    reading = read(picture)
    drawn = draw_reading(picture, reading)
    assert len(drawn) > len(picture)
    assert all((drawn[r.slices] != picture[r.slices]).any() for r in reading.shown().values())
    assert not (drawn == ORANGE).all(axis=2).any()


def test_a_refusal_shows_what_was_made_out():
    picture = App().picture(deal(1))
    picture[250:560, 295:480] = 235
    drawn = draw_reading(picture, read(picture))[: len(picture)]
    assert (drawn != picture).any(axis=2).mean() > 0.05


def test_the_smallest_picture_has_room_for_its_caption():
    speck = np.zeros((1, 1, 3), np.uint8)
    assert draw_reading(speck, read(speck)).max() > 200


def test_moves_are_drawn_on_a_copy_and_stand_out_on_any_table():
    legs = [(Rect(20, top, 90, 120), Rect(300, top, 90, 120)) for top in (30, 230, 430, 630)]
    for shade in (0, 255):
        picture = np.full((800, 420, 3), shade, np.uint8)
        contrast = np.abs(draw_moves(picture, legs).mean(axis=2) - shade) > 128
        assert (picture == shade).all()
        between = [Rect(150, cards.top, 100, 120) for cards, _ in legs]
        assert [contrast[area.slices].any() for area in between] == [True, True, True, False]


def test_moves_may_leave_the_picture_or_go_nowhere():
    picture, card = np.zeros((50, 50, 3), np.uint8), Rect(-20, 10, 60, 80)
    assert not draw_moves(picture, []).any()
    assert draw_moves(picture, [(card, card), (card, Rect(500, 500, 60, 80))]).any()
