"""An installer's solver is a library, which needs nothing that a player lacks."""

import subprocess
import sys

import pytest

from assistant.solver import local_code, warm_up
from tests.rigs.programs import require

SOLVE_WITH_NO_COMPILER = """
import pathlib, sys
sys.modules.update(llvmlite=None, numba=None)
from assistant.runtime import resources
resources.solver_library = lambda: pathlib.Path(sys.argv[1])
from assistant.game import deal
from assistant.solver import is_compiled, solve

print(is_compiled(), *(type(solve(deal(number))).__name__ for number in (1, 11982)))
"""


@pytest.mark.linux
def test_a_shipped_library_solves_without_llvm(tmp_path):
    warm_up()
    code, library = tmp_path / "kernel.o", tmp_path / "search.so"
    code.write_bytes(local_code._stored_code())  # a build compiles its own, which takes long
    subprocess.run(
        [require("cc", "gcc"), "-shared", "-z", "notext", "-o", library, code], check=True
    )
    said = subprocess.check_output(
        [sys.executable, "-c", SOLVE_WITH_NO_COMPILER, library], text=True
    )
    assert said.split() == ["True", "Solved", "Unsolvable"]
