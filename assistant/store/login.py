"""Whether the desktop app starts at login. That is kept where each system looks for it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

NAME = "FreeCell Assistant"
AT_LOGIN = "--at-login"  # tells the app that nobody is waiting to see its window


def login_command() -> list[str]:
    """The program that was started. A script's launcher on Windows hides its own ending."""
    program = Path(sys.argv[0]).absolute()
    return [str(program.with_suffix(".exe") if sys.platform == "win32" else program), AT_LOGIN]


def desktop_entry(command: Sequence[str]) -> bytes:
    """An autostart entry of freedesktop.org. Once the program is removed, it is passed over."""

    def value(text: str) -> str:
        return text.replace("\\", "\\\\").replace("\n", "\\n")

    escapes = str.maketrans({sign: f"\\{sign}" for sign in '"`$\\'} | {"%": "%%"})
    words = " ".join(f'"{word.translate(escapes)}"' for word in command)
    lines = f"Name={NAME}", f"TryExec={value(command[0])}", f"Exec={value(words)}"
    return "\n".join(("[Desktop Entry]", "Type=Application", *lines, "")).encode(errors="replace")


if sys.platform == "win32":
    import subprocess
    import winreg
    from contextlib import suppress

    _RUN = winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Windows\CurrentVersion\Run"

    def starts_at_login() -> bool:
        with suppress(OSError), winreg.OpenKey(*_RUN) as key:
            return bool(winreg.QueryValueEx(key, NAME)[0])
        return False

    def set_start_at_login(is_wanted: bool) -> None:
        """Raises `OSError`."""
        with winreg.CreateKey(*_RUN) as key, suppress(FileNotFoundError):
            if is_wanted:
                line = subprocess.list2cmdline(login_command())
                winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, line)
            else:
                winreg.DeleteValue(key, NAME)

else:

    def starts_at_login() -> bool:
        return _entry()[0].is_file()

    def set_start_at_login(is_wanted: bool) -> None:
        """Raises `OSError`."""
        file, content = _entry()
        if is_wanted:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        else:
            file.unlink(missing_ok=True)


def _entry() -> tuple[Path, bytes]:
    if sys.platform == "darwin":
        import plistlib

        label = "org.freecell-assistant.login"
        agent = {"Label": label, "ProgramArguments": login_command(), "RunAtLoad": True}
        return Path.home() / "Library/LaunchAgents" / f"{label}.plist", plistlib.dumps(agent)
    else:
        folder = platformdirs.user_config_path("autostart")
        return folder / "freecell-assistant.desktop", desktop_entry(login_command())
