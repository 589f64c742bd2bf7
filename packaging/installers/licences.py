"""Traces every shipped file to its package, and gathers those packages' licences."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from installers.product import PACKAGING

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Package:
    name: str  # with its version
    licences: tuple[Path, ...]


def gather(sources: Iterable[Path], wheels: Path, folder: Path) -> None:
    """`wheels` is where those are installed. Ends the build if a file has no known licence."""
    owners = dict((*_conda_files(), *_wheel_files(wheels)))
    packages = {owners.get(_key(source)) or _other_owner(source) for source in sources}
    shutil.copytree(PACKAGING / "licences", folder, dirs_exist_ok=True)
    for package in packages:
        if not package.licences:
            sys.exit(f"{package.name} would be shipped, but it has no licence file.")
        root = os.path.commonpath([file.parent for file in package.licences])
        for file in package.licences:
            # In one folder, since Windows refuses a long path.
            copy = folder / package.name / "-".join(file.relative_to(root).parts[-2:])
            copy.parent.mkdir(exist_ok=True)
            with copy.open("ab") as text:
                text.write(file.read_bytes())


def _key(file: Path) -> str:
    return os.path.normcase(file.absolute())


def _wheel_files(wheels: Path) -> Iterator[tuple[str, Package]]:
    """A wheel with no licence file names its licence in its metadata."""
    for wheel in metadata.distributions(path=[str(wheels)]):
        files = wheel.files or []
        about = [file for file in files if file.parts[0].endswith(".dist-info")]
        texts = [file for file in about if _LICENCE.search("/".join(file.parts[1:]))]
        texts = texts or [file for file in about if file.name == "METADATA"]
        package = Package(f"{wheel.name}-{wheel.version}", tuple(wheels / file for file in texts))
        yield from ((_key(wheels / file), package) for file in files)


def _conda_files() -> Iterator[tuple[str, Package]]:
    """Windows' Python is conda-forge's, where each of its libraries is a package."""
    for listing in Path(sys.base_prefix).glob("conda-meta/*.json"):
        facts = json.loads(listing.read_bytes())
        texts = Path(facts["extracted_package_dir"]).absolute().glob("info/licenses/**/*")
        package = Package(f"{facts['name']}-{facts['version']}", tuple(filter(Path.is_file, texts)))
        yield from ((_key(Path(sys.base_prefix, file)), package) for file in facts["files"])


def _other_owner(file: Path) -> Package:
    if sys.platform == "linux" and (debian := _debian_owner(file)):
        return debian
    if file.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
        licence = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
        return Package(f"python-{sys.version.split()[0]}", (licence,))
    sys.exit(f"{file} would be shipped, but it belongs to no package, so its licence is unknown.")


def _debian_owner(file: Path) -> Package | None:
    """Of a library. Debian may list it under /lib or /usr/lib."""
    if not file.parent.name.endswith("linux-gnu"):
        return None
    search = "dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"
    name = subprocess.check_output(search, text=True).partition(":")[0]
    return Package(name, (Path("/usr/share/doc", name, "copyright"),))
