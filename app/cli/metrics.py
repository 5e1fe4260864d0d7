"""Measure code-switching: the M-index, the I-index, the normalised I-index and burstiness.

TEI and plain text are tagged first, keeping their labels. Span JSONL and CoNLL are counted as given.
"""

import argparse
import json
import sys
from pathlib import Path

from app.operations import measuring
from app.operations.opening import find_inputs
from models.switching.counts import Counts, count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help="files, folders or projects")
    parser.add_argument("--json", action="store_true", help="print JSON, with the figures of each file too")


def run(arguments: argparse.Namespace) -> None:
    paths = find_inputs(arguments.inputs)
    total, files = Counts(), []
    for number, path in enumerate(paths, 1):
        if len(paths) > 1:
            print(f"[{number}/{len(paths)}] {path}", file=sys.stderr)
        for document in measuring.open_for_measuring(path):
            name = str(document.source.path)
            for notice in document.source.notices:
                print(f"{name}: {notice}", file=sys.stderr)
            counts = count(document)
            total += counts
            files.append({"file": name, **document.metadata, **measuring.as_json(counts)})
    if arguments.json:
        print(json.dumps({**measuring.as_json(total), "files": files}, indent=2))
    else:
        for title, value in measuring.as_rows(total):
            print(f"{title:19} {value}")
