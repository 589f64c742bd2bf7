import pytest

from assistant.game import (
    Auto,
    Board,
    IllegalMoveError,
    Move,
    Pile,
    Rules,
    Runs,
    deal,
    describe,
    standard_notation,
)

# Two free cells and two empty columns, and a run of five in column 1.
ROOMY = Board.parse("""
    Foundations: H-6 C-7 D-7 S-7
    Freecells: KD - KH -
    : KC QH JS TH 9S
    :
    :
    : 7H 8D 9D TD JD KS
    : 8C 9C TC JC QC
    : 9H TS JH
    : QS QD 8S
    : 8H
""")

# The ace and two of hearts are safe to send home. The three of spades is not, for want of 2D.
SWEEPABLE = Board.parse("""
    Foundations: H-0 C-K D-A S-2
    Freecells: 2H - - -
    : 2D 4D 3D 5D 6D 7D 8D 9D TD JD QD KD
    : 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH
    : 4S 5S 6S 7S 8S 9S TS JS QS KS 3S
    :
    :
    :
    :
    :
""")


def move(text: str, count: int = 1) -> Move:
    return Move(Pile(text[0]), Pile(text[1]), count)


@pytest.mark.parametrize(
    ("runs", "onto_a_card", "to_an_empty_column"),
    [(Runs.DOUBLING, 12, 6), (Runs.ADDITIVE, 5, 4), (Runs.CLASSIC, 9, 3), (Runs.SINGLE, 1, 1)],
)
def test_each_run_limit(runs, onto_a_card, to_an_empty_column):
    rules = Rules(runs)
    assert rules.longest_run(ROOMY, Pile("4")) == onto_a_card
    assert rules.longest_run(ROOMY, Pile("2")) == to_an_empty_column
    assert rules.longest_run(ROOMY, Pile("b")) == 1
    assert rules.allows(ROOMY, move("12", 4)) == (to_an_empty_column >= 4)


def test_a_run_moves_as_one():
    after = Rules().play(ROOMY, move("14", 4))
    assert " ".join(map(str, after.columns[3][-5:])) == "KS QH JS TH 9S"
    assert " ".join(map(str, after.columns[0])) == "KC"


def test_play_makes_only_the_move_that_it_is_given():
    after = Rules(auto=Auto.GREEDY).play(SWEEPABLE, move("2h"))
    assert after.foundations == (13, 1, 1, 2)


@pytest.mark.parametrize(
    ("illegal", "why"),
    [
        (move("h2"), "never leaves its foundation"),
        (move("11"), "there already"),
        (move("23"), "takes 1 of its 0 cards"),
        (move("12", 0), "takes 0 of its 5 cards"),
        (move("42", 2), "not a run"),
        (move("1b", 2), "only 1 at once"),
        (move("1a"), "not free"),
        (move("1h"), "9♠ is not next"),
        (move("71"), "8♠ does not stack on 9♠"),
    ],
)
def test_an_illegal_move_says_why(illegal, why):
    assert not Rules().allows(ROOMY, illegal)
    with pytest.raises(IllegalMoveError, match=why):
        Rules().play(ROOMY, illegal)


def test_fewer_cells_are_the_leftmost_and_count_every_card_held():
    assert {each.target.value for each in Rules(cells=2).moves(deal(1))} == {"a", "b"}
    assert Rules(cells=3).allows(ROOMY, move("1b"))
    assert not Rules(cells=2).allows(ROOMY, move("1b")), "two cards are held already"
    with pytest.raises(ValueError, match="0 to 4 cells"):
        Rules(cells=5)


def test_moves_lists_exactly_what_is_allowed():
    rules = Rules(Runs.ADDITIVE)
    every = [Move(source, target, n) for source in Pile for target in Pile for n in range(8)]
    assert set(rules.moves(ROOMY)) == {each for each in every if rules.allows(ROOMY, each)}


@pytest.mark.parametrize(
    ("auto", "expected"),
    [(Auto.NONE, []), (Auto.SAFE, ["2h", "ah"]), (Auto.GREEDY, ["2h", "3h", "ah"])],
)
def test_what_an_app_sends_home(auto, expected):
    assert Rules(auto=auto).automatic_moves(SWEEPABLE) == tuple(map(move, expected))


def test_stuck_is_no_move_without_a_win():
    won = Board(((),) * 8, (None,) * 4, (13,) * 4)
    assert won.is_won
    assert not Rules().is_stuck(won)
    assert Rules(cells=0).is_stuck(deal(1))
    assert not Rules(cells=1).is_stuck(deal(1))


@pytest.mark.parametrize(
    ("played", "words", "notation"),
    [
        (move("14", 4), "Q♥ J♠ 10♥ 9♠ from column 1 onto K♠", "14"),
        (move("12", 2), "10♥ 9♠ from column 1 to empty column 2", "12v2"),
        (move("a3"), "K♦ from cell a to empty column 3", "a3"),
        (move("8b"), "8♥ from column 8 to cell b", "8b"),
        (move("7h"), "8♠ from column 7 to its foundation", "7h"),
    ],
)
def test_a_move_in_words_and_in_notation(played, words, notation):
    assert describe(ROOMY, played) == words
    assert standard_notation(ROOMY, played) == notation
