"""Settles doubts about cards that still lie as one of Microsoft's numbered deals put them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from assistant.game import COLUMNS, DECK, Card, deal
from assistant.game.deals import INCREMENT, MULTIPLIER
from assistant.vision.assignment import SURE, Evidence
from assistant.vision.reading import Reading

FEWEST_CARDS = 12  # 64 bits' worth, against 31 in a number: no shuffle matches a deal by chance
NUMBER_BITS, LOW_BITS = 31, 18  # a draw's last two bits depend on the number's low bits alone
MOST_NUMBERS = 2_000_000  # about 10 ms of trying; only a late game leaves more


def by_deal(reading: Reading) -> Evidence:
    """Against every name but the deal's, for each card in doubt that has never moved."""
    unmoved = _unmoved(reading)
    known = {turn: card for turn, card in unmoved.items() if reading.is_sure(card)}
    if len(known) < FEWEST_CARDS or len(known) == len(unmoved):
        return {}
    for number in _numbers(known):
        columns = deal(number).columns
        dealt = {turn: columns[turn % len(COLUMNS)][turn // len(COLUMNS)] for turn in unmoved}
        if all(dealt[turn] in reading.alike(card) for turn, card in unmoved.items()):
            return {
                card: SURE * np.array([other != dealt[turn] for other in DECK], float)
                for turn, card in unmoved.items()
            }
    return {}


def _unmoved(reading: Reading) -> dict[int, Card]:
    """By their turns in the deal: each card that no move could have put where it lies, in
    FreeCell or a look-alike game, and all that lie under it."""
    unmoved = {}
    for pile, column in enumerate(reading.board.columns):
        breaks = [
            depth + 1
            for depth, (under, over) in enumerate(pairwise(column), 1)
            if not any(
                a.rank + 1 == b.rank for a, b in product(reading.alike(over), reading.alike(under))
            )
        ]
        for depth, card in enumerate(column[: max(breaks, default=0)]):
            unmoved[depth * len(COLUMNS) + pile] = card
    return unmoved if max(unmoved, default=0) < len(DECK) else {}


def _numbers(known: Mapping[int, Card]) -> list[int]:
    """The deals whose draws pick these cards. Only cards that the shuffle cannot yet have moved
    within the stock are used, as their draws are their places in a new deck."""
    draws = {t: DECK.index(c) for t, c in known.items() if DECK.index(c) < len(DECK) - t}
    lows = np.arange(2**LOW_BITS, dtype=np.uint32)
    for turn, draw in draws.items():
        modulus = int(np.gcd(len(DECK) - turn, 4))
        lows = lows[_draws(lows, turn) % modulus == draw % modulus]
    if len(lows) << (NUMBER_BITS - LOW_BITS) > MOST_NUMBERS:
        return []
    numbers = np.add.outer(np.arange(0, 2**NUMBER_BITS, 2**LOW_BITS, dtype=np.uint32), lows).ravel()
    for turn, draw in draws.items():
        numbers = numbers[_draws(numbers, turn) % (len(DECK) - turn) == draw]
    return [int(number) for number in numbers if number]


def _draws(numbers: NDArray[np.uint32], turn: int) -> NDArray[np.uint32]:
    """What each of these deals draws at this turn."""
    factor, term = 1, 0
    for _ in range(turn + 1):
        factor, term = factor * MULTIPLIER % 2**32, (term * MULTIPLIER + INCREMENT) % 2**32
    return np.asarray((numbers * np.uint32(factor) + np.uint32(term)) >> 16 & 0x7FFF, np.uint32)
