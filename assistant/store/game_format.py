"""A played game to and from the JSON of its file: boards and moves, and nothing of the screen."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from assistant.analysis.played import Help, PlayedGame, PlayedMove, Result, Tally
from assistant.game import Auto, Board, Card, Goal, Move, Pile, Rules, Runs, Suit, Variant

VERSION = 1


class GameError(ValueError):
    """A kept game cannot be used. The message gives the cause and the remedy."""


class Heading(NamedTuple):
    """All that a list of games needs, which is read without parsing a board."""

    began: datetime
    result: Result
    tally: Tally


def encode(game: PlayedGame) -> bytes:
    rules, moves, board = game.rules, [], game.start
    for played in game.moves:
        moves.append(_fields(played, follows=played.board == board))
        board = played.end
    content = {
        "version": VERSION,
        "began": game.began and game.began.isoformat(),
        "result": game.result,
        "tally": Tally.of(game.moves)._asdict(),
        "rules": {
            "runs": rules.runs,
            "cells": rules.cells,
            "auto": rules.auto,
            "game": rules.game,
            "take_back": rules.take_back,
            "goal": str(rules.goal),
            "within": rules.within,
        },
        "start": str(game.start),
        "doubts": _named(game.doubts),
        "moves": moves,
    }
    return json.dumps(content, indent=1).encode()


def heading_of(data: bytes) -> Heading:
    with _content(data) as content:
        tally = Tally(*(int(content["tally"][name]) for name in Tally._fields))
        return Heading(datetime.fromisoformat(content["began"]), Result(content["result"]), tally)


def decode(data: bytes) -> PlayedGame:
    with _content(data) as content:
        parse, given = cache(Board.parse), content["rules"]
        rules = Rules(
            Runs(given["runs"]),
            int(given["cells"]),
            Auto(given["auto"]),
            game=Variant(given["game"]),
            take_back=bool(given["take_back"]),
            goal=Goal.parse(given["goal"]),
            within=None if given["within"] is None else int(given["within"]),
        )
        moves, board = [], content["start"]
        for each in content["moves"]:
            moves.append(_played(each, parse(each.get("board", board)), parse(each["end"])))
            board = each["end"]
        return PlayedGame(
            parse(content["start"]),
            tuple(moves),
            rules,
            Result(content["result"]),
            _doubts(content),
            content["began"] and datetime.fromisoformat(content["began"]),
        )


@contextmanager
def _content(data: bytes) -> Iterator[Any]:
    try:
        if (content := json.loads(data))["version"] <= VERSION:
            yield content
            return
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise GameError("it is damaged; remove the file") from None
    raise GameError("a later release wrote it; upgrade to open it")


def _fields(played: PlayedMove, *, follows: bool) -> dict[str, object]:
    """What is usual is left out, and so is a board that the move before ended on."""
    fields: dict[str, object] = {"number": played.number}
    if move := played.move:
        fields |= {"from": move.source.value, "to": move.target.value, "cards": move.count}
    unusual = {
        "suit": move and move.suit is not None and move.suit.name.lower(),
        "board": not follows and str(played.board),
        "end": str(played.end),
        "help": played.help is not Help.NONE and played.help,
        "undone": played.is_undone,
        "lost": played.was_called_losing,
        "doubts": _named(played.doubts),
    }
    return fields | {key: value for key, value in unusual.items() if value}


def _played(fields: Mapping[str, Any], board: Board, end: Board) -> PlayedMove:
    move = None
    if "from" in fields:
        suit = Suit[fields["suit"].upper()] if "suit" in fields else None
        move = Move(Pile(fields["from"]), Pile(fields["to"]), int(fields["cards"]), suit)
        if len(board.moved_cards(move)) != move.count:
            raise ValueError("the move takes cards that are not there")
    return PlayedMove(
        int(fields["number"]),
        board,
        move,
        end,
        Help(fields.get("help", Help.NONE)),
        bool(fields.get("undone")),
        bool(fields.get("lost")),
        _doubts(fields),
    )


def _named(doubts: Sequence[Sequence[Card]]) -> list[list[str]]:
    return [list(map(str, group)) for group in doubts]


def _doubts(fields: Mapping[str, Any]) -> tuple[tuple[Card, ...], ...]:
    return tuple(tuple(map(Card.parse, group)) for group in fields.get("doubts", ()))
