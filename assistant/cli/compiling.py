"""The solver's one-time compilation, which is long enough to need a word."""

from __future__ import annotations

from assistant.cli.output import remark
from assistant.solver import is_compiled


def announce_compiling() -> None:
    if not is_compiled():
        remark("Compiling the solver. This happens once, and takes about half a minute.")
