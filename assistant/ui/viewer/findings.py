"""What the solver has found of the boards that were shown, and that in words."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from functools import partial

from assistant.analysis.adviser import Adviser, Effort
from assistant.analysis.doubts import Undecided
from assistant.analysis.game_review import GameReview
from assistant.analysis.plan import Plan
from assistant.analysis.review import Lost
from assistant.analysis.study import Study
from assistant.analysis.verdicts import JudgedMove, MoveVerdict, Verdicts, verdicts_on
from assistant.game import describe
from assistant.hints import comments
from assistant.hints.comments import counted, in_short
from assistant.hints.wording import danger_of, reason_for, warning_for
from assistant.ui.panel.elements import Colour
from assistant.ui.viewer.sidebar import Row

LOOKS = {
    MoveVerdict.WINS: ("tick", Colour.GREEN),
    MoveVerdict.UNKNOWN: ("doubt", Colour.BLUE),
    MoveVerdict.LOSES: ("cross", Colour.RED),
}
YOUR_TURN = "The answers are hidden. Find a move that wins, or press → to be shown one."


class Findings:
    """Each is written once, by the job that found it, and any thread may read it."""

    def __init__(self) -> None:
        self._answers: dict[object, Plan | Lost | Undecided] = {}
        self._verdicts: dict[object, Verdicts] = {}

    def answer(self, study: Study) -> Plan | Lost | Undecided | None:
        return study.plan or self._answers.get(_key(study))

    def verdicts(self, study: Study) -> Verdicts | None:
        return self._verdicts.get(_key(study))

    def next_job(self, study: Study) -> Callable[[threading.Event], None] | None:
        """For what is not yet known of the board on show."""
        if study.rules.goal.is_met(study.board):
            return None
        if self.answer(study) is None:
            return partial(self._find_answer, study)
        return None if self.verdicts(study) else partial(self._find_verdicts, study)

    def _find_answer(self, study: Study, cancel: threading.Event) -> None:
        found = Adviser().advise(study.board, study.doubts, study.rules, Effort.THOROUGH, cancel)
        if not cancel.is_set():
            self._answers[_key(study)] = found

    def _find_verdicts(self, study: Study, cancel: threading.Event) -> None:
        is_lost = isinstance(self.answer(study), Lost)
        found = (
            Verdicts.all_losing(study.board, study.rules)
            if is_lost
            else verdicts_on(study.board, study.doubts, study.rules, cancel)
        )
        if not cancel.is_set():
            self._verdicts[_key(study)] = found


def headline(study: Study, findings: Findings) -> tuple[Row, str]:
    """With the count of moves left."""
    is_challenge = study.rules.is_challenge
    if study.rules.goal.is_met(study.board):
        return Row("Won" if study.board.is_won else "Goal met", "star", Colour.GOLD), ""
    match findings.answer(study):
        case Plan() as plan:
            left = f"{counted(plan.length, 'move')} left"
            if study.doubts:
                return Row("Seems winnable", "doubt", Colour.BLUE), left
            return Row("In reach" if is_challenge else "Winnable", "tick", Colour.GREEN), left
        case Lost():
            return Row("Out of reach" if is_challenge else "Lost", "cross", Colour.RED), ""
        case Undecided():
            return Row("No win found", "warning", Colour.GOLD), ""
        case _:
            return Row("Thinking", "hourglass", Colour.BLUE), ""


def sentences(
    study: Study, findings: Findings, *, shows_answers: bool, has_moved: bool
) -> Iterator[str]:
    """On the move that led here, if the player has just made it, and on the one to come."""
    answer, verdicts, last = findings.answer(study), findings.verdicts(study), study.last
    before = study.turned_to(study.at - 1)
    if study.doubts:
        yield "The cards marked ? are guesses. Right-click one to correct it."
    if study.rules.goal.is_met(study.board):
        yield "Press ← to step back, or Home for the start." * bool(last)
    elif isinstance(answer, Lost):
        if last and last.move and isinstance(findings.answer(before), Plan):
            danger = danger_of(last.board, last.move, study.rules)
            yield f"{describe(last.board, last.move)} loses." + f" It {danger}." * bool(danger)
        yield "No line of play wins from here." + " Press ← to step back." * bool(last)
    elif isinstance(answer, Undecided):
        yield str(answer)
    elif isinstance(answer, Plan) and answer.board != study.board:
        yield "As they are guessed the game is lost, but another order of them wins."
    elif isinstance(answer, Plan) and answer.moves:
        if has_moved:
            yield comments.on_a_good_move(findings.verdicts(before))
        if verdicts and verdicts.has_only_one_win:
            yield comments.ONLY_ONE
        if not shows_answers:
            yield YOUR_TURN
            return
        coming = study.coming
        if coming and coming.move and verdicts and verdicts.loses(coming.move):
            yield f"The move that was played, {in_short(study.board, coming.move)}, loses."
        yield f"{describe(*answer.steps[0])} wins: it {reason_for(answer)}."
        yield warning_for(answer)


def on_the_chosen(study: Study, chosen: JudgedMove) -> str:
    move, danger = (
        describe(study.board, chosen.move),
        danger_of(study.board, chosen.move, study.rules),
    )
    verdict = {
        MoveVerdict.WINS: "keeps the win.",
        MoveVerdict.LOSES: "loses." + f" It {danger}." * bool(danger),
        MoveVerdict.UNKNOWN: "may win or lose: neither was shown.",
    }[chosen.verdict]
    return f"{move} {verdict}\nPress Enter to make it."


def in_order(verdicts: Verdicts | None, *, shows_answers: bool) -> list[JudgedMove]:
    """The losing moves come last, unless that would give them away."""
    moves = list(verdicts.moves) if verdicts else []
    return sorted(moves, key=lambda m: list(LOOKS).index(m.verdict)) if shows_answers else moves


def move_rows(study: Study, findings: Findings, *, shows_answers: bool) -> list[Row]:
    moves = in_order(findings.verdicts(study), shows_answers=shows_answers)
    if not shows_answers:
        return [Row(in_short(study.board, each.move)) for each in moves]
    return [Row(in_short(study.board, each.move), *LOOKS[each.verdict]) for each in moves]


def line_rows(study: Study, *, shows_answers: bool) -> list[Row]:
    rows = [Row("The start", "card")]
    for number, played in enumerate(study.line if shows_answers else study.line[: study.at], 1):
        words = in_short(played.board, played.move) if played.move else "moves that were not seen"
        rows.append(Row(f"{number}. {words}", "pointer" if number <= study.made else "step"))
    return rows


def review_rows(review: GameReview) -> list[Row]:
    """The summary, and then a row for each of its `blunders`."""
    mistakes = (comments.on_a_blunder(review.moves[index])[0] for index in review.blunders)
    summary = Row("\n".join(comments.summary_of(review)))
    return [summary, *(Row(words, *LOOKS[MoveVerdict.LOSES]) for words in mistakes)]


def _key(study: Study) -> object:
    return study.board, study.doubts, study.rules
