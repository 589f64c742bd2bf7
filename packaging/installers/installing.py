"""Each download as a player installs it. Each way gives the folder that holds the programs."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from installers.product import ARCHIVE, COMMAND_LINE, DEB, DISK_IMAGE, NAME, SETUP, WINDOWED

Installation = Callable[[Path], AbstractContextManager[Path]]  # it is given an empty folder


def check(claim: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"passed: {claim}", flush=True)


def installations() -> list[Installation]:
    if sys.platform == "win32":
        return [_setup_program]
    elif sys.platform == "darwin":
        return [_disk_image]
    else:
        return [_deb, _archive]


def _built(download: Path) -> Path:
    if not download.exists():
        sys.exit(f"There is no {download}; run packaging/build first.")
    print(f"{download.name}, {download.stat().st_size / 1e6:.1f} MB", flush=True)
    return download


@contextmanager
def _deb(folder: Path) -> Iterator[Path]:
    """It is only unpacked, which needs no root."""
    subprocess.run(["dpkg-deb", "--extract", _built(DEB), folder], check=True)
    entry = folder / "usr" / "share" / "applications" / f"{COMMAND_LINE}.desktop"
    check("a desktop entry", f"Exec={WINDOWED}" in entry.read_text().splitlines())
    yield (folder / "usr" / "bin" / WINDOWED).resolve(strict=True).parent


@contextmanager
def _archive(folder: Path) -> Iterator[Path]:
    subprocess.run(["tar", "--extract", "--file", _built(ARCHIVE)], cwd=folder, check=True)
    yield folder / COMMAND_LINE


@contextmanager
def _disk_image(folder: Path) -> Iterator[Path]:
    disk, app = folder / "disk", folder / f"{NAME}.app"
    subprocess.run(["hdiutil", "attach", "-mountpoint", disk, _built(DISK_IMAGE)], check=True)
    try:
        subprocess.run(["ditto", disk / app.name, app], check=True)
    finally:
        subprocess.run(["hdiutil", "detach", "-force", disk], check=True)
    check("the signature", subprocess.call(["codesign", "--verify", "--deep", app]) == 0)
    yield app / "Contents" / "MacOS"


if sys.platform == "win32":
    import winreg

    _WINDOWS = r"Software\Microsoft\Windows\CurrentVersion"
    _LISTING, _AT_LOGIN = rf"{_WINDOWS}\Uninstall\{COMMAND_LINE}", rf"{_WINDOWS}\Run"
    _STILL_RUNNING = 3  # the setup program's exit code for it
    _UNINSTALLING = 60  # seconds at most

    @contextmanager
    def _setup_program(folder: Path) -> Iterator[Path]:
        local = Path(os.environ["LOCALAPPDATA"])
        programs = local / "Programs" / NAME
        shortcut = Path(os.environ["APPDATA"], r"Microsoft\Windows\Start Menu\Programs", NAME)
        shortcut = shortcut.with_suffix(".lnk")
        players = local / COMMAND_LINE / "games" / "kept by the check.txt"
        setup = [str(_built(SETUP)), "/S"]

        check("it installs", subprocess.call(setup) == 0)
        check("a Start menu entry", WINDOWED.encode() in shortcut.read_bytes())
        check("it is listed among the apps", _value(_LISTING, "DisplayName") == NAME)
        yield programs

        guardian = [str(programs / COMMAND_LINE), "--as-child", "assistant.desktop.guardian"]
        with subprocess.Popen(guardian, stdin=subprocess.PIPE):  # it runs until that is closed
            check("no upgrade while it runs", subprocess.call(setup) == _STILL_RUNNING)
        players.parent.mkdir(parents=True, exist_ok=True)
        players.touch()
        (stale := programs / "_internal" / "of an older version.dll").touch()
        check("an upgrade replaces it", subprocess.call(setup) == 0 and not stale.exists())

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _AT_LOGIN) as key:
            winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, WINDOWED)
        subprocess.run(str(_value(_LISTING, "QuietUninstallString")), check=True)
        deadline = time.monotonic() + _UNINSTALLING  # it goes on in a copy of itself
        while _value(_LISTING, "DisplayName") and time.monotonic() < deadline:
            time.sleep(0.2)
        left = programs.exists(), shortcut.exists(), _value(_LISTING, "DisplayName")
        check("it uninstalls cleanly", not any(left) and not _value(_AT_LOGIN, NAME))
        check("the player's files are kept", players.exists())
        players.unlink()

    def _value(key: str, name: str) -> object:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
                return winreg.QueryValueEx(opened, name)[0]
        except OSError:
            return None
