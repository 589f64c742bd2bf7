"""From the sources to a frozen folder: the part of a build that all systems share."""

import io
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from assistant.art.icon import png
from assistant.runtime.resources import solver_library
from installers.product import PACKAGING, PROJECT, work_folder

# LLVM's name for the system, the oldest processor, and the linker. NumPy needs x86-64-v2 too.
_TARGETS = {
    "linux": ("x86_64-unknown-linux-gnu", "x86-64-v2", "cc"),
    "win32": ("x86_64-pc-windows-gnu", "x86-64-v2", "x86_64-w64-mingw32-gcc"),
    "darwin": (
        ("arm64-apple-macosx11.0", "apple-m1", "cc")
        if platform.machine() == "arm64"
        else ("x86_64-apple-macosx11.0", "x86-64-v2", "cc")
    ),
}
_WINDOWS_PYTHON = "--python-platform", "windows", "--python-version", "3.11"  # as under_wine.sh's
_ICON_SIDES = 256, 64, 48, 32, 24, 16  # pixels, as Windows asks for them


def run(*words: object, **settings: Any) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(list(map(str, words)), check=True, **settings)


def need(*programs: str, remedy: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"The build needs {' and '.join(missing)}; {remedy}.")


def frozen_folder(system: str) -> Path:
    """Starts afresh. `system` is as `sys.platform` names it."""
    work = work_folder(system)
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    packages = new_site_packages(system, work / "python")
    install_packages(system, packages)
    link_solver(system, packages / "assistant" / "solver" / solver_library(system).name)
    draw_icons(work)
    run_pyinstaller(system, work)
    return work / "frozen"


def new_site_packages(system: str, base: Path) -> Path:
    """Only there does PyInstaller keep each wheel's libraries in their own folders."""
    if system == "win32":
        return base / "Python311" / "site-packages"  # a user's own, under PYTHONUSERBASE
    run("uv", "venv", "--quiet", "--python", sys.executable, base)
    return next(base.glob("lib/python*/site-packages"))


def install_packages(system: str, folder: Path) -> None:
    """Those of `uv.lock` that a player needs, and PyInstaller. No other can then slip in."""
    locked = run(
        *("uv", "export", "--quiet", "--frozen", "--no-dev", "--group", "freezing"),
        *("--no-emit-project", "--prune", "numba", "--prune", "llvmlite"),
        stdout=subprocess.PIPE,
    ).stdout
    install = ["uv", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    install += _WINDOWS_PYTHON if system == "win32" else ("--python", sys.executable)
    run(*install, "--requirements", "-", input=locked)
    run(*install, "--reinstall", PROJECT)


def link_solver(system: str, library: Path) -> None:
    triple, processor, linker = _TARGETS[system]
    compiler = sys.executable, "-m", "assistant.solver.compiler", triple, processor
    code = library.with_suffix(".o")
    with code.open("wb") as file:
        run(*compiler, stdout=file, env=os.environ | {"NUMBA_OPT": "0"})
    run(linker, "-shared", "-o", library, code)
    code.unlink()


def draw_icons(folder: Path) -> None:
    def drawn(side: int) -> Image.Image:
        return Image.open(io.BytesIO(png(side)))

    largest, *others = map(drawn, _ICON_SIDES)
    largest.save(folder / "icon.ico", append_images=others, sizes=[(n, n) for n in _ICON_SIDES])
    drawn(1024).save(folder / "icon.icns")


def run_pyinstaller(system: str, work: Path) -> None:
    python: list[object] = [work / "python" / "bin" / "python"]
    env = {"PYTHONPATH": str(PACKAGING)}
    if system == "win32":
        python = [PROJECT / "tools" / "under_wine.sh", "--bare"]
        env = {"PYTHONPATH": f"Z:{PACKAGING}", "PYTHONUSERBASE": f"Z:{work / 'python'}"}
    run(
        *(*python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"),
        *("--distpath", "frozen", "--workpath", "analysis"),
        os.path.relpath(PACKAGING / "app.spec", work),
        cwd=work,  # in the project's own folder, Python would find the checkout's `assistant`
        env=os.environ | env,
    )
