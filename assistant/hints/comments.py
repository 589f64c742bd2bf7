"""Words on moves and games that have been played: for the panel, the terminal and the board."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from assistant.analysis.plan import Plan
from assistant.analysis.played import Result, Tally
from assistant.game import Board, Move, Rules, Variant, describe
from assistant.hints.wording import danger_of, reason_for

if TYPE_CHECKING:
    from assistant.analysis.game_review import GameReview, ReviewedMove
    from assistant.analysis.verdicts import Verdicts

ONLY_ONE = "Only one move wins here."
# Of FreeCell alone, by the fewest cells that win.
# Of Microsoft's deals, about a quarter need one, and most need two.
DIFFICULTIES = ("very easy", "easy", "average", "hard", "very hard")

_CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_LONG_RUN = re.compile(rf"({_CARD})(?: {_CARD})+ ({_CARD})")


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)


def on_the_choice(verdicts: Verdicts) -> str:
    """It names no move."""
    if verdicts.has_only_one_win:
        return ONLY_ONE
    if not verdicts.is_whole:
        return ""
    losing, all_moves = len(verdicts.losing), len(verdicts.moves)
    if not losing:
        return "No move is known to lose here."
    return f"{losing} of {counted(all_moves, 'move')} {'loses' if losing == 1 else 'lose'} here."


def keeps(*, is_challenge: bool) -> str:
    """A line to a goal may leave the game lost, so it is never said to keep the win."""
    return "keeps the goal in reach" if is_challenge else "keeps the win"


def loses(board: Board, move: Move, rules: Rules, winners: Sequence[Move]) -> str:
    """The rest of a sentence on a losing move, and its danger."""
    verdict = "puts the goal out of reach" if rules.is_challenge else "loses"
    danger = danger_of(board, move, rules, winners)
    return f"{verdict}. It {danger}." if danger else f"{verdict}."


def on_a_plan(plan: Plan) -> str:
    verdict = "leads to the goal" if plan.rules.is_challenge else "wins"
    return f"{describe(*plan.steps[0])} {verdict}: it {reason_for(plan)}."


def on_a_good_move(before: Verdicts | None, *, is_challenge: bool) -> str:
    """Given the verdicts on the board that it was made on."""
    kept = f"That {keeps(is_challenge=is_challenge)}"
    if before and before.has_only_one_win:
        return "Good: that was the only move that wins."
    if before and before.is_whole and before.losing:
        return f"{kept}; {counted(len(before.losing), 'other move')} would have lost."
    return f"{kept}."


def on_a_win(tally: Tally) -> str:
    """Praise is for a game that has earned it."""
    if tally.is_unaided and not tally.losing:
        return "Well played: no losing move, and no help." if tally.moves else ""
    facts = [f"{counted(tally.losing, 'losing move')}"] * bool(tally.losing) + list(_help(tally))
    return f"Won with {_listed(facts)}."


def summary_of(review: GameReview) -> Iterator[str]:
    """Sentences on the result, the help, the length and the deal."""
    tally, rules = review.tally, review.game.rules
    result = {
        Result.WON: "Won" if rules.goal.is_win else "Goal met",
        Result.LOST: "Goal missed" if rules.is_challenge else "Lost",
        Result.UNFINISHED: "Unfinished",
    }[review.result]
    undone = f" ({tally.undone} undone)" * bool(tally.undone)
    losing = counted(tally.losing, "losing move") if tally.losing else "no losing move found"
    if review.was_lost_from_the_start:
        yield f"{result} after {counted(tally.moves, 'move')}{undone}."
        hope = "was out of reach" if rules.is_challenge else "could not be won"
        yield f"No move is to blame: it {hope} from the first board."
    else:
        yield f"{result} after {counted(tally.moves, 'move')}{undone}, with {losing}."
    if any(each.better and not each.played.move for each in review.moves):
        yield "The win was also thrown away in moves that were not seen."
    if review.game.began:
        yield f"Help that was shown: {_listed(list(_help(tally))) or 'none'}."
    if (best := review.best_length) is not None:
        if review.result is Result.WON and review.length is not None:
            yield f"You took {counted(review.length, 'move')}; the best line found takes {best}."
        else:
            yield f"The best line found takes {counted(best, 'move')}."
        yield "Moves home are left out of that."
    if review.difficulty:
        cells, is_proved = review.difficulty
        needs = counted(cells, "free cell") if cells else "no free cell"
        grade = f"Difficulty: {DIFFICULTIES[cells]}{'' if is_proved else ' at most'}. "
        fact = f"A win needs {needs}." if is_proved else f"It can be won with {needs}."
        yield grade + fact if rules.game is Variant.FREECELL else fact


def on_a_blunder(reviewed: ReviewedMove) -> tuple[str, str]:
    """What went wrong, and what would have won."""
    (number, board, move, *_), better = reviewed.played, reviewed.better
    assert move and better, "only a losing move that was seen is a blunder"  # noqa: PT018
    verdict = loses(board, move, better.rules, better.moves[:1])
    return f"Move {number}, {describe(board, move)}, {verdict}", on_a_plan(better)


def shortened(words: str) -> str:
    """For one line: a long run is told by its ends, which leaves room for where it goes."""
    return _LONG_RUN.sub(r"\1…\2", words)


def rules_in_words(rules: Rules) -> str:
    """The game, what is unusual in its rules, and its goal."""
    parts = [rules.game.full_name]
    parts += [counted(rules.cells, "cell")] * (rules.cells != Rules().cells)
    parts += [f"{rules.runs} runs"] * (rules.runs != Rules().runs)
    parts += ["cards come back from home"] * rules.take_back
    limit = "" if rules.within is None else f" within {counted(rules.within, 'move')}"
    parts += [f"for {rules.goal.name}{limit}"] * rules.is_challenge
    return ", ".join(parts)


def _help(tally: Tally) -> Iterator[str]:
    if tally.hinted:
        yield counted(tally.hinted, "hint")
    if tally.marked:
        yield f"the marks on for {counted(tally.marked, 'move')}"
    if tally.played_for:
        yield f"{counted(tally.played_for, 'move')} played for you"


def _listed(facts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(facts[:-1]), *facts[-1:])))
