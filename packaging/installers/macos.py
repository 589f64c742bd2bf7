"""A disk image, from which the app is dragged to Applications. Untested: it needs a Mac."""

import shutil
from pathlib import Path

from installers.product import COMMAND_LINE, DISK_IMAGE, NAME
from installers.steps import frozen_folder, need, run


def build() -> list[Path]:
    need("cc", "codesign", "hdiutil", remedy="run xcode-select --install")
    folder = frozen_folder("darwin")
    shutil.rmtree(folder / COMMAND_LINE)  # what the app was made of
    (folder / "Applications").symlink_to("/Applications")
    lzma = "-format", "ULMO", "-fs", "HFS+"
    run("hdiutil", "create", "-ov", *lzma, "-volname", NAME, "-srcfolder", folder, DISK_IMAGE)
    return [DISK_IMAGE]
