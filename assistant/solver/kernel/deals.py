"""Searches a batch of numbered deals. Python would take as long to deal one as this to win it."""

from assistant.game.deals import shuffle
from assistant.solver.kernel import best_first
from assistant.solver.kernel.cards import CARDS, NO_CARD, SUITS
from assistant.solver.kernel.positions import CELLS, COLUMNS, Game, Start
from assistant.solver.kernel.search import Search, Status
from assistant.solver.records import Array


def sift(game: Game, search: Search) -> int:
    """Give each deal of the batch a best-first search, and note how that ends."""
    batch = search.batch
    for index in range(batch.size):
        _deal(batch.numbers[index], batch.stock, game.start, game.deals_to_cells)
        best_first.forget(search)
        status = Status.UNFINISHED.value
        while status == Status.UNFINISHED:
            status = best_first.advance(game, search)
        batch.statuses[index], batch.expanded[index] = status, search.expanded
        batch.played[index] = search.played
    return Status.EXHAUSTED.value


def _deal(number: int, stock: Array[int], start: Start, to_cells: bool) -> None:
    for card in range(CARDS):
        stock[card] = card
    shuffle(stock, number)
    written = 0
    for pile in range(COLUMNS):
        for dealt in range(pile, CARDS - CELLS * to_cells, COLUMNS):
            start.columns[written] = stock[CARDS - 1 - dealt]
            written += 1
        start.columns[written] = NO_CARD
        written += 1
    for cell in range(CELLS):
        start.cells[cell] = stock[CELLS - 1 - cell] if to_cells else NO_CARD
    for suit in range(SUITS):
        start.heights[suit] = 0
