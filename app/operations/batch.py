"""Convert files one by one or on all cores. A bad file is reported, and the rest go on."""

import os
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from app.operations import exporting, locating, tagging
from app.operations.exporting import ExportOptions, Format
from app.operations.opening import corpus_books, find_inputs, is_project, open_document
from app.operations.pool import Failure, on_all_cores
from app.operations.resuming import Receipt
from corpus_io.atomic import write_atomically
from corpus_io.document import Document, Kind
from corpus_io.errors import UserError, file_error, naming_file
from corpus_io.project.store import SUFFIX
from corpus_io.writers.table import COLUMNS_WITH_CONTEXT, csv_bytes

SPAN_TABLE = "all-spans.csv"


@dataclass(frozen=True)
class Conversion:
    export: ExportOptions
    predict: bool
    kind: Kind | None = None
    matrix: str | None = None
    model: Path | None = None
    encoding: str = ""
    ignore_markup: bool = False
    overwrite_source: bool = False
    resume: bool = False  # skip what an earlier run has written from the same input and options


class Job(NamedTuple):
    source: Path
    target: Path
    in_corpus: tuple[Path, int] | None = None  # the project, and the book's number there


class Outcome(NamedTuple):
    source: Path
    notices: list[str]
    error: str = ""
    reminder: str = ""  # of corrections that are not in the source
    was_done: bool = False
    span_rows: bytes = b""  # for a corpus's table


def jobs_for(folder: Path, inputs: list[Path], suffix: str) -> list[Job]:
    """Where each input goes. Subfolders are kept."""
    jobs: dict[Path, Job] = {}
    for given in inputs:
        for path, relative, in_corpus in _sources_of(given, folder):
            name = relative.name.removesuffix(".xz").removesuffix(SUFFIX)
            job = Job(path, (folder / relative.with_name(name)).with_suffix(suffix), in_corpus)
            if in_corpus and (job.target in jobs or job.target.name == SPAN_TABLE):  # a.xml beside a.txt
                job = job._replace(target=job.target.with_name(relative.name + suffix))
            if (other := jobs.setdefault(job.target, job)) != job:
                raise file_error(job.target, f"both {other.source} and {path} would be written here")
    return list(jobs.values())


def _sources_of(given: Path, output: Path) -> Iterator[tuple[Path, Path, tuple[Path, int] | None]]:
    """Earlier results inside a folder are no input."""
    if books := corpus_books(given):
        root = Path(os.path.commonpath([book.path.parent for book in books]))
        yield from ((book.path, book.path.relative_to(root), (given, book.id)) for book in books)
        return
    is_nested = given.is_dir() and given.resolve() in output.resolve().parents
    for path in find_inputs([given]):
        if not (is_nested and output.resolve() in path.resolve().parents):
            yield path, path.relative_to(given) if given.is_dir() else Path(path.name), None


def create_folders(jobs: list[Job]) -> None:
    for folder in {job.target.parent for job in jobs}:
        with naming_file(folder, "created"):
            folder.mkdir(parents=True, exist_ok=True)


def _labelled(job: Job, conversion: Conversion) -> Document:
    needs_entries = conversion.model or conversion.export.format == Format.LEX0
    path, book = job.in_corpus or (job.source, None)
    document = open_document(
        path, conversion.kind or (Kind.DICTIONARY if needs_entries else None), book, conversion.encoding
    )
    if conversion.matrix:
        document.settings["chosen_matrix"] = conversion.matrix
    if conversion.model:
        document.settings["model"] = str(conversion.model)
    if conversion.ignore_markup:
        tagging.forget_labels(document)
    if conversion.predict:
        tagging.tag_document(document, use_markup=not conversion.ignore_markup)
    elif document.kind == Kind.DICTIONARY and not document.entries():
        for runs in tagging.entry_layout(document):
            tagging.apply_prediction(document, runs)
    return document


def convert(conversion: Conversion, job: Job) -> Outcome:
    source, target, in_corpus = job
    is_plain_file = not (in_corpus or is_project(source))
    reminder = _reminder(source) if is_plain_file else ""
    receipt = (
        Receipt(source, target, conversion, conversion.model) if conversion.resume and is_plain_file else None
    )
    if receipt and receipt.is_kept():
        return Outcome(source, [], reminder=reminder, was_done=True)
    try:
        document = _labelled(job, conversion)
        if exporting.is_same_file(document.source.path, target) and not conversion.overwrite_source:
            raise file_error(target, "is the source. Choose another name, or give --overwrite-source.")
        notices = exporting.save(exporting.render(document, conversion.export), target)
    except UserError as error:
        return Outcome(source, [], str(error))
    if receipt:
        receipt.keep()
    table = (
        exporting.render(document, replace(conversion.export, format=Format.CSV)).data if in_corpus else b""
    )
    return Outcome(
        source, [*document.source.notices, *notices], reminder=reminder, span_rows=table.partition(b"\n")[2]
    )


def _reminder(source: Path) -> str:
    beside = locating.place_beside(source)
    project = (locating.corpus_holding(source) or (beside if beside.exists() else None,))[0]
    advice = "Give that file as the input to include them."
    return f"Your corrections are in {project.name}. {advice}" if project else ""


def convert_all(
    jobs: list[Job], conversion: Conversion, workers: int | None, stop: threading.Event | None = None
) -> Iterator[Outcome]:
    if len(jobs) == 1:
        yield convert(conversion, jobs[0])
        return
    for job, result in on_all_cores(partial(convert, conversion), jobs, workers, stop):
        yield Outcome(job.source, [], result.about(job.source)) if isinstance(result, Failure) else result


def write_span_table(folder: Path, outcomes: list[Outcome]) -> None:
    rows = (outcome.span_rows for outcome in sorted(outcomes))
    write_atomically(folder / SPAN_TABLE, b"".join([csv_bytes(COLUMNS_WITH_CONTEXT, ()), *rows]))
