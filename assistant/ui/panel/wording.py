"""What the panel says of the game, whether open or folded."""

from __future__ import annotations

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
    status, limit = state.status, state.challenge.within
    is_late = limit is not None and status.moves_used > limit
    is_challenge = state.challenge != Challenge() and not (
        is_late and status.outlook is Outlook.WON
    )
    usual = headline_for(status.outlook, is_challenge=is_challenge, is_sure=not status.doubts)
    if status.outlook is Outlook.WON:
        missed = f"But it took over {counted(limit or 0, 'move')}." * is_late
        words = filter(None, (status.comment, missed or usual.idle_text))
        return usual._replace(idle_text=" ".join(words))
    return usual


def headline_for(outlook: Outlook, *, is_challenge: bool, is_sure: bool) -> Headline:
    usual = Headline(outlook.value, *_OUTLOOKS[outlook])
    if is_challenge and outlook in _CHALLENGE_OUTLOOKS:
        words, idle_text = _CHALLENGE_OUTLOOKS[outlook]
        usual = usual._replace(words=words, idle_text=idle_text)
    if outlook is Outlook.WINNABLE and not is_sure:
        return Headline(f"Seems {usual.words.lower()}", "doubt", Colour.BLUE)
    return usual


def progress(state: PanelState) -> str:
    """Two lines: the goal, and the moves used and left. Nothing, in a plain game."""
    challenge, used = state.challenge, state.status.moves_used
    if challenge == Challenge():
        return ""
    if state.status.board:
        moves = ", ".join(filter(None, (f"{counted(used, 'move')} used", _allowance(state))))
    else:
        moves = "" if challenge.within is None else f"within {counted(challenge.within, 'move')}"
    return f"Goal: {challenge.goal.name}\n{moves}".strip()


def note(state: PanelState) -> str:
    """The terminal's question names a flag, where the panel has buttons."""
    suspect = state.status.suspect
    return (
        f"Is this {suspect.full_name}? Hints rest until you say." if suspect else state.status.note
    )


def can_play(state: PanelState) -> bool:
    return state.status.outlook is Outlook.WINNABLE and not state.is_paused


def moves_left(state: PanelState) -> int:
    """None are told at the lowest levels, where a falling count would give the best move away."""
    return state.status.moves_left if can_play(state) and state.level.names_a_card else 0


def moves(state: PanelState) -> tuple[str, ...]:
    advice = state.status.advice
    return advice.moves_at(state.level) if advice and not state.is_paused else ()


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


def count_in_short(state: PanelState) -> str:
    """For the bar, which has no other place for what is left of a limit."""
    if not (can_play(state) and (allowance := _allowance(state))):
        return count(state)
    return f"{left} to go, {allowance}" if (left := moves_left(state)) else allowance


def _allowance(state: PanelState) -> str:
    limit = state.challenge.within
    return "" if limit is None else f"{max(limit - state.status.moves_used, 0)} left"
