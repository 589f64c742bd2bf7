from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Rules, Runs, deal
from assistant.live.adviser import Adviser
from assistant.live.clock import Interrupted
from assistant.live.events import Lost, Searching
from assistant.live.lookout import Lookout
from assistant.live.profile import Profile, RuleChoices
from assistant.live.watch import watch
from tests.rigs.paper_desktop import GAME, PaperClock, PaperDesktop


def watch_while(player, paper):
    """Runs the generator `player`, which yields to wait for the assistant's next word."""
    clock, events = PaperClock(), []
    script = player(events)
    heard, finished = 0, False

    def take_a_turn():
        nonlocal heard, finished
        if len(events) > heard and events[-1] != Searching():
            heard = len(events)
            if finished := next(script, "done") == "done":
                clock.stop.set()

    def tell(event):
        if events[-1:] != [event]:
            events.append(event)

    clock.on_sleep = take_a_turn
    with pytest.raises(Interrupted):
        watch(Lookout(paper.desktop, (), clock), Adviser(RuleChoices(), clock.stop), paper, tell)
    assert finished
    assert not paper.presses


def test_follows_moves_an_undo_and_a_new_deal():
    paper = PaperDesktop(deal(1))

    def player(events):
        first = paper.hint
        paper.lay(Rules().play(deal(1), first.move))
        yield
        assert events == [first, Searching(), paper.hint]
        assert (paper.hint.board, paper.hint.moves_left) == (paper.board, first.moves_left - 1)
        for board in (deal(1), deal(2)):
            paper.lay(board)
            yield
            assert paper.hint.board == board
            assert Rules().allows(board, paper.hint.move)

    watch_while(player, paper)


def test_no_hint_stands_over_a_hidden_or_lost_game():
    paper = PaperDesktop(deal(1))

    def player(events):
        paper.picture[200:400, 100:500] = 230
        yield
        assert paper.hint is None
        assert "No FreeCell board" in events[-1].reason
        paper.lay(deal(11982))
        yield
        assert (paper.hint, events[-1]) == (None, Lost(deal(11982)))

    watch_while(player, paper)


def test_nothing_is_read_while_the_player_holds_a_card():
    paper, clock = PaperDesktop(deal(1)), PaperClock()
    paper.held = True

    def let_go():
        if paper.held and clock.now() > 2:
            paper.held = False
            paper.lay(deal(2))

    clock.on_sleep = let_go
    assert Lookout(paper.desktop, (), clock).look().board == deal(2)


def test_another_app_in_the_same_window_gets_its_own_profile():
    paper, classic = PaperDesktop(deal(1)), Profile(title="Classic", runs=Runs.CLASSIC)
    lookout = Lookout(paper.desktop, [classic], PaperClock())
    lookout.look()
    assert lookout.profile == Profile()
    paper.picture = np.roll(paper.picture, 12, axis=1)
    paper.window_at = lambda point: replace(GAME, title="Classic FreeCell")
    lookout.look()
    assert lookout.profile == classic
