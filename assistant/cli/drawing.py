"""`solve --draw`: the first moves on the picture that was read, or on a table of our own."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from assistant.analysis.plan import Plan
from assistant.cli.output import CommandError, Exit, remark, save
from assistant.game import CELLS, COLUMNS, Board
from assistant.hints.hint import Marking
from assistant.hints.painting import draw_marking
from assistant.hints.placing import labels_for, legs_in_view
from assistant.vision.picture import encode_png
from assistant.vision.reading import Layout, Reading

WIDTH, HEIGHT = 1100, 860  # pixels


def draw_moves(plan: Plan, reading: Reading | None, file: Path) -> None:
    if not plan.moves:
        remark(f"There is no move to draw, so {file} was not written.")
        return
    reading = reading or _laid_out(plan.board)
    legs = legs_in_view(reading, plan)
    marking = Marking(legs, labels=labels_for(reading, CELLS + COLUMNS))
    save(file, encode_png(draw_marking(reading.picture, marking)))
    remark(f"The first {'move is' if len(legs) == 1 else 'moves are'} drawn in {file}.")


def _laid_out(board: Board) -> Reading:
    try:
        from PySide6.QtCore import QSize

        from assistant.art import layout, picture
        from assistant.art.position import Position
    except ImportError as fault:
        message = f"Cannot draw a table ({fault}); give a screenshot, or run `doctor`."
        raise CommandError(Exit.NO_DESKTOP, message) from None
    from assistant.ui.viewer.marking import as_rect

    table, position = layout.Layout(QSize(WIDTH, HEIGHT)), Position.of(board)
    image = picture.render(board, WIDTH, HEIGHT)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(HEIGHT, WIDTH, 4)[..., :3].copy()
    top_row, columns = table.cells + table.foundations, table.columns
    places = Layout(tuple(map(as_rect, top_row)), tuple(map(as_rect, columns)))
    cards = {card: as_rect(place) for card, place in table.cards(position)}
    return Reading(board, (), places, position.suits, cards, pixels)
