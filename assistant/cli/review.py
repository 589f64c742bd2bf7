"""The `review` and `games` commands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from assistant.analysis.adviser import load_solver
from assistant.analysis.game_review import GameReview, ReviewedMove, review_game
from assistant.analysis.played import Help, PlayedGame, PlayedMove, Result
from assistant.cli.output import CommandError, Exit, move_fields, record, remark, result
from assistant.cli.read import Found, find_board
from assistant.cli.sources import Source
from assistant.cli.wording import labelled
from assistant.game import Rules, deal
from assistant.game.written_moves import moves_in
from assistant.hints.comments import counted, on_a_blunder, summary_of
from assistant.store.game_format import GameError, Heading
from assistant.store.games import GameStore, KeptGame

RECENT = 10  # games, to set against all of them


def game_given(
    source: str | None, number: int | None, moves: str | None, rules: Rules
) -> PlayedGame:
    """From a deal, a source or the screen, with the moves in a file if there is one."""
    found = Found(deal(number, rules.game)) if number else find_board(Source(source))
    played: tuple[PlayedMove, ...] = ()
    if moves is not None:
        file = Source(moves)
        try:
            steps = list(moves_in(file.text(), found.board, rules))
        except ValueError as fault:
            raise file.fault(f"{fault}.") from None
        if not steps:
            raise file.fault("it holds no moves; write them as in 3a 32 7h.")
        played = tuple(
            PlayedMove.of(number, *step, rules)._replace(doubts=found.doubts)
            for number, step in enumerate(steps, 1)
        )
    is_won = any(map(rules.goal.is_met, (found.board, *(e.end for e in played[: rules.within]))))
    return PlayedGame(
        found.board, played, rules, Result.WON if is_won else Result.UNFINISHED, found.doubts
    )


def game_kept(number: int) -> PlayedGame:
    """The latest is 1."""
    try:
        return _kept(number).load()
    except GameError as fault:
        raise CommandError(Exit.BAD_INPUT, str(fault)) from None


def run_review(game: PlayedGame, *, as_json: bool) -> Exit:
    load_solver(remark)
    review = review_game(game)
    if as_json:
        _record(review)
    else:
        result("\n".join(_in_words(review)))
    return Exit.DONE


def list_games(*, as_json: bool) -> Exit:
    kept = list(GameStore(remark).kept())
    for number, (file, (began, outcome, tally)) in reversed(list(enumerate(kept, 1))):
        if as_json:
            when = began.isoformat(timespec="seconds")
            record(number=number, began=when, result=outcome, **tally._asdict(), file=str(file))
        else:
            result(
                f"{number:4}  {began.astimezone():%Y-%m-%d %H:%M}  {outcome:10}"
                f"  {counted(tally.moves, 'move')}, {tally.losing} losing, {tally.hinted} hinted"
                + f", {tally.played_for} played for you"
                * bool(tally.played_for)
            )
    if not kept:
        remark("No game is kept yet. Each one that you play under `watch` will be.")
    elif not as_json:
        result("\n".join(_record_across([game.heading for game in kept])))
    return Exit.DONE


def forget_games(number: int | None, *, as_json: bool) -> Exit:
    """With no number, all of them, and damaged ones too."""
    files = GameStore(remark).files() if number is None else [_kept(number).file]
    for file in files:
        try:
            file.unlink(missing_ok=True)
        except OSError as fault:
            message = f"Cannot remove {file}: {fault.strerror}; remove it yourself."
            raise CommandError(Exit.BAD_INPUT, message) from None
    if as_json:
        record(forgotten=len(files))
    else:
        result(f"Forgot {counted(len(files), 'game')}.")
    return Exit.DONE


def _kept(number: int) -> KeptGame:
    kept = list(islice(GameStore(remark).kept(), number))
    if not kept:
        message = "No game is kept yet; play one under `watch`, or give --deal and --moves."
        raise CommandError(Exit.BAD_INPUT, message)
    if len(kept) < number:
        message = f"There is no game {number}; `freecell-assistant games` lists them."
        raise CommandError(Exit.BAD_INPUT, message)
    return kept[-1]


def _record_across(games: Sequence[Heading]) -> Iterator[str]:
    """The latest comes first."""

    def how_it_went(some: Sequence[Heading]) -> str:
        won = [game.tally for game in some if game.result is Result.WON]
        losing = sum(game.tally.losing for game in some) / len(some)
        return (
            f"{len(won)} won, {sum(tally.is_unaided for tally in won)} of them with no help;"
            f" {losing:.1f} losing moves a game."
        )

    yield f"{counted(len(games), 'game')}: {how_it_went(games)}"
    if len(games) > RECENT:
        yield f"The last {RECENT}: {how_it_went(games[:RECENT])}"
    if (streak := len(list(takewhile(lambda game: game.result is Result.WON, games)))) > 1:
        yield f"You have won the last {streak}."


def _in_words(review: GameReview) -> Iterator[str]:
    if review.game.began:
        yield f"The game of {review.game.began.astimezone():%Y-%m-%d %H:%M}."
    yield from summary_of(review)
    for index in review.blunders:
        mistake, better = on_a_blunder(review.moves[index])
        board = labelled(review.moves[index].played.board)
        yield from ("", mistake, *board, f"Instead, {better}")


def _record(review: GameReview) -> None:
    """Moves that were not seen are not listed, and so are not counted."""
    seen = [each for each in review.moves if each.played.move]
    blunders = [number for number, each in enumerate(seen, 1) if each.better]
    record(
        blunder=blunders[0] if blunders else None,
        moves=list(map(_fields, seen)),
        blunders=blunders,
        result=review.result,
        hints=review.tally.hinted,
        length=review.length,
        best=review.best_length,
        cells=review.difficulty and review.difficulty.cells,
        board=str(review.game.start),
    )


def _fields(reviewed: ReviewedMove) -> dict[str, object]:
    played = reviewed.played
    assert played.move
    fields = move_fields(played.board, played.move)
    fields |= {"verdict": reviewed.verdict, "left": reviewed.left}
    if reviewed.better:
        fields |= {"board": str(played.board), "better": move_fields(*reviewed.better.steps[0])}
    if played.help is not Help.NONE:
        fields["help"] = played.help
    if played.is_undone:
        fields["undone"] = True
    return fields
