"""What a player installs is whole."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from assistant.game import deal
from tests.rigs.programs import require

PROJECT = Path(__file__).parents[1]


def test_a_wheel_built_from_the_sdist_reads_a_board_outside_the_checkout(tmp_path):
    build = [os.environ.get("UV") or require("uv", "pipx; pipx install uv"), "build", "--quiet"]
    subprocess.run([*build, "--out-dir", tmp_path, PROJECT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    package = tmp_path / "site" / "assistant"
    assert (package / "store" / "shipped" / "xpat2.toml").exists()
    assert sum(net.stat().st_size for net in package.glob("templates/*.onnx")) < 3_000_000

    # `-m` looks in the working folder first, so this runs the wheel's copy and not the checkout.
    command = [sys.executable, "-m", "assistant", "read", package / "cli" / "demo.png"]
    assert subprocess.check_output(command, cwd=package.parent, text=True) == f"{deal(1)}\n"
