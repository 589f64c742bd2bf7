"""Finds a short way to win, or proves that there is none.

>>> from assistant.game import deal
>>> match solve(deal(11982)):
...     case Solved(moves):
...         print(f"won in {len(moves)} moves")
...     case Unsolvable():
...         print("lost")
...     case GaveUp(reason):
...         print(f"unknown: {reason}")
lost
"""

from assistant.solver.every_move import Analysis, JudgedMove, MoveVerdict, analyse
from assistant.solver.machine_code import is_compiled, warm_up
from assistant.solver.strategy import solve, solve_shortest
from assistant.solver.verdicts import Budget, GaveUp, Reason, Solved, Unsolvable, Verdict

__all__ = [
    "Analysis",
    "Budget",
    "GaveUp",
    "JudgedMove",
    "MoveVerdict",
    "Reason",
    "Solved",
    "Unsolvable",
    "Verdict",
    "analyse",
    "is_compiled",
    "solve",
    "solve_shortest",
    "warm_up",
]
