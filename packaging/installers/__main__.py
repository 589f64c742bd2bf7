"""`packaging/build SYSTEM`"""

import argparse
import platform
import subprocess
import sys
from pathlib import Path

from installers import linux, macos, windows
from installers.product import DIST, PROJECT

LARGEST_DOWNLOAD = 100  # megabytes, of a million bytes
BUILDS = {"linux": linux.build, "windows": windows.build, "macos": macos.build}


def main() -> None:
    parser = argparse.ArgumentParser("packaging/build", description="Makes installers in dist/.")
    parser.add_argument("system", choices=BUILDS)
    system = parser.parse_args().system
    if system == "macos" and platform.system() != "Darwin":
        sys.exit("The Mac app can be built only on a Mac; the release workflow has one.")
    if system != "macos" and (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        sys.exit("That is built on Linux for x86-64; the release workflow has it.")
    DIST.mkdir(exist_ok=True)
    try:
        downloads = BUILDS[system]()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{Path(failure.cmd[0]).name} failed, with exit code {failure.returncode}.")
    sizes = {file: file.stat().st_size / 1e6 for file in downloads}
    for file, megabytes in sizes.items():
        print(f"{file.relative_to(PROJECT)}: {megabytes:.1f} MB")
    if max(sizes.values()) > LARGEST_DOWNLOAD:
        sys.exit(f"A download is over {LARGEST_DOWNLOAD} MB; leave more out, in contents.py.")


main()
