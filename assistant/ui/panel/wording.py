"""What the panel says of the game, whether open or folded."""

from __future__ import annotations

import re
from typing import NamedTuple

from assistant.hints.comments import counted
from assistant.hints.hint import Level
from assistant.live.controls import Action, Challenge
from assistant.live.events import Outlook
from assistant.ui.panel.elements import Colour, PanelState

HOTKEY_NAMES = {
    Action.HINT: "Give me a hint",
    Action.PLAY: "Play this move",
    Action.PAUSE: "Pause or resume",
    Action.PANEL: "Work the panel by keys",
    Action.LEVEL: "Change the hint level",
    Action.FINISH: "Finish the game",
    Action.FOLD: "Fold or unfold",
    Action.BOARD: "Analysis board",
    Action.REVIEW: "Review the game",
}
TO_STOP = "Move the mouse to stop it."

_CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_LONG_RUN = re.compile(rf"({_CARD})(?: {_CARD})+ ({_CARD})")


class Headline(NamedTuple):
    words: str
    icon: str
    colour: Colour
    idle_text: str = ""  # for when there is no move to tell


_OUTLOOKS = {
    Outlook.WAITING: ("search", Colour.MUTED, "Hints start once all the cards are in view."),
    Outlook.THINKING: ("hourglass", Colour.BLUE, "Looking for a way to win from here."),
    Outlook.WINNABLE: ("tick", Colour.GREEN, ""),
    Outlook.UNKNOWN: ("warning", Colour.GOLD, "The game may still be winnable."),
    Outlook.ASKING: ("doubt", Colour.GOLD, "The app seems to play by other rules."),
    Outlook.LOST: ("cross", Colour.RED, "No line of play wins from here."),
    Outlook.WON: ("star", Colour.GOLD, "Deal again when you like."),
}
_SILENT_LEVELS = {
    Level.STATUS: "No hints until you ask: the moves are yours to find.",
    Level.LOSING: "Any move that loses gets a cross. The rest is yours to find.",
}
_CHALLENGE_OUTLOOKS = {
    Outlook.WINNABLE: ("In reach", ""),
    Outlook.UNKNOWN: ("No way found", "The goal may still be in reach."),
    Outlook.LOST: ("Out of reach", "No line of play meets the goal from here."),
    Outlook.WON: ("Goal met", "Choose the next goal when you like."),
}


def headline(state: PanelState) -> Headline:
    if state.is_paused:
        return Headline(
            "Paused", "pause", Colour.MUTED, "The assistant is not looking at the game."
        )
    if state.status.is_playing:
        return Headline("Playing", "pointer", Colour.GOLD, TO_STOP)
    outlook = state.status.outlook
    usual = Headline(outlook.value, *_OUTLOOKS[outlook])
    if state.challenge != Challenge() and outlook in _CHALLENGE_OUTLOOKS:
        words, idle_text = _CHALLENGE_OUTLOOKS[outlook]
        usual = usual._replace(words=words, idle_text=idle_text)
    if outlook is Outlook.WINNABLE and state.status.doubts:
        return Headline(f"Seems {usual.words.lower()}", "doubt", Colour.BLUE)
    if outlook is Outlook.WON:
        return usual._replace(idle_text=f"{state.status.comment} {usual.idle_text}".strip())
    return usual


def progress(state: PanelState) -> str:
    """The goal, with the moves used and left. Nothing, in a plain game."""
    challenge, used = state.challenge, state.status.moves_used
    if challenge == Challenge():
        return ""
    left = "" if challenge.within is None else f", {max(challenge.within - used, 0)} left"
    return f"Goal: {challenge.goal.name}. {counted(used, 'move')} used{left}."


def can_play(state: PanelState) -> bool:
    return state.status.outlook is Outlook.WINNABLE and not state.is_paused


def moves_left(state: PanelState) -> int:
    """None are told at the lowest levels, where a falling count would give the best move away."""
    return state.status.moves_left if can_play(state) and state.level.names_a_card else 0


def moves(state: PanelState) -> tuple[str, ...]:
    advice = state.status.advice
    return advice.moves_at(state.level) if advice and not state.is_paused else ()


def shortened(move: str) -> str:
    """For one line: a long run is told by its ends, which leaves room for where it goes."""
    return _LONG_RUN.sub(r"\1…\2", move)


def reason(state: PanelState) -> str:
    told = state.status.advice.reason_at(state.level) if state.status.advice else ""
    return told[:1].upper() + told[1:]


def idle_text(state: PanelState) -> str:
    return headline(state).idle_text or _SILENT_LEVELS.get(state.level, "")


def remarks(state: PanelState) -> list[str]:
    """On the last move, and then on the coming one."""
    status = state.status
    if not (can_play(state) and status.advice) or status.is_playing or state.level is Level.STATUS:
        return []
    warning = status.advice.warning_at(state.level)
    return list(filter(None, (status.comment, status.choice, warning)))


def can_hint(state: PanelState) -> bool:
    return can_play(state) and state.level not in (Level.MOVE, Level.THREE)


def count(state: PanelState) -> str:
    """What stands beside the headline."""
    if state.status.outlook is Outlook.LOST and state.status.undos and not state.is_paused:
        return f"Undo {counted(state.status.undos, 'move')}"
    left = moves_left(state)
    return f"{counted(left, 'move')} {'to go' if progress(state) else 'left'}" if left else ""


def doubted(state: PanelState) -> int:
    return len({card for group in state.status.doubts for card in group})
