"""A frozen program is its own children."""

import subprocess
import sys

import pytest

from assistant.runtime.processes import start_module
from installers.product import PACKAGING

pytestmark = pytest.mark.linux


@pytest.fixture
def frozen(tmp_path, monkeypatch):
    """The installers' launcher as a program, which knows none of Python's flags."""
    program = tmp_path / "freecell-assistant"
    launcher = (PACKAGING / "launcher.py").read_text()
    program.write_text(f"#!{sys.executable}\nimport sys; sys.executable = __file__\n{launcher}")
    program.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))


def outcome(module, *words):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with start_module(module, *words, **pipes, stderr=subprocess.STDOUT) as child:
        return child.communicate()[0].decode(), child.returncode


def test_a_child_gets_its_words_and_gives_its_exit_code(frozen):
    said, code = outcome("assistant", "solve", "--no-such-flag")
    assert ("--no-such-flag" in said, code) == (True, 2)


def test_a_child_that_is_done_does_not_go_on_to_the_command_line(frozen):
    assert outcome("assistant.desktop.guardian", "--version") == ("", 0)
