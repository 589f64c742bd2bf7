import subprocess
import sys

from assistant.solver import warm_up
from assistant.solver.kernel import compiler

COUNT_COMPILATIONS = """
from assistant.solver import is_compiled, warm_up
from assistant.solver.kernel import beam, best_first, positions

print(is_compiled())
warm_up()
entry_points = beam.advance, best_first.advance, positions.set_up
print(sum(len(each.stats.cache_misses) for each in entry_points))
"""


def test_the_next_process_compiles_nothing():
    warm_up()
    printed = subprocess.check_output([sys.executable, "-c", COUNT_COMPILATIONS], text=True)
    assert printed.split() == ["True", "0"]


def test_the_cache_goes_to_the_user_when_the_package_cannot_take_it(tmp_path, monkeypatch):
    not_a_folder = tmp_path / "package"
    not_a_folder.touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(compiler, "_KERNEL", not_a_folder)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "user")
    assert compiler._cache_folder().parent == tmp_path / "user"


def test_a_change_to_any_source_leaves_the_old_cache_behind(tmp_path, monkeypatch):
    source = tmp_path / "score.py"
    monkeypatch.setattr(compiler, "_SOURCES", (*compiler._SOURCES, source))
    source.write_text("old")
    before = compiler._fingerprint()
    source.write_text("newer")
    assert compiler._fingerprint() != before
