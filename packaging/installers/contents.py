"""What is left out of an installer. PyInstaller takes all that could be used, to twice the size."""

import re
from pathlib import PurePath

# Imports that are never reached. `local_code` and its two helpers compile the solver.
UNUSED_MODULES = (
    *(f"assistant.solver.{name}" for name in ("addresses", "compiler", "local_code")),
    *("mouseinfo", "pymsgbox", "pyscreeze"),  # pyautogui's. The first is under the GPL
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PIL.ImageQt", "PIL.ImageTk", "PIL._imagingft"),
    *("PyInstaller", "setuptools", "pkg_resources", "numpy.f2py", "pydoc_data"),
    *("_hashlib", "_ssl", "ssl"),  # OpenSSL. Python has hashes of its own
    *("_bz2", "_lzma", "_uuid", "bz2", "curses", "lzma", "readline", "sqlite3", "tkinter"),
)

_QT_LIBRARY = re.compile(r"(?:lib)?Qt6(\w+)\.(?:so|dll)|(?:^|/)Qt(\w+)(?:\.framework|$)")
_QT_LIBRARIES = {"Core", "DBus", "Gui", "OpenGL", "Widgets", "XcbQpa"}
_QT_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/[^/]+/(?:lib)?(\w+)")
_QT_PLUGINS = {
    *("qcocoa", "qoffscreen", "qwindows", "qxcb"),
    *("qmacstyle", "qmodernwindowsstyle", "qxdgdesktopportal"),
    "composeplatforminputcontextplugin",  # for keyboards with dead keys
    *("qjpeg", "qtiff"),  # a picture on the clipboard
}
_UNUSED_FILE = re.compile(
    r"PySide6/(Qt/)?translations/|opengl32sw\.dll|opencv_videoio_ffmpeg|cv2/data/"
    r"|^(ucrtbase|api-ms-win-.*)\.dll"  # part of Windows
)
# Of Linux's own libraries, those that many desktops lack. The rest must match the player's system.
_CARRIED = re.compile(r"lib(python|ffi|xcb-(cursor|icccm|image|keysyms|render-util|util)\.)")
_LINUX_LIBRARY = re.compile(r"(/usr)?/lib(64)?/[^/]*linux-gnu/[^/]+")


def is_shipped(name: str, source: str) -> bool:
    """`name` is a file's place in the frozen folder, and `source` where it was found."""
    name = PurePath(name).as_posix()
    if _LINUX_LIBRARY.fullmatch(source):
        return bool(_CARRIED.match(name))
    if plugin := _QT_PLUGIN.match(name):
        return plugin[1] in _QT_PLUGINS
    if library := _QT_LIBRARY.search(name):
        return (library[1] or library[2]) in _QT_LIBRARIES
    return not _UNUSED_FILE.search(name)
