"""A setup program, made on Linux: PyInstaller runs under Wine, and NSIS packs its folder."""

from pathlib import Path

from installers.product import COMMAND_LINE, PACKAGING, SETUP, VERSION, work_folder
from installers.steps import frozen_folder, need, run


def build() -> list[Path]:
    need("micromamba", remedy="install it from conda-forge, which has Windows' Python")
    make_setup(frozen_folder("win32") / COMMAND_LINE)
    return [SETUP]


def make_setup(app: Path) -> None:
    (app / "licences" / "nsis").mkdir(exist_ok=True)
    licence = Path("/usr/share/doc/nsis/copyright").read_bytes()
    (app / "licences" / "nsis" / "copyright").write_bytes(licence)
    facts = {
        "VERSION": VERSION,
        "APP": app,
        "ICON": work_folder("win32") / "icon.ico",
        "KILOBYTES": sum(file.stat().st_size for file in app.rglob("*")) // 1024,
        "OUTPUT": SETUP,
    }
    defined = (f"-D{name}={value}" for name, value in facts.items())
    run("makensis", "-V2", "-WX", *defined, PACKAGING / "setup.nsi")
