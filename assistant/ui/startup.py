"""Starting Qt. Where it cannot start it aborts the process, so its needs are checked first."""

from __future__ import annotations

import ctypes
import logging
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.desktop import desktop_name
from assistant.desktop.alerts import alert_if_unheard
from assistant.desktop.protocols import DesktopError

log = logging.getLogger(__name__)

NO_DESKTOP = 6  # the command line's exit code for it
_ABORTED = (
    "The overlay cannot start: Qt cannot load its part for this desktop; unset "
    "QT_QPA_PLATFORM and any other QT_ variable, or reinstall freecell-assistant."
)

# Debian names a library's package after its file, libxcb-cursor0 for libxcb-cursor.so.0, but for:
_IRREGULAR_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}
_MISSING_LIBRARY = re.compile(r"(?P<stem>lib[\w.+-]+)\.so\.(?P<version>\d+)(?=: cannot open)")

_UNSCALED = {
    "QT_ENABLE_HIGHDPI_SCALING": "0",
    "QT_SCALE_FACTOR": None,
    "QT_SCREEN_SCALE_FACTORS": None,
}


def start_qt(*, for_hints: bool = True, for_widgets: bool = False) -> None:
    """Make Qt's application, if there is none.

    For hints it has one of its pixels to each of the screen's. Otherwise it scales as is usual.
    """
    with _explaining_missing_libraries():
        from PySide6.QtCore import QLibraryInfo, QLoggingCategory
        from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance():
        return
    # Qt would repeat itself about a lost display, which we explain once. QT_LOGGING_RULES wins.
    QLoggingCategory.setFilterRules("default.warning=false")
    arguments = ["freecell-assistant"]
    if sys.platform == "linux":
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        with _explaining_missing_libraries():
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        _check_display()
        arguments += ["-platform", "xcb"]  # no other plugin lets a window choose its place
    elif sys.platform == "darwin" and for_hints:
        from assistant.ui.cocoa import stay_in_the_background

        stay_in_the_background()
    kind: Callable[[list[str]], QGuiApplication] = QGuiApplication
    if for_widgets:
        from PySide6.QtWidgets import QApplication

        kind = QApplication
    with _environment(_UNSCALED if for_hints else {}), _explaining_an_abort():
        kind(arguments).setQuitOnLastWindowClosed(not for_hints)


@contextmanager
def _explaining_an_abort() -> Iterator[None]:
    """For whatever we have not foreseen. No exception can get out of it, but the last word can."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    def handle(kind: QtMsgType, context: object, message: str) -> None:
        log.debug("Qt: %s", message)
        if kind is QtMsgType.QtFatalMsg:
            print(_ABORTED, file=sys.stderr, flush=True)
            alert_if_unheard(_ABORTED)
            os._exit(NO_DESKTOP)

    qInstallMessageHandler(handle)
    try:
        yield
    finally:
        qInstallMessageHandler(None)


@contextmanager
def _explaining_missing_libraries() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError) as error:
        if missing := _MISSING_LIBRARY.search(str(error)):
            cause, remedy = f"{missing[0]} is missing", f"install the package {_package(missing)}"
        else:
            cause, remedy = str(error).partition("\n")[0], "reinstall freecell-assistant"
        raise DesktopError(f"The overlay cannot start: {cause}; {remedy}.") from error


def _package(library: re.Match[str]) -> str:
    stem, version = library["stem"].lower(), library["version"]
    regular = f"{stem}-{version}" if stem[-1].isdigit() else stem + version
    return _IRREGULAR_PACKAGES.get(library[0], regular)


def _check_display() -> None:
    """Connect once with the very library that Qt will use."""
    if not (name := os.environ.get("DISPLAY")):
        if desktop_name() == "Wayland":
            raise DesktopError(
                "The overlay needs XWayland (DISPLAY is not set); "
                "install the package xwayland and log in again, or use `watch --no-overlay`."
            )
        raise DesktopError(
            "There is no display (DISPLAY is not set); run this from a terminal on your desktop."
        )
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    if failed:
        raise DesktopError(
            f"Cannot connect to display {name}; "
            "check DISPLAY and XAUTHORITY, or run this from a terminal on your desktop."
        )


@contextmanager
def _environment(changes: dict[str, str | None]) -> Iterator[None]:
    """Only for the block, so that programs which we start later keep the player's settings."""
    before = {name: os.environ.get(name) for name in changes}
    _set_variables(changes)
    try:
        yield
    finally:
        _set_variables(before)


def _set_variables(values: dict[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
