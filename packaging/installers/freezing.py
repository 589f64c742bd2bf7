"""PyInstaller's recipe. It runs in the Python that is to be shipped, under Wine for Windows."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.datastruct import Tree
from PyInstaller.building.osx import BUNDLE

from assistant.runtime.resources import PACKAGE, solver_library
from installers import licences
from installers.contents import UNUSED_MODULES, is_shipped
from installers.product import COMMAND_LINE, NAME, PACKAGING, VERSION, WINDOWED, work_folder

WORK = work_folder(sys.platform)
WHEELS = PACKAGE.parent
OLDEST_MACOS = "14.0"  # Qt's


def freeze() -> None:
    found = Analysis(
        [str(PACKAGING / "launcher.py")],
        binaries=[(str(solver_library()), "assistant/solver")],
        datas=[(str(file), str(file.parent.relative_to(WHEELS))) for file in _data_files()],
        hiddenimports=[*_own_modules(), *["pyautogui"] * (sys.platform == "win32")],
        excludes=list(UNUSED_MODULES),
        module_collection_mode={"Xlib": "py"},  # under the LGPL, so it must be replaceable
    )
    files = [entry for entry in (*found.binaries, *found.datas) if is_shipped(*entry[:2])]
    licences.gather(_sources([*found.scripts, *found.pure, *files]), WHEELS, WORK / "licences")
    code = PYZ(found.pure)
    programs = [_program(name, code, found.scripts) for name in (WINDOWED, COMMAND_LINE)]
    if sys.platform == "darwin":
        _mac_app(COLLECT(*programs, files, Tree(WORK / "licences", "licences"), name=COMMAND_LINE))
    else:
        folder = COLLECT(*programs, files, name=COMMAND_LINE)
        (WORK / "licences").rename(Path(folder.name, "licences"))


def _own_modules() -> Iterator[str]:
    """All of them, since child programs are started by name."""
    for file in PACKAGE.rglob("*.py"):
        name = ".".join(file.relative_to(WHEELS).with_suffix("").parts).removesuffix(".__init__")
        if name not in UNUSED_MODULES:
            yield name


def _data_files() -> Iterator[Path]:
    """Ours, and the versions that `doctor` tells."""
    for file in PACKAGE.rglob("*.*"):
        if file.suffix not in (".py", ".pyc", solver_library().suffix):
            yield file
    for name in ("freecell_assistant", "[Pp]y[Ss]ide6_[Ee]ssentials", "numpy", "opencv*", "mss"):
        yield from WHEELS.glob(f"{name}-*.dist-info/METADATA")


def _sources(entries: list[tuple[str, str, str]]) -> Iterator[Path]:
    """Without what the build has made itself, of our code or Python's."""
    for _, source, kind in entries:
        is_made = Path(source).name in ("launcher.py", "base_library.zip", solver_library().name)
        if kind != "SYMLINK" and source != "-" and not is_made:
            yield Path(source)


def _program(name: str, code: Any, scripts: Any) -> Any:
    on_windows = {"icon": str(WORK / "icon.ico"), "version": _version_resource(name)}
    return EXE(
        code,
        scripts,
        name=name,
        console=name == COMMAND_LINE,
        exclude_binaries=True,
        **(on_windows if sys.platform == "win32" else {}),
    )


def _version_resource(program: str) -> Any:
    """Windows takes the app's name from it, for notifications and its lists of programs."""
    if sys.platform != "win32":
        return None
    else:
        from PyInstaller.utils.win32 import versioninfo as info

        texts = {
            "FileDescription": NAME,
            "ProductName": NAME,
            "ProductVersion": VERSION,
            "OriginalFilename": f"{program}.exe",
        }
        table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
        language = info.VarStruct("Translation", [0x0409, 0x04B0])  # English, in Unicode
        parts = [info.StringFileInfo([table]), info.VarFileInfo([language])]
        return info.VSVersionInfo(info.FixedFileInfo(), parts)


def _mac_app(folder: Any) -> None:
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(WORK / "icon.icns"),
        version=VERSION,
        bundle_identifier="org.freecell-assistant.app",
        info_plist={
            "CFBundleExecutable": WINDOWED,
            "LSBackgroundOnly": False,  # PyInstaller would set it, for the command line's sake
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "NSHighResolutionCapable": True,
        },
    )
