"""Starts our own child programs, from source or frozen.

An installer's program is frozen: it has no Python beside it, so it starts itself as each child.
"""

from __future__ import annotations

import os
import runpy
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from assistant.runtime.resources import PACKAGE

AS_CHILD = "--as-child"  # what `-m` is to Python


def start_module(
    module: str, *words: str, env: Mapping[str, str] = os.environ, **streams: Any
) -> subprocess.Popen[bytes]:
    """It finds the packages that we found, and never one in the player's current folder."""
    if getattr(sys, "frozen", False):
        flags, needs = [AS_CHILD], {"PYINSTALLER_RESET_ENVIRONMENT": "1"}  # it may outlive us
    else:
        folders = str(PACKAGE.parent), *filter(None, sys.path)
        flags, needs = ["-P", "-m"], {"PYTHONPATH": os.pathsep.join(folders)}
    return subprocess.Popen(
        [sys.executable, *flags, module, *words],
        env={**env, **needs},
        start_new_session=True,  # Ctrl-C is for us to answer
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # the same, on Windows
        **streams,
    )


def run_child_if_asked() -> None:
    """A frozen program calls this first. If `start_module` has started it, it does not return."""
    match sys.argv:
        case [program, flag, module, *words] if flag == AS_CHILD:
            sys.argv[:] = program, *words
            runpy.run_module(module, run_name="__main__", alter_sys=True)
            sys.exit()


def environment_for_a_window() -> dict[str, str]:
    """On macOS we keep to the background, but a window that we open must come to the front."""
    return {name: value for name, value in os.environ.items() if not name.startswith("QT_MAC_")}
