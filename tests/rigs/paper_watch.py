"""`watch` on a paper desktop, with a scripted player."""

import numpy as np
import pytest

from assistant.hints.hint import Hint
from assistant.live.events import Searching
from assistant.live.watching import watch
from assistant.runtime.clock import Interrupted
from tests.rigs.paper_desktop import paper_session

A_WHILE = 1.0  # seconds: the assistant has had its say by then
A_MOMENT = 0.1


def lifted(picture):
    """No card is where it was."""
    return np.roll(picture, 40, axis=1)


class PaperWatch:
    """A script is a generator, which yields the seconds that it waits."""

    def __init__(self, paper, **options):
        self.paper, self.events = paper, []
        self.session = session = paper_session(paper, self._tell, **options)
        self.clock, self.controls, self.statuses = session.clock, session.controls, session.statuses

    @property
    def status(self):
        return self.statuses[-1]

    @property
    def hint(self):
        assert isinstance(self.events[-1], Hint), self.events[-1]
        return self.events[-1]

    def click(self, point):
        self.paper.pointer, self.paper.is_held = point, True
        yield A_MOMENT
        self.paper.is_held = False
        yield A_MOMENT

    def drag(self, start, end):
        """With the card lifted meanwhile, as a player's hand would do it."""
        paper, before = self.paper, self.paper.picture
        paper.pointer, paper.is_held = start, True
        paper.press(None)
        yield A_MOMENT
        paper.picture, paper.pointer = lifted(before), end
        yield A_MOMENT
        paper.picture, paper.is_held = before, False
        paper.release(None)
        yield A_WHILE

    def follow(self):
        yield from self.drag(self.hint.grab, self.hint.drop)

    def run(self, script):
        clock, due, is_finished = self.clock, A_WHILE, False

        def take_a_turn():
            nonlocal due, is_finished
            if clock.now() >= due and not is_finished:
                wait = next(script, "done")
                if is_finished := wait == "done":
                    clock.stop.set()
                else:
                    due = clock.now() + (wait or A_WHILE)

        clock.on_sleep = take_a_turn
        with pytest.raises(Interrupted):
            watch(self.session, self.paper.claim)
        assert is_finished

    def _tell(self, event):
        if self.events[-1:] != [event] and (self.events or event != Searching()):
            self.events.append(event)
