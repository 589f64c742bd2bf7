import numpy as np

from assistant.game import deal
from assistant.vision import read
from assistant.vision.explain import ORANGE, draw_reading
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
