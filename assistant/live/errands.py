"""Does what the player asks for from the panel or with a hotkey."""

from __future__ import annotations

from dataclasses import replace

from assistant.desktop.protocols import MouseTakenError
from assistant.live.controls import Controls, Correction, Play
from assistant.live.events import Outlook, Searching, Stopped, Won
from assistant.live.notebook import remember
from assistant.live.play.autoplay import Orders, Player
from assistant.live.screen_changes import TICK
from assistant.live.seat import Seat
from assistant.profiles.auto_moves import AutoMoves
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import overruled, unsaid

DOUBLE_CLICK = 0.35  # seconds: its second half must not land wherever we have put the pointer


class Errands:
    def __init__(self, seat: Seat, controls: Controls) -> None:
        self._seat, self._controls = seat, controls
        self._lookout, self._adviser, self._showing = seat.lookout, seat.adviser, seat.showing
        self._news = ""

    def run(self) -> bool:
        """All that are waiting, as far as the first move. Says whether there was one."""
        while self._controls.requests:
            match self._controls.requests.popleft():
                case Play(to_the_end):
                    self._play(to_the_end)
                    return True
                case Correction() as correction:
                    self._correct(correction)
                case Overrides() as ways:
                    self._set(ways)
        return False

    def take_news(self) -> str:
        """Why the last errand could not be done, if it could not."""
        news, self._news = self._news, ""
        return news

    def _set(self, ways: Overrides) -> None:
        if not (game := self._lookout.game):
            return
        if ways.foundations and game.reading.tells_sides:
            self._say("The cards in the top row already show which side is which.")
            return
        profile = overruled(game.profile, ways)
        if ways.auto:  # what was seen before would overrule it at the next move
            profile = replace(profile, sending=AutoMoves(), is_auto_guessed=False)
        self._lookout.learn(profile)
        self._adviser.flags = unsaid(self._adviser.flags, ways)
        remember(ways, profile, self._controls)
        self._showing.amend(
            rules=self._adviser.rules(profile),
            foundations=ways.foundations or self._showing.status.foundations,
        )

    def _correct(self, correction: Correction) -> None:
        seen, truth = correction.seen, correction.truth
        try:
            self._lookout.correct(seen, truth)
        except ValueError:
            self._say("That card has gone home since, so nothing was corrected.")
        else:
            if seen != truth:
                self._say(
                    f"{seen.name} and {truth.name} have changed names, and the deck learns from"
                    " that. If it was a slip, correct the same card back."
                )
        if game := self._lookout.game:
            self._showing.amend(board=game.reading.board, doubts=game.reading.doubts)

    def _play(self, to_the_end: bool) -> None:
        controls, showing = self._controls, self._showing
        if controls.is_paused or showing.status.outlook is not Outlook.WINNABLE:
            return
        showing.amend(is_playing=True)
        self._seat.clock.sleep(DOUBLE_CLICK)
        while controls.is_view_blocked:  # the panel folds on hearing that
            self._seat.clock.sleep(TICK)
        if to_the_end:
            controls.requests.clear()  # so that a double click does not call it off
        one_move = Orders(moves=1, as_hinted=True)
        player = Player(
            self._seat, Orders(is_called_off=self._is_called_off) if to_the_end else one_move
        )
        try:
            ending = player.play()
        except MouseTakenError as error:
            showing.amend(is_playing=False)
            ending = Stopped(str(error))
        remember(player.found, self._lookout.profile, controls)
        if to_the_end:
            controls.requests.clear()
        if isinstance(ending, Won):
            showing.report_win()
        elif isinstance(ending, Stopped):
            self._say(ending.reason)

    def _is_called_off(self) -> bool:
        return self._controls.is_paused or bool(self._controls.requests)

    def _say(self, news: str) -> None:
        self._news = news
        self._showing.tell(Searching(news))
        self._showing.amend(note=news)
