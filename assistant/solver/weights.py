"""What the search dislikes in a position. The numbers come from `tools/tune_solver.py`."""

import json
from pathlib import Path
from typing import NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    """Penalties, which add up to a position's score. Only their ratios matter."""

    # For each card in a column
    in_column: int
    out_of_sequence: int  # it does not stack on the card beneath
    buries_lower: int  # a lower card lies somewhere beneath
    starts_burying_run: int  # both of the above
    per_burying_rank: int  # for each rank of such a card
    burying_king: int  # such a card is a king, which only a cell or an empty column takes
    buries_holder: int  # such a card could stack on one that lies beneath
    buries_own_suit: int  # a lower card of its suit lies beneath, so it cannot go straight home
    forced_move: int  # and no move that is already counted would carry it along
    per_lower_card: int  # for each lower card beneath
    per_rank_over_lowest: int  # for each rank that it stands above the lowest card beneath
    per_rank_buried: int  # for each rank that the lowest card beneath stands below a king
    base_not_king: int
    per_base_rank: int  # for each rank that the first card of a column stands below a king

    # For the room to move
    in_cell: int
    per_cell_rank: int
    no_free_cell: int
    one_free_cell: int
    two_free_cells: int
    three_free_cells: int
    per_used_column: int
    no_empty_column: int
    no_room: int  # neither a free cell nor an empty column

    # For each card that lies on one that will soon be wanted at home
    covers_next: int  # it is the next of its suit
    covers_second: int
    covers_third: int
    covers_lowest_rank: int  # it has the lowest rank that is still in play
    covers_second_rank: int
    covers_third_rank: int

    # For the game as a whole
    per_rank_of_spread: int  # between the highest foundation and the lowest
    per_rank_to_go: int  # for each card that the lowest foundation still lacks
    per_move: int  # for each move so far, besides those home
    per_rival: int  # for each position before it that differs only in where cards are parked

    # In place of the first group, for each card in a column that the goal does not need at home
    unwanted_out_of_sequence: int = 0
    in_the_way: int = 0  # a wanted card lies somewhere beneath
    starts_run_in_the_way: int = 0
    per_wanted_card_beneath: int = 0


def load() -> dict[str, Weights]:
    """Each set of weights, by what it was tuned for."""
    sets = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {aim: Weights(**weights) for aim, weights in sets.items()}


TUNED = load()
