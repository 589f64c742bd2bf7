"""Tune one set of the solver's weights, and write it to assistant/solver/weights.json.

    uv run python tools/tune_solver.py quick-1 --generations 100

An evolution strategy (CMA-ES), starting from the weights in use. Each generation plays new deals,
all above 2,000,000 and so far from those that are used for measuring. Work is counted in positions
and moves, never in seconds, so a run repeats exactly.
"""

import argparse
import json
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from assistant.game import Auto, Card, Goal, Rank, Rules, Runs, Suit, deal
from assistant.solver.first_answer import QUICK_ATTEMPTS, BestFirst
from assistant.solver.kernel.search import MOST_DEALS, Status
from assistant.solver.searches import search_beam, sift_deals
from assistant.solver.survey import sift
from assistant.solver.terms import Style
from assistant.solver.weights import TUNED, WEIGHTS_FILE, Weights, load

Vector = NDArray[np.float64]

FIRST_DEAL = 2_000_001
DEALS_PER_SEED = 100_000_000
HELD_OUT_BATCHES = 40  # generations' worth of deals on which the new weights must beat the old
TRIALS = 24  # in a generation
FIRST_STEP = 0.6  # the spread of the trials, in `UNITS`
TOTAL = 60  # what the weights' sizes add up to, in `UNITS`: only their ratios matter

MOVES_TO_LIST = 3  # listing a position's moves takes as long as playing so many
USUAL_WORK = 12  # moves' worth, for one position

WIDTH = 100  # of the beam: wide enough to win most deals, narrow enough to play thousands
CAREFUL_EVERY = 8  # one beam in so many is not greedy, as only those are swayed by `per_move`
GOAL_WIDTH, GOAL_FAILURE = 40, 65


def unit(name: str) -> int:
    """A weight that is counted many times over must take smaller steps."""
    if name.startswith("covers") or name in (
        "per_lower_card",
        "per_rival",
        "per_wanted_card_beneath",
    ):
        return 25
    return 15 if "rank" in name else 100


UNITS = np.array([unit(name) for name in Weights._fields], np.float64)


class Aim(NamedTuple):
    loss: Callable[[Sequence[int], Weights], float]  # on these deals; lower is better
    deals: int  # in one generation, which then takes a second or two
    after: Sequence[BestFirst] = ()  # it gets only the deals that these attempts leave


def quick_aim(turn: int, failure: int, deals: int) -> Aim:
    """Little work, in positions expanded. A failure adds `failure`, for the attempts after it."""

    def loss(numbers: Sequence[int], weights: Weights) -> float:
        style, way = Style(weights, greedy=False), QUICK_ATTEMPTS[turn]
        sifted = sift_deals(numbers, Rules(), style, capacity=way.capacity, hasty=way.hasty)
        work = (sum(sifted.expanded) * MOVES_TO_LIST + sum(sifted.played)) / USUAL_WORK
        return (work + failure * sifted.statuses.count(Status.OUT_OF_ROOM)) / len(numbers)

    return Aim(loss, deals, after=QUICK_ATTEMPTS[:turn])


def short_aim(runs: Runs, failure: int, deals: int) -> Aim:
    """Few moves besides those home. A line that takes `failure` or more counts as that many."""

    def cost(number: int, weights: Weights) -> int:
        style = Style(weights, greedy=number % CAREFUL_EVERY != 0)
        outcome = search_beam(deal(number), Rules(runs), style, width=WIDTH, under=failure)
        return outcome.line.cost if outcome.line else failure

    return Aim(lambda numbers, weights: statistics.fmean(cost(n, weights) for n in numbers), deals)


def goal_loss(numbers: Sequence[int], weights: Weights) -> float:
    """Few moves to a goal that the deal's number picks, in an app that sends safe cards or none."""

    def cost(number: int) -> int:
        chance = random.Random(number)
        rank, suits = Rank(chance.randint(4, 13)), chance.sample(list(Suit), chance.randint(1, 3))
        rules = Rules(auto=chance.choice((Auto.NONE, Auto.SAFE)), goal=Goal(rank, len(suits)))
        wanted = tuple(Card(rank, suit) for suit in suits)
        style = Style(weights, greedy=False, opens_freely=rules.auto is Auto.SAFE, wanted=wanted)
        outcome = search_beam(deal(number), rules, style, width=GOAL_WIDTH, under=GOAL_FAILURE)
        return outcome.line.cost if outcome.line else GOAL_FAILURE

    return statistics.fmean(map(cost, numbers))


AIMS = {
    "hasty": quick_aim(0, failure=500, deals=MOST_DEALS),
    "quick-1": quick_aim(1, failure=1000, deals=64),
    "quick-2": quick_aim(2, failure=2000, deals=64),
    "quick-3": quick_aim(3, failure=5000, deals=32),
    "quick-4": quick_aim(4, failure=15000, deals=24),
    "goal": Aim(goal_loss, deals=24),
    "short": short_aim(Runs.DOUBLING, failure=38, deals=30),
    "short-single": short_aim(Runs.SINGLE, failure=48, deals=30),
}


def deals_for(aim: Aim, first: int) -> Iterator[int]:
    for start in range(first, first + DEALS_PER_SEED, MOST_DEALS):
        undecided, _ = sift(range(start, start + MOST_DEALS), Rules(), aim.after)
        yield from undecided


def weights_of(vector: Vector) -> Weights:
    return Weights(*(round(float(weight)) for weight in normalised(vector) * UNITS))


def normalised(vector: Vector) -> Vector:
    return vector * TOTAL / float(np.abs(vector).sum())


def evolved(aim: Aim, start: Weights, batches: Iterator[list[int]], seed: int) -> Weights:
    """The mean of the last quarter of the generations, which is steadier than the last one."""
    strategy = CMA(
        normalised(np.array(start) / UNITS), FIRST_STEP, population_size=TRIALS, seed=seed
    )
    centres = []
    for batch in batches:
        trials = [strategy.ask() for _ in range(TRIALS)]
        strategy.tell([(trial, aim.loss(batch, weights_of(trial))) for trial in trials])
        centres.append(normalised(strategy.mean))
    return weights_of(np.mean(centres[len(centres) * 3 // 4 :], axis=0))


def tune(aim: Aim, start: Weights, generations: int, seed: int) -> Weights | None:
    """Better weights, or None if the new ones do no better on deals that they have not seen."""
    deals = deals_for(aim, FIRST_DEAL + seed * DEALS_PER_SEED)
    batches = iter(lambda: list(islice(deals, aim.deals)), [])
    found = evolved(aim, start, islice(batches, generations), seed)
    held_out = list(islice(batches, HELD_OUT_BATCHES))
    before, after = (
        statistics.fmean(aim.loss(batch, weights) for batch in held_out)
        for weights in (start, found)
    )
    print(f"loss on deals that it has not seen: {before:.2f} before, {after:.2f} after")
    return found if after < before else None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("aim", choices=AIMS)
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals and the trials")
    options = parser.parse_args()

    found = tune(AIMS[options.aim], TUNED[options.aim], options.generations, options.seed)
    if found is None:
        print("kept the old weights")
        return
    sets = load() | {options.aim: found}  # read again, as another aim may have been tuned meanwhile
    written = {aim: weights._asdict() for aim, weights in sets.items()}
    WEIGHTS_FILE.write_text(json.dumps(written, indent=2) + "\n", encoding="utf-8")
    print(f"wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
