"""How far a position seems to be from a win. Lower is better."""

from assistant.solver.kernel.cards import CARDS, KING, NO_CARD, SUITS, rank_of
from assistant.solver.kernel.compiler import compiled
from assistant.solver.kernel.positions import (
    CELLS,
    COLUMNS,
    Game,
    Position,
    empty_columns,
    free_cells,
)


@compiled
def score(game: Game, position: Position) -> int:
    total = _room_score(game, position) + _foundation_score(game, position)
    for pile in range(COLUMNS):
        total += game.catalogue.columns[position.columns[pile]].score
    return total


@compiled
def least_cost(game: Game, position: Position) -> int:
    """No win through this position costs less."""
    cost = position.cost
    for pile in range(COLUMNS):
        cost += game.catalogue.columns[position.columns[pile]].forced_moves
    return cost


@compiled
def _room_score(game: Game, position: Position) -> int:
    weights = game.catalogue.weights
    free, empty = free_cells(game, position), empty_columns(position)
    total = (
        weights.no_free_cell * (free == 0)
        + weights.one_free_cell * (free == 1)
        + weights.two_free_cells * (free == 2)
        + weights.per_used_column * (COLUMNS - empty)
        + weights.no_empty_column * (empty == 0)
        + weights.no_room * (free + empty == 0)
    )
    for cell in range(CELLS):
        card = position.cells[cell]
        total += (weights.in_cell + weights.per_cell_rank * rank_of(card)) * (card != NO_CARD)
    return total


@compiled
def _foundation_score(game: Game, position: Position) -> int:
    weights, wanted = game.catalogue.weights, position.wanted
    lowest = min(wanted[0], wanted[1], wanted[2], wanted[3])
    highest = max(wanted[0], wanted[1], wanted[2], wanted[3])
    total_cover, least_cover, laggard_cover = 0, CARDS, 0
    for suit in range(SUITS):
        cover = _cover(game, position, wanted[suit])
        total_cover += cover
        least_cover = min(least_cover, cover)
        laggard_cover += cover * (wanted[suit] == lowest)
    return (
        weights.per_cover * total_cover
        + weights.per_least_cover * least_cover
        + weights.per_laggard_cover * laggard_cover
        + weights.per_rank_of_spread * (rank_of(highest) - rank_of(lowest))
        + weights.per_rank_to_go * (KING + 1 - rank_of(lowest))
    )


@compiled
def _cover(game: Game, position: Position, card: int) -> int:
    """How many cards lie on this one. The columns that do not hold it say none."""
    cover = 0
    for pile in range(COLUMNS):
        cover += game.catalogue.columns[position.columns[pile]].cover[card]
    return cover
