"""Each distinct state of the four foundations is stored once too, with all that follows from it."""

from enum import IntEnum
from typing import Annotated

from assistant.solver.kernel.cards import (
    CARDS,
    KING,
    SUITS,
    card_of,
    is_among,
    rank_of,
    suit_of,
    whole_suit,
)
from assistant.solver.kernel.columns import MOST_COLUMNS
from assistant.solver.kernel.hashing import scramble
from assistant.solver.records import Array, Flag, Int16, Int32, Int64, UInt16, UInt32
from assistant.solver.weights import Weights

# The four heights are packed into one number, a hexadecimal digit for each suit.
HEIGHT_BITS = 4
COMPLETE = KING * 0x1111
_UNKNOWN = 0


class Sweep(IntEnum):
    """Which cards go home without a move of their own."""

    ALL = 0
    # Raymond's rule, which never loses a game nor lengthens a win. Every card that could stack on
    # this one is home already; or it could go home instead, and so could any that stacks on that.
    SAFE = 1
    SPARE = 2  # as in `Auto.SAFE`: aces, twos, and a card once both that could stack on it are home
    # Up to two ranks above the lowest foundation. A higher card could hold one taken back.
    LOWEST = 3


class Foundations:
    playable: Int64  # the set of the cards that can go home
    swept: Int64  # those of them that go without a move of their own
    returnable: Int64  # the top cards that would not be swept home again if taken back
    is_goal: Flag
    key: UInt32
    score: Int16
    heights: UInt16
    urgency: Annotated[Array[Int16], CARDS]  # the penalty for each card that lies on this one


class FoundationCatalogue:
    weights: Weights
    sweep: Int32  # a `Sweep`
    sweepable: Int64  # the set of the cards that it applies to
    wanted: Int64  # the set of the cards that must go home
    goal_cards: Int64
    goal_count: Int32  # of those
    size: Int32
    numbers: Annotated[Array[UInt16], COMPLETE + 1]  # by heights
    states: Annotated[Array[Foundations], (KING + 1) ** SUITS + 1]


def height_of(heights: int, suit: int) -> int:
    return heights >> HEIGHT_BITS * suit & 0xF


def raised(heights: int, suit: int, cards: int) -> int:
    return heights + (cards << HEIGHT_BITS * suit)


def number_of(catalogue: FoundationCatalogue, heights: int) -> int:
    if catalogue.numbers[heights] == _UNKNOWN:
        catalogue.size += 1
        catalogue.numbers[heights] = catalogue.size
        state = catalogue.states[catalogue.size]
        state.heights, state.key = heights, scramble(MOST_COLUMNS + heights)
        _list_cards(catalogue, state)
        _judge(state, catalogue.weights, catalogue.wanted)
    return catalogue.numbers[heights]


def _list_cards(catalogue: FoundationCatalogue, state: Foundations) -> None:
    heights, goal_cards_home = state.heights, 0
    for suit in range(SUITS):
        card = card_of(height_of(heights, suit) + 1, suit)
        state.playable |= 1 << card
        if _is_swept(catalogue, heights, card):
            state.swept |= 1 << card
        if card >= SUITS and not _is_swept(catalogue, raised(heights, suit, -1), card - SUITS):
            state.returnable |= 1 << card - SUITS
        goal_cards_home += catalogue.goal_cards & whole_suit(suit) & (1 << card) - 1 != 0
    state.is_goal = goal_cards_home >= catalogue.goal_count


def _is_swept(catalogue: FoundationCatalogue, heights: int, card: int) -> bool:
    rank, suit = rank_of(card), suit_of(card)
    other_colour = min(height_of(heights, suit ^ 1), height_of(heights, suit ^ 2))
    same_colour = height_of(heights, suit ^ 3)
    if not is_among(card, catalogue.sweepable):
        return False
    if catalogue.sweep == Sweep.SAFE:
        return other_colour >= rank - 1 or (other_colour >= rank - 2 and same_colour >= rank - 3)
    if catalogue.sweep == Sweep.SPARE:
        return other_colour >= rank - 1 or rank <= 2
    return catalogue.sweep == Sweep.ALL or min(other_colour, same_colour) >= rank - 2


def _judge(state: Foundations, weights: Weights, wanted: int) -> None:
    lowest, highest = KING, 0
    for suit in range(SUITS):
        height = height_of(state.heights, suit)
        if is_among(card_of(height + 1, suit), wanted) or height == KING:
            lowest, highest = min(lowest, height), max(highest, height)
    state.score = weights.per_rank_of_spread * (highest - lowest) + weights.per_rank_to_go * (
        KING - lowest
    )
    for card in range(CARDS):
        turn = rank_of(card) - height_of(state.heights, suit_of(card))
        tier = rank_of(card) - lowest
        state.urgency[card] = is_among(card, wanted) * (
            weights.covers_next * (turn == 1)
            + weights.covers_second * (turn == 2)
            + weights.covers_third * (turn == 3)
            + weights.covers_lowest_rank * (tier == 1)
            + weights.covers_second_rank * (tier == 2)
            + weights.covers_third_rank * (tier == 3)
        )
