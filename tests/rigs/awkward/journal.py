"""What the table tells the test, through a file of JSON lines."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from assistant.art.position import Position
from assistant.game import Board, Move, Pile, Suit


class Press(NamedTuple):
    time: float  # by time.monotonic, which all processes share
    button: int  # as X counts them: 1 is the left and 3 the right
    under: str  # "pile", "dialog", "pop-up" or "felt"
    heeded: bool


@dataclass(frozen=True)
class Journal:
    path: Path

    def note_position(self, position):
        self._write("position", str(position.board), position.suits)

    def note_move(self, move):
        self._write("move", move.source.value, move.target.value, move.count)

    def note_press(self, button, under, heeded):
        self._write("press", time.monotonic(), button, under, heeded)

    def position(self):
        board, suits = self._read("position")[-1]
        return Position(Board.parse(board), tuple(s if s is None else Suit(s) for s in suits))

    def moves(self):
        return [Move(Pile(source), Pile(target), n) for source, target, n in self._read("move")]

    def presses(self):
        return [Press(*fields) for fields in self._read("press")]

    def _write(self, *fields):
        with self.path.open("a") as file:
            file.write(json.dumps(fields) + "\n")

    def _read(self, wanted):
        *lines, _unfinished = self.path.read_text().split("\n")
        return [fields for kind, *fields in map(json.loads, lines) if kind == wanted]
