"""`packaging/check source`: does an install from source find wheels on each system?

It asks the package index as `uv tool install` would, without the lock, so it can fail on any day
that a library drops a system. The remedy is a bound in `pyproject.toml`.
"""

import os
import subprocess
import sys

from installers.product import DEPENDENCIES

ADVISED_PYTHON = "3.13"  # the one for which every system has wheels
# uv's name for each, and the version of macOS.
SYSTEMS = (
    ("x86_64-pc-windows-msvc", ""),
    ("aarch64-pc-windows-msvc", ""),
    *(
        (f"{cpu}-apple-darwin", each)
        for cpu in ("aarch64", "x86_64")
        for each in ("13", "14", "15")
    ),
    ("x86_64-manylinux_2_28", ""),
    ("x86_64-manylinux_2_39", ""),
    ("aarch64-manylinux_2_31", ""),
    ("aarch64-manylinux_2_39", ""),
)
# pyautogui and its helpers have no wheels, but they are plain Python.
PLAIN_PYTHON = "mouseinfo", "pyautogui", "pygetwindow", "pyrect", "pyscreeze", "pytweening"


def fault(system: str, macos: str, python: str) -> str:
    """Picks the versions, with sources allowed, and then asks for a wheel of each."""

    def resolve(*words: str, given: str = "") -> subprocess.CompletedProcess[str]:
        target = "--python-platform", system, "--python-version", python
        return subprocess.run(
            ["uv", "pip", "compile", "--quiet", "--no-config", *target, *words],
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 13}.0"},
            input=given,
            capture_output=True,
            text=True,
        )

    picked = resolve("-", given="\n".join(DEPENDENCIES))
    if not picked.returncode:
        exempt = (f"--no-binary={name}" for name in PLAIN_PYTHON)
        picked = resolve("-", "--no-deps", "--only-binary=:all:", *exempt, given=picked.stdout)
    return " ".join(picked.stderr.split()) if picked.returncode else ""


def main() -> None:
    python = sys.argv[1] if sys.argv[1:] else ADVISED_PYTHON
    faults = []
    for system, macos in SYSTEMS:
        faults.append(fault(system, macos, python))
        print(f"{system} {macos}".strip(), f"Python {python}", faults[-1] or "wheels", sep=": ")
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
