"""Shows the next move for as long as the player plays."""

from __future__ import annotations

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from typing import NoReturn

from assistant.analysis.doubts import Undecided
from assistant.analysis.review import way_back
from assistant.hints.hint import Hint
from assistant.live.adviser import Answer
from assistant.live.controls import Controls
from assistant.live.endings import Witness, finishes
from assistant.live.errands import Errands
from assistant.live.events import Lost, Outlook, Searching
from assistant.live.notebook import remember_sides
from assistant.live.observer import HELD
from assistant.live.screen_changes import TICK, ChangeDetector
from assistant.live.seat import Seat
from assistant.solver import Budget, Reason
from assistant.solver.verdicts import MEGABYTE
from assistant.vision import NoBoard, Reading

MEMORY = 96 * MEGABYTE  # for a search: over a million positions, and little beside the player's own
PROMPT = Budget(think=0.03, limit=0.15, memory=MEMORY)  # a longer wait needs a word
PATIENT = Budget(think=0.03, limit=60, memory=MEMORY)
GRACE = 1.0  # seconds without a board that pass without a word, as a card's flight should


class Watcher:
    """A hint goes as soon as any pile changes, so none is stale."""

    def __init__(self, seat: Seat, controls: Controls) -> None:
        self._lookout, self._adviser, self._showing = seat.lookout, seat.adviser, seat.showing
        self._seat, self._pupil, self._clock = seat, seat.pupil, seat.clock
        self._errands, self._controls = Errands(seat, controls), controls
        self._hint: Hint | None = None  # the last that was given, on the last board
        self._witness: Witness | None = None  # of a win, after that hint
        self._seen_at, self._stood = -GRACE, 0.0

    def run(self) -> NoReturn:
        """Ends only by `Interrupted`."""
        while True:
            if self._errands.run():
                self._hint = self._witness = None
            if self._is_resting():
                self._showing.withdraw("Paused." if self._controls.is_paused else "")
                self._clock.sleep(TICK)
            elif isinstance(seen := self._look(), NoBoard):
                self._miss(seen)
            else:
                if news := self._pupil.study(seen, self._hint, self._stood):
                    self._showing.tell(Searching(news))
                remember_sides(seen, self._lookout.profile, self._controls)
                began = self._clock.now()
                self._attend(seen)
                self._seen_at = self._clock.now()
                self._stood = self._seen_at - began
                self._showing.withdraw()

    def _look(self) -> Reading | NoBoard:
        with self._clock.guarded(self._witness.look) if self._witness else nullcontext():
            return self._lookout.look()

    def _attend(self, reading: Reading) -> None:
        """Until the piles change, or the player wants something."""
        profile, level = self._lookout.profile, self._controls.settings.level
        self._hint = self._witness = None
        if profile.foundations not in (None, reading.layout.foundations_side):
            return  # a refusal has just shown that the sides are the other way round
        began, answer = self._clock.now(), self._answer(reading, PROMPT)
        if answer == Undecided(Reason.TIME):
            self._showing.tell(Searching(f"{Outlook.THINKING}."))
            self._report(None)
            if not (patient := self._think_on(reading)):
                return
            answer = patient
        if isinstance(answer, Hint):
            self._hint = answer
            self._witness = Witness(self._seat, answer, reading) if finishes(answer) else None
        if self._clock.now() - began > TICK and not self._lookout.still_shows(reading):
            return
        if sentry := self._showing.draw(reading, answer, level):
            self._showing.tell(Searching(str(answer)) if isinstance(answer, Undecided) else answer)
            self._report(answer)
            while self._stands(sentry) and self._controls.settings.level is level:
                pass

    def _answer(
        self, reading: Reading, budget: Budget, cancel: threading.Event | None = None
    ) -> Answer:
        profile, pupil = self._lookout.profile, self._pupil
        answer = self._adviser.advise(
            reading, profile, budget, cancel, lambda plan, _: (plan, pupil.refusals)
        )
        if isinstance(answer, Lost):
            rules = self._adviser.rules(profile)
            return replace(answer, way_back=way_back(pupil.history.turns, rules))
        return answer

    def _think_on(self, reading: Reading) -> Answer | None:
        """On another thread, so as to stop when the board no longer stands."""
        if not (sentry := self._showing.draw(reading, None, self._controls.settings.level)):
            return None
        cancel = threading.Event()
        with ThreadPoolExecutor(1, "thinking") as pool:
            thought = pool.submit(self._answer, reading, PATIENT, cancel)
            try:
                while self._stands(sentry):
                    if thought.done():
                        self._showing.overlay.hide()
                        return thought.result()
            finally:
                cancel.set()
        return None

    def _report(self, answer: Answer | None) -> None:
        if game := self._lookout.game:
            note = self._errands.take_news() or self._pupil.news
            self._showing.report(game, self._adviser.rules(game.profile), answer, note)

    def _miss(self, refusal: NoBoard) -> None:
        is_applauding = self._showing.status.outlook is Outlook.WON
        if refusal == HELD or (is_applauding and self._lookout.is_game_uncovered()):
            return
        if self._witness and self._witness.saw_a_win():
            if self._lookout.empty_for >= GRACE:
                self._showing.report_win()
                self._witness = None
        elif self._clock.now() - self._seen_at >= GRACE and not self._showing.make_way(refusal):
            self._showing.report_no_board(refusal)

    def _stands(self, sentry: ChangeDetector) -> bool:
        return not (sentry.sees_a_change() or self._controls.requests or self._is_resting())

    def _is_resting(self) -> bool:
        return self._controls.is_paused or self._controls.is_view_blocked
