"""Each distinct column is stored once, so that a position holds just eight column numbers.

A column is a card on top of a shorter column. All that depends on a column alone, its score above
all, is worked out when it is first seen.
"""

from typing import Annotated, NamedTuple

import numpy as np

from assistant.solver.kernel.cards import (
    CARDS,
    KING,
    NO_CARD,
    SUITS,
    rank_of,
    stacks_on,
    suit_of,
)
from assistant.solver.kernel.compiler import compiled
from assistant.solver.kernel.records import Array, Int8, Int32, Int64, reserve, zeroed
from assistant.solver.weights import Weights

EMPTY = 0  # the number of the empty column

# A column is a run that starts on a card where it was dealt, or on the bare table. From a card of
# rank r there are fewer than 2**r runs, so no game has more columns than this.
MOST_COLUMNS = 2 * SUITS * 2 ** (KING + 1)


class Column:
    key: Int64  # a hash
    score: Int32
    beneath: Int32  # the column that is left without the top card
    stacked: Annotated[Array[int], np.int32, SUITS]  # it with the next card of a suit, or EMPTY
    cover: Annotated[Array[int], np.int8, CARDS + SUITS]  # how many cards lie on each card
    top: Int8
    run: Int8  # how many cards at the top are in sequence
    forced_moves: Int8  # it cannot be cleared in fewer, besides the moves home
    run_is_forced: Int8  # the run at the top is among those moves


class Tally:
    size: Int64
    bases: Annotated[Array[int], np.int32, CARDS]  # the column of just this card, or EMPTY


class Catalogue(NamedTuple):
    columns: Array[Column]
    tally: Tally
    weights: Weights
    moves_runs: bool

    @classmethod
    def empty(cls, weights: Weights, *, moves_runs: bool) -> "Catalogue":
        columns = reserve(Column, MOST_COLUMNS)
        columns[EMPTY] = _EMPTY_COLUMN
        return cls(columns, zeroed(Tally), weights, moves_runs)


_EMPTY_COLUMN = zeroed(Column)
_EMPTY_COLUMN.top = NO_CARD


@compiled
def with_card(catalogue: Catalogue, number: int, card: int) -> int:
    """The number of the column that a move of `card` onto column `number` makes."""
    bases, stacked = catalogue.tally.bases, catalogue.columns[number].stacked
    known = bases[card] if number == EMPTY else stacked[suit_of(card)]
    if known != EMPTY:
        return known
    added = _add(catalogue, number, card)
    if number == EMPTY:
        bases[card] = added
    else:
        stacked[suit_of(card)] = added
    return added


@compiled
def with_dealt_card(catalogue: Catalogue, number: int, card: int) -> int:
    """Likewise for any card. No move puts a card out of sequence, so none looks for that column."""
    if number == EMPTY or stacks_on(card, catalogue.columns[number].top):
        return with_card(catalogue, number, card)
    return _add(catalogue, number, card)


@compiled
def without_cards(catalogue: Catalogue, number: int, count: int) -> int:
    for _ in range(count):
        number = catalogue.columns[number].beneath
    return number


@compiled
def scramble(number: int) -> int:
    """A hash that is never negative: two rounds of multiplying and folding."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64((bits ^ bits >> np.uint64(32)) >> np.uint64(1))  # type: ignore[return-value]


@compiled
def _add(catalogue: Catalogue, number: int, card: int) -> int:
    catalogue.tally.size += 1
    added = catalogue.tally.size
    beneath, column = catalogue.columns[number], catalogue.columns[added]
    catalogue.columns[added] = catalogue.columns[EMPTY]
    column.key = scramble(added)
    column.top = card
    column.beneath = number
    column.run = beneath.run + 1 if stacks_on(card, beneath.top) else 1

    lowest, lower_cards, buries_own_suit, depth = KING, 0, False, 0
    while number != EMPTY:
        buried = catalogue.columns[number].top
        depth += 1
        column.cover[buried] = depth
        lowest = min(lowest, rank_of(buried))
        lower_cards += rank_of(buried) < rank_of(card)
        buries_own_suit |= (buried < card) & (suit_of(buried) == suit_of(card))
        number = catalogue.columns[number].beneath

    is_carried = catalogue.moves_runs and column.run > 1 and beneath.run_is_forced != 0
    is_forced = buries_own_suit and not is_carried
    column.run_is_forced = buries_own_suit or is_carried
    column.forced_moves = beneath.forced_moves + is_forced
    column.score = (
        beneath.score
        + _top_card_score(catalogue.weights, column, lowest, lower_cards)
        + catalogue.weights.buries_own_suit * buries_own_suit
        + catalogue.weights.forced_move * is_forced
    )
    return added


@compiled
def _top_card_score(weights: Weights, column: Column, lowest: int, lower_cards: int) -> int:
    rank = rank_of(column.top)
    if column.beneath == EMPTY:
        return (
            weights.in_column
            + weights.base_not_king * (rank < KING)
            + weights.per_base_rank * (KING - rank)
        )
    out_of_sequence, buries_lower = column.run == 1, lower_cards > 0
    return (
        weights.in_column
        + weights.out_of_sequence * out_of_sequence
        + weights.buries_lower * buries_lower
        + weights.starts_burying_run * (out_of_sequence & buries_lower)
        + weights.per_lower_card * lower_cards
        + weights.per_rank_over_lowest * max(rank - lowest, 0)
        + weights.per_rank_buried * (KING - lowest)
    )
