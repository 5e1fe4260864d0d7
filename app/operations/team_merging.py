"""Merge project files: into an open project, or into a new file."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from app.operations import locating
from app.operations.opening import is_project, open_project, settle_kind
from app.operations.predictions import predictions_of
from app.operations.session import Session
from app.operations.table import Table
from app.operations.tagging import apply_prediction
from app.operations.team_reports import Pair, report
from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.errors import file_error
from corpus_io.layer import LAYOUT
from corpus_io.project.shelf import is_corpus
from corpus_io.project.store import FIRST_BOOK, SUFFIX, Project
from corpus_io.readers import read_source
from corpus_io.runs import Runs
from corpus_io.source import Source
from corpus_io.team.assignments import ASSIGNMENT
from corpus_io.team.conflicts import open_conflicts
from corpus_io.team.lineage import Learnt, Lineage, store_learnt
from corpus_io.team.merging import Merger
from models.agreement import agreement


class Copy(NamedTuple):
    path: Path
    source: Source
    lineage: Lineage
    predictions: list[Runs]


class Merged(NamedTuple):
    edit: Edit
    learnt: Learnt
    tables: list[Table]
    conflicts: int
    document: Document

    @property
    def has_news(self) -> bool:
        return bool(self.learnt.deeds or self.learnt.turns)


def read_copy(path: Path, book: int | None = None) -> Copy:
    """It opens the project by itself, so it may run in any thread. `book` is needed for a corpus."""
    if not is_project(path):
        raise file_error(path, f"is not a project. Choose the files that end in {SUFFIX}.")
    with closing(open_project(path)) as project:
        if book is None and is_corpus(project):
            raise file_error(
                path,
                "is the project of a whole folder, and only single books are merged. "
                "Open one of its books in the window, and hand out and merge from the Team menu.",
            )
        book = book or FIRST_BOOK
        return Copy(path, project.source(book), Lineage.read(project, book), project.predictions(book))


def _title(copy: Copy, copies: Sequence[Copy]) -> str:
    is_unique = [each.path.name for each in copies].count(copy.path.name) == 1
    return copy.path.stem if is_unique else f"{copy.path.absolute().parent.name}/{copy.path.stem}"


def merge(mine: Copy, others: Sequence[Copy]) -> Merged:
    """Nothing is written."""
    blank = settle_kind(read_source(mine.source))
    for other in others:
        is_same = other.source.digest == mine.source.digest
        is_read_alike = other.source.encoding == mine.source.encoding
        if not (is_same and (is_read_alike or read_source(other.source).text == blank.text)):
            cause = "another encoding of the text" if is_same else "another text, or another version of it"
            raise file_error(
                other.path,
                f"was made from {cause} than {mine.path.name}, so the two cannot be merged. "
                "For a newer version, use File > Carry over work from an older version.",
            )
    copies, pairs = [mine, *others], dict[object, Pair]()
    merger = Merger(blank, mine.lineage, _title(mine, copies))
    for other in others:
        own, theirs = merger.add(other.lineage, _title(other, copies))
        layers = (*layers_of(merger.result), *[LAYOUT] * (merger.result.kind == Kind.DICTIONARY))
        for (name, first), (other_name, second) in product(own.documents.items(), theirs.documents.items()):
            for layer in layers:
                if found := agreement(first, second, layer):
                    pairs.setdefault(
                        (*sorted((name, other_name)), layer), Pair(name, other_name, layer, found)
                    )
    authors = dict.fromkeys(
        deed.author for deed in merger.learnt.deeds if ASSIGNMENT not in deed.edit.settings_after
    )
    edit = merger.edit(f"Merge the work of {', '.join(authors) or 'other copies'}")
    tables = report(list(pairs.values()), mine.lineage.standing())
    return Merged(edit, merger.learnt, tables, len(open_conflicts(merger.result)), merger.result)


def saved_project(session: Session) -> Project:
    session.save()
    if not session.project:
        session.save_elsewhere(locating.place_beside(session.document.source.path))
    assert session.project
    return session.project


def apply_merge(session: Session, merged: Merged) -> None:
    """As one step. It is planned again, so that undo returns to what the model had predicted."""
    edit = merged.edit.replanned(session.document)
    session.apply_across(
        edit.name, {session.book: edit}, lambda project, step: store_learnt(project, step, merged.learnt)
    )


def require_new(path: Path) -> None:
    if path.exists():
        raise file_error(path, "exists already, and may hold someone's work. Choose another name.")


def merge_files(paths: Sequence[Path], target: Path, author: str) -> Merged:
    """The new project is the first one with one more step, and belongs to no annotator."""
    if not is_project(target):
        raise file_error(target, f"must end in {SUFFIX}, since the result is a project.")
    require_new(target)
    mine, *others = copies = list(map(read_copy, paths))
    merged = merge(mine, others)
    document, edit = merged.document, merged.edit
    if assignment := document.settings.pop(ASSIGNMENT, None):
        edit = replace(
            edit,
            settings_before={**edit.settings_before, ASSIGNMENT: assignment},
            settings_after={**edit.settings_after, ASSIGNMENT: None},
        )
    for copy in reversed(copies):
        for runs in copy.predictions:
            apply_prediction(document, runs)

    def fill(project: Project) -> None:
        mine.lineage.write(project)
        store_learnt(project, project.record(edit.name, author, {FIRST_BOOK: edit}), merged.learnt)
        project.store_predictions(FIRST_BOOK, predictions_of(document, ()))

    Project.create(target, mine.source, fill).close()
    return merged
