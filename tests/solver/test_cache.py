"""The kernel is compiled once, and what is kept of it is never a danger."""

import subprocess
import sys

import pytest

from assistant.solver import local_code, warm_up

SOLVE_AND_LIST_HEAVY_IMPORTS = """
import sys
from assistant.game import deal
from assistant.solver import is_compiled, solve

print(is_compiled(), len(solve(deal(1)).moves) > 52, *{"numba", "numpy"} & sys.modules.keys())
"""


@pytest.fixture
def places(tmp_path, monkeypatch):
    """An empty package folder and user's cache, and a compiler that takes no time."""
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(local_code, "_SOLVER", tmp_path / "package")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "user")
    monkeypatch.setattr(local_code, "_compile", lambda: b"code")
    return tmp_path


def kept_in(folder):
    return [file.parent.name for file in folder.rglob("*.bin")]


def test_the_next_process_solves_without_compiling_or_importing_numba():
    warm_up()
    command = [sys.executable, "-c", SOLVE_AND_LIST_HEAVY_IMPORTS]
    assert subprocess.check_output(command, text=True).split() == ["True", "True"]


def test_the_code_is_kept_in_the_package(places):
    assert local_code._stored_code() is None
    local_code._new_code()
    assert (kept_in(places), local_code._stored_code()) == (["__pycache__"], b"code")


def test_it_goes_to_the_user_when_the_package_cannot_take_it(places):
    (places / "package").touch()
    local_code._new_code()
    assert (kept_in(places), local_code._stored_code()) == (["user"], b"code")


def test_a_chosen_folder_comes_first(places, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(places / "chosen"))
    local_code._new_code()
    assert kept_in(places) == ["chosen"]


def test_with_nowhere_to_keep_it_the_code_still_serves(places):
    (places / "package").touch()
    (places / "user").touch()
    assert (local_code._new_code(), local_code._stored_code()) == (b"code", None)


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"", bytes.swapcase])
def test_a_damaged_file_is_never_loaded(places, damage):
    local_code._new_code()
    (file,) = places.rglob("*.bin")
    file.write_bytes(damage(file.read_bytes()))
    assert local_code._stored_code() is None


def test_other_sources_or_another_processor_need_new_code(places, monkeypatch):
    source = places / "score.py"
    monkeypatch.setattr(local_code, "_SOURCES", (source,))
    source.write_text("old")
    local_code._new_code()
    source.write_text("new")
    assert local_code._stored_code() is None
    source.write_text("old")
    assert local_code._stored_code() == b"code"
    monkeypatch.setattr(local_code, "_processor_traits", lambda: ("another", ""))
    assert local_code._stored_code() is None
