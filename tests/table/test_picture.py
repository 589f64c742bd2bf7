from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QSize

from assistant.art import deck
from assistant.art.layout import Layout
from assistant.art.picture import render
from assistant.art.position import Position
from assistant.game import DECK, Board, deal
from tests.rigs.practice_table import as_array

LONGEST_COLUMN = 19  # six dealt cards under a whole run from the king down
sizes = st.builds(QSize, st.integers(520, 3840), st.integers(350, 2160))


@given(sizes, st.integers(2, LONGEST_COLUMN))
def test_a_column_of_any_length_stays_on_the_table_evenly_fanned(size, length):
    first, rest = DECK[:length], DECK[length:]
    board = Board((first, *(rest[start::7] for start in range(7))), (None,) * 4, (0,) * 4)
    places = dict(Layout(size).cards(Position.of(board)))
    table = QRect(0, 0, size.width(), size.height())
    assert all(map(table.contains, places.values()))
    [step] = {places[upper].top() - places[lower].top() for lower, upper in pairwise(first)}
    assert step > 0


def test_the_top_of_each_card_tells_it_from_every_other():
    tops = {as_array(deck.face(card, 100, 140))[:22].tobytes() for card in DECK}
    assert len(tops) == len(DECK)


def test_a_board_is_rendered_with_no_display():
    picture = as_array(render(deal(1), 900, 640))
    assert picture.shape == (640, 900, 3)
    layout, position = Layout(QSize(900, 640)), Position.of(deal(1))
    card = deal(1).columns[0][-1]
    place = layout.place_of(card, position)
    drawn = picture[place.top() : place.bottom() + 1, place.left() : place.right() + 1]
    face = as_array(deck.face(card, place.width(), place.height()))
    assert (drawn == face)[10:-10].all()
