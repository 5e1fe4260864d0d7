"""Check a TEI file against a RELAX NG schema. Each problem is listed with its line and its entry."""

import argparse
import sys
from pathlib import Path

from corpus_io.errors import UserError
from corpus_io.readers import load
from corpus_io.validation import validate
from corpus_io.validation.schemas import download_schema, find_schema, schema_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--schema",
        type=Path,
        metavar="RNG",
        help="a schema, or a folder that holds it (default: Lex-0 or tei_all, as the file needs)",
    )
    source.add_argument("--download", action="store_true", help="fetch a missing schema from its publisher")


def _schema_path(arguments: argparse.Namespace, xml: bytes) -> Path:
    given: Path | None = arguments.schema
    if given and not given.is_dir():
        return given
    schema = schema_for(xml)
    if found := find_schema(schema, given):
        return found
    if arguments.download:
        print(f"Downloading {schema.address}", file=sys.stderr)
        return download_schema(schema)
    where = f"is not in {given}" if given else "is not installed"
    raise UserError(f"{schema.title} ({schema.file_names[0]}) {where}. Use --schema RNG or --download.")


def run(arguments: argparse.Namespace) -> int:
    xml = load(arguments.file).data
    schema = _schema_path(arguments, xml)
    problems = validate(xml, schema)
    for message, line, entry_id in problems:
        print(f"{arguments.file}, line {line}{f', entry {entry_id}' if entry_id else ''}: {message}")
    if not problems:
        print(f"{arguments.file}: valid against {schema.name}")
    return int(bool(problems))
