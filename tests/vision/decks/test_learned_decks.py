from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from assistant.game import DECK, Board, Card, Rank, deal
from assistant.vision import NoBoard
from assistant.vision.assignment import SURE
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.decks.matching import deck_on_the_table
from assistant.vision.first_sight import read_picture
from assistant.vision.layout.candidates import find_tables
from assistant.vision.layout.edges import close_look, rough_looks
from assistant.vision.teaching import Misfit, teach
from tests.rigs.decks import deck_of, marked_picture, marks, shown_on, with_twins
from tests.rigs.labels import differences, table_picture, unnumbered, with_swapped

LARGE = (1250, 950)
COURTS = [card for card in DECK if card.rank >= Rank.JACK]
MIDDLE = Board.parse(
    """Foundations: H-2 C-0 D-3 S-A
    Freecells: - 8D - KS
    : JD KD 2S 4C 3S 6D 6S
    : KC 5C TD 8S 9C
    : 9H 9S 9D TS 4S
    : JC 5S QD QH TH QS 6H
    : 5D JS 4H 8H 6C
    : 7H QC AC 2C
    : 7C KH 4D JH 8C
    : 5H 3H 3C 7S 7D TC"""
)


def cards(names):
    return tuple(map(Card.parse, names.split()))


@pytest.fixture(scope="module")
def taught():
    return teach(marked_picture(deal(1)), deal(1))


@pytest.fixture(scope="module")
def plain():
    return read_picture(table_picture(deal(1)))


def costs_by(deck, picture):
    """Of each box, beside a naming net that has nothing to say. None if it is not believed."""
    rough = next(chain.from_iterable(rough_looks(picture)))
    candidate = find_tables(close_look(picture, rough))[0].likeliest
    named = [np.zeros(len(DECK) + 1) for _ in candidate.boxes]
    found = deck_on_the_table(picture, candidate, named, [deck])
    return found and found.joined(candidate.boxes, named)


def test_a_deck_that_first_sight_cannot_read_is_read_at_another_size(taught):
    picture = marked_picture(MIDDLE, LARGE)
    assert isinstance(read_picture(picture), NoBoard)
    other = deck_of(marked_picture(deal(1), faces=marks(1)), deal(1), taught=True)
    reading = read_picture(picture, decks=[other, taught])
    assert (reading.board, reading.doubts) == (MIDDLE, ())


def test_cards_that_look_alike_stay_in_doubt():
    faces = with_twins(marks(0), "JC", "JS")
    deck = deck_of(marked_picture(deal(1), faces=faces), deal(1), taught=True)
    reading = read_picture(marked_picture(unnumbered(2), faces=faces), decks=[deck])
    assert reading.doubts == (cards("JC JS"),)
    assert set(differences(reading, unnumbered(2))) <= {cards("JC JS"), cards("JS JC")}


def test_a_card_that_was_never_learned_is_not_taken_for_its_twin():
    faces = with_twins(marks(0), "JC", "JS")
    deck = deck_of(marked_picture(deal(1), faces=faces), deal(1), taught=True)
    deck = replace(
        deck, patches={c: patch for c, patch in deck.patches.items() if c != Card.parse("JS")}
    )
    assert read_picture(marked_picture(unnumbered(2), faces=faces), decks=[deck]).doubts == (
        cards("JC JS"),
    )


def test_a_similar_deck_is_not_believed(taught):
    """Its jacks have changed faces, and only one other card gives it away."""
    club, spade, ace = cards("JC JS AH")
    faces = marks(0) | {club: marks(0)[spade], spade: marks(0)[club], ace: marks(1)[ace]}
    assert costs_by(taught, marked_picture(deal(2)))
    assert not costs_by(taught, marked_picture(deal(2), faces=faces))


@pytest.mark.parametrize("name", ["9S", "QH", "8D"])
@pytest.mark.parametrize("tint", [(0, 220, 255), (220, 120, 40), (0, 0, 0)])
def test_one_highlighted_card_does_not_switch_a_deck_off(taught, name, tint):
    picture, part = marked_picture(MIDDLE), shown_on(MIDDLE)[Card.parse(name)]
    picture[part.slices] = 0.65 * picture[part.slices] + 0.35 * np.array(tint)
    reading = read_picture(picture, decks=[taught])
    assert (reading.board, reading.doubts) == (MIDDLE, ())


def test_a_card_out_of_sight_is_not_made_up(taught):
    picture = marked_picture(MIDDLE)
    picture[shown_on(MIDDLE)[Card.parse("8D")].grown(-4).slices] = 128
    assert isinstance(read_picture(picture, decks=[taught]), NoBoard)


def test_a_watched_deck_settles_what_the_namer_leaves_in_doubt():
    picture = marked_picture(deal(2), only=COURTS)
    deck = deck_of(marked_picture(deal(1), only=COURTS), deal(1))
    costs = costs_by(deck, picture)[8:]
    for card, row in zip(chain(*deal(2).columns), costs, strict=True):
        assert card not in COURTS or np.flatnonzero(row < SURE).tolist() == [DECK.index(card)]


def test_a_watched_deck_never_outranks_the_namer():
    mistaken = deck_of(table_picture(deal(1)), deal(1))
    two, nine = cards("2D 9S")
    patches = {**mistaken.patches, two: mistaken.patches[nine], nine: mistaken.patches[two]}
    assert read_picture(table_picture(deal(2)), decks=[LearnedDeck(patches)]).board == deal(2)


def test_only_certain_cards_are_learned_and_more_as_they_are_uncovered(plain):
    deck = LearnedDeck({}).seeing(replace(plain, doubts=(cards("AC AS"),)))
    assert set(DECK) - deck.patches.keys() == set(cards("AC AS"))
    whole = deck.seeing(plain)
    assert whole.patches.keys() == set(DECK)
    assert whole.seeing(plain) is whole
    king = Card.parse("KS")
    later = whole.seeing(read_picture(table_picture(MIDDLE)))
    assert len(later.patches[king].pixels) > len(whole.patches[king].pixels)


def test_one_deck_at_two_sizes_is_one_deck_and_other_courts_are_another():
    small = deck_of(table_picture(deal(1), 600, 480), deal(1), (600, 480))
    large = deck_of(table_picture(deal(2), *LARGE), deal(2), LARGE)
    joined = small.joined(large)
    king = Card.parse("KS")
    assert joined.patches[king] is large.patches[king], "the sharper is kept"
    assert joined.joined(small) is joined
    assert large.joined(deck_of(marked_picture(deal(1), only=COURTS), deal(1))) is None


def test_two_sightings_placed_differently_are_one_deck(plain):
    shown = shown_on(deal(1))
    off = {card: replace(r, left=r.left + 2, top=r.top + 2) for card, r in shown.items()}
    deck = LearnedDeck.cut(plain.picture, shown)
    assert deck.joined(LearnedDeck.cut(plain.picture, off)) is deck


def test_a_card_that_two_sightings_disagree_on_is_unlearned_unless_taught():
    right = deck_of(marked_picture(deal(1)), deal(1))
    club, spade = cards("JC JS")
    wrong = LearnedDeck({**right.patches, club: right.patches[spade], spade: right.patches[club]})
    assert set(DECK) - wrong.joined(right).patches.keys() == {club, spade}
    right = replace(right, taught=True)
    assert right.joined(wrong) is right
    assert wrong.joined(right).patches[club] is right.patches[club]


@pytest.mark.parametrize(
    ("board", "cause"),
    [(MIDDLE, "column 2 shows 7 cards, not 5"), (with_swapped(deal(1), "JD", "9S"), "shows J♦")],
)
def test_a_board_that_first_sight_contradicts_is_refused(plain, board, cause):
    assert cause in teach(plain.picture, board).reason


def test_a_player_who_insists_may_correct_a_few_cards_but_not_the_deal(plain):
    assert teach(plain.picture, with_swapped(deal(1), "JD", "QD"), insists=True).taught
    assert isinstance(teach(plain.picture, deal(2), insists=True), Misfit)
    assert "column 2" in teach(plain.picture, MIDDLE, insists=True).reason


def test_a_board_that_a_saved_deck_contradicts_is_refused(taught):
    known = [replace(taught, name="dots")]
    assert "by the deck dots" in teach(marked_picture(deal(1)), deal(2), known).reason


def test_a_watched_deck_gives_way_to_a_card_that_is_drawn_otherwise_now():
    picture = table_picture(deal(1))
    deck, six = deck_of(picture, deal(1), taught=False), Card.parse("6S")
    patches = {card: patch for card, patch in deck.patches.items() if card.rank is not Rank.KING}
    patches[six] = replace(patches[six], pixels=np.full_like(patches[six].pixels, 255))
    reading = read_picture(picture, decks=[replace(deck, patches=patches)])
    assert (reading.board, reading.doubts) == (deal(1), ())
