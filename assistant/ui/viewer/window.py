"""The analysis board's window: it holds a `Study`, and has the solver think about it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from assistant.analysis.adviser import load_solver
from assistant.analysis.game_review import GameReview, review_game
from assistant.analysis.plan import Plan
from assistant.analysis.played import PlayedGame
from assistant.analysis.review import Lost
from assistant.analysis.study import Study
from assistant.analysis.verdicts import JudgedMove
from assistant.desktop.protocols import ANALYSIS_TITLE
from assistant.game import Card, Move, Pile, deal
from assistant.hints.comments import rules_in_words
from assistant.runtime.clock import Clock
from assistant.runtime.worker import Work, Worker
from assistant.ui.viewer import dialogs, findings
from assistant.ui.viewer.board_view import BoardView
from assistant.ui.viewer.marking import Scene
from assistant.ui.viewer.sidebar import Row, Sidebar
from assistant.ui.viewer.style import STYLE

# Gives the game in a file or in what was pasted, or says why there is none. It may be slow.
Opener = Callable[[Path | bytes], PlayedGame | str]

SMALLEST = (800, 520)  # pixels; any smaller and the buttons do not fit
KEYS = "← → step  ·  type 3a, 72 or bh to move  ·  ↑ ↓ and Enter choose from the list"


class AnalysisWindow(QWidget):
    _called = Signal(object)  # from any thread, with what is to be done on the main one

    def __init__(self, game: PlayedGame, name: str, opener: Opener, *, reviews: bool) -> None:
        super().__init__()
        self._opener, self._worker = opener, Worker(Clock(threading.Event()))
        self._jobs: dict[str, ExitStack] = {}
        self._called.connect(lambda call: call(), Qt.ConnectionType.QueuedConnection)
        self._findings = findings.Findings()
        self._game, self._name, self.study = game, name, Study.of(game)
        self._rules = game.rules  # for the next board that is opened, with the whole of a limit
        self._review: GameReview | None = None
        self._notice = ""  # until the next step
        self._tried_from: int | None = None  # the answers are hidden until a good move from there
        self._has_moved = False  # the board on show came by the player's move, and not by a step
        self._thought_of: object = None

        self.view, self.sidebar = BoardView(Scene(game.start)), Sidebar()
        self._slider, self._place = QSlider(Qt.Orientation.Horizontal), QLabel()
        self._answers = QCheckBox("Show the answers")
        self._lay_out()
        self._connect()
        self._start("solver", lambda _: load_solver(self._say_from_a_job), lambda _: self._say(""))
        self._open(game, name, reviews=reviews)

    def closeEvent(self, event: QCloseEvent) -> None:  # noqa: N802
        for job in self._jobs.values():
            job.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:  # noqa: N802
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:  # noqa: N802
        self._take(event.mimeData())

    def _lay_out(self) -> None:
        top, steps = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self._button("Open…", "Ctrl+O", self._ask_for_a_file))
        top.addWidget(self._button("Paste", "Ctrl+V", self._paste))
        top.addWidget(self._button("Deal…", "Ctrl+D", self._ask_for_a_deal))
        top.addWidget(self._button("Correct…", "Ctrl+E", self._correct))
        top.addStretch()
        top.addWidget(self._answers)
        steps.addWidget(self._button("← Back", "Left", lambda: self._step(-1)))
        steps.addWidget(self._slider, stretch=1)
        steps.addWidget(self._button("Next →", "Right", lambda: self._step(1)))
        steps.addWidget(self._place)
        self._place.setMinimumWidth(70)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._slider.setAccessibleName("The place in the line")
        self._slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._answers.setChecked(True)
        self._answers.setToolTip("Ctrl+A")
        keys = QLabel(KEYS)
        keys.setObjectName("keys")

        left, whole = QVBoxLayout(), QHBoxLayout(self)
        left.setContentsMargins(10, 8, 0, 6)
        left.setSpacing(6)
        left.addLayout(top)
        left.addWidget(self.view, stretch=1)
        left.addLayout(steps)
        left.addWidget(keys)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addLayout(left, stretch=1)
        whole.addWidget(self.sidebar)
        self.setStyleSheet(STYLE)
        self.setMinimumSize(*SMALLEST)
        self.setAcceptDrops(True)

    def _connect(self) -> None:
        side = self.sidebar
        self.view.moved.connect(self._play)
        self.view.refused.connect(self._say)
        self.view.questioned.connect(self._correct)
        self._slider.valueChanged.connect(self._turn_to)
        self._answers.toggled.connect(lambda _: self._show())
        side.moves.itemSelectionChanged.connect(self._show)
        side.tabs.currentChanged.connect(lambda _: self._show())
        side.moves.chosen.connect(lambda _: self._play_the_chosen())
        side.line.currentRowChanged.connect(self._turn_to)
        side.review.currentRowChanged.connect(self._go_to_blunder)
        side.review.chosen.connect(self._go_to_blunder)
        side.rules.clicked.connect(self._ask_for_rules)
        side.try_again.clicked.connect(self._try_again)
        side.whole_game.clicked.connect(self._go_to_the_game)
        keys: dict[str, Callable[[], object]] = {
            "Home": lambda: self._turn_to(0),
            "End": lambda: self._turn_to(len(self.study.line)),
            "Ctrl+Z": lambda: self._step(-1),
            "Return": self._enter,
            "Enter": self._enter,
            "Escape": self.view.put_down,
            "Ctrl+A": self._answers.toggle,
            "Ctrl+U": side.rules.click,
            "Ctrl+T": side.try_again.click,
            "Ctrl+G": side.whole_game.click,
            "Ctrl+M": partial(side.tabs.setCurrentWidget, side.moves),
            "Ctrl+L": partial(side.tabs.setCurrentWidget, side.line),
            "Ctrl+R": partial(side.tabs.setCurrentWidget, side.review),
            "Ctrl+W": self.close,
            **{pile.value: partial(self.view.name_pile, pile) for pile in Pile},
        }
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)

    def _button(self, words: str, key: str, action: Callable[[], None]) -> QPushButton:
        button = QPushButton(words)
        button.setToolTip(key)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: action())
        QShortcut(QKeySequence(key), self).activated.connect(action)
        return button

    # What the player does.

    def _step(self, moves: int) -> None:
        self._turn_to(self.study.at + moves)

    def _turn_to(self, at: int) -> None:
        if at > self.study.made:
            self._stop_trying()
        self._go(self.study.turned_to(at))

    def _play(self, move: Move) -> None:
        self._go(self.study.playing(move), has_moved=True)

    def _play_the_chosen(self) -> None:
        if chosen := self._chosen():
            self._play(chosen.move)

    def _enter(self) -> None:
        if isinstance(button := self.focusWidget(), QPushButton):
            button.click()
        elif self.sidebar.rows is self.sidebar.review:
            self.sidebar.try_again.click()
        else:
            self._play_the_chosen()

    def _go_to_blunder(self, row: int) -> None:
        """To the board before it. The first row is the summary."""
        if self._review and row > 0:
            line = self._game.line_through(self._review.blunders[row - 1])
            self._go(Study.of(self._game, line).turned_to(len(line) - 1))

    def _go_to_the_game(self) -> None:
        self._stop_trying()
        self._go(Study.of(self._game))

    def _try_again(self) -> None:
        if study := self._before_the_blunder():
            self._go(study.cut_here())
            self._tried_from = study.at
            self._answers.setChecked(False)
            self.sidebar.tabs.setCurrentWidget(self.sidebar.moves)

    def _stop_trying(self) -> None:
        if self._tried_from is not None:
            self._tried_from = None
            with QSignalBlocker(self._answers):
                self._answers.setChecked(True)

    def _correct(self, card: Card | None = None) -> None:
        """On the last board that the player reached, since the solver's line will not hold."""
        study = self.study.turned_to(min(self.study.at, self.study.made))
        card = card or next((group[0] for group in study.doubts), None)
        if cards := dialogs.ask_for_a_correction(self, study.board, card):
            study = study.corrected(*cards)
            self._open(PlayedGame(study.start, (), study.rules, doubts=study.doubts), self._name)

    def _ask_for_rules(self) -> None:
        """The game begins again, as its moves may not hold under them."""
        if (rules := dialogs.ask_for_rules(self, self._game.rules)) and rules != self._game.rules:
            self._rules = rules
            start = PlayedGame(self.study.start, rules=rules, doubts=self.study.first_doubts)
            self._open(start, self._name)

    def _ask_for_a_deal(self) -> None:
        if (number := dialogs.ask_for_a_deal(self)) is not None:
            rules = self._rules
            try:
                self._open(PlayedGame(deal(number, rules.game), rules=rules), f"deal {number}")
            except ValueError as fault:
                self._say(f"{str(fault).capitalize()}.")

    def _ask_for_a_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a screenshot or a board file")[0]:
            self._read(Path(name))

    def _paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def _take(self, data: QMimeData | None) -> None:
        """A link is never followed."""
        if data and (files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]):
            self._read(Path(files[0]))
        elif data and data.hasImage():
            png = QBuffer()
            QImage(data.imageData()).save(png, "PNG")  # type: ignore[call-overload]
            self._read(bytes(png.data().data()))
        elif data and data.hasText():
            self._read(data.text().encode(errors="replace"))
        else:
            self._say("There is nothing to paste. Copy a screenshot, a board or its file first.")

    def _read(self, given: Path | bytes) -> None:
        def show(found: PlayedGame | str) -> None:
            if isinstance(found, str):
                self._say(found)
            else:
                name = given.name if isinstance(given, Path) else "pasted"
                self._open(replace(found, rules=self._rules), name)

        self._say("Reading the cards…")
        self._start("reading", lambda _: self._opener(given), show)

    # What is shown.

    def _open(self, game: PlayedGame, name: str, *, reviews: bool = False) -> None:
        side = self.sidebar
        self._game, self._name, self._review = game, name, None
        side.tabs.setTabVisible(side.tabs.indexOf(side.review), bool(game.moves))
        side.whole_game.setVisible(bool(game.moves))
        side.tabs.setCurrentWidget(side.review if reviews and game.moves else side.moves)
        side.rows.setFocus()
        side.review.show_rows([Row("Judging each move…", "hourglass")])
        self._go_to_the_game()

        def show(review: GameReview) -> None:
            self._review = review
            side.review.show_rows(findings.review_rows(review))
            if reviews and review.blunders and self.study.line[: self.study.at] == game.line:
                side.review.setCurrentRow(1)
            self._show()

        self._start("review", partial(review_game, game) if game.moves else None, show)

    def _go(self, study: Study, *, has_moved: bool = False) -> None:
        self.study, self._notice, self._has_moved = study, "", has_moved
        self._show()

    def _say(self, notice: str) -> None:
        self._notice = notice
        self._show()

    def _say_from_a_job(self, notice: str) -> None:
        self._called.emit(partial(self._say, notice))

    def _show(self) -> None:
        self._think()
        study, found, side = self.study, self._findings, self.sidebar
        shows = self._answers.isChecked()
        headline, left = findings.headline(study, found)
        side.show_headline(headline, left if shows else "")
        side.show_rules(rules_in_words(study.first_rules))
        side.moves.show_rows(findings.move_rows(study, found, shows_answers=shows))
        side.show_words(self._notice or self._words(shows_answers=shows))
        side.line.show_rows(findings.line_rows(study, shows_answers=shows), study.at)
        side.try_again.setEnabled(self._before_the_blunder() is not None)
        with QSignalBlocker(self._slider):
            self._slider.setRange(0, len(study.line))
            self._slider.setValue(study.at)
        self._place.setText(f"{study.at} of {len(study.line)}")
        chosen = judged.move if (judged := self._chosen()) else None
        self.view.show_scene(findings.scene(study, found, chosen, shows_answers=shows), study.rules)
        state = f"move {study.at}: {headline.words}"
        self.setWindowTitle(f"{ANALYSIS_TITLE} – {self._name} – {state}")

    def _words(self, *, shows_answers: bool) -> str:
        if shows_answers and (chosen := self._chosen()):
            return findings.on_the_chosen(self.study, self._findings, chosen)
        said = findings.sentences(
            self.study, self._findings, shows_answers=shows_answers, has_moved=self._has_moved
        )
        return "\n".join(filter(None, said))

    def _chosen(self) -> JudgedMove | None:
        verdicts, row = self._findings.verdicts(self.study), self.sidebar.moves.currentRow()
        moves = findings.in_order(verdicts, shows_answers=self._answers.isChecked())
        is_chosen = self.sidebar.rows is self.sidebar.moves and self.sidebar.moves.selectedItems()
        return moves[row] if is_chosen and 0 <= row < len(moves) else None

    def _before_the_blunder(self) -> Study | None:
        """At the board from which the line's last move that is known to lose was made."""
        study, review = self.study, self._review
        blunders = [review.moves[index].played for index in review.blunders] if review else []
        for at in range(min(study.made, len(study.line)), 0, -1):
            before, after = study.turned_to(at - 1), study.turned_to(at)
            was_won = isinstance(self._findings.answer(before), Plan)
            if after.last in blunders or (
                was_won and isinstance(self._findings.answer(after), Lost)
            ):
                return before
        return None

    # What is thought.

    def _think(self) -> None:
        """Takes in what has been found of the board on show, and asks for what has not."""
        study = self.study
        answer = self._findings.answer(study)
        if isinstance(answer, Plan) and not study.coming and answer.board == study.board:
            self.study = study = study.continued(answer)
        is_past_it = self._tried_from is not None and study.at > self._tried_from
        if is_past_it and isinstance(answer, Plan):
            self._stop_trying()
        question = study.board, study.doubts, study.rules, answer is None
        if question != self._thought_of:
            self._thought_of = question
            self._start("board", self._findings.next_job(study), lambda _: self._show())

    def _start(self, kind: str, work: Work[Any] | None, then: Callable[[Any], None]) -> None:
        """In place of the last job of its kind. `then` gets the result, on the main thread."""
        if earlier := self._jobs.get(kind):
            earlier.close()
        self._jobs[kind] = ours = ExitStack()

        def finish(job: Future[Any]) -> None:
            if self._jobs[kind] is ours:
                then(job.result())

        if work:
            job = ours.enter_context(self._worker.start(work))
            job.add_done_callback(lambda job: self._called.emit(partial(finish, job)))
