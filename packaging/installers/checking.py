"""`packaging/check SYSTEM`: installs a download, uses it, and removes it.

On Windows and macOS it needs only Python's own library.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from installers.installing import check, installations
from installers.product import COMMAND_LINE, PROJECT, WINDOWED

PATIENCE = 300  # seconds for one command, which may play a whole game on a busy machine
STAYS_OPEN = 8  # seconds: a window that is going to fail has failed by then
AS_CHILD = "--as-child"  # as `assistant.runtime.processes` has it
LEFT_BUTTON_UP = {"win32": 4, "darwin": 2}.get(sys.platform, 1)  # as the guardian is told it
NOT_SHIPPED = "llvm", "numba", "scipy"
FIXTURES = PROJECT / "fixtures"


def main() -> None:
    parser = argparse.ArgumentParser("packaging/check", description="Tries what is in dist/.")
    ours = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    parser.add_argument("system", choices=[ours])
    parser.parse_args()
    with _desktop():
        for install in installations():
            with tempfile.TemporaryDirectory() as folder, install(Path(folder)) as programs:
                use(programs, Path(folder))


@contextmanager
def _desktop() -> Iterator[None]:
    if sys.platform == "linux":
        from tools.staging import private_desktop

        with private_desktop("1600x1000"):
            yield
    elif os.environ.get("FREECELL_ASSISTANT_TEST_DESKTOP"):
        yield
    else:
        sys.exit("This takes the mouse; set FREECELL_ASSISTANT_TEST_DESKTOP=1 to allow that.")


def use(programs: Path, scratch: Path) -> None:
    """As a new player, with no Python on the path."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    system = Path(env["SYSTEMROOT"], "System32") if sys.platform == "win32" else scratch / "empty"
    env |= {"PATH": str(system), "FREECELL_ASSISTANT_HOME": str(scratch / "home")}
    player: dict[str, Any] = {"env": env, "cwd": scratch}
    command, windowed = programs / COMMAND_LINE, programs / WINDOWED

    around = programs.parent if sys.platform == "darwin" else programs
    names = [file.name.lower() for file in around.rglob("*")]
    check("no Numba, LLVM or SciPy", not any(name.startswith(NOT_SHIPPED) for name in names))
    check("Qt's licence", "lgpl-3.0.txt" in names)
    for words in (["doctor"], ["demo", "--play"]):
        done = subprocess.run([command, *words], timeout=PATIENCE, **player)
        check(" ".join(words), done.returncode == 0)
    for picture in sorted(FIXTURES.glob("formats/*")):
        (seen,) = _records(command, "read", picture, **player)
        check(f"it reads {picture.name}", ": JD KD 2S 4C 3S 6D 6S" in seen.get("board", ""))
    _open_an_old_home(command, env, scratch / "old home")

    guardian = windowed, AS_CHILD, "assistant.desktop.guardian", env.get("DISPLAY", "")
    done = subprocess.run(guardian, input=bytes([LEFT_BUTTON_UP]), timeout=PATIENCE, **player)
    check("the guardian", done.returncode == 0)
    with _running(windowed, AS_CHILD, "assistant.table", "--deal", "1", **player) as table:
        check("the practice table", _stays_open(table))
        _time_the_first_hint(command, player)
    with _running(windowed, AS_CHILD, "assistant", "view", "--deal", "1", **player) as board:
        check("the analysis board", _stays_open(board))
    with _running(windowed, **player) as app:
        check("the desktop app", _stays_open(app))
        second = subprocess.run([windowed], timeout=PATIENCE, **player)
        check("a second start yields to it", second.returncode == 0 and app.poll() is None)


def _open_an_old_home(command: Path, env: dict[str, str], home: Path) -> None:
    shutil.copytree(FIXTURES / "releases" / "0.1.0" / "home", home)
    shutil.copytree(FIXTURES / "games", home / "games")
    env = env | {"FREECELL_ASSISTANT_HOME": str(home)}
    for kept in ("decks", "games"):
        listed, files = _records(command, kept, env=env), list(home.glob(f"{kept}/*.json"))
        check(f"an earlier release's {kept}", len(listed) == len(files))


def _records(*words: str | Path, **settings: Any) -> list[dict[str, Any]]:
    done = subprocess.run([*words, "--json"], stdout=subprocess.PIPE, timeout=PATIENCE, **settings)
    return [json.loads(line) for line in done.stdout.splitlines()]


def _time_the_first_hint(command: Path, player: dict[str, Any]) -> None:
    began = time.monotonic()
    with _running(command, "watch", "--json", stdout=subprocess.PIPE, **player) as watch:
        deadline = threading.Timer(PATIENCE, watch.kill)
        deadline.start()
        has_hint = any(json.loads(line)["event"] == "hint" for line in watch.stdout or ())
        deadline.cancel()
        check(f"a hint, {time.monotonic() - began:.1f} s after the start", has_hint)


@contextmanager
def _running(*words: str | Path, **settings: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(words, stderr=subprocess.PIPE, **settings) as process:
        try:
            yield process
        finally:
            process.kill()
            complaint = process.communicate()[1].decode(errors="replace")
            print(complaint, end="", file=sys.stderr)
    # On Windows, a program that has crashed stays open to show that in a dialog.
    if "Traceback" in complaint or "Failed to execute" in complaint:
        sys.exit("FAILED: that program has crashed")


def _stays_open(process: subprocess.Popen[bytes]) -> bool:
    time.sleep(STAYS_OPEN)
    return process.poll() is None


if __name__ == "__main__":
    main()
