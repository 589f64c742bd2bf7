"""Where both frozen programs begin. Its name tells each which it is."""

import ctypes
import os
import sys
from pathlib import Path

from assistant.runtime.processes import run_child_if_asked

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # glibc's numbers for these settings
LARGE_BLOCK = 2**22  # bytes: a picture of the screen is more, and a card's far less


def give_back_large_blocks() -> None:
    """glibc would keep a few screens' worth of freed memory for each thread."""
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
    mallopt(M_TRIM_THRESHOLD, LARGE_BLOCK)


def hide_our_libraries() -> None:
    """From programs that we open: a file manager would load our Qt in place of its own."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if players := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = players


if sys.platform == "linux":
    give_back_large_blocks()
    hide_our_libraries()
sys.argv[0] = sys.executable  # a script's is its path, but a program's is whatever was typed
run_child_if_asked()
if Path(sys.executable).stem.lower().endswith("-gui"):
    from assistant.cli.gui import main
else:
    from assistant.cli import main
main()
