"""`play` with no flags, on apps that it has to find out about."""

import tomllib
from itertools import product

import pytest

from assistant.game import Board
from tests.rigs.awkward.rig import awkward_table
from tests.rigs.browser.rig import MODES, browser_game
from tests.rigs.command import assistant
from tests.rigs.labels import unnumbered

# A dozen moves, with runs, cells and empty columns among them.
SHORT_GAME = Board.parse("""
    Foundations: H-8 C-7 D-8 S-7
    : 8C KD QS JH
    : 8S KH QC JD
    : 9H KC TS
    : 9D KS TC
    : 9C QH JS TH
    : 9S QD JC TD
    :
    :
""")
TABLES = [
    "click-only",
    "runs=additive",
    "runs=classic",
    "runs=single",
    "auto=greedy",
    "auto=none",
    "left-bound",
    "left-bound auto=none",
    "left-bound click-only auto=none",
    "unmarked",
    "hidden-suits",
    "slow",
    "drops",
    "drops click-only",
    "classic",
    "classic hidden-suits peek",
    "pop-up",
    "hover",
    "one-click",
    "clears auto=none",
    "microsoft",
    "lingers auto=none",
    "shades-home unmarked auto=none",
    "one-click=only",
    "home=double auto=none",
    "home=right auto=none",
]


def check_win(display, app):
    done = assistant("play", env=display.env)
    assert (done.returncode, app.won()) == (0, True), done.stdout[-600:] + done.stderr


def check_table(display, board, quirks):
    with awkward_table(display, board, *quirks.split()) as app:
        check_win(display, app)
        assert {press.under for press in app.presses()} <= {"pile", "dialog"}


@pytest.mark.slow
@pytest.mark.parametrize("quirks", TABLES)
def test_wins_a_whole_game_on_an_awkward_table(display, quirks):
    check_table(display, unnumbered(3 + TABLES.index(quirks)), quirks)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "zoom"), [*product(MODES, [1.0]), *product(MODES[:3], [1.5])])
def test_wins_a_whole_game_in_a_browser(display, mode, zoom):
    with browser_game(display, unnumbered(4 + MODES.index(mode)), mode, zoom) as app:
        check_win(display, app)


@pytest.mark.slow
def test_stops_cleanly_at_a_pop_up_that_stays(display):
    with awkward_table(display, unnumbered(3), "pop-up=stays") as app:
        done = assistant("play", env=display.env)
        assert (done.returncode, "No FreeCell board" in done.stderr) == (3, True)
        assert {press.under for press in app.presses()} == {"pile"}


def test_answers_the_classic_dialog(display):
    check_table(display, SHORT_GAME, "classic")


def test_finds_out_and_remembers_that_a_table_takes_clicks(display, assistant_home):
    check_table(display, SHORT_GAME, "click-only drops left-bound unmarked")
    (ways,) = tomllib.loads((assistant_home / "settings.toml").read_text())["apps"].values()
    assert (ways["gesture"], ways["foundations"]) == ("click", "left")


def test_wins_by_drag_and_drop_in_a_browser(display):
    with browser_game(display, SHORT_GAME, "html5") as app:
        check_win(display, app)
