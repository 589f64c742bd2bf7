"""Results go to standard output, and everything else to standard error."""

from __future__ import annotations

import errno
import json
import os
import sys
import time
from enum import IntEnum
from pathlib import Path

from assistant.game import Board, Move, Pile

READER_HAS_LEFT = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


class Exit(IntEnum):
    DONE = 0
    BUG = 1
    BAD_INPUT = 2
    NO_BOARD = 3  # or not sure of it
    LOST = 4
    GAVE_UP = 5  # or was stopped
    NO_DESKTOP = 6


class CommandError(Exception):
    """One line that names the cause and the remedy."""

    def __init__(self, code: Exit, message: str) -> None:
        super().__init__(message)
        self.code = code


def result(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as fault:
        # Or Python would try what is left in the buffer again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if fault.errno == READER_HAS_LEFT or isinstance(fault, BrokenPipeError):  # as `head` does
            raise SystemExit(Exit.GAVE_UP) from None
        message = f"Cannot write the result: {fault.strerror}; send it somewhere else."
        raise CommandError(Exit.BAD_INPUT, message) from None


def record(**fields: object) -> None:
    result(json.dumps(fields))


def remark(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def harmless(text: str) -> str:
    """One line with nothing that a terminal would obey, whatever a file's name holds."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def move_fields(board: Board, move: Move) -> dict[str, object]:
    fields: dict[str, object] = {
        "from": move.source.value,
        "to": move.target.value,
        "cards": move.count,
    }
    if move.source is Pile.HOME:
        fields["card"] = str(board.moved_cards(move)[0])
    return fields


def milliseconds_since(start: float) -> float:
    return round(1000 * (time.perf_counter() - start), 2)


def save(file: Path, data: bytes) -> None:
    try:
        file.write_bytes(data)
    except OSError as fault:
        message = f"Cannot write {file}: {fault.strerror}; choose another place."
        raise CommandError(Exit.BAD_INPUT, message) from None
