"""Moves that a position needs besides its `forced_moves`, because suits wait for each other.

If the 9♥ lies on the 2♠ and the 8♠ on the 3♥, each of the two must go home before the other, so one
of them has to be moved aside. Paul and Helmert (2016) bound a line's length by such cycles.

A *blocker* is a wanted card that lies above a lower one, in a run that no forced move takes away.
The bound is the fewest runs that must be lifted off the table for all blockers to go straight home.
"""

from typing import Annotated

from assistant.solver.kernel.cards import CARDS, SUITS, is_among, rank_of, suit_of, whole_suit
from assistant.solver.kernel.columns import EMPTY, MOST_COLUMNS, ColumnCatalogue
from assistant.solver.kernel.hashing import scramble
from assistant.solver.kernel.positions import COLUMNS, Position
from assistant.solver.records import Array, Int32, Int64, UInt8, UInt16

MOST_REMEMBERED = 2**20  # a proof of ten seconds meets fewer sets of cores than this


class Remembered:
    cores: Annotated[Array[UInt16], COLUMNS]
    lifts: Int32  # 0 in a vacant slot, as is right for its empty cores


class Deadlock:
    """Where the foundations have stuck, after some runs were lifted."""

    blockers: Int64  # the set of those that still lie in their columns
    next_cards: Annotated[Array[UInt8], SUITS]
    covers: Annotated[Array[Int64], SUITS]  # the blockers on each of those
    runs: Annotated[Array[Int64], SUITS]  # of one cycle, so that one of them must be lifted
    untried: Int64  # of those runs


class Cycles:
    # A column's core is the column up to its highest blocker. The bound depends on nothing else.
    cores: Annotated[Array[Int32], MOST_COLUMNS]  # one more than its number, once that is known
    remembered: Annotated[Array[Remembered], MOST_REMEMBERED]
    asked: Remembered
    above: Annotated[Array[Int64], CARDS]  # the blockers on each card
    run_of: Annotated[Array[Int64], CARDS]  # for each blocker
    deadlocks: Annotated[Array[Deadlock], CARDS + 1]  # a stack


def fewest_lifts(catalogue: ColumnCatalogue, cycles: Cycles, position: Position) -> int:
    asked, key = cycles.asked, 0
    for pile in range(COLUMNS):
        number = position.columns[pile]
        if cycles.cores[number] == 0:
            cycles.cores[number] = _core_of(catalogue, number) + 1
        asked.cores[pile] = cycles.cores[number] - 1
        key ^= catalogue.columns[asked.cores[pile]].key
    slot = scramble(key) & MOST_REMEMBERED - 1
    is_known = True
    for pile in range(COLUMNS):
        is_known &= cycles.remembered[slot].cores[pile] == asked.cores[pile]
    if not is_known:
        _list_blockers(catalogue, cycles)
        asked.lifts = _search_lifts(cycles)
        cycles.remembered[slot] = asked
    return cycles.remembered[slot].lifts


def piles_in_the_way(catalogue: ColumnCatalogue, cycles: Cycles, position: Position) -> int:
    """A bit for each column from which a move could lower the bound. Ask `fewest_lifts` first."""
    piles = 0
    for pile in range(COLUMNS):
        column = catalogue.columns[position.columns[pile]]
        core = catalogue.columns[cycles.asked.cores[pile]]
        piles |= ((column.run_is_forced != 0) | (column.run_cards & core.run_cards != 0)) << pile
    return piles


def _core_of(catalogue: ColumnCatalogue, number: int) -> int:
    while number != EMPTY:
        column = catalogue.columns[number]
        if column.run_is_forced:
            for _ in range(column.run if catalogue.moves_runs else 1):
                number = catalogue.columns[number].beneath
        elif is_among(column.top, catalogue.wanted) and column.lowest < rank_of(column.top):
            break
        else:
            number = column.beneath
    return number


def _list_blockers(catalogue: ColumnCatalogue, cycles: Cycles) -> None:
    """Of the cores that are asked about. Wanted cards that bury no lower one count here too."""
    start = cycles.deadlocks[0]
    start.blockers = 0
    for card in range(CARDS):
        cycles.above[card] = 0
    for suit in range(SUITS):
        start.next_cards[suit] = suit
    for pile in range(COLUMNS):
        number, above = cycles.asked.cores[pile], 0
        while number != EMPTY:
            head = catalogue.columns[number]
            run = head.run_cards if catalogue.moves_runs else 1 << head.top
            for _ in range(head.run if catalogue.moves_runs else 1):
                card = catalogue.columns[number].top
                if is_among(card, catalogue.wanted):
                    cycles.above[card], cycles.run_of[card] = above, run
                    above |= 0 if head.run_is_forced else 1 << card
                number = catalogue.columns[number].beneath
        start.blockers |= above


def _search_lifts(cycles: Cycles) -> int:
    """Depth first, through each way to break each cycle."""
    deadlocks = cycles.deadlocks
    if not _gets_stuck(cycles, deadlocks[0]):
        return 0
    fewest, lifts = CARDS, 0
    while lifts >= 0:
        deadlock = deadlocks[lifts]
        if deadlock.untried == 0 or lifts + 1 >= fewest:
            lifts -= 1
            continue
        deadlock.untried -= 1
        after = deadlocks[lifts + 1]
        after.blockers = deadlock.blockers & ~deadlock.runs[deadlock.untried]
        after.next_cards = deadlock.next_cards
        if _gets_stuck(cycles, after):
            lifts += 1
        else:
            fewest = lifts + 1
    return fewest


def _gets_stuck(cycles: Cycles, deadlock: Deadlock) -> bool:
    """Sends home all that no blocker lies on, and lists a cycle if any blocker is left."""
    blockers, before = deadlock.blockers, -1
    while blockers != before:
        before = blockers
        for suit in range(SUITS):
            card = deadlock.next_cards[suit]
            while card < CARDS and cycles.above[card] & blockers == 0:
                blockers &= ~(1 << card)
                card += SUITS
            deadlock.next_cards[suit] = card
            deadlock.covers[suit] = cycles.above[card] & blockers if card < CARDS else 0
    deadlock.blockers, deadlock.untried = blockers, 0
    if blockers != 0:
        _list_cycle(cycles, deadlock)
    return blockers != 0


def _list_cycle(cycles: Cycles, deadlock: Deadlock) -> None:
    """One of two suits if there is one, since that leaves the fewest ways to try."""
    covers, suit = deadlock.covers, 0
    for one in range(SUITS):
        for other in range(one):
            if covers[one] & whole_suit(other) and covers[other] & whole_suit(one):
                deadlock.runs[0] = cycles.run_of[_highest(covers[one] & whole_suit(other))]
                deadlock.runs[1] = cycles.run_of[_highest(covers[other] & whole_suit(one))]
                deadlock.untried = 2
                return
        suit = one if covers[one] else suit
    for _ in range(SUITS - 1):  # which leads from any stuck suit into a cycle
        suit = suit_of(_highest(covers[suit]))
    first = suit
    while deadlock.untried == 0 or suit != first:
        blocker = _highest(covers[suit])
        deadlock.runs[deadlock.untried] = cycles.run_of[blocker]
        deadlock.untried += 1
        suit = suit_of(blocker)


def _highest(cards: int) -> int:
    """Of a set that is not empty."""
    card, step = 0, 32
    while step:
        card += step * (cards >> card + step != 0)
        step >>= 1
    return card
