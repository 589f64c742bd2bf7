"""What the analysis board shows: a line of moves, and a place in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from assistant.analysis.doubts import doubts_in_play, renamed
from assistant.analysis.plan import Plan
from assistant.analysis.played import PlayedGame, PlayedMove
from assistant.game import Board, Card, Move, Rules


@dataclass(frozen=True, slots=True)
class Study:
    start: Board
    first_rules: Rules  # with the limit as it stands at the start
    first_doubts: tuple[tuple[Card, ...], ...] = ()
    line: tuple[PlayedMove, ...] = ()
    made: int = 0  # of the line's moves are the player's; the solver found the rest
    at: int = 0  # of them lead to the board on show

    @classmethod
    def of(cls, game: PlayedGame, line: tuple[PlayedMove, ...] | None = None) -> Study:
        """At the end of the moves that stood, or of another of the game's lines."""
        line = game.line if line is None else line
        doubts = line[-1].doubts if line else game.doubts
        return cls(game.start, game.rules, doubts, line, len(line), len(line))

    @property
    def board(self) -> Board:
        return self.line[self.at - 1].end if self.at else self.start

    @property
    def rules(self) -> Rules:
        return self.first_rules.after_moves(self.at)

    @property
    def doubts(self) -> tuple[tuple[Card, ...], ...]:
        return doubts_in_play(self.board, self.first_doubts)

    @property
    def is_goal_met(self) -> bool:
        return self.rules.goal.is_met(self.board)

    @property
    def is_late(self) -> bool:
        """The goal is met, but was not when the limit ran out."""
        limit = self.first_rules.within
        is_past = limit is not None and self.at > limit and not self.turned_to(limit).is_goal_met
        return is_past and self.is_goal_met

    @property
    def last(self) -> PlayedMove | None:
        return self.line[self.at - 1] if self.at else None

    @property
    def coming(self) -> PlayedMove | None:
        return self.line[self.at] if self.at < len(self.line) else None

    @property
    def plan(self) -> Plan | None:
        """The rest of the line, if all of that is the solver's."""
        if not self.made <= self.at < len(self.line):
            return None
        moves: list[Move] = []
        for _, board, move, *_ in self.line[self.at :]:
            assert move, "the solver's moves are all known"
            moves += move, *self.rules.automatic_moves(self.rules.play(board, move))
        return Plan(self.board, tuple(moves), self.rules)

    def turned_to(self, at: int) -> Study:
        return replace(self, at=min(max(at, 0), len(self.line)))

    def playing(self, move: Move) -> Study:
        """Any move but the line's next takes the place of the rest of the line."""
        if self.coming and self.coming.move == move:
            return self.turned_to(self.at + 1)
        line = (*self.line[: self.at], PlayedMove.of(self.at + 1, self.board, move, self.rules))
        return replace(self, line=line, made=len(line), at=len(line))

    def cut_here(self) -> Study:
        return replace(self, line=self.line[: self.at], made=self.at)

    def continued(self, plan: Plan) -> Study:
        """From the board on show. What the app sends home is part of the move before it."""
        line, board = list(self.line[: self.at]), self.board
        for step in plan.steps:
            if step.board == board:
                line.append(PlayedMove.of(len(line) + 1, *step, plan.rules))
                board = line[-1].end
        return replace(self, line=tuple(line), made=self.at)

    def corrected(self, seen: Card, truth: Card) -> Study:
        """Begins again from the board on show, with the two swapped and `truth` out of doubt."""
        names = {seen: truth, truth: seen}
        groups = (
            tuple(names.get(card, card) for card in group if card != seen) for group in self.doubts
        )
        doubts = tuple(group for group in groups if len(group) > 1)
        return Study(renamed(self.board, names), self.rules, doubts)
