import pytest

from assistant.game import LAST_DEAL, Board, deal


def test_deal_one_is_the_deal_that_everyone_knows():
    assert deal(1) == Board.parse("""
        JD KD 2S 4C 3S 6D 6S
        2D KC KS 5C TD 8S 9C
        9H 9S 9D TS 4S 8D 2H
        JC 5S QD QH TH QS 6H
        5D AD JS 4H 8H 6C
        7H QC AS AC 2C 3D
        7C KH AH 4D JH 8C
        5H 3H 3C 7S 7D TC
    """)


# As Freecell Solver's `make-microsoft-freecell-board -t` deals them.
@pytest.mark.parametrize(
    ("number", "first_column"),
    [
        (2147483647, "9S JH 7S 5S 5D 5C 7D"),
        (2147483648, "QH 3H 7D 4D TS QD 6D"),
        (4294967295, "JS QH TC 7S KC 3H QS"),
        (4294967296, "TS 3S KC 4H 9H 3H 4D"),
        (8589934591, "TC 8S 8C 6C 5H 5C 9C"),
    ],
)
def test_deals_at_the_ends_of_each_range(number, first_column):
    assert " ".join(map(str, deal(number).columns[0])) == first_column


@pytest.mark.parametrize("number", [-1, 0, LAST_DEAL + 1])
def test_other_numbers_are_refused(number):
    with pytest.raises(ValueError, match="1 to 8,589,934,591"):
        deal(number)
