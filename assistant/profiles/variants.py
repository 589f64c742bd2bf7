"""Which of FreeCell's look-alikes is on screen: by its title, its deal, and the moves it takes."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from assistant.analysis.plan import Step
from assistant.game import CELLS, COLUMNS, DECK, Board, Rules, Runs, Variant

_TITLES = {
    Variant.BAKERS: re.compile(r"\bbaker\W?s game\b", re.IGNORECASE),
    Variant.FORECELL: re.compile(r"\bfore ?cell\b", re.IGNORECASE),
    Variant.RELAXED: re.compile(r"\brelaxed free ?cell\b", re.IGNORECASE),
}


def named_in(title: str) -> Variant | None:
    """The first, if a page's title lists several. "FreeCell" is often only the app's own name."""
    starts = {game: at.start() for game, name in _TITLES.items() if (at := name.search(title))}
    return min(starts, key=starts.__getitem__, default=None)


def forbidding(step: Step) -> frozenset[Variant]:
    """The games in which no app would take this move."""
    loosest = Rules(Runs.DOUBLING, take_back=True)
    return frozenset(game for game in Variant if not replace(loosest, game=game).allows(*step))


def suspect_after_refusal(step: Step, ruled_out: Collection[Variant]) -> Variant | None:
    """A game that would explain why this card snapped back. A run may merely be too long."""
    suspects = forbidding(step) if step.move.count == 1 else ()
    return next((game for game in Variant if game in suspects and game not in ruled_out), None)


def is_forecell_deal(board: Board) -> bool:
    """In FreeCell it would take four first moves, each from one of the longer columns to a cell."""
    height = (len(DECK) - len(CELLS)) // len(COLUMNS)
    return None not in board.cells and all(len(column) == height for column in board.columns)
