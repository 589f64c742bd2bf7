"""What the left button does: drag, click and click again, or click as in Windows XP."""

from assistant.game import CELLS, COLUMNS, Move, Pile
from assistant.table.view import Hand


def gesture_for(table, quirks):
    if quirks.classic:
        return ClassicClicks(table)
    return Clicks(table) if quirks.click_only else Drags(table, quirks)


class Gesture:
    def __init__(self, table):
        self._table = table
        self._game = table.game
        self.selected = ()

    def press(self, point, card, is_double_click):
        """`card` is the one that the player saw at `point`, if any."""

    def follow(self, point):
        pass

    def release(self, point):
        pass

    def aloft(self):
        return {}

    def _try(self, source, count, aim):
        """Move the cards to the pile at `aim`, and say whether it took them."""
        target, foundation = self._table.places.pile_at(aim), self._table.places.foundation_at(aim)
        if not (target and self._game.allows(move := Move(source, target, count), foundation)):
            return False
        self._table.play(move, foundation)
        return True


class Drags(Gesture):
    def __init__(self, table, quirks):
        super().__init__(table)
        self._quirks = quirks
        self._hand = None
        self._last_pressed = None

    def press(self, point, card, is_double_click):
        is_double_click &= card == self._last_pressed
        self._last_pressed = card
        position = self._game.position
        if card and (lifted := position.lift(card)):
            source, run = lifted
            places = {card: self._table.places.place_of(card, position) for card in run}
            self._hand = Hand(source, places, point, is_double_click)

    def follow(self, point):
        if self._hand:
            self._hand.follow(point)

    def release(self, point):
        self.follow(point)
        hand, self._hand = self._hand, None
        if not hand:
            return
        count = len(hand.places)
        if hand.shift is not None:
            self._drop(hand, point)
        elif move := self._game.first_allowed(hand.source, self._clicked_to(hand), count):
            self._table.play(move)

    def aloft(self):
        return self._hand.aloft() if self._hand and not self._quirks.no_drags else {}

    def _drop(self, hand, point):
        (card, place), *_ = hand.aloft().items()
        aims = () if self._quirks.no_drags else (point, place.center())
        if any(self._try(hand.source, len(hand.places), aim) for aim in aims):
            return
        foundation = self._table.places.foundation_at(point)
        if self._quirks.lingers and foundation is not None:
            self._table.let_linger(card, self._table.places.foundations[foundation])

    def _clicked_to(self, hand):
        """Where a click without a drag may send the cards, best first."""
        cells = CELLS if hand.source.is_column else ()
        if self._quirks.one_click:
            empty_last = sorted(COLUMNS, key=lambda column: not self._game.board.cards(column))
            return (Pile.HOME, *empty_last, *cells)
        return (Pile.HOME, *cells) if hand.is_double_click and self._quirks.home != "right" else ()


class Clicks(Gesture):
    """The first click selects a card with the run on it. The second ends the selection."""

    def press(self, point, card, is_double_click):
        if self.selected:
            count, self.selected = len(self.selected), ()
            self._move(self._source, count, point)
        elif lifted := self._select(point, card):
            self._source, self.selected = lifted

    def _select(self, point, card):
        return card and self._game.position.lift(card)

    def _move(self, source, count, aim):
        self._try(source, count, aim)


class ClassicClicks(Clicks):
    """A click names only a pile, and the table works out how many cards are meant."""

    def _select(self, point, card):
        pile = self._table.places.pile_at(point)
        if pile in COLUMNS + CELLS and (cards := self._game.board.cards(pile)):
            return pile, cards[-1:]
        return None

    def _move(self, source, count, aim):
        board, target = self._game.board, self._table.places.pile_at(aim)
        if target not in COLUMNS:
            self._try(source, 1, aim)
            return
        counts = range(1, len(board.cards(source)) + 1)
        moves = [move for n in counts if self._game.allows(move := Move(source, target, n))]
        if len(moves) > 1:  # only an empty column takes runs of several lengths
            self.selected = board.cards(source)[-1:]
            self._table.ask(moves[-1], moves[0], self._answered)
        elif moves:
            self._table.play(moves[0])

    def _answered(self, move):
        self.selected = ()
        if move:
            self._table.play(move)
