"""The flags and entry points that belong to no one command."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from assistant.cli.output import Exit
from tests.rigs.command import assistant

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
    "project"
]


def test_the_version_is_the_packages():
    done = assistant("--version")
    assert (done.returncode, done.stdout) == (0, f"freecell-assistant {PROJECT['version']}\n")


@pytest.mark.parametrize("words", ["-v decks", "decks --verbose", "-v decks -v"])
def test_the_log_goes_to_standard_error_once(words):
    done = assistant(*words.split(), "--json")
    assert (done.returncode, done.stdout, done.stderr.count("Python 3.")) == (0, "", 1)


@pytest.mark.linux
def test_the_log_alone_still_means_watch():
    assert assistant("--verbose").returncode == Exit.NO_DESKTOP


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("do", ["doctor"]), ("play --spe", ["--speed"]), ("play --speed w", ["watchable"])],
)
def test_the_shell_is_offered_what_may_follow(typed, offered):
    asking = {
        "_FREECELL_ASSISTANT_COMPLETE": "complete_bash",
        "COMP_WORDS": f"freecell-assistant {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert assistant(env=os.environ | asking).stdout.split() == offered


@pytest.mark.linux
def test_the_gui_entry_needs_no_streams():
    module, function = PROJECT["gui-scripts"]["freecell-assistant-gui"].split(":")
    script = f"import sys, {module}; sys.stdout = sys.stderr = None; {module}.{function}()"
    assert subprocess.run([sys.executable, "-c", script]).returncode == Exit.NO_DESKTOP


def test_an_abort_of_qt_is_explained(display, tmp_path):
    """Its plugins are hidden from it, in a way that no look beforehand notices."""
    script = f"""if True:
        from PySide6.QtCore import QCoreApplication
        from assistant.cli import main
        QCoreApplication.setLibraryPaths([{str(tmp_path)!r}])
        main()
    """
    done = subprocess.run(
        [sys.executable, "-c", script], env=display.env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == Exit.NO_DESKTOP
    assert done.stderr.endswith("or reinstall freecell-assistant.\n")
