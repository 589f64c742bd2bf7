"""PySolFC, where it is installed, and whether it says that its game is won."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.rigs.display import SILENT
from tests.rigs.programs import wait_until

PROGRAMS = ("pysolfc", "pysol.py")
OPTIONS = """[general]
splashscreen = False
[cardsets]
0 = {deck}, ""
1 = {deck}, ""
"""


@contextmanager
def pysol(display, number, deck="Neo"):
    """Gives a test for the win. Debian 12 has no package, so even CI may skip this."""
    if not (program := next(filter(None, map(shutil.which, PROGRAMS)), None)):
        pytest.skip("PySolFC is missing: put pysolfc on the PATH")
    with tempfile.TemporaryDirectory(prefix="pysol-") as home:
        options = Path(home, ".PySolFC", "options.cfg")
        options.parent.mkdir()
        options.write_text(OPTIONS.format(deck=deck))
        command = program, "--nosound", "--game=FreeCell", f"--deal={number}"
        with display.start(*command, env={"HOME": home, "LC_ALL": "C.UTF-8"}, **SILENT):
            wait_until(lambda: display.find_window("PySol.*FreeCell"), "PySolFC's window")
            yield lambda: display.find_window("^Game won$")
