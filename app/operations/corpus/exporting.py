"""Write every book of a corpus into a new folder, and show beforehand what that changes."""

import secrets
import shutil
import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from app.operations import batch, exporting
from app.operations.batch import Conversion, Outcome
from app.operations.corpus.corpus import Corpus
from app.operations.exporting import ExportOptions, Format
from app.operations.opening import open_document
from corpus_io.errors import file_error, naming_file
from models.progress import Progress

_MOST_LINES = 60
_LONGEST_LINE = 300


class Exported(NamedTuple):
    folder: Path
    books: int
    errors: list[str]
    notices: list[str]  # each once, with the files that it is about


def check_target(corpus: Corpus, folder: Path) -> None:
    if folder.resolve().is_relative_to(corpus.folder.resolve()):
        raise file_error(folder, "is inside the corpus, where the export would count as new books.")
    with naming_file(folder, "read"):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise file_error(folder, "exists already. Choose a new name, so that nothing is overwritten.")


def export_corpus(
    corpus: Corpus, folder: Path, options: ExportOptions, stop: threading.Event
) -> Iterator[Progress | Exported]:
    """The folder appears when it is complete, or not at all."""
    check_target(corpus, folder)
    partial, outcomes = folder.with_name(f".{secrets.token_hex(6)}.partial"), list[Outcome]()
    try:
        with naming_file(folder, "created"):
            partial.mkdir(parents=True)
        jobs = batch.jobs_for(partial, [corpus.path], options.format.suffix)
        batch.create_folders(jobs)
        for outcome in batch.convert_all(jobs, Conversion(options, predict=False), None, stop):
            outcomes.append(outcome)
            yield Progress(f"Exporting {len(outcomes)} of {len(jobs)}", len(outcomes), len(jobs))
        if stop.is_set():
            return
        batch.write_span_table(partial, outcomes)
        with naming_file(folder, "created"):
            if folder.exists():
                folder.rmdir()
            partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    errors = [outcome.error for outcome in outcomes if outcome.error]
    yield Exported(folder, len(outcomes) - len(errors), errors, _notices(outcomes))


def _notices(outcomes: list[Outcome]) -> list[str]:
    about: dict[str, list[str]] = {}
    for outcome in outcomes:
        for notice in outcome.notices:
            about.setdefault(notice, []).append(outcome.source.name)
    return [
        f"{len(files)} books: {notice}" if len(files) > 1 else f"{files[0]}: {notice}"
        for notice, files in about.items()
    ]


def preview(project: Path, book: int, options: ExportOptions) -> str:
    """The lines of a TEI file that change, or else the opening of the new file."""
    document = open_document(project, book=book)
    source, data = document.source, exporting.render(document, options).data
    if not (options.format == Format.TEI and source.markup):
        lines = data[: _MOST_LINES * _LONGEST_LINE].decode("utf-8-sig", "ignore").splitlines()
        return "\n".join(line[:_LONGEST_LINE] for line in lines[:_MOST_LINES])
    old, new = (each.decode(source.encoding, "replace").split("\n") for each in (source.data, data))
    changes = (
        (number, *pair) for number, pair in enumerate(zip(old, new, strict=False), 1) if len({*pair}) > 1
    )
    shown = [_change(*each) for each in islice(changes, _MOST_LINES)]
    more = sum(1 for _ in changes)
    ending = [f"… and {more:,} more lines change."] if more else []
    return "\n\n".join(shown + ending) or "Nothing changes in this file."


def _change(number: int, old: str, new: str) -> str:
    same = next(
        (place for place, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), len(old)
    )
    start = max(same - 30, 0)
    old, new = (_excerpt(line, start) for line in (old, new))
    return f"Line {number:,}\n− {old}\n+ {new}"


def _excerpt(line: str, start: int) -> str:
    end = start + _LONGEST_LINE
    return "…" * bool(line[:start].strip()) + line[start:end].strip() + "…" * (end < len(line))
