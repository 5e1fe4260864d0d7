"""The licences of everything that a frozen Antiqua holds."""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_PREFACE = """Antiqua is under the MIT licence, and its models under CC BY-SA 4.0.
It comes with the works below.

Qt and PySide6 are under the GNU LGPL 3. They are shared libraries here, which you may replace.
Their source is at https://download.qt.io/official_releases/.
The TEI P5 schema is by the TEI Consortium (CC BY 3.0 or BSD 2-clause).
The TEI Lex-0 schema is by the DARIAH Working Group on Lexical Resources (BSD 3-clause).
The full edition's encoder, XLM-RoBERTa, is by Facebook AI (MIT).
The fonts are under the SIL Open Font Licence, which lies beside them in resources/fonts.
"""
_LICENCE_NAMES = ("licen", "copying", "notice", "thirdparty")


def _of_python_packages(modules: set[str]) -> Iterator[tuple[str, str]]:
    names = {
        name
        for module, names in metadata.packages_distributions().items()
        if module in modules
        for name in names
    }
    for package in map(metadata.distribution, sorted(names, key=str.lower)):
        stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
        files = [file for file in package.files or () if file.name.lower().startswith(_LICENCE_NAMES)]
        texts = [
            Path(str(file.locate())).read_text("utf-8", "replace")
            for file in files
            if ".py" not in file.suffix
        ]
        yield f"{package.name} {package.version}", "\n\n".join([*stated, *texts])


def _of_system_libraries(libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    patterns = [f"*/{Path(path).name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    if sys.platform == "linux" and patterns:
        owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
        notes = {Path("/usr/share/doc", line.split(":")[0], "copyright") for line in owners.splitlines()}
        yield from (
            (path.parent.name, path.read_text("utf-8", "replace")) for path in sorted(notes) if path.exists()
        )
    for name in ("LGPL-3", "LGPL-2.1", "GPL-3", "Apache-2.0"):
        if (path := Path("/usr/share/common-licenses", name)).exists():
            yield name, path.read_text("utf-8")


def write_licences(target: Path, modules: Iterable[str], libraries: Iterable[str]) -> None:
    python = [
        *Path(sys.base_prefix).glob("LICENSE*.txt"),
        *Path(sys.base_prefix).glob("lib/python3*/LICENSE.txt"),
    ]
    sections = [
        *(("Python", path.read_text("utf-8", "replace")) for path in python[:1]),
        *_of_python_packages({module.partition(".")[0] for module in modules}),
        *_of_system_libraries(libraries),
    ]
    target.write_text(
        _PREFACE + "".join(f"\n\n{'=' * 20} {name}\n\n{text}" for name, text in sections), "utf-8"
    )
