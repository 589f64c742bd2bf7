import pytest

from assistant.game import CELLS, COLUMNS, DECK, Card, Pile, Rank, Suit

card = Card.parse


def test_columns_build_down_in_alternating_colours():
    assert card("9H").stacks_on(card("TS"))
    assert not card("9H").stacks_on(card("TD")), "same colour"
    assert not card("8H").stacks_on(card("TS")), "skips a rank"
    assert not card("KH").stacks_on(card("AS")), "ranks do not wrap"


def test_the_deck_is_in_the_order_that_deals_start_from():
    assert [str(each) for each in DECK[:5]] == ["AC", "AD", "AH", "AS", "2C"]
    assert len(set(DECK)) == 52


@pytest.mark.parametrize("text", ["TD", "td", "10D"])
def test_a_card_has_several_spellings_and_one_name(text):
    assert card(text) == Card(Rank.TEN, Suit.DIAMONDS)
    assert (str(card(text)), card(text).name) == ("TD", "10♦")


@pytest.mark.parametrize("text", ["", "D", "T", "TX", "0D", "14D", "DT"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card"):
        card(text)


def test_piles_know_their_kind_and_place():
    assert "".join(pile.value for pile in COLUMNS + CELLS) == "12345678abcd"
    assert (Pile("3").index, Pile("c").index) == (2, 2)
    assert not Pile.HOME.is_column
    assert not Pile.HOME.is_cell
