"""The overlay and the panel in a process of their own, since a process keeps its display for life.

Each line of input is a pickled call, and each line of output its answer.
"""

import pickle
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial

from assistant.desktop import open_desktop
from assistant.live.controls import Controls, Settings
from assistant.ui import run_with_panel


class Remote:
    """Stands for the child's `overlay`, `panel` or `controls`."""

    def __init__(self, process, name):
        self._process, self._name = process, name

    def __getattr__(self, attribute):
        """Always a method: one that is not in the child gives the attribute's value."""
        return partial(self._ask, attribute)

    def _ask(self, attribute, *arguments, **fields):
        _send((self._name, attribute, arguments, fields), self._process.stdin)
        return _receive(self._process.stdout.readline())


@contextmanager
def remote_ui(display, env=None):
    """The overlay, the panel, the controls, and the event that stops them."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with display.start(sys.executable, "-m", __spec__.name, env=env, **pipes) as process:
        yield [Remote(process, name) for name in ("overlay", "panel", "controls", "stop")]


@contextmanager
def remote_overlay(display, env=None):
    with remote_ui(display, env) as (overlay, *_):
        yield overlay


def _send(value, stream):
    print(pickle.dumps(value).hex(), file=stream, flush=True)


def _receive(line):
    return pickle.loads(bytes.fromhex(line))


def _obey(controls, stop, overlay, panel):
    objects = {"overlay": overlay, "panel": panel, "controls": controls, "stop": stop}
    for name, attribute, arguments, fields in map(_receive, sys.stdin):
        found = getattr(objects[name], attribute)
        _send(found(*arguments, **fields) if callable(found) else found, sys.stdout)


if __name__ == "__main__":
    stop = threading.Event()
    controls = Controls(Settings(), stop)
    with open_desktop() as desktop:
        run_with_panel(partial(_obey, controls, stop), desktop, controls, stop)
