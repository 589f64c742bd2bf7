"""What the solver has found of the boards that were shown, and that in words."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from assistant.analysis.adviser import Adviser, Effort
from assistant.analysis.doubts import Undecided
from assistant.analysis.game_review import GameReview
from assistant.analysis.plan import Plan
from assistant.analysis.review import Lost
from assistant.analysis.study import Study
from assistant.analysis.verdicts import JudgedMove, MoveVerdict, Verdicts, verdicts_on
from assistant.game import Board, Move, describe
from assistant.hints import comments
from assistant.hints.comments import counted, shortened
from assistant.hints.wording import warning_for
from assistant.live.events import Outlook
from assistant.ui.panel.elements import Colour
from assistant.ui.panel.wording import Headline, headline_for
from assistant.ui.viewer.marking import Scene
from assistant.ui.viewer.sidebar import Row

LOOKS = {
    MoveVerdict.WINS: ("tick", Colour.GREEN),
    MoveVerdict.UNKNOWN: ("doubt", Colour.BLUE),
    MoveVerdict.LOSES: ("cross", Colour.RED),
}
YOUR_TURN = "The answers are hidden. Find a move that wins, or press → to be shown one."
TOO_LATE = Headline("Too late", "cross", Colour.RED, "That took more moves than the limit allows.")

_OUTLOOKS = {
    Plan: Outlook.WINNABLE,
    Lost: Outlook.LOST,
    Undecided: Outlook.UNKNOWN,
    type(None): Outlook.THINKING,
}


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
        if study.is_goal_met:
            return None
        if self.answer(study) is None:
            return partial(self._find_answer, study)
        return None if self.verdicts(study) else partial(self._find_verdicts, study)

    def _find_answer(self, study: Study, cancel: threading.Event) -> None:
        question = study.board, study.doubts, study.rules
        found = Adviser().advise(*question, Effort.THOROUGH, cancel, is_take_back_known=False)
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


def headline(study: Study, findings: Findings) -> tuple[Headline, str]:
    """In the panel's words, with the count of moves left."""
    if study.is_late:
        return TOO_LATE, ""
    answer = findings.answer(study)
    outlook = Outlook.WON if study.is_goal_met else _OUTLOOKS[type(answer)]
    found = headline_for(outlook, is_challenge=study.rules.is_challenge, is_sure=not study.doubts)
    if not isinstance(answer, Plan):
        return found, ""
    return (
        found,
        f"{counted(answer.length, 'move')} {'to go' if answer.rules.is_challenge else 'left'}",
    )


def sentences(
    study: Study, findings: Findings, *, shows_answers: bool, has_moved: bool
) -> Iterator[str]:
    """On the move that led here, if the player has just made it, and on the one to come."""
    answer, verdicts, last = findings.answer(study), findings.verdicts(study), study.last
    before, rules = study.turned_to(study.at - 1), study.rules
    if study.doubts:
        yield "The cards marked ? are guesses. Right-click one to correct it."
    if study.is_goal_met:
        yield TOO_LATE.idle_text * study.is_late
        yield "Press ← to step back, or Home for the start." * bool(last)
    elif isinstance(answer, Lost):
        if last and last.move and isinstance(win := findings.answer(before), Plan):
            step = last.board, last.move
            yield f"{_in_short(*step)} {comments.loses(*step, rules, _first_move(before, win))}"
        yield headline(study, findings)[0].idle_text + " Press ← to step back." * bool(last)
        yield answer.taking_back
    elif isinstance(answer, Undecided):
        yield str(answer)
    elif isinstance(answer, Plan) and answer.board != study.board:
        yield "As they are guessed no line wins, but in another order of them one does."
    elif isinstance(answer, Plan) and answer.moves:
        if has_moved:
            yield comments.on_a_good_move(
                findings.verdicts(before), is_challenge=rules.is_challenge
            )
        if verdicts and verdicts.has_only_one_win:
            yield comments.ONLY_ONE
        if not shows_answers:
            yield YOUR_TURN
            return
        coming = study.coming
        if coming and coming.move and verdicts and verdicts.loses(coming.move):
            yield f"The move that was played, {_in_short(study.board, coming.move)}, loses."
        yield shortened(comments.on_a_plan(answer))
        yield warning_for(answer)


def on_the_chosen(study: Study, findings: Findings, chosen: JudgedMove) -> str:
    if chosen.verdict is MoveVerdict.WINS:
        verdict = f"{comments.keeps(is_challenge=study.rules.is_challenge)}."
    elif chosen.verdict is MoveVerdict.UNKNOWN:
        verdict = "may win or lose: neither was shown."
    elif winners := _first_move(study, findings.answer(study)):
        verdict = comments.loses(study.board, chosen.move, study.rules, winners)
    else:
        verdict = "does not help."
    return f"{_in_short(study.board, chosen.move)} {verdict}\nPress Enter to make it."


def scene(study: Study, findings: Findings, chosen: Move | None, *, shows_answers: bool) -> Scene:
    """With the move that is `chosen` in the list, or else a winning move and the losing ones."""
    answer, verdicts = findings.answer(study), findings.verdicts(study)
    plain = Scene(study.board, study.doubts)
    if isinstance(answer, Lost) or not shows_answers:
        return replace(plain, move=chosen, is_lost=isinstance(answer, Lost))
    losing, played = verdicts.losing if verdicts else (), study.coming and study.coming.move
    if chosen:
        return replace(plain, losing=(chosen,)) if chosen in losing else replace(plain, move=chosen)
    if played and verdicts and verdicts.loses(played):
        losing = (played,)
    return replace(plain, move=next(iter(_first_move(study, answer)), None), losing=losing)


def in_order(verdicts: Verdicts | None, *, shows_answers: bool) -> list[JudgedMove]:
    """The losing moves come last, unless that would give them away."""
    moves = list(verdicts.moves) if verdicts else []
    return sorted(moves, key=lambda m: list(LOOKS).index(m.verdict)) if shows_answers else moves


def move_rows(study: Study, findings: Findings, *, shows_answers: bool) -> list[Row]:
    moves = in_order(findings.verdicts(study), shows_answers=shows_answers)
    if not shows_answers:
        return [Row(_in_short(study.board, each.move)) for each in moves]
    return [Row(_in_short(study.board, each.move), *LOOKS[each.verdict]) for each in moves]


def line_rows(study: Study, *, shows_answers: bool) -> list[Row]:
    rows = [Row("The start", "card")]
    for number, played in enumerate(study.line if shows_answers else study.line[: study.at], 1):
        words = _in_short(played.board, played.move) if played.move else "moves that were not seen"
        rows.append(Row(f"{number}. {words}", "pointer" if number <= study.made else "step"))
    return rows


def review_rows(review: GameReview) -> list[Row]:
    """The summary, and then a row for each of its `blunders`."""
    mistakes = (comments.on_a_blunder(review.moves[index])[0] for index in review.blunders)
    summary = Row("\n".join(comments.summary_of(review)))
    return [summary, *(Row(words, *LOOKS[MoveVerdict.LOSES]) for words in mistakes)]


def _first_move(study: Study, answer: Plan | Lost | Undecided | None) -> tuple[Move, ...]:
    """None of a plan for another order of the cards in doubt, which this board may forbid."""
    return answer.moves[:1] if isinstance(answer, Plan) and answer.board == study.board else ()


def _in_short(board: Board, move: Move) -> str:
    return shortened(describe(board, move))


def _key(study: Study) -> object:
    return study.board, study.doubts, study.rules
