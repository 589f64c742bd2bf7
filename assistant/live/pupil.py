"""Takes each board in turn, and learns from it how the game went and how its app behaves."""

from __future__ import annotations

from assistant.analysis.history import History
from assistant.game import Auto, Pile, Runs
from assistant.hints.hint import Hint
from assistant.live import habits
from assistant.live.observer import Observer
from assistant.profiles.profile import Profile
from assistant.vision import Reading

# Times are in seconds.
AT_ONCE = 0.3  # an app sends its next card home sooner than this, and a player does not
REFUSAL = 0.5  # even a busy app has shown a move by then, if it took it

_AUTO_NEWS = {
    Auto.NONE: "This app leaves the moves home to you.",
    Auto.SAFE: "This app sends safe cards home by itself.",
    Auto.GREEDY: "This app sends every card home that it can; the plan allows for that.",
}


class Pupil:
    def __init__(self, lookout: Observer) -> None:
        self._lookout = lookout
        self.history = History()
        self.refusals = 0  # of hinted aces on this board
        self.news = ""  # what was last learned, for as long as the board stands

    def study(self, reading: Reading, hint: Hint | None, stood: float) -> str:
        """Returns any news. `hint` was given on the last board, which stayed `stood` seconds."""
        lookout, before = self._lookout, self._lookout.profile
        if reading.board != self.history.board:
            by_hand = lookout.touches.pressed_on(reading.area)
            self.note(reading, by_hand=by_hand, at_once=stood < AT_ONCE)
        elif hint and self._was_refused(hint, reading):
            self.refusals += hint.move.target is Pile.HOME
            lookout.learn(habits.after_refusal(before, hint, reading))
            lookout.touches.forget()
        lookout.touches.pass_over()
        news = _news(before, lookout.profile)
        self.news = news or self.news
        return news

    def note(self, reading: Reading, *, by_hand: bool, at_once: bool) -> None:
        """As `History.note`."""
        lookout = self._lookout
        if reading.board != self.history.board:
            self.refusals, self.news = 0, ""
            lookout.touches.forget(made_a_move=by_hand)
        if self.history.note(reading.board, reading.doubts, by_hand=by_hand, at_once=at_once):
            lookout.learn(habits.after_turns(lookout.profile, self.history.turns, reading))

    def _was_refused(self, hint: Hint, reading: Reading) -> bool:
        lookout = self._lookout
        return lookout.touches.tried(
            hint, reading, lookout.profile.gesture
        ) and lookout.holds_still(reading, REFUSAL)


def _news(before: Profile, now: Profile) -> str:
    if now.runs is not before.runs:
        if now.runs is Runs.SINGLE:
            return "That run snapped back, so hints now move one card at a time."
        return "This app does move runs, so hints use them again."
    if now.foundations is not before.foundations:
        return f"That card snapped back, so the foundations must be on the {now.foundations}."
    return _AUTO_NEWS[now.auto] if now.auto is not before.auto else ""
