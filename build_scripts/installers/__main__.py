"""Build an installer into dist/. docs/installation.md says what each needs."""

import argparse
import sys
from pathlib import Path

from build_scripts.environment import prepare_system
from build_scripts.installers import linux, macos, windows
from build_scripts.installers.build import Build

TARGETS = {
    "deb": linux.deb,
    "portable": linux.portable,
    "windows": windows.installer,
    "macos": macos.disk_image,
}


def main() -> None:
    parser = argparse.ArgumentParser("python3 -m build_scripts.installers", description=__doc__)
    parser.add_argument("targets", nargs="+", choices=TARGETS, metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--full", action="store_true", help="with CPU torch and the encoder, for `thorough`")
    parser.add_argument(
        "--schemas", type=Path, metavar="DIR", help="default: download them from their publishers"
    )
    parser.add_argument(
        "--fonts", type=Path, metavar="DIR", default=Path("/usr/share/fonts"), help="default: %(default)s"
    )
    arguments = parser.parse_args()
    prepare_system()  # PyInstaller bundles only the libraries that it finds
    builds: dict[str, Build] = {}
    for target in arguments.targets:
        system = {"windows": "win32", "macos": "darwin"}.get(target, "linux")
        if system != sys.platform and (system, sys.platform) != ("win32", "linux"):
            parser.error(f"{target} cannot be built on this system")
        if system not in builds:
            builds[system] = Build(system, arguments.full, arguments.schemas, arguments.fonts)
            builds[system].freeze(windows.python_under_wine if system != sys.platform else Build.own_python)
        result = TARGETS[target](builds[system])
        print(f"{result} ({result.stat().st_size / 10**6:.0f} MB)")


if __name__ == "__main__":
    main()
