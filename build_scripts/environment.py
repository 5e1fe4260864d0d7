"""Set up what a checkout needs: system packages, and a Python environment in .venv.

This runs before anything is installed, so it uses only the standard library.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Collection
from pathlib import Path

from app.operations import system_libraries

ROOT = Path(__file__).parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")


def install_system_packages(packages: Collection[str]) -> bool:
    """With apt, where this user may use it. Returns whether they are there now."""
    if not shutil.which("apt-get") or sys.platform != "linux":
        return False
    as_root = [] if os.geteuid() == 0 else ["sudo"] if shutil.which("sudo") and sys.stdin.isatty() else None
    if as_root is None:
        return False
    print(f"Installing system packages: {' '.join(packages)}", file=sys.stderr)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False)
    return subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages]).returncode == 0


def prepare_system() -> None:
    missing = system_libraries.missing(with_x11=True)
    # Fonts come along on a machine so bare that it lacks these libraries.
    if missing and not install_system_packages([*missing.values(), "fonts-junicode", "fonts-noto-core"]):
        sys.exit(system_libraries.advice(missing))
    if not importlib.util.find_spec("ensurepip") and not install_system_packages(["python3-venv"]):
        sys.exit("Python's venv module is needed. On Debian and Ubuntu: sudo apt-get install python3-venv")


def prepare(extra: str = "") -> None:
    """Does nothing, and needs no network, while pyproject.toml is as it was last time."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 (this is the one place that older Pythons reach)
        sys.exit("Antiqua needs Python 3.11 or newer.")
    prepare_system()
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Antiqua's Python packages in {VENV}. This takes a minute.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(VENV, with_pip=True)
    project = f".[{extra}]" if extra else "."
    if subprocess.run(
        [PROGRAMS / "python", "-m", "pip", "install", "-q", "-e", project], cwd=ROOT
    ).returncode:
        sys.exit("The packages could not be installed. pip's message above says why.")
    stamp.write_text(wanted)
