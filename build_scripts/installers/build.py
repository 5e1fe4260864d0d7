"""What all installers share: an environment with Antiqua in it, frozen by PyInstaller."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, STDOUT

from build_scripts.environment import ROOT

HERE = Path(__file__).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = PROJECT["version"]
PYINSTALLER = "pyinstaller>=6.11"
Command = list[str | Path]


def run(*command: str | Path) -> None:
    # Through pipes, since Python under Wine does not start with a file as a standard stream.
    with subprocess.Popen(
        command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, text=True, errors="replace"
    ) as process:
        sys.stderr.writelines(process.stdout or ())
    if process.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@dataclass
class Build:
    system: str
    is_full: bool
    schemas: Path | None
    fonts: Path

    @property
    def edition(self) -> str:
        return "antiqua-full" if self.is_full else "antiqua"

    @property
    def folder(self) -> Path:
        return ROOT / "build" / f"{self.edition}-{self.system}"

    @property
    def frozen(self) -> Path:
        return self.folder / "frozen" / "antiqua"

    @property
    def extras(self) -> Path:
        """Fonts, schemas, icons, licences and the encoder."""
        return self.folder / "extras"

    def result(self, ending: str) -> Path:
        (ROOT / "dist").mkdir(exist_ok=True)
        return ROOT / "dist" / f"{self.edition}{ending}"

    def wheel(self, python: str | Path) -> Path:
        folder = emptied(self.folder / "wheel")
        run(python, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT)
        return next(folder.glob("*.whl"))

    def own_python(self) -> Command:
        environment = self.folder / "environment"
        python = environment / ("Scripts/python.exe" if self.system == "win32" else "bin/python")
        if not python.exists():
            venv.create(environment, with_pip=True)
        wheel = self.wheel(python)
        # The pinned torch is the one that the full edition has been tried with.
        wanted = [f"{wheel}[neural]", "torch==2.13.0"] if self.is_full else [str(wheel)]
        run(python, "-m", "pip", "install", "-q", PYINSTALLER, *wanted)
        run(python, "-m", "pip", "install", "-q", "--no-deps", "--force-reinstall", wheel)
        return [python]

    def freeze(self, prepare_python: Callable[["Build"], Command]) -> None:
        python = prepare_python(self)
        options: Command = ["--fonts", self.fonts.absolute(), *(["--encoder"] if self.is_full else [])]
        options += ["--schemas", self.schemas.absolute()] if self.schemas else []
        run(*python, HERE / "extras.py", emptied(self.extras), *options)
        os.environ["ANTIQUA_EXTRAS"] = str(self.extras)
        places: Command = ["--distpath", self.frozen.parent, "--workpath", self.folder / "work"]
        # Without -P, the checkout would be frozen in place of the wheel, which alone holds the manual.
        run(
            *python,
            "-P",
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--log-level",
            "WARN",
            *places,
            HERE / "antiqua.spec",
        )
