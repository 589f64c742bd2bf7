"""Finds a move on the screen: what to outline, where to take hold, and where to let go."""

from __future__ import annotations

from assistant.game import Card, Move, Pile
from assistant.geometry import Point, Rect
from assistant.live.hint import Hint
from assistant.live.plan import Plan
from assistant.live.profile import Profile
from assistant.vision import Reading

# Lengths are in card widths.
DEEPEST_HOLD = 0.25  # a long column's last card may run off the window, so stay near its top
LANDING = 0.15  # a card lands about this far below the one that it stacks on
SIDESTEP = 0.06  # two presses in a row are twice this far apart, so never a double click


def place_move(reading: Reading, plan: Plan, profile: Profile, tries: int = 0) -> Hint:
    """The plan's first move. After each of `tries` refusals, an ace tries another foundation."""
    move, moves_left = plan.moves[0], len(plan.moves)
    run, width = reading.board.moved_cards(move), reading.layout.card_width
    taken_for = plan.board.moved_cards(move)[0]  # not `run[0]` if the plan is for another guess
    handle, target = reading.shown()[run[0]], _target(reading, move, taken_for, profile, tries)
    across = round(SIDESTEP * width) * (1 if moves_left % 2 else -1)
    down = min(handle.height // 2, round(DEEPEST_HOLD * width))
    stacks = move.target.is_column and bool(reading.board.cards(move.target))
    return Hint(
        board=plan.board,
        move=move,
        cards=handle | reading.cards[run[-1]],
        target=target,
        grab=Point(handle.centre.x + across, handle.top + down),
        drop=Point(target.centre.x + across, target.top + down + round(LANDING * width) * stacks),
        moves_left=moves_left,
    )


def _target(reading: Reading, move: Move, card: Card, profile: Profile, tries: int) -> Rect:
    if move.target is not Pile.HOME:
        there = reading.board.cards(move.target)
        return reading.cards[there[-1]] if there else reading.layout.place(move.target)
    foundations, suits = reading.layout.foundations, reading.suits_at_home
    if card.suit in suits:
        return foundations[suits.index(card.suit)]
    if profile.suits:
        return foundations[profile.suits.index(card.suit)]
    empty = [place for place, suit in zip(foundations, suits, strict=True) if suit is None]
    return empty[tries % len(empty)]
