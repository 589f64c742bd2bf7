"""The labelled screenshots in fixtures/, and the practice table as a picture."""

from dataclasses import replace
from pathlib import Path

from assistant.art.picture import render
from assistant.game import Board, deal
from assistant.vision.picture import decode
from tests.rigs.practice_table import as_array

FIXTURES = Path(__file__).parents[2] / "fixtures"


def picture_in(file):
    return decode(file.read_bytes())


def label_of(picture_file):
    """The true board, or None where the picture holds no whole board."""
    text = picture_file.with_suffix(".txt").read_text(encoding="utf-8")
    return None if text.split()[-1] == "none" else Board.parse(text)


def notes_on(picture_file):
    """The label's `# key: value` lines."""
    lines = picture_file.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return dict(line[2:].split(": ", 1) for line in lines if line.startswith("# "))


def table_picture(board, width=900, height=700):
    return as_array(render(board, width, height))


def differences(reading, truth):
    """The pairs of cards mistaken for each other. The piles must have the right sizes."""
    assert reading.board.foundations == truth.foundations
    piles = zip(
        (*reading.board.columns, reading.board.cells), (*truth.columns, truth.cells), strict=True
    )
    return [(a, b) for ours, true in piles for a, b in zip(ours, true, strict=True) if a != b]


def with_swapped(board, one, other):
    return Board.parse(str(board).replace(one, "?").replace(other, one).replace("?", other))


def unnumbered(number):
    """A new game that is no numbered deal, so that only its picture can settle a doubt."""
    first, second, *others = deal(number).columns
    return replace(deal(number), columns=(first, others[0], second, *others[1:]))
