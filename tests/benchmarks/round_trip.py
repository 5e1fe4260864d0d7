"""Tag every book of dta-dev, and check that only valid tags were added and that a second run adds none."""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.benchmarks.support import books, print_table
from tests.shared_data import DATA

_TAG = re.compile(rb"</?foreign[^>]*>")


def _tag(inputs, folder):
    subprocess.run(
        [sys.executable, "-m", "app", "tag", *inputs, "-o", folder], check=True, capture_output=True
    )
    return [folder / path.name for path in inputs]


def _errors(paths):
    """By file, line and message. Columns move when tags are added."""
    report = subprocess.run(
        ["jing", DATA / "schemas/tei_all.rng", *paths], capture_output=True, text=True
    ).stdout
    return Counter(re.findall(r"([^/]+:\d+):\d+: (.*)", report))


def _only_adds_tags(source, result):
    kept = iter(_TAG.findall(result))
    return _TAG.sub(b"", source) == _TAG.sub(b"", result) and all(tag in kept for tag in _TAG.findall(source))


def main():
    sources = books("dta-dev")
    with tempfile.TemporaryDirectory() as folder:
        first = _tag(sources, Path(folder, "first"))
        second = _tag(first, Path(folder, "second"))
        new_errors = (_errors(first) - _errors(sources)).total()
        before, once, twice = ([path.read_bytes() for path in paths] for paths in (sources, first, second))
    added = b"".join(once).count(b"<foreign") - b"".join(before).count(b"<foreign")
    stable = sum(one == other for one, other in zip(once, twice, strict=True))
    print_table(
        "Tagging TEI",
        ["books", "elements added", "only tags were added", "second run the same", "new errors by Jing"],
        [[len(sources), added, sum(map(_only_adds_tags, before, once)), stable, new_errors]],
    )


if __name__ == "__main__":
    main()
