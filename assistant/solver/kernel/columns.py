"""Each distinct column is stored once, so that a position holds just eight column numbers.

A column is a card on top of a shorter column. All that depends on a column alone, its score above
all, is worked out when it is first seen.
"""

from typing import Annotated

from assistant.solver.kernel.cards import (
    CARDS,
    KING,
    NO_CARD,
    SUITS,
    count_of,
    is_among,
    lower_than,
    rank_of,
    stackable_on,
    suit_of,
    whole_suit,
)
from assistant.solver.kernel.hashing import scramble
from assistant.solver.records import Array, Flag, Int16, Int32, Int64, UInt8, UInt16, UInt32
from assistant.solver.weights import Weights

EMPTY = 0  # the number of the empty column

# A column is a run that starts on a card where it was dealt, or on the bare table. From a card of
# rank r there are 2**(r - 1) - 1 runs that end short of an ace, which makes 65,424 columns in all.
# An ace goes home as soon as it shows, but not on the way to every goal: see `is_nearly_full`.
MOST_COLUMNS = 2**16
_MOST_FROM_ONE_POSITION = 2**11  # more than all of its moves could add, at 13 cards each


class Column:
    top: UInt8
    run: UInt8  # how many cards at the top are in sequence
    lowest: UInt8  # the rank of its lowest wanted card, or a king's
    beneath: UInt16  # the column that is left without the top card
    stacked: Annotated[Array[UInt16], SUITS]  # it with the next card of a suit, or EMPTY
    dug_key: UInt32  # the key of the highest card that is out of sequence, or 0
    run_cards: Int64  # the set of the cards in its run
    cards: Int64  # the set of them all
    takes: Int64  # the set of the cards that could stack on it

    # What the top card adds to a position
    key: UInt32
    score: Int16
    forces_move: Flag  # it must move once more than the cards beneath, besides going home
    run_is_forced: Flag  # it, or a card beneath it in its run, forces a move


class ColumnCatalogue:
    weights: Weights
    moves_runs: Flag
    by_suit: Flag
    wanted: Int64  # the set of the cards that must go home
    others_cost: Flag  # it takes a move to send any other card home
    size: Int32
    bases: Annotated[Array[UInt16], CARDS]  # the column of just this card, or EMPTY
    columns: Annotated[Array[Column], MOST_COLUMNS]


def clear(catalogue: ColumnCatalogue) -> None:
    catalogue.size = 0
    catalogue.columns[EMPTY].top, catalogue.columns[EMPTY].lowest = NO_CARD, KING
    for card in range(CARDS):
        catalogue.bases[card] = EMPTY


def is_nearly_full(catalogue: ColumnCatalogue) -> bool:
    return catalogue.size > MOST_COLUMNS - _MOST_FROM_ONE_POSITION


def with_card(catalogue: ColumnCatalogue, number: int, card: int) -> int:
    """The number of the column that a move of `card` onto column `number` makes."""
    bases, stacked = catalogue.bases, catalogue.columns[number].stacked
    known = bases[card] if number == EMPTY else stacked[suit_of(card)]
    return known if known != EMPTY else add(catalogue, number, card)


def add(catalogue: ColumnCatalogue, number: int, card: int) -> int:
    """The number of a new column, in which `card` need not be in sequence."""
    catalogue.size += 1
    added = catalogue.size
    beneath, column = catalogue.columns[number], catalogue.columns[added]
    catalogue.columns[added] = catalogue.columns[EMPTY]
    column.top, column.beneath, column.key = card, number, scramble(added)
    column.run, column.run_cards = 1, 1 << card
    column.takes = stackable_on(card, catalogue.by_suit)
    column.cards, is_wanted = beneath.cards | 1 << card, is_among(card, catalogue.wanted)
    column.lowest = min(beneath.lowest, rank_of(card) if is_wanted else KING)
    if number == EMPTY:
        catalogue.bases[card] = added
        column.score = _base_score(catalogue.weights, rank_of(card), is_wanted)
        return added
    if is_among(card, beneath.takes):
        beneath.stacked[suit_of(card)] = added
        column.run += beneath.run
        column.run_cards |= beneath.run_cards
    column.dug_key = beneath.dug_key if column.run > 1 else column.key
    _judge_top_card(catalogue, column)
    return added


def _base_score(weights: Weights, rank: int, is_wanted: bool) -> int:
    return (
        weights.in_column * is_wanted
        + weights.base_not_king * (rank < KING)
        + weights.per_base_rank * (KING - rank)
    )


def _judge_top_card(catalogue: ColumnCatalogue, column: Column) -> None:
    """By the wanted cards that it buries."""
    weights, card, rank = catalogue.weights, column.top, rank_of(column.top)
    beneath, is_wanted = catalogue.columns[column.beneath], is_among(card, catalogue.wanted)
    buried, lowest = beneath.cards & catalogue.wanted, beneath.lowest
    wanted_cards, lower_cards = count_of(buried), count_of(buried & lower_than(card))
    buries_own_suit = beneath.cards & lower_than(card) & whole_suit(suit_of(card)) != 0
    buries_holder = beneath.cards & stackable_on(card + 2 * SUITS, catalogue.by_suit) != 0

    out_of_sequence, buries_lower = column.run == 1, lower_cards > 0
    starts_burying_run = out_of_sequence and buries_lower
    is_carried = catalogue.moves_runs != 0 and not out_of_sequence and beneath.run_is_forced != 0
    leaves_at_a_cost = buries_own_suit or (catalogue.others_cost != 0 and not is_wanted)
    must_move = wanted_cards > 0 and leaves_at_a_cost
    column.forces_move = must_move and not is_carried
    column.run_is_forced = must_move or is_carried
    if not is_wanted:
        column.score = weights.unwanted_out_of_sequence * out_of_sequence + (wanted_cards > 0) * (
            weights.in_the_way
            + weights.starts_run_in_the_way * (column.forces_move != 0 or out_of_sequence)
            + weights.per_wanted_card_beneath * wanted_cards
        )
        return
    column.score = (
        weights.in_column
        + weights.out_of_sequence * out_of_sequence
        + weights.buries_lower * buries_lower
        + weights.starts_burying_run * starts_burying_run
        + weights.per_burying_rank * rank * starts_burying_run
        + weights.burying_king * (starts_burying_run and rank == KING)
        + weights.buries_holder * (starts_burying_run and buries_holder)
        + weights.buries_own_suit * buries_own_suit
        + weights.forced_move * column.forces_move
        + weights.per_lower_card * lower_cards
        + weights.per_rank_over_lowest * max(rank - lowest, 0)
        + weights.per_rank_buried * (KING - lowest)
    )
