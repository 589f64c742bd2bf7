"""The `view` command."""

from __future__ import annotations

import sys
from pathlib import Path

from assistant.analysis.played import PlayedGame
from assistant.cli.output import CommandError, Exit, remark
from assistant.cli.read import find_board
from assistant.cli.review import game_given
from assistant.cli.sources import Source
from assistant.desktop import DesktopError
from assistant.game import Rules
from assistant.store.game_format import GameError, decode
from assistant.ui import run_analysis_board


def run_view(game: PlayedGame, name: str, *, reviews: bool) -> Exit:
    try:
        run_analysis_board(game, name, _opened, reviews=reviews)
    except DesktopError as error:
        raise CommandError(Exit.NO_DESKTOP, str(error)) from None
    return Exit.DONE


def game_on_screen(rules: Rules) -> tuple[PlayedGame, str]:
    """With its name. If there is none the board still opens, so that one can be pasted on it."""
    try:
        return game_given(None, None, None, rules), "the screen"
    except CommandError as error:
        if error.code is not Exit.NO_BOARD:
            raise
        remark(f"{error} Deal 1 is opened instead.")
        return game_given(None, 1, None, rules), "deal 1"


def game_from_watch() -> PlayedGame:
    try:
        return decode(sys.stdin.buffer.read())
    except GameError as fault:
        raise Source("-").fault(f"{fault}.") from None


def _opened(given: Path | bytes) -> PlayedGame | str:
    """A file, or what was pasted. Words say why it holds no board."""
    source = Source(str(given)) if isinstance(given, Path) else Source("What was pasted", given)
    try:
        found = find_board(source)
    except CommandError as error:
        return str(error)
    return PlayedGame(found.board, doubts=found.doubts)
