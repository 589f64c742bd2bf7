"""The page where the player says which game this is, and what it is played for."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.game import Card, Goal, Rank, Rules, Suit, Variant
from assistant.geometry import Rect
from assistant.live.controls import MOST_MOVES, Challenge
from assistant.profiles.overrides import Overrides
from assistant.ui.panel import wording
from assistant.ui.panel.elements import (
    HEIGHT,
    MARGIN,
    SMALL,
    WIDTH,
    Align,
    Box,
    Button,
    Colour,
    Element,
    Page,
    PanelLayout,
    PanelState,
    Text,
)
from assistant.ui.panel.widgets import header, padded, push_button, row, switch

GAME_NAMES = {
    Variant.FREECELL: "FreeCell",
    Variant.BAKERS: "Baker's",
    Variant.FORECELL: "ForeCell",
    Variant.RELAXED: "Relaxed",
}
CARDS_TOP, COUNTS_TOP = 54, 146
LINE_HEIGHT, LABEL_WIDTH, RANK_WIDTH = 18, 29, 19
USUAL_LIMIT = 50  # moves: where the buttons start from, midway among those that challenges set


def goal_page(state: PanelState) -> PanelLayout:
    elements = (
        *header("Goal and game", back=Page.MAIN),
        *_goals(state.challenge),
        *_limit(state.challenge),
        Text(row(256, 28), wording.progress(state), Colour.GOLD, SMALL),
        *_game(state.status.rules),
    )
    return PanelLayout(WIDTH, HEIGHT, elements)


def _goals(chosen: Challenge) -> Iterator[Element]:
    yield Text(padded(row(35, 18), 0, 100), "Get one card home", Colour.MUTED, SMALL)
    yield from switch(padded(row(35, 17), 181), [("Win the game", Challenge(), chosen.goal.is_win)])
    for suit in Suit:
        goals = [Goal.of(Card(rank, suit)) for rank in Rank]
        colour = Colour.RED if suit.is_red else Colour.TEXT
        yield from _line(CARDS_TOP + suit * LINE_HEIGHT, suit.sign, colour, goals, chosen)
    yield Text(row(127, 18), "Or so many of a rank", Colour.MUTED, SMALL)
    for count in range(1, len(Suit) + 1):
        goals, top = [Goal(rank, count) for rank in Rank], COUNTS_TOP + (count - 1) * LINE_HEIGHT
        yield from _line(top, f"{count} ×", Colour.TEXT, goals, chosen)


def _line(
    top: int, label: str, colour: Colour, goals: list[Goal], chosen: Challenge
) -> Iterator[Element]:
    yield Text(Rect(MARGIN, top, LABEL_WIDTH - 4, LINE_HEIGHT), label, colour, align=Align.CENTRE)
    for number, goal in enumerate(goals):
        left, is_chosen = MARGIN + LABEL_WIDTH + number * RANK_WIDTH, goal == chosen.goal
        place = Rect(left, top, RANK_WIDTH - 1, LINE_HEIGHT - 1)
        yield Box(place, Colour.GOLD if is_chosen else Colour.BUTTON, radius=3)
        ink = Colour.INSET if is_chosen else colour
        yield Text(place, goal.rank.sign, ink, SMALL, align=Align.CENTRE)
        yield Button(place, f"Goal {goal}", Challenge(goal, chosen.within))


def _limit(chosen: Challenge) -> Iterator[Element]:
    goal, limit, line = chosen.goal, chosen.within, row(226, 24)
    yield Text(padded(line, 0, 226), "Moves", Colour.MUTED, SMALL)
    yield from switch(padded(line, 216), [("No limit", Challenge(goal), limit is None)])
    shown = "–" if limit is None else str(limit)
    yield Text(Rect(125, line.top, 36, line.height), shown, is_bold=True, align=Align.CENTRE)
    for left, change in ((62, -10), (94, -1), (161, 1), (193, 10)):
        changed = USUAL_LIMIT if limit is None else min(max(limit + change, 1), MOST_MOVES)
        place = Rect(left, line.top, 30, line.height)
        yield from push_button(place, f"{change:+}", Challenge(goal, changed))


def _game(rules: Rules) -> Iterator[Element]:
    games = [(name, Overrides(game=game), game is rules.game) for game, name in GAME_NAMES.items()]
    yield Text(row(292, 18), "The game that the app plays", Colour.MUTED, SMALL)
    yield from switch(row(314, 24), games)
    answers = [
        (name, Overrides(take_back=allowed), allowed == rules.take_back)
        for name, allowed in (("No", False), ("Yes", True))
    ]
    yield Text(padded(row(348, 24), 0, 96), "Cards can come back from home", Colour.MUTED, SMALL)
    yield from switch(padded(row(348, 24), 188), answers)
