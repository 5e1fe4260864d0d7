"""What every benchmark needs: the shared books, the scorer, and tables."""

import importlib.util
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from tests.shared_data import DATA


def unpacked(archive):
    """The folder that holds an archive's files, such as `books/dta-dev.tar.xz`. It is unpacked once."""
    folder = Path(tempfile.gettempdir()) / "antiqua-benchmarks" / Path(archive).name
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        partial = Path(tempfile.mkdtemp(dir=folder.parent))
        with tarfile.open(DATA / archive) as files:
            files.extractall(partial, filter="data")
        partial.rename(folder)
    return folder


def books(name):
    """The books of `dta-dev` or `dta-train`."""
    return sorted(unpacked(f"books/{name}.tar.xz").rglob("*.xml"))


@cache
def scorer():
    """The module score.py, which lies beside the data."""
    spec = importlib.util.spec_from_file_location("score", DATA.parent / "score.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def print_table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
