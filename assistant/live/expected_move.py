"""Knows, from a glance at one card's place, the moment at which a hinted move has landed."""

from __future__ import annotations

from dataclasses import replace

from assistant.desktop.protocols import Screen
from assistant.game import Board, Pile
from assistant.hints.hint import Hint
from assistant.hints.placing import card_step
from assistant.live.game_state import GameState
from assistant.live.screen_changes import is_same
from assistant.vision.picture import Picture
from assistant.vision.tracking.tracker import shows_card_top

REACH = 0.04  # card widths: a card that the app has laid is this near to where we foresee it


class ExpectedMove:
    """With the cards that the app will then send home. The last of them all is watched for."""

    def __init__(self, screen: Screen, hint: Hint, game: GameState) -> None:
        rules, layout = hint.plan.rules, game.reading.layout
        board, card, pile = rules.play(*hint.step), hint.step.cards[0], hint.move.target
        for move in rules.automatic_moves(board):
            board, card, pile = rules.play(board, move), board.moved_cards(move)[0], move.target
        if pile is Pile.HOME:
            homes = zip(layout.foundations, game.reading.suits_at_home, strict=True)
            places = [place for place, suit in homes if suit in (card.suit, None)]
        elif under := game.board.cards(pile):
            places = [game.reading.cards[under[-1]].moved(0, card_step(game.reading))]
        else:
            places = [layout.place(pile)]
        self._screen, self._board, self._template = screen, board, game.templates.templates[card]
        depth, reach = self._template.first_ink_depth, round(REACH * layout.card_width)
        self._areas = [replace(place, height=depth).grown(reach) for place in places]
        self._glances: list[Picture] = []
        self._is_there = self._is_news = False

    def lands(self) -> bool:
        """Whether it has come to its place since this was last asked."""
        has_come, self._is_news = self.has_stirred() and self._is_there, False
        return has_come

    def has_stirred(self) -> bool:
        """Since `lands` was last asked, as in the last frames of a flight."""
        before, self._glances = self._glances, list(map(self._screen.glance, self._areas))
        if not (before and all(map(is_same, before, self._glances))):
            self._is_news = True
            self._is_there = any(
                shows_card_top(glance[..., :3], self._template) for glance in self._glances
            )
        return self._is_news

    def has_led_to(self, board: Board) -> bool:
        return self._is_there and board == self._board
