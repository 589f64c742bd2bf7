"""Tells what `watch` and `play` see, as JSON lines or in words."""

from __future__ import annotations

from assistant.cli.output import move_fields, record, remark, result
from assistant.desktop.protocols import Pointer
from assistant.game import describe
from assistant.live.events import Event, Lost, Searching, Stopped, Won
from assistant.live.hint import Hint


class Narrator:
    def __init__(self, pointer: Pointer, *, as_json: bool) -> None:
        self._pointer, self._as_json = pointer, as_json
        self._last: Event | None = None

    def tell(self, event: Event) -> None:
        if event == self._last:
            return
        if not self._as_json:
            self._say(event)
        elif not (isinstance(event, Searching) and isinstance(self._last, Searching)):
            self._record(event)
        self._last = event
        if isinstance(event, Searching | Stopped) and event.reason:
            remark(event.reason)

    def _record(self, event: Event) -> None:
        match event:
            case Hint():
                record(
                    event="hint",
                    board=str(event.board),
                    move=move_fields(event.move),
                    grab=self._pointer.native(event.grab),
                    drop=self._pointer.native(event.drop),
                    left=event.moves_left,
                )
            case Searching():
                record(event="searching")
            case Won():
                record(event="won")
            case Lost():
                record(event="lost")
            case Stopped():
                record(event="stopped")

    def _say(self, event: Event) -> None:
        match event:
            case Hint():
                result(f"{describe(event.board, event.move)} ({event.moves_left} to go)")
            case Won():
                result("Won!")
            case Lost():
                result("This game can no longer be won. Undo, or deal again.")
