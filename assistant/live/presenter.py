"""Tells the player how the game stands: on the overlay, in the panel, and to the listener."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from assistant.analysis.doubts import Undecided
from assistant.analysis.review import Lost
from assistant.analysis.verdicts import Verdicts
from assistant.desktop.protocols import Screen
from assistant.game import COLUMNS, Board, Variant
from assistant.geometry import Rect
from assistant.hints.comments import on_the_choice
from assistant.hints.hint import Hint, Level, Marking
from assistant.hints.placing import card_step, labels_for, leg_of, place_of_loss
from assistant.live.events import (
    Answer,
    KeepClear,
    Listener,
    Outlook,
    Overlay,
    Panel,
    Searching,
    Sight,
    Status,
    Won,
)
from assistant.live.game_state import GameState
from assistant.live.presses import Stroke
from assistant.live.screen_changes import ChangeDetector
from assistant.vision.reading import Cause, NoBoard, Reading
from assistant.vision.tracking.changes import is_only_restyled

SHADOW = 40  # pixels: no desktop's shadow reaches further from a window
SPARE_CARDS = 2  # that any column may gain before the panel has had time to step aside

_SIGHTS = {
    **dict.fromkeys((Cause.NO_CARDS, Cause.NO_LAYOUT, Cause.WINDOW_CLOSED), Sight.NO_GAME),
    **dict.fromkeys(
        (Cause.CUT_OFF, Cause.ILLEGIBLE, Cause.SIDES_UNKNOWN, Cause.TWO_GAMES), Sight.UNREAD_GAME
    ),
}
MARGIN = 0.08  # card widths around a pile, for a hint's outline

_OUTLOOKS = {
    Hint: Outlook.WINNABLE,
    Won: Outlook.WON,
    Lost: Outlook.LOST,
    Undecided: Outlook.UNKNOWN,
    type(None): Outlook.THINKING,
}


class Presenter:
    def __init__(self, screen: Screen, overlay: Overlay, panel: Panel, tell: Listener) -> None:
        self._screen, self._overlay, self._panel, self._tell = screen, overlay, panel, tell
        self.status = Status()
        self.level: Level | None = None  # at which the last answer was drawn
        self._covered: Sequence[Rect] = ()  # by the overlay
        self._marking = Marking()
        self._casts_shadow = False
        self._note = ""
        self._noted_on: Board | None = None

    def present(
        self,
        game: GameState,
        answer: Answer | None,
        level: Level | None,
        *,
        is_playing: bool,
        comment: str = "",
    ) -> None:
        """With no answer, it is still being thought about."""
        reading, hint = game.reading, answer if isinstance(answer, Hint) else None
        way_back = answer.way_back if isinstance(answer, Lost) else None
        self.level = level
        self._draw(_marking_for(reading, answer, level) if level else Marking())
        if isinstance(answer, Undecided | None):
            self._tell(Searching(str(answer or f"{Outlook.THINKING}.")))
        else:
            self._tell(answer)
        self._noted_on = self._noted_on or game.board
        self._note = self._note if self._noted_on == game.board else ""
        cause = answer.cause if isinstance(answer, Undecided) else None
        suspect = cause if isinstance(cause, Variant) else None
        self.amend(
            outlook=Outlook.ASKING if suspect else _OUTLOOKS[type(answer)],
            suspect=suspect,
            moves_used=game.moves_used,
            moves_left=hint.moves_left if hint else 0,
            advice=hint and hint.advice,
            note=str(answer) if isinstance(answer, Lost | Undecided) else self._note,
            board=game.board,
            doubts=reading.doubts,
            rules=game.profile.rules,
            foundations=reading.layout.foundations_side,
            is_playing=is_playing,
            keep_clear=_room_for(game, hint),
            comment=comment,
            choice=self.status.choice if hint and self.status.board == game.board else "",
            undos=way_back.undos if way_back else None,
            is_covered=False,
            peek_button=game.profile.peek_button,
        )

    def add_verdicts(self, game: GameState, verdicts: Verdicts) -> bool:
        """To the hint that is up. Says whether more has been drawn."""
        marks = verdicts.losing if self.level is Level.LOSING else ()
        if marks:
            legs = (leg_of(game.reading, move, game.profile.suits.value) for move in marks)
            self._draw(replace(self._marking, losing=tuple(legs)))
        if self.level is Level.LOSING:
            self._tell(verdicts)
        is_told = self.level is Level.LOSING or verdicts.has_only_one_win
        self.amend(choice=on_the_choice(verdicts) if is_told else "")
        return bool(marks)

    def guides(self, stroke: Stroke) -> bool:
        """Whether the marks still tell where the cards in hand should go, or should not."""
        is_on_its_way = (
            leg.target and stroke.start in leg.cards and stroke.end not in leg.target
            for leg in self._marking.legs[:1]
        )
        return any(is_on_its_way) or any(stroke.start in leg.cards for leg in self._marking.losing)

    def change_detector(self, reading: Reading) -> ChangeDetector | None:
        """For the piles with what is now drawn over them. None if they have changed already."""
        if not (covered := self._covered):
            return ChangeDetector(self._screen, reading)
        if self._casts_shadow:
            covered = [reduce(or_, covered).grown(SHADOW)]
        if is_only_restyled(picture := self._screen.capture(), reading, covered):
            return ChangeDetector(self._screen, replace(reading, picture=picture))
        self.hide()
        self._casts_shadow |= self.still_shows(reading)
        return None

    def still_shows(self, reading: Reading) -> bool:
        """By a whole new picture, as is due before a press."""
        if is_only_restyled(self._screen.capture(), reading, self._covered):
            return True
        if not self._covered:
            return False
        self.hide()  # the change may be only a shadow that the desktop gave the overlay
        return self.still_shows(reading)

    def hide(self) -> None:
        self._overlay.hide()
        self._covered, self._marking = (), Marking()

    def withdraw(self, reason: str = "") -> None:
        """The last hint no longer holds."""
        self.hide()
        self._tell(Searching(reason))
        self.amend(advice=None)

    def say(self, news: str) -> None:
        """The panel shows it for as long as the next board that is presented stands."""
        self._note, self._noted_on = news, None
        self._tell(Searching(news))
        self.amend(note=news)

    def report_win(self, comment: str) -> None:
        self._tell(Won())
        last = self.status
        self._show(
            Status(Outlook.WON, rules=last.rules, keep_clear=last.keep_clear, comment=comment)
        )

    def report_no_board(self, reason: str, refusal: NoBoard, *, is_covered: bool) -> None:
        self._tell(Searching(reason))
        room = _room_without_a_board(self.status.keep_clear, refusal)
        if refusal.cause is Cause.TWO_GAMES:  # its own remedy has flags, for a terminal
            reason = str(replace(refusal, remedy="Close or minimise all but one."))
        status = Status(note=reason, rules=self.status.rules, keep_clear=room)
        sight = _SIGHTS.get(refusal.cause, Sight.SOME_CARDS)
        self._show(replace(status, sight=sight, is_covered=is_covered))

    def make_way(self, refusal: NoBoard) -> bool:
        """Moves the panel off whatever it may be hiding. Says whether it lay on any of that."""
        room, panel = _room_without_a_board(self.status.keep_clear, refusal), self._panel.covered()
        if not panel or room == self.status.keep_clear:
            return False
        self.amend(keep_clear=room)
        return any((part := panel & pile).width and part.height for pile in room.piles)

    def amend(self, **fields: object) -> None:
        self._show(replace(self.status, **fields))  # type: ignore[arg-type]

    def _draw(self, marking: Marking) -> None:
        self._covered = self._overlay.show(marking) if marking != Marking() else ()
        self._marking = marking

    def _show(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._panel.show(status)


def _marking_for(reading: Reading, answer: Answer | None, level: Level) -> Marking:
    shown = reading.shown()
    doubts = tuple(shown[card] for group in reading.doubts for card in group)
    if isinstance(answer, Lost):
        culprit = answer.way_back.card if answer.way_back else None
        return Marking(doubts=doubts, loss=place_of_loss(reading, culprit))
    if not (isinstance(answer, Hint) and (legs := answer.legs_at(level))):
        return Marking(doubts=doubts)
    named = (answer.move.source, answer.move.target) if legs[0].target else (answer.move.source,)
    return Marking(legs, doubts, labels=labels_for(reading, named))


def _room_for(game: GameState, hint: Hint | None) -> KeepClear:
    reading, layout = game.reading, game.reading.layout
    margin, step = round(MARGIN * layout.card_width), card_step(reading)
    floor = game.window.area.bottom if game.window else len(reading.picture)
    piles, lanes = list(layout.top_row), list(layout.top_row)
    for pile, place in zip(COLUMNS, layout.columns, strict=True):
        cards = reading.board.cards(pile)
        bottom = (reading.cards[cards[-1]] if cards else place).bottom
        gain = max(SPARE_CARDS, hint.move.count if hint and hint.move.target is pile else 0)
        room = min(bottom + gain * step, max(floor, bottom))
        piles.append(Rect.between(place.left, place.top, place.right, room))
        lanes.append(Rect.between(place.left, place.top, place.right, max(floor, room)))
    return KeepClear(
        tuple(pile.grown(margin) for pile in piles),
        tuple(lane.grown(margin) for lane in lanes),
        game.window.area if game.window else None,
    )


def _room_without_a_board(last: KeepClear, refusal: NoBoard) -> KeepClear:
    """The panel itself may be what hides a card, so it keeps off wherever one could be."""
    reach = 0 if refusal.cause is Cause.TWO_GAMES else 1  # in widths; those marks are whole games
    made_out = tuple(mark.rect.grown(reach * mark.rect.width) for mark in refusal.marks)
    return KeepClear(last.lanes + made_out, last.lanes, last.window)
