import pytest

from assistant.game import (
    Auto,
    Board,
    Card,
    Goal,
    IllegalMoveError,
    Move,
    Pile,
    Rank,
    Rules,
    Runs,
    Suit,
    Variant,
    deal,
    describe,
    standard_notation,
)

ENDGAME = Board.parse("""
    Foundations: H-9 C-9 D-9 S-9
    Freecells: KD KC QD QC
    : JD KS QH JS TH
    : KH
    : QS
    : JC
    : TC
    : TS JH
    : TD
    :
""")
TAKE_BACK = Move(Pile.HOME, Pile.COLUMN_5, suit=Suit.HEARTS)


def games_that_allow(source, target, count=1, **rules):
    move = Move(Pile(source), Pile(target), count)
    return {game.value for game in Variant if Rules(game=game, **rules).allows(ENDGAME, move)}


def test_only_bakers_game_builds_by_suit():
    assert games_that_allow("5", "4") == {"bakers"}
    assert games_that_allow("7", "4") == {"freecell", "forecell", "relaxed"}


def test_only_a_king_fills_a_column_in_forecell():
    assert games_that_allow("a", "8") == set(Variant)
    assert games_that_allow("c", "8") == {"freecell", "bakers", "relaxed"}


def test_only_relaxed_moves_a_run_with_no_room_and_not_in_an_app_of_single_cards():
    assert games_that_allow("1", "8", 4) == {"relaxed"}
    assert games_that_allow("1", "8", 4, runs=Runs.SINGLE) == set()


def test_an_empty_column_does_not_lengthen_a_run_in_forecell():
    assert Rules().longest_run(ENDGAME, Pile.COLUMN_2) == 2
    assert Rules(game=Variant.FORECELL).longest_run(ENDGAME, Pile.COLUMN_2) == 1


def test_forecell_deals_the_last_four_cards_to_the_cells_and_needs_them_all():
    board = deal(1, Variant.FORECELL)
    assert board.cells == tuple(column[-1] for column in deal(1).columns[:4])
    assert board.columns == tuple(column[:6] for column in deal(1).columns)
    with pytest.raises(ValueError, match="four cells"):
        Rules(cells=0, game=Variant.FORECELL)


def test_every_card_that_fits_is_safe_in_bakers_game():
    safe, greedy = (Rules(auto=auto, game=Variant.BAKERS) for auto in (Auto.SAFE, Auto.GREEDY))
    assert safe.automatic_moves(ENDGAME) == greedy.automatic_moves(ENDGAME)
    assert len(Rules(auto=Auto.SAFE).automatic_moves(ENDGAME)) < len(safe.automatic_moves(ENDGAME))


def test_a_card_comes_back_only_where_the_rules_say_so():
    after = Rules(take_back=True).play(ENDGAME, TAKE_BACK)
    assert (after.height(Suit.HEARTS), after.columns[4][-1]) == (8, Card.parse("9H"))
    assert describe(ENDGAME, TAKE_BACK) == "9♥ from its foundation onto 10♣"
    assert standard_notation(ENDGAME, TAKE_BACK) == "h5(9H)"
    with pytest.raises(IllegalMoveError, match="never leaves"):
        Rules().play(ENDGAME, TAKE_BACK)
    with pytest.raises(IllegalMoveError, match="name a suit"):
        Rules(take_back=True).play(ENDGAME, Move(Pile.HOME, Pile.COLUMN_5))


@pytest.mark.parametrize(
    ("text", "written", "name"),
    [
        ("8d", "8D", "the 8♦ home"),
        ("10♣", "TC", "the 10♣ home"),
        (" 2 X 6", "2x6", "two 6s home"),
        ("1×q", "1xQ", "one queen home"),
        ("4xK", "win", "a win"),
        ("Win", "win", "a win"),
    ],
)
def test_a_goal_is_read_as_people_type_it(text, written, name):
    assert (str(Goal.parse(text)), Goal.parse(text).name) == (written, name)
    assert Goal.parse(written) == Goal.parse(text)


@pytest.mark.parametrize("text", ["5x6", "0x6", "2x", "2x14", "8", "D", "", "8DD"])
def test_a_senseless_goal_is_refused(text):
    with pytest.raises(ValueError, match=r"1 to 4|not a goal"):
        Goal.parse(text)


def test_a_goal_is_met_by_the_cards_at_home():
    after = Rules().play(ENDGAME, Move(Pile.COLUMN_1, Pile.HOME))
    met = {text for text in ("TH", "TS", "1xT", "2xT", "4x9") if Goal.parse(text).is_met(after)}
    assert met == {"TH", "1xT", "4x9"}
    assert not Goal(Rank.TEN, 1).is_met(ENDGAME)


def test_the_cards_that_the_app_sends_home_are_not_counted():
    first, safe = Move(Pile.COLUMN_1, Pile.HOME), Rules(auto=Auto.SAFE)
    line = (first, *safe.automatic_moves(safe.play(ENDGAME, first)))
    assert safe.moves_counted(ENDGAME, line) == 1
    assert Rules().moves_counted(ENDGAME, line) == len(line) > 1
