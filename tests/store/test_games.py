from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from assistant.analysis.played import PlayedGame, PlayedMove, Tally
from assistant.game import Card, Goal, Move, Pile, Rules, Suit, deal
from assistant.store.game_format import decode, encode
from assistant.store.games import GameStore
from tests.rigs.boards import SAVED_BY_TAKING_BACK

FIRST_VERSION = (Path(__file__).parents[2] / "fixtures" / "games" / "version-1.json").read_bytes()
GAME = decode(FIRST_VERSION)


def test_a_file_of_the_first_version_opens_whole():
    assert (GAME.start, [each.number for each in GAME.moves]) == (deal(1), [1, 2, 3, 4, 4, 5])
    assert Tally.of(GAME.moves) == Tally(moves=5, losing=1, undone=1, hinted=1, played_for=1)
    assert GAME.line_through(3) == GAME.moves[:4]
    assert GAME.line_through(5) == GAME.line


def test_rules_doubts_and_a_card_that_is_taken_back_are_kept():
    rules = Rules(take_back=True, goal=Goal.parse("2x6"), within=40)
    board, doubts = SAVED_BY_TAKING_BACK, ((Card.parse("KC"), Card.parse("KS")),)
    move = PlayedMove.of(1, board, Move(Pile.HOME, Pile.COLUMN_4, suit=Suit.SPADES), rules)
    game = PlayedGame(board, (move._replace(doubts=doubts),), rules, doubts=doubts)
    assert decode(encode(game)) == game


def test_a_game_takes_the_place_of_its_earlier_self_and_the_latest_comes_first():
    store, later = GameStore(pytest.fail), replace(GAME, began=GAME.began + timedelta(hours=1))
    with store.saving() as keep:
        for game in (replace(GAME, moves=GAME.moves[:1]), later, GAME):
            keep(game)
    assert [kept.load() for kept in store.kept()] == [later, GAME]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "damaged"), (b"[1]", "damaged"), (b'{"version": 2}', "a later release")],
)
def test_a_file_that_cannot_be_used_is_told_of_and_left(data, cause):
    warnings = []
    store = GameStore(warnings.append)
    store.save(GAME)
    (store.folder / "other.json").write_bytes(data)
    assert (len(list(store.kept())), len(store.files())) == (1, 2)
    assert cause in warnings[0]


def test_a_folder_that_cannot_be_written_warns_once(assistant_home):
    (assistant_home / "games").touch()
    warnings = []
    store = GameStore(warnings.append)
    store.save(GAME)
    store.save(GAME)
    assert len(warnings) == 1
