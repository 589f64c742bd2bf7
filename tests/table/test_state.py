from assistant.art.position import Position
from assistant.game import CELLS, Board, Card, Move, Pile, Rules, Suit, Variant, deal
from assistant.table.state import Game

ENDING = Board.parse("Foundations: H-K C-K D-K S-T\nFreecells:\n: JS QS KS\n" + ":\n" * 7)
ACE_EXPOSED = deal(25904)  # the ace of diamonds, in column 1


def test_safe_cards_follow_a_move_home_and_do_not_count_as_moves():
    game = Game(ENDING)
    assert game.play(Move(Pile.COLUMN_1, Pile.CELL_A)) == []
    flights = game.play(Move(Pile.COLUMN_1, Pile.CELL_B))
    assert [str(flight.card) for flight in flights] == ["JS", "QS", "KS"]
    assert game.is_won
    assert not game.is_stuck
    assert game.moves_made == 2


def test_undo_takes_back_a_move_with_the_cards_that_followed_it():
    game = Game(ACE_EXPOSED)
    assert game.play(Move(Pile.COLUMN_2, Pile.CELL_A))
    game.undo()
    assert game.position == Position.of(ACE_EXPOSED)
    game.undo()
    assert game.position == Position.of(ACE_EXPOSED), "there is nothing more to undo"


def test_four_rash_moves_leave_no_move_until_a_restart():
    game = Game(deal(1))
    for cell in CELLS:
        assert not game.is_stuck
        game.play(Move(Pile.COLUMN_4, cell))
    assert game.is_stuck
    game.restart()
    assert (game.position.board, game.moves_made) == (deal(1), 0)


def test_an_ace_takes_the_foundation_it_is_dropped_on_and_later_ones_the_leftmost():
    game = Game(ACE_EXPOSED)
    game.play(Move(Pile.COLUMN_1, Pile.HOME), foundation=2)
    assert game.position.suits == (None, None, Suit.DIAMONDS, None)
    game.play(Move(Pile.COLUMN_1, Pile.CELL_A))
    game.play(Move(Pile.COLUMN_1, Pile.CELL_B))
    assert game.position.suits == (Suit.HEARTS, None, Suit.DIAMONDS, None)


def test_a_double_click_prefers_home_to_a_cell_and_never_hops_between_cells():
    game = Game(ACE_EXPOSED)
    assert game.shortcut(Pile.COLUMN_1) == Move(Pile.COLUMN_1, Pile.HOME)
    assert game.shortcut(Pile.COLUMN_2) == Move(Pile.COLUMN_2, Pile.CELL_A)
    game.play(Move(Pile.COLUMN_2, Pile.CELL_A))
    assert game.shortcut(Pile.CELL_A) is None


def test_only_a_run_can_be_lifted():
    position = Position.of(ACE_EXPOSED)
    four, six = Card.parse("4D"), Card.parse("6S")
    assert position.lift(six) == (Pile.COLUMN_3, (six,))
    assert position.lift(four) is None
    assert Position.of(ENDING).lift(Card.parse("KH")) is None, "a card never leaves its foundation"


def test_the_table_plays_by_the_rules_that_it_is_given():
    board = Board.parse("Foundations: H-J C-K D-K S-J\n: KS QS\n: QH KH\n" + ":\n" * 6)
    king, jack, rules = (
        Card.parse("KS"),
        Card.parse("JH"),
        Rules(game=Variant.BAKERS, take_back=True),
    )
    game = Game(board, rules)
    assert game.position.lift(king) is game.position.lift(jack) is None
    assert game.position.lift(king, rules) == (Pile.COLUMN_1, board.columns[0])
    assert game.position.lift(jack, rules) == (Pile.HOME, (jack,))
    game.play(Move(Pile.HOME, Pile.CELL_A, suit=Suit.HEARTS))
    assert game.position.board.cells[0] == jack
