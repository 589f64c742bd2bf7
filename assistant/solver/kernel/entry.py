"""The one door into the kernel."""

from enum import IntEnum

from assistant.solver.kernel import beam, best_first, depth_first
from assistant.solver.kernel.deals import sift
from assistant.solver.kernel.depth_first import Proof
from assistant.solver.kernel.positions import Game
from assistant.solver.kernel.search import Search


class Task(IntEnum):
    BEST_FIRST = 0
    BEAM = 1
    SIFT = 2
    DEPTH_FIRST = 3


def run(task: int, game: Game, search: Search, proof: Proof) -> int:
    """Do a slice of the task, and return a `Status`. Only `DEPTH_FIRST` needs a proof."""
    if task == Task.BEST_FIRST:
        return best_first.advance(game, search)
    if task == Task.BEAM:
        return beam.advance(game, search)
    if task == Task.DEPTH_FIRST:
        return depth_first.advance(game, search, proof)
    return sift(game, search)
