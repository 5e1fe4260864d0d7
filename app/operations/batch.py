"""Convert files one by one or on all cores. A bad file is reported, and the rest go on."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from app.operations import exporting, tagging
from app.operations.exporting import ExportOptions
from app.operations.opening import find_inputs, open_document
from corpus_io.document import Document, Kind
from corpus_io.errors import UserError, file_error
from corpus_io.project.store import SUFFIX


@dataclass(frozen=True)
class Conversion:
    export: ExportOptions
    predict: bool
    kind: Kind | None = None
    matrix: str | None = None
    model: Path | None = None
    ignore_markup: bool = False
    overwrite_source: bool = False


class Outcome(NamedTuple):
    source: Path
    notices: list[str]
    error: str = ""


def targets_in(folder: Path, inputs: list[Path], suffix: str) -> dict[Path, Path]:
    """Where each input goes. Subfolders are kept, and earlier results inside `folder` are no input."""
    sources: dict[Path, Path] = {}
    for given in inputs:
        nested = given.is_dir() and folder.resolve() != given.resolve()
        for path in find_inputs([given]):
            if (
                nested
                and folder.resolve() in path.resolve().parents
                and given.resolve() in folder.resolve().parents
            ):
                continue
            relative = path.relative_to(given) if given.is_dir() else Path(path.name)
            name = relative.name.removesuffix(".xz").removesuffix(SUFFIX)
            target = (folder / relative.with_name(name)).with_suffix(suffix)
            if sources.setdefault(target, path) != path:
                raise file_error(target, f"both {sources[target]} and {path} would be written here")
    return {path: target for target, path in sources.items()}


def _labelled(source: Path, conversion: Conversion) -> Document:
    needs_entries = conversion.model or conversion.export.format == exporting.Format.LEX0
    document = open_document(source, conversion.kind or (Kind.DICTIONARY if needs_entries else None))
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


def convert(source: Path, target: Path, conversion: Conversion) -> Outcome:
    try:
        document = _labelled(source, conversion)
        if exporting.is_same_file(document.source.path, target) and not conversion.overwrite_source:
            raise file_error(target, "is the source. Choose another name, or give --overwrite-source.")
        notices = document.source.notices + exporting.save(
            exporting.render(document, conversion.export), target
        )
    except UserError as error:
        return Outcome(source, [], str(error))
    if (project := source.with_name(source.name + SUFFIX)).exists():
        notices.append(
            f"Your corrections are in {project.name}. Give that file as the input to include them."
        )
    return Outcome(source, notices)


def convert_all(targets: dict[Path, Path], conversion: Conversion, jobs: int | None) -> Iterator[Outcome]:
    workers = min(jobs or os.cpu_count() or 1, len(targets))
    if workers <= 1:
        yield from (convert(source, target, conversion) for source, target in targets.items())
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        futures = [pool.submit(convert, source, target, conversion) for source, target in targets.items()]
        yield from (future.result() for future in as_completed(futures))
    finally:
        pool.shutdown(cancel_futures=True)
