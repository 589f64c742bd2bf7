"""Writes down the game on screen for its review. Unlike `History`, it forgets no undone move."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import chain

from assistant.analysis.doubts import Names, renamed
from assistant.analysis.history import MOST_ENTRIES, History, Turn
from assistant.analysis.played import Help, PlayedGame, PlayedMove, Result, Tally
from assistant.game import Board, BoardError, Rules

KEEP_EVERY = 5  # moves: a power cut loses no more


class Recorder:
    """`keep` gets a game again and again as it grows, and must not wait."""

    def __init__(self, keep: Callable[[PlayedGame], None] = lambda game: None) -> None:
        self._keep = keep
        self.game: PlayedGame | None = None
        self._kept: PlayedGame | None = None
        self._help = Help.NONE  # the most that was given on the board in hand
        self._winnable: set[Board] = set()

    @property
    def tally(self) -> Tally:
        return Tally.of(self.game.moves if self.game else ())

    @property
    def for_review(self) -> PlayedGame | None:
        """This game or, until it has a move, the one before it."""
        return self.game if self.game and self.game.moves else self._kept

    def follow(self, history: History, rules: Rules, *, has_mouse: bool) -> None:
        """After each look at the table."""
        if not history.board:
            return
        start = history.entries[0].board if history.entries else history.board
        game = self.game
        is_over = game and game.result is Result.WON and game.rules.goal == rules.goal
        if not game or (not history.entries and (is_over or start != game.start)):
            self.keep()
            game = PlayedGame(start, began=datetime.now().astimezone())
            self._help, self._winnable = Help.NONE, set()
        elif is_over or len(game.moves) >= MOST_ENTRIES - 1:
            return
        moves = _in_step(game, history, start, Help.PLAYED if has_mouse else self._help)
        if len(moves) != len(game.moves) or _standing(moves) != _standing(game.moves):
            game, self._help = replace(game, result=Result.UNFINISHED), Help.NONE
        self.game = replace(game, start=start, moves=moves, rules=rules, doubts=(*history.doubts,))

    def rename(self, names: Names) -> None:
        """Cards have been corrected, which must not look like a new deal."""
        if game := self.game:
            with suppress(BoardError):  # one of them was home from the start
                moves = tuple(_with_names(each, names) for each in game.moves)
                self.game = replace(game, start=renamed(game.start, names), moves=moves)

    def note_winnable(self, board: Board, given: Help) -> None:
        self._winnable.add(board)
        self._help = max(self._help, given, key=list(Help).index)
        if self.game and self.game.result is Result.LOST:  # as it was under other rules
            self.game = replace(self.game, result=Result.UNFINISHED)

    def note_lost(self) -> None:
        if not (game := self.game) or game.result is not Result.UNFINISHED:
            return
        moves = list(game.moves)
        if moves and not moves[-1].is_undone and moves[-1].board in self._winnable:
            moves[-1] = moves[-1]._replace(was_called_losing=True)
        self.game = replace(game, moves=tuple(moves), result=Result.LOST)
        self.keep()

    def note_won(self) -> None:
        if self.game and self.game.result is not Result.WON:
            self.game = replace(self.game, result=Result.WON)
            self.keep()

    def keep_now_and_then(self) -> None:
        if self.game and len(self.game.moves) % KEEP_EVERY == 0:
            self.keep()

    def keep(self) -> None:
        """As it stands. A game with no move is not worth it."""
        if self.game and self.game.moves and self.game != self._kept:
            self._kept = self.game
            self._keep(self.game)


def _in_step(
    game: PlayedGame, history: History, start: Board, given: Help
) -> tuple[PlayedMove, ...]:
    """The game's moves, with those that the history has lost undone, and its new ones added.

    The history may have named cards anew, so they are matched by their moves.
    """
    ends = [*(entry.board for entry in history.entries[1:]), history.board or start]
    doubts, names = tuple(history.doubts), _new_names(game.start, start)
    line = [
        PlayedMove(n + 1, e.board, e.move if isinstance(e, Turn) else None, ends[n], doubts=doubts)
        for n, e in enumerate(history.entries)
    ]
    moves, standing = [], 0
    for old in game.moves:
        new = line[standing] if standing < len(line) else None
        if new and not old.is_undone and (old.number, old.move) == (new.number, new.move):
            moves.append(old._replace(board=new.board, end=new.end, doubts=doubts))
            standing += 1
        else:
            moves.append(_with_names(old, names)._replace(is_undone=True))
    for index, new in enumerate(line[standing:]):
        moves.append(new._replace(help=given) if not index or given is Help.PLAYED else new)
    return tuple(moves)


def _standing(moves: tuple[PlayedMove, ...]) -> int:
    return sum(not each.is_undone for each in moves)


def _new_names(was: Board, now: Board) -> Names:
    pairs = zip(chain(was.cells, *was.columns), chain(now.cells, *now.columns), strict=False)
    return {old: new for old, new in pairs if old and new and old != new}


def _with_names(played: PlayedMove, names: Names) -> PlayedMove:
    with suppress(BoardError):  # one of the cards was home by then
        return played._replace(board=renamed(played.board, names), end=renamed(played.end, names))
    return played
