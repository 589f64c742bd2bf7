"""A pointer or a tooltip may cost a reading, but never gives a wrong one."""

from dataclasses import replace

import pytest

from assistant.game import Card
from assistant.vision import read
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read_picture
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track
from tests.rigs.covers import covered, over_a_cell_and_a_foundation, over_any_card
from tests.rigs.labels import FIXTURES, label_of
from tools.try_reading import outcome

HARMLESS = {"right", "doubts named", "no board"}


@pytest.mark.parametrize("seed", [1, 39, 79, 86, 94, 123, 157, 383])
def test_a_covered_index_gives_no_wrong_board(seed):
    picture, board, _ = over_any_card(seed)
    assert outcome(read(picture), board) in HARMLESS


@pytest.mark.parametrize("seed", [39, 123])
def test_a_foundation_is_read_by_its_other_corner(seed):
    picture, board, _ = over_any_card(seed)
    assert outcome(read(picture), board) == "right"


@pytest.mark.parametrize("seed", [2001, 2042, 2058, 2128])
def test_a_hidden_card_is_not_sent_to_a_covered_foundation(seed):
    picture, board, _ = over_a_cell_and_a_foundation(seed)
    assert outcome(read(picture), board) in HARMLESS


@pytest.mark.parametrize("seed", [1006, 1090, 1188])
def test_a_pointer_does_not_pass_for_a_suit(seed):
    """The other black king shows no suit."""
    before = read(file := FIXTURES / "screens/xpat2-end.png")
    picture = covered(before.picture, before, seed, Card.parse("KS"))
    assert outcome(read(picture), label_of(file)) in HARMLESS


def test_a_card_under_a_tooltip_is_not_made_up_in_another_column():
    before = read(file := FIXTURES / "pairs/ace-mid-after.png")
    picture = covered(before.picture, before, 1078, Card.parse("TS"))
    assert outcome(read(picture), label_of(file)) in HARMLESS


def test_two_cards_under_one_pointer_are_not_told_apart_by_it():
    before = read(file := FIXTURES / "screens/ace-fresh.png")
    picture = covered(before.picture, before, 1127, Card.parse("7S"))
    assert outcome(read(picture), label_of(file)) in HARMLESS


def test_the_words_of_a_tooltip_are_not_the_ink_of_a_card():
    before = read(file := FIXTURES / "pairs/aisleriot-gnomangelo_bitmap-mid-before.png")
    picture = covered(before.picture, before, 1011, Card.parse("4D"))
    assert outcome(read(picture), label_of(file)) in HARMLESS


@pytest.mark.parametrize("seed", [39, 86, 94])
def test_what_was_seen_before_does_not_make_a_covered_card_wrong(seed):
    picture, board, before = over_any_card(seed)
    deck = LearnedDeck({}).seeing(before)
    for seen in (
        read_picture(picture, previous=before),
        read_picture(picture, decks=[deck]),
        read_picture(picture, decks=[replace(deck, taught=True)]),
    ):
        assert outcome(seen, board) in HARMLESS
    tracked = track(picture, before, CardTemplates.cut_from(before))
    assert tracked is None or tracked.board == board
