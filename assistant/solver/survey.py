"""Which of many numbered deals can be won, where nobody will look at the lines."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from assistant.game import Auto, Rules, deal
from assistant.solver.first_answer import QUICK_ATTEMPTS, BestFirst
from assistant.solver.kernel.search import MOST_DEALS, Status
from assistant.solver.machine_code import warm_up
from assistant.solver.searches import sift_deals
from assistant.solver.strategy import solve
from assistant.solver.terms import Style
from assistant.solver.verdicts import Budget, GaveUp, Solved, Unsolvable
from assistant.solver.weights import TUNED

__all__ = ["MOST_DEALS", "sift", "unwon_deals"]


def unwon_deals(
    numbers: Sequence[int], rules: Rules, budget: Budget, cancel: threading.Event | None = None
) -> dict[int, Unsolvable | GaveUp]:
    """The verdicts of `solve` on `MOST_DEALS` deals at most, in order, leaving out the wins."""
    hard, lost = sift(numbers, replace(rules, take_back=False), QUICK_ATTEMPTS)
    if rules.take_back:
        hard, lost = [*hard, *lost], {}
    verdicts: dict[int, Unsolvable | GaveUp] = dict(lost)
    for number in hard:
        verdict = solve(deal(number, rules.game), rules, replace(budget, think=0), cancel=cancel)
        if not isinstance(verdict, Solved):
            verdicts[number] = verdict
    return dict(sorted(verdicts.items()))


def sift(
    numbers: Sequence[int], rules: Rules, attempts: Sequence[BestFirst]
) -> tuple[Sequence[int], dict[int, Unsolvable]]:
    """The deals that these attempts leave undecided, and those that they prove lost."""
    warm_up()
    lost: dict[int, Unsolvable] = {}
    for attempt in attempts:
        # A new deal's playable cards are aces, so a free opening loses no win that `solve` finds.
        style = Style(TUNED[attempt.aim], greedy=False, opens_freely=rules.auto == Auto.GREEDY)
        hasty = attempt.is_hasty(rules)
        sifted = sift_deals(numbers, rules, style, capacity=attempt.capacity, hasty=hasty)
        ends = zip(numbers, sifted.statuses, sifted.expanded, strict=True)
        unwon = [end for end in ends if end[1] != Status.WON]
        lost |= {n: Unsolvable(size) for n, status, size in unwon if status == Status.EXHAUSTED}
        if not (numbers := [n for n, status, _ in unwon if status == Status.OUT_OF_ROOM]):
            break
    return numbers, lost
