"""What goes into an installer, as far as that can be told without building one."""

import os

import pytest

from installers import licences, linux
from installers.contents import is_shipped

WHEEL, SYSTEM = "/build/site-packages/", "/lib/x86_64-linux-gnu/"


@pytest.mark.parametrize(
    ("name", "is_needed"),
    [
        ("PySide6/Qt/lib/libQt6XcbQpa.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/Qt6Network.dll", False),
        ("PySide6/QtGui.abi3.so", True),
        ("PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus", True),
        ("PySide6/Qt/lib/QtSvg.framework/Resources", False),
        ("QtSvg", False),  # a Mac app's link to it
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/wayland-shell-integration/libxdg-shell.so", False),
        ("cv2/opencv_videoio_ffmpeg510_64.dll", False),
        ("pillow.libs/libxcb-9065bb12.so.1.1.0", True),
        ("assistant/solver/freecell-search.dll", True),
    ],
)
def test_only_the_needed_parts_of_a_wheel_are_shipped(name, is_needed):
    assert is_shipped(name, WHEEL + name) == is_needed


def test_a_library_that_must_match_the_players_linux_is_left_to_it():
    names = "libxcb-cursor.so.0", "libstdc++.so.6", "libxcb.so.1", "libfontconfig.so.1"
    assert [name for name in names if is_shipped(name, SYSTEM + name)] == ["libxcb-cursor.so.0"]


def install(folder, name, *files):
    about = f"{name}-1.0.dist-info"
    paths = [f"{name}.py", f"{about}/METADATA", *(f"{about}/{file}" for file in files)]
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(f"Name: {name}\nVersion: 1.0\n")
    (folder / about / "RECORD").write_text("".join(f"{path},,\n" for path in paths))
    return folder / paths[0]


def test_the_licences_are_those_of_what_is_shipped(tmp_path):
    wheels, folder = tmp_path / "wheels", tmp_path / "licences"
    shipped = install(wheels, "whole", "licenses/COPYING", "WHEEL"), install(wheels, "bare")
    install(wheels, "unused", "LICENSE")
    licences.gather(shipped, wheels, folder)
    gathered = {file.relative_to(folder).as_posix() for file in folder.glob("*/*")}
    assert gathered == {"whole-1.0/COPYING", "bare-1.0/METADATA"}
    assert "LESSER GENERAL PUBLIC" in (folder / "LGPL-3.0.txt").read_text()


def test_a_file_of_no_known_package_ends_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"stray\.dll would be shipped"):
        licences.gather([tmp_path / "stray.dll"], tmp_path, tmp_path / "licences")


@pytest.mark.linux
def test_the_desktop_entry_of_the_deb_leads_to_the_program_and_its_icon(tmp_path):
    app, usr = tmp_path / "app", tmp_path / "root" / "usr"
    app.mkdir()
    (app / "freecell-assistant-gui").touch(0o755)
    linux.lay_out(app, usr.parent)
    (entry,) = usr.glob("share/applications/*.desktop")
    keys = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    assert os.access(usr / "bin" / keys["Exec"], os.X_OK)
    assert (usr / f"share/icons/hicolor/48x48/apps/{keys['Icon']}.png").stat().st_size
