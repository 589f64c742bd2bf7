"""The overlay in a process of its own, since a process keeps its Qt display for life.

Each line of input is a hint's two rectangles, or null to hide; each answer lists what is covered.
"""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import astuple

from assistant.game import Move, Pile, deal
from assistant.geometry import Rect
from assistant.live.hint import Hint
from assistant.ui import run_with_overlay


class RemoteOverlay:
    def __init__(self, process):
        self._process = process

    def show(self, cards, target):
        return [Rect(*numbers) for numbers in self._ask([astuple(cards), astuple(target)])]

    def hide(self):
        self._ask(None)

    def _ask(self, request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@contextmanager
def remote_overlay(display, env=None):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with display.start(sys.executable, __file__, env=env, **pipes) as process:
        yield RemoteOverlay(process)


def hint(cards, target):
    move = Move(Pile.COLUMN_1, Pile.CELL_A)
    return Hint(deal(1), move, cards, target, cards.centre, target.centre, moves_left=1)


def obey(overlay):
    for request in map(json.loads, sys.stdin):
        if request:
            covered = overlay.show(hint(*(Rect(*numbers) for numbers in request)))
        else:
            overlay.hide()
            covered = []
        print(json.dumps([astuple(rect) for rect in covered]), flush=True)


if __name__ == "__main__":
    run_with_overlay(obey, threading.Event())
