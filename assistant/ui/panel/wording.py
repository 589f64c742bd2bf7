"""What the panel says of the game, whether open or folded."""

from __future__ import annotations

import re
from typing import NamedTuple

from assistant.hints.hint import Level
from assistant.live.controls import Action
from assistant.live.events import Outlook
from assistant.ui.panel.sheet import View
from assistant.ui.panel.theme import Ink

HOTKEY_NAMES = {
    Action.PLAY: "Play this move",
    Action.PAUSE: "Pause or resume",
    Action.LEVEL: "Change the hint level",
    Action.FINISH: "Finish the game",
    Action.FOLD: "Fold or unfold",
}
TO_STOP = "Move the mouse to stop it."

_CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_LONG_RUN = re.compile(rf"({_CARD})(?: {_CARD})+ ({_CARD})")


class Headline(NamedTuple):
    words: str
    icon: str
    ink: Ink
    aside: str = ""  # said where there is no move to tell


_OUTLOOKS = {
    Outlook.WAITING: ("search", Ink.MUTED, "Hints start once all the cards are in view."),
    Outlook.THINKING: ("hourglass", Ink.BLUE, "Looking for a way to win from here."),
    Outlook.WINNABLE: ("tick", Ink.GREEN, ""),
    Outlook.UNKNOWN: ("warning", Ink.GOLD, "The game may still be winnable."),
    Outlook.LOST: ("cross", Ink.RED, "No line of play wins from here."),
    Outlook.WON: ("star", Ink.GOLD, "Well played. Deal again when you like."),
}


def headline(view: View) -> Headline:
    if view.is_paused:
        return Headline("Paused", "pause", Ink.MUTED, "The assistant is not looking at the game.")
    if view.status.is_playing:
        return Headline("Playing", "pointer", Ink.GOLD, TO_STOP)
    return Headline(view.status.outlook.value, *_OUTLOOKS[view.status.outlook])


def can_play(view: View) -> bool:
    return view.status.outlook is Outlook.WINNABLE and not view.is_paused


def moves_left(view: View) -> int:
    """None are told at the lowest level, where a falling count would give the best move away."""
    return view.status.moves_left if can_play(view) and not _is_discreet(view) else 0


def moves(view: View) -> tuple[str, ...]:
    advice = view.status.advice
    return advice.moves_at(view.settings.level) if advice and not view.is_paused else ()


def briefly(move: str) -> str:
    """For one line: a long run is told by its ends, which leaves room for where it goes."""
    return _LONG_RUN.sub(r"\1…\2", move)


def reason(view: View) -> str:
    told = view.status.advice.reason_at(view.settings.level) if view.status.advice else ""
    return told[:1].upper() + told[1:]


def aside(view: View) -> str:
    usual = "No hints: the moves are yours to find." if _is_discreet(view) else ""
    return headline(view).aside or usual


def doubted(view: View) -> int:
    return len({card for group in view.status.doubts for card in group})


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)


def _is_discreet(view: View) -> bool:
    return view.settings.level is Level.STATUS
