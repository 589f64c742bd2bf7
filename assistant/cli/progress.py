"""Progress on standard error, if a person is looking."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

REDRAWS_A_SECOND = 4


@contextmanager
def bounds_display() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with a proved lower bound and the best length so far."""
    if not sys.stderr.isatty():
        yield lambda at_least, length: None
        return

    from rich.progress import SpinnerColumn, TimeElapsedColumn

    words = "Found {task.total} moves, and proved that it takes at least {task.completed}."
    with _display(SpinnerColumn("line"), words, TimeElapsedColumn()) as progress:
        task = progress.add_task("", visible=False)
        yield lambda at_least, length: progress.update(
            task, completed=at_least, total=length, visible=True
        )


@contextmanager
def progress_bar(total: int, unit: str, *, hidden: bool = False) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count that is done. The bar leaves no trace."""
    if hidden or not sys.stderr.isatty():
        yield lambda _: None
        return

    from rich.progress import BarColumn, TimeRemainingColumn

    words = f"{{task.completed:,}} of {total:,} {unit}"
    with _display(BarColumn(), words, TimeRemainingColumn(), "left") as progress:
        task = progress.add_task("", total=total)
        yield lambda done: progress.update(task, completed=done)


def _display(*columns: str | ProgressColumn) -> Progress:
    from rich.console import Console
    from rich.progress import Progress

    return Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=REDRAWS_A_SECOND,
        redirect_stdout=False,
    )
