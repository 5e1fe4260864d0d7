"""The Windows installer, built on Windows or under Wine."""

import os
import shutil
import sys
from pathlib import Path

from build_scripts.installers.build import HERE, PYINSTALLER, VERSION, Build, Command, run

# Later versions of Qt do not load under Wine 8. The others are what pip leaves out when it runs on Linux.
_FOR_WINE = ("PySide6-Essentials==6.8.3", "pefile", "pywin32-ctypes", "colorama")


def python_under_wine(build: Build) -> Command:
    for program in ("wine", "micromamba", "makensis"):
        if not shutil.which(program):
            sys.exit(f"Building for Windows here needs {program}. See docs/installation.md.")
    if build.is_full:
        sys.exit("The full edition for Windows can be built only on Windows.")
    prefix = build.folder / "python"
    if not (prefix / "python.exe").exists():
        run(
            "micromamba",
            "create",
            "-qy",
            "-p",
            prefix,
            "--platform",
            "win-64",
            "-c",
            "conda-forge",
            "python=3.11",
        )
    packages = prefix / "Lib" / "site-packages"
    shutil.rmtree(packages, ignore_errors=True)
    platform = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:", "--no-compile")
    wanted = (build.wheel(sys.executable), PYINSTALLER, *_FOR_WINE)
    run(sys.executable, "-m", "pip", "install", "-q", "--target", packages, *platform, *wanted)
    os.environ.update(
        WINEPREFIX=str(build.folder / "wine"),
        WINEDEBUG="-all",
        WINEPATH=f"Z:{prefix};Z:{prefix / 'Library' / 'bin'}",
        WINEDLLOVERRIDES="ucrtbase=n,b",  # numpy aborts on Wine's own C runtime
    )
    return ["wine", prefix / "python.exe"]


def installer(build: Build) -> Path:
    result = build.result(f"-{VERSION}-windows-setup.exe")
    values = {"VERSION": VERSION, "FROZEN": build.frozen, "ICON": build.extras / "icon.ico", "RESULT": result}
    run("makensis", "-V2", *(f"-D{name}={value}" for name, value in values.items()), HERE / "antiqua.nsi")
    return result
