"""On macOS a press in a window that is not in front only brings it there."""

from assistant.game import deal
from assistant.live.events import StopCause
from assistant.live.play.autoplay import Autoplay, Orders
from tests.rigs.paper_desktop import PaperDesktop, paper_session


def test_the_way_that_was_tried_first_is_tried_again():
    paper = PaperDesktop(deal(1))
    release = paper.release
    paper.release = lambda button: len(paper.presses) > 1 and release(button)
    session = paper_session(paper)
    ending = session.run(Autoplay(session, paper.claim, Orders(moves=2)))
    assert ending.cause is StopCause.DONE, ending.reason
