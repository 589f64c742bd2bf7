"""Tells the player how the game stands: on the overlay, in the panel, and to the listener."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from operator import or_

from assistant.analysis.doubts import Undecided
from assistant.game import COLUMNS, Rules
from assistant.geometry import Rect
from assistant.hints.hint import Hint, Level, Marking
from assistant.hints.placing import fan_of
from assistant.live.adviser import Answer
from assistant.live.events import (
    KeepClear,
    Listener,
    Lost,
    Outlook,
    Overlay,
    Panel,
    Searching,
    Status,
    Won,
)
from assistant.live.game_state import GameState
from assistant.live.observer import Observer
from assistant.live.screen_changes import ChangeDetector
from assistant.vision import NoBoard, Reading
from assistant.vision.tracking.changes import is_unchanged

SHADOW = 40  # pixels: no desktop's shadow reaches further from a window

SPARE_CARDS = 2  # that any column may gain before the panel has had time to step aside
MARGIN = 0.08  # card widths around a pile, for a hint's outline


class Presenter:
    def __init__(self, lookout: Observer, overlay: Overlay, panel: Panel, tell: Listener) -> None:
        self._lookout, self.overlay, self._panel, self.tell = lookout, overlay, panel, tell
        self.status = Status()
        self._casts_shadow = False

    def draw(self, reading: Reading, answer: Answer | None, level: Level) -> ChangeDetector | None:
        """Returns a sentry for what is now on screen, or None if the cards moved meanwhile."""
        shown = reading.shown()
        legs = answer.legs_at(level) if isinstance(answer, Hint) else ()
        doubts = tuple(shown[card] for group in reading.doubts for card in group)
        covered = self.overlay.show(Marking(legs, doubts)) if legs or doubts else ()
        if covered and self._casts_shadow:
            covered = [reduce(or_, covered).grown(SHADOW)]
        sentry = self._lookout.post_sentry(reading)
        if is_unchanged(sentry.picture, reading, covered):
            return sentry
        self.overlay.hide()
        self._casts_shadow |= bool(covered) and self._lookout.still_shows(reading)
        return None

    def report(
        self,
        game: GameState,
        rules: Rules,
        answer: Answer | None,
        note: str = "",
        *,
        is_playing: bool = False,
    ) -> None:
        """With no answer, it is still being thought about."""
        hint = answer if isinstance(answer, Hint) else None
        self.amend(
            outlook=_OUTLOOKS[type(answer)],
            moves_left=hint.moves_left if hint else 0,
            advice=hint and hint.advice,
            note=str(answer) if isinstance(answer, Lost | Undecided) else note,
            board=game.reading.board,
            doubts=game.reading.doubts,
            rules=rules,
            foundations=game.reading.layout.foundations_side,
            is_playing=is_playing,
            ground=ground_of(game, hint),
        )

    def withdraw(self, reason: str = "") -> None:
        self.overlay.hide()
        self.tell(Searching(reason))
        if self.status.advice:
            self.amend(advice=None)

    def report_no_board(self, refusal: NoBoard) -> None:
        self.tell(Searching(str(refusal)))
        ground = ground_without_a_board(self.status.ground, refusal)
        self._set(Status(note=str(refusal), rules=self.status.rules, ground=ground))

    def make_way(self, refusal: NoBoard) -> bool:
        """Moves the panel off whatever it may be hiding. Says whether it lay on any of that."""
        ground, panel = ground_without_a_board(self.status.ground, refusal), self._panel.covered()
        if not panel or ground == self.status.ground:
            return False
        self.amend(ground=ground)
        return any((part := panel & pile).width and part.height for pile in ground.piles)

    def report_win(self) -> None:
        """For a table that has been cleared."""
        self.tell(Won())
        self._set(Status(Outlook.WON, rules=self.status.rules, ground=self.status.ground))

    def amend(self, **fields: object) -> None:
        self._set(replace(self.status, **fields))  # type: ignore[arg-type]

    def _set(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._panel.show(status)


_OUTLOOKS = {
    Hint: Outlook.WINNABLE,
    Won: Outlook.WON,
    Lost: Outlook.LOST,
    Undecided: Outlook.UNKNOWN,
    type(None): Outlook.THINKING,
}


def ground_of(game: GameState, hint: Hint | None = None) -> KeepClear:
    reading, layout = game.reading, game.reading.layout
    margin, fan = round(MARGIN * layout.card_width), fan_of(reading)
    floor = game.window.area.bottom if game.window else len(reading.picture)
    piles, lanes = list(layout.top_row), list(layout.top_row)
    for pile, place in zip(COLUMNS, layout.columns, strict=True):
        cards = reading.board.cards(pile)
        bottom = (reading.cards[cards[-1]] if cards else place).bottom
        gain = max(SPARE_CARDS, hint.move.count if hint and hint.move.target is pile else 0)
        room = min(bottom + gain * fan, max(floor, bottom))
        piles.append(Rect.between(place.left, place.top, place.right, room))
        lanes.append(Rect.between(place.left, place.top, place.right, max(floor, room)))
    return KeepClear(
        tuple(pile.grown(margin) for pile in piles),
        tuple(lane.grown(margin) for lane in lanes),
        game.window.area if game.window else None,
    )


def ground_without_a_board(last: KeepClear, refusal: NoBoard) -> KeepClear:
    """The panel itself may be what hides a card, so it keeps off wherever one could be."""
    glimpses = tuple(mark.rect.grown(mark.rect.width) for mark in refusal.marks)
    return KeepClear(last.lanes + glimpses, last.lanes, last.window)
