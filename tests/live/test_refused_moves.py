import pytest

from assistant.game import Card, Pile, Suit, deal
from assistant.geometry import Side
from assistant.hints.hint import Hint
from assistant.live.play.autoplay import Autoplay, Orders
from assistant.profiles.overrides import Overrides
from tests.rigs.labels import with_swapped
from tests.rigs.paper_desktop import PaperDesktop, paper_session
from tests.rigs.paper_watch import PaperWatch

OPEN_ACE = with_swapped(deal(1), "AC", "6S")
RIGHT = Overrides(foundations=Side.RIGHT)


def sends_aces_back(paper, clock, pause):
    """Each lies at home for that long."""
    release, sleep = paper.release, clock._wait
    due = []

    def release_for_a_while(button):
        before = paper.board
        release(button)
        if paper.board.height(Suit.CLUBS):
            due.append((clock.now() + pause, before))

    def sleep_and_send_back(seconds):
        sleep(seconds)
        if due and clock.now() >= due[0][0]:
            paper.lay(due.pop()[1])

    paper.release, clock._wait = release_for_a_while, sleep_and_send_back


def ace_hints(events):
    hints = [event for event in events if isinstance(event, Hint)]
    return [hint for hint in hints if hint.step.cards == (Card.parse("AC"),)]


@pytest.mark.parametrize(("pause", "most_believed"), [(0.3, 0), (0.8, 1)])
def test_a_card_that_pauses_at_home_and_flies_back_was_refused(pause, most_believed):
    paper = PaperDesktop(OPEN_ACE)
    it = PaperWatch(paper, flags=RIGHT)
    sends_aces_back(paper, it.clock, pause)

    def player():
        for _ in range(3):
            assert it.hint.move.target is Pile.HOME
            yield from it.follow()
            yield

    it.run(player())
    believed = [e for e in it.events if isinstance(e, Hint) and e.board != OPEN_ACE]
    assert len(believed) <= most_believed
    assert len({hint.legs[0].target for hint in ace_hints(it.events)}) == 4
    assert it.session.game.moves_used == 0


def test_the_mouse_does_not_play_on_from_a_card_that_will_fly_back():
    paper, events = PaperDesktop(OPEN_ACE), []
    session = paper_session(paper, events.append, flags=RIGHT)
    sends_aces_back(paper, session.clock, 0.3)
    assert "did not take A♣" in session.run(Autoplay(session, paper.claim, Orders())).reason
    assert not any(e.board.height(Suit.CLUBS) for e in events if isinstance(e, Hint))


def test_a_hint_that_the_player_tried_in_vain_gives_way_to_another():
    paper = PaperDesktop(deal(1))
    paper.release = lambda button: None
    it, tried = PaperWatch(paper, flags=RIGHT), []

    def player():
        for _ in range(3):
            tried.append(it.hint.move)
            yield from it.follow()

    it.run(player())
    assert len(set(tried)) == 3
