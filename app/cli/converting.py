"""What `tag` and `export` share."""

import argparse
import sys
from pathlib import Path
from typing import Any

from app.operations import batch
from app.operations.exporting import Corrections, ExportOptions, Format, format_for
from app.operations.opening import corpus_books
from corpus_io.document import Kind
from corpus_io.errors import file_error
from corpus_io.languages import canonical, is_code


def _language(code: str) -> str:
    if not is_code(canonical(code)):
        raise argparse.ArgumentTypeError(f"{code!r} is no language code, such as de or la")
    return canonical(code)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise argparse.ArgumentTypeError(f"{name!r} is no encoding, such as utf-8 or cp1252") from error
    return name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="TEI, text, JSONL, a project or a folder")
    add("-o", "--output", required=True, metavar="OUT", help="a file, or a folder for several inputs")
    add("--format", choices=[each.value for each in Format], help="default: by OUT's ending; .xml is tei")
    add("--as", dest="kind", choices=[each.value for each in Kind], help="default: guessed")
    add("--matrix", type=_language, metavar="CODE", help="a book's main language; default: read or detected")
    add("--encoding", type=_encoding, metavar="NAME", help="of plain text; default: detected")
    add("--reviewed-only", action="store_true", help="leave out predictions that nobody has accepted")
    add("--on-elements", action="store_true", help="put xml:lang on an element that a checked span fills")
    add(
        "--corrections",
        choices=[each.value for each in Corrections],
        default=Corrections.CHOICE.value,
        help="of the text: keep both readings where TEI can (default), apply them, or omit them",
    )
    add("--overwrite-source", action="store_true", help="allow OUT to be the source itself")
    add("--jobs", type=int, metavar="N", help="how many files at a time; default: one for each core")


def run(arguments: argparse.Namespace, **prediction: Any) -> int:
    inputs, output = arguments.inputs, Path(arguments.output)
    has_corpus = any(map(corpus_books, inputs))
    if has_corpus and not output.is_dir() and output.suffix.lower() in (each.suffix for each in Format):
        raise file_error(output, "is the name of a file, but a corpus is written to a folder.")
    is_many = has_corpus or len(inputs) > 1 or inputs[0].is_dir()
    to_folder = is_many or output.is_dir() or arguments.output.endswith(("/", "\\"))
    chosen = Format(arguments.format) if arguments.format else Format.TEI if to_folder else format_for(output)
    jobs = batch.jobs_for(output, inputs, chosen.suffix) if to_folder else [batch.Job(inputs[0], output)]
    if to_folder:
        batch.create_folders(jobs)
    conversion = batch.Conversion(
        ExportOptions(
            chosen, arguments.reviewed_only, arguments.on_elements, Corrections(arguments.corrections)
        ),
        kind=arguments.kind and Kind(arguments.kind),
        matrix=arguments.matrix,
        encoding=arguments.encoding or "",
        overwrite_source=arguments.overwrite_source,
        resume=is_many,
        **prediction,
    )
    outcomes = []
    for outcome in batch.convert_all(jobs, conversion, arguments.jobs):
        outcomes.append(outcome)
        _report(outcome, f"[{len(outcomes)}/{len(jobs)}]" if to_folder else "")
    for reminder in sorted({outcome.reminder for outcome in outcomes} - {""}):
        print(reminder, file=sys.stderr)
    if has_corpus:
        batch.write_span_table(output, outcomes)
    failures = sum(bool(outcome.error) for outcome in outcomes)
    if failures and len(jobs) > 1:
        print(f"antiqua: {failures} of {len(jobs)} files could not be written", file=sys.stderr)
    return int(failures > 0)


def _report(outcome: batch.Outcome, progress: str) -> None:
    lines = [f"{outcome.source}: {notice}" for notice in outcome.notices]
    if outcome.error:
        lines.append(f"antiqua: {outcome.error}")
    elif progress:
        lines.append(f"{progress} {outcome.source}{' (done earlier)' * outcome.was_done}")
    for line in lines:
        print(line, file=sys.stderr)
