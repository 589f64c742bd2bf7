"""Tune one set of the solver's weights, and write it to assistant/solver/weights.json.

    uv run python tools/tune_solver.py quick --generations 60

An evolution strategy, starting from the weights in use. Each generation plays new deals, all far
above those that are used for measuring. Work is counted in positions and moves, never in seconds,
so a run repeats exactly.
"""

import argparse
import json
import math
import statistics
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game import Board, Rules, Runs, deal
from assistant.solver import weights as tuned
from assistant.solver.searches import Style, search_beam, search_best_first
from assistant.solver.weights import Weights

Vector = NDArray[np.float64]

FIRST_DEAL = 2_000_001
DEALS_PER_SEED = 1_000_000
HELD_OUT_BATCHES = 8  # generations' worth of deals on which the new weights must beat the old
PAIRS = 10  # each trial is made twice, once in each direction, which cancels much of the noise
PARENTS = 6
FIRST_STEP, LAST_STEP = 0.35, 0.15  # a trial's spread, as a share of each weight's size
SMALLEST_SIZE = 10  # added to that size, so that a weight can cross zero
TOTAL = 2000  # what the weights' sizes add up to: enough that rounding them loses nothing

CAPACITY = 4096  # positions before a quick search counts as a failure
WIDTH = 64  # of the beam: wide enough to win most deals, narrow enough to play thousands


def effort(board: Board, weights: Weights) -> float:
    """The root of the positions expanded, so that one hard deal does not decide a generation."""
    outcome = search_best_first(board, Rules(), Style(weights, greedy=False), capacity=CAPACITY)
    return math.sqrt(outcome.expanded if outcome.line else CAPACITY)


def length(runs: Runs, failure: int) -> Callable[[Board, Weights], float]:
    """The moves besides those home. A line that takes `failure` or more counts as that many."""

    def measure(board: Board, weights: Weights) -> float:
        style = Style(weights, greedy=True)
        outcome = search_beam(board, Rules(runs), style, width=WIDTH, under=failure)
        return outcome.line.cost if outcome.line else failure

    return measure


class Aim(NamedTuple):
    measure: Callable[[Board, Weights], float]  # lower is better
    deals: int  # in one generation, which then takes a second or two

    def loss(self, boards: list[Board], weights: Weights) -> float:
        return statistics.fmean(self.measure(board, weights) for board in boards)


AIMS = {
    "quick": Aim(effort, deals=250),
    "short": Aim(length(Runs.DOUBLING, failure=36), deals=40),
    "short-single": Aim(length(Runs.SINGLE, failure=44), deals=40),
}


def rounded(vector: Vector) -> Weights:
    return Weights(*(round(float(weight)) for weight in vector))


def normalised(vector: Vector) -> Vector:
    return vector * TOTAL / float(np.abs(vector).sum())


def next_generation(
    aim: Aim, boards: list[Board], centre: Vector, step: float, random: np.random.Generator
) -> Vector:
    """The mean of the best few trials around `centre`, the very best counting most."""
    nudges = random.normal(0, step, (PAIRS, len(centre))) * (np.abs(centre) + SMALLEST_SIZE)
    trials = [*(centre + nudges), *(centre - nudges)]
    trials.sort(key=lambda trial: aim.loss(boards, rounded(trial)))
    shares = np.log(PARENTS + 0.5) - np.log(np.arange(1, PARENTS + 1))
    return normalised(np.average(trials[:PARENTS], axis=0, weights=shares))


def tune(aim: Aim, start: Weights, generations: int, seed: int) -> Weights | None:
    """Better weights, or None if the new ones do no better on deals that they have not seen."""
    random = np.random.default_rng(seed)
    first = FIRST_DEAL + seed * DEALS_PER_SEED
    deals = map(deal, range(first, first + DEALS_PER_SEED))
    centres = [normalised(np.array(start, np.float64))]
    for step in np.geomspace(FIRST_STEP, LAST_STEP, generations):
        boards = [next(deals) for _ in range(aim.deals)]
        centres.append(next_generation(aim, boards, centres[-1], step, random))
    found = rounded(np.mean(centres[generations * 3 // 4 :], axis=0))  # steadier than the last one

    held_out = [next(deals) for _ in range(aim.deals * HELD_OUT_BATCHES)]
    before, after = aim.loss(held_out, start), aim.loss(held_out, found)
    print(f"loss on {len(held_out)} new deals: {before:.2f} before, {after:.2f} after")
    return found if after < before else None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("aim", choices=AIMS)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals and the trials")
    options = parser.parse_args()

    sets = tuned.load()
    found = tune(AIMS[options.aim], sets[options.aim], options.generations, options.seed)
    if found is None:
        print("kept the old weights")
        return
    written = {aim: weights._asdict() for aim, weights in (sets | {options.aim: found}).items()}
    tuned.WEIGHTS_FILE.write_text(json.dumps(written, indent=2) + "\n", encoding="utf-8")
    print(f"wrote {tuned.WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
