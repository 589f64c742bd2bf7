"""Tells what `watch` and `play` see, as JSON lines or in words."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from assistant.analysis.review import Lost, WayBack
from assistant.analysis.verdicts import Verdicts
from assistant.cli.output import move_fields, record, remark, result
from assistant.cli.wording import doubts_in_words, rescue_fields
from assistant.desktop.protocols import Pointer
from assistant.game import Card, describe
from assistant.hints.comments import on_the_choice
from assistant.hints.hint import Hint, Level
from assistant.live.controls import Controls
from assistant.live.events import Event, Outlook, Searching, Stopped, Won

HintWording = Callable[[Hint, Level], str]


class Narrator:
    def __init__(
        self, pointer: Pointer, controls: Controls, wording: HintWording, as_json: bool
    ) -> None:
        self._pointer, self._controls = pointer, controls
        self._wording, self._as_json = wording, as_json
        self._last: Event | None = None
        self._said = self._doubted = ""

    def tell(self, event: Event) -> None:
        if event == self._last:
            return
        if not self._as_json:
            self._say(event)
        elif not (isinstance(event, Searching) and isinstance(self._last, Searching)):
            self._record(event)
        self._last = event
        if isinstance(event, Searching | Stopped) and event.reason:
            self._said = ""
            remark(event.reason)
        if isinstance(event, Hint):
            self._mention(event.doubts)

    def _record(self, event: Event) -> None:
        match event:
            case Hint():
                record(
                    event="hint",
                    board=str(event.board),
                    move=move_fields(*event.step),
                    grab=self._pointer.native(event.grab),
                    drop=self._pointer.native(event.drop),
                    left=event.moves_left
                    if event.plan.rules.is_challenge
                    else len(event.plan.moves),
                    to_make=event.moves_left,
                    reason=event.advice.reason,
                    warning=event.advice.warning,
                    doubts=[list(map(str, group)) for group in event.doubts],
                )
            case Verdicts(board):
                losing = [move_fields(board, move) for move in event.losing]
                record(event="verdicts", losing=losing, only_one=event.has_only_one_win)
            case Searching():
                record(event="searching")
            case Won():
                record(event="won")
            case Lost(way_back=WayBack(int(undos), blunder), taking_back=rescue):
                record(event="lost", undos=undos, blunder=blunder or None, **rescue_fields(rescue))
            case Lost(taking_back=rescue):
                record(event="lost", **rescue_fields(rescue))
            case Stopped():
                record(event="stopped")

    def _say(self, event: Event) -> None:
        """A card that is picked up and put back brings the same hint again, which is no news."""
        match event:
            case Hint():
                words = self._wording(event, self._controls.level)
            case Verdicts(board):
                losing = (f"  not {describe(board, move)}" for move in event.losing)
                words = "\n".join((on_the_choice(event), *losing))
            case Won():
                words = "Won!" if event.goal.is_win else f"Goal met: {event.goal.name}!"
            case Lost():
                words = str(event)
            case _:
                return
        if words != self._said:
            self._said = words
            result(words)

    def _mention(self, doubts: Sequence[Sequence[Card]]) -> None:
        words = doubts_in_words(doubts, "Hints go on, and change if need be.") if doubts else ""
        if words and words != self._doubted:
            remark(words)
        self._doubted = words


def hint_in_words(hint: Hint, level: Level) -> str:
    if not level.names_a_card:
        outlook = "In reach" if hint.plan.rules.is_challenge else Outlook.WINNABLE
        return f"Seems {outlook.lower()}." if hint.doubts else f"{outlook}."
    first, *later = hint.advice.moves_at(level)
    reason = f": {reason}" if (reason := hint.advice.reason_at(level)) else ""
    warning = f". {warning}" if (warning := hint.advice.warning_at(level)) else ""
    lines = [
        f"{first}{reason}{warning} ({hint.moves_left} to go)",
        *(f"  then {move}" for move in later),
    ]
    return "\n".join(lines)
