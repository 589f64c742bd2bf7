import pytest

from assistant.game import Rules, deal
from assistant.live.adviser import Adviser
from assistant.live.clock import Interrupted
from assistant.live.events import Lost, Searching
from assistant.live.lookout import Lookout
from assistant.live.profile import RuleChoices
from assistant.live.watch import watch
from tests.rigs.paper_desktop import PaperClock, PaperDesktop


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
