"""A .deb and a portable archive, of one frozen folder."""

import os
import shutil
import subprocess
import tempfile
import textwrap
from pathlib import Path

from assistant.art.icon import png
from installers.product import (
    ARCHIVE,
    COMMAND_LINE,
    DEB,
    DESCRIPTION,
    NAME,
    PACKAGING,
    PROJECT,
    VERSION,
    WINDOWED,
)
from installers.steps import frozen_folder, run

HOME = Path("opt", COMMAND_LINE)
_ICON_SIDES = 16, 24, 32, 48, 64, 128, 256  # pixels
_CONTROL = """\
Package: {package}
Version: {version}
Architecture: amd64
Maintainer: The {name} authors
Section: games
Priority: optional
Installed-Size: {kilobytes}
Depends: {depends}
Description: hints for any FreeCell game
{description}
"""


def build() -> list[Path]:
    os.umask(0o022)
    app = frozen_folder("linux") / COMMAND_LINE
    slim(app)
    make_archive(app)
    make_deb(app)
    return [DEB, ARCHIVE]


def slim(app: Path) -> None:
    """A wheel's libraries are left as they are: stripping breaks some of them."""
    pythons = *app.glob("_internal/libpython*"), *app.glob("_internal/python*/lib-dynload/*.so")
    run("strip", "--strip-debug", *pythons)
    # On Linux the two differ only in name, and are too long for the compression to notice.
    (app / WINDOWED).unlink()
    (app / WINDOWED).hardlink_to(app / COMMAND_LINE)


def make_archive(app: Path) -> None:
    owned_by_root = "--owner=0", "--group=0", "--sort=name"
    packed = "--use-compress-program", "xz --threads=0", "--file", ARCHIVE
    run("tar", "--create", *packed, *owned_by_root, "--directory", app.parent, app.name)


def make_deb(app: Path) -> None:
    with tempfile.TemporaryDirectory(dir=app.parent) as folder:
        root = Path(folder, "root")
        lay_out(app, root)
        (root / "DEBIAN").mkdir()
        (root / "DEBIAN" / "control").write_text(_control(root / HOME))
        run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, DEB)


def lay_out(app: Path, root: Path) -> None:
    """As it is installed. Nothing is in a player's home, so an upgrade leaves that alone."""

    def place(name: str) -> Path:
        file = root / "usr" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    shutil.copytree(app, root / HOME, symlinks=True, copy_function=os.link)
    for program in (COMMAND_LINE, WINDOWED):
        place(f"bin/{program}").symlink_to(Path("../..", HOME, program))
    entry = f"{COMMAND_LINE}.desktop"
    shutil.copyfile(PACKAGING / entry, place(f"share/applications/{entry}"))
    for side in _ICON_SIDES:
        place(f"share/icons/hicolor/{side}x{side}/apps/{COMMAND_LINE}.png").write_bytes(png(side))
    others = f"\nThe licences of the libraries that come with it are in /{HOME}/licences.\n"
    licence = (PROJECT / "LICENSE").read_text()
    place(f"share/doc/{COMMAND_LINE}/copyright").write_text(licence + others)


def _control(app: Path) -> str:
    return _CONTROL.format(
        package=COMMAND_LINE,
        version=VERSION,
        name=NAME,
        kilobytes=sum(file.lstat().st_size for file in app.rglob("*")) // 1024,
        depends=_dependencies(app),
        description=textwrap.indent(textwrap.fill(DESCRIPTION), " "),
    )


def _dependencies(app: Path) -> str:
    """The packages of the system's libraries that it links to. One that is nowhere is an error.

    A folder DEBIAN must lie above `app`: that tells our own libraries from the system's.
    """
    libraries = [file for file in app.rglob("*.so*") if not file.is_symlink()]
    own = {f"-l{library.parent}" for library in libraries}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "debian").mkdir()
        Path(folder, "debian", "control").touch()  # it will not start without one
        found = run(
            *("dpkg-shlibdeps", "-O", "--warnings=0", *own),
            *(app / COMMAND_LINE, *libraries),
            cwd=folder,
            stdout=subprocess.PIPE,
        )
    return found.stdout.decode().strip().removeprefix("shlibs:Depends=")
