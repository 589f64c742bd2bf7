from dataclasses import replace

import numpy as np

from assistant.game import Card, deal
from assistant.vision import read
from assistant.vision.inks import colours_in_doubt, ink_settles_colours
from tests.rigs.labels import FIXTURES, picture_in, table_picture

COVERED_SUITS = FIXTURES / "screens/aisleriot-ornamental-mid.png"


def doubting(reading, *names):
    return replace(reading, doubts=(*reading.doubts, tuple(map(Card.parse, names))))


def test_covered_suits_keep_their_colours():
    seen = read(picture_in(COVERED_SUITS))
    assert seen.doubts
    assert not colours_in_doubt(seen)


def test_ink_is_not_trusted_once_a_known_spade_is_red():
    seen = doubting(read(picture_in(COVERED_SUITS)), "JC", "JD")
    assert ink_settles_colours(seen)
    picture = seen.picture.copy()
    spade = picture[seen.cards[Card.parse("KS")].slices]
    spade[..., 2] = np.maximum(spade[..., 2], 230)
    assert not ink_settles_colours(replace(seen, picture=picture))


def test_ink_is_not_trusted_on_the_evidence_of_pips():
    assert not ink_settles_colours(doubting(read(table_picture(deal(3))), "JC", "JD"))
