"""Tag a book of a corpus and enter it in the index."""

from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from app.operations.corpus import bulk, span_table
from app.operations.corpus.folded_text import FoldedText
from app.operations.corpus.span_table import Vocabulary
from app.operations.opening import settle_kind
from app.operations.predictions import is_tagged, predictions_of
from app.operations.tagging import tag_document
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.layer import LANGUAGE
from corpus_io.project.book_index import BookIndex
from corpus_io.project.shelf import Rejection, Shelf
from corpus_io.project.store import Project
from corpus_io.runs import NO_LABEL, Origin, Runs
from models.switching.counts import count


class Facts(NamedTuple):
    title: str
    author: str = ""
    year: str = ""
    words: int = 0
    notices: str = ""


class Entry(NamedTuple):
    facts: dict[str, Any]
    spans: bytes
    counts: dict[str, Any]


class Indexed(NamedTuple):
    """What a worker found, and the state of the project that it found it in."""

    state: object
    entry: Entry
    predictions: list[Runs]
    matrix: str
    rejections: dict[int, Edit]  # by step
    text: tuple[bytes, ...]


def entry_of(document: Document, book: int) -> Entry:
    vocabulary = Vocabulary()
    spans = span_table.to_bytes(span_table.table_of(document, book, vocabulary), vocabulary)
    return Entry(facts_of(document)._asdict(), spans, count(document).to_json())


def facts_of(document: Document) -> Facts:
    author, year = (document.metadata.get(key, "") for key in ("author", "year"))
    words = int((document.is_word & ~document.left_out()).sum())
    return Facts(document.title, author, year, words, " ".join(document.source.notices))


def _state(project: Project, book: int) -> object:
    history = [(step.id, step.edit) for step in project.history(book)]
    return history, Shelf(project).rejections_not_in(book)


def index_book(job: tuple[Path, int]) -> Indexed:
    """Runs in a worker, and only reads the project."""
    path, book = job
    with closing(Project(path)) as project:
        state, earlier = _state(project, book), project.predictions(book)
        document = settle_kind(project.document(book))
        rejections, has_text = Shelf(project).rejections_not_in(book), BookIndex(project).has_text(book)
    if not is_tagged(document):
        tag_document(document)
    predictions = predictions_of(document, earlier)
    edits = _reject(document, book, rejections)
    text = () if has_text else FoldedText.of(document).packed()
    matrix = str(document.settings.get("matrix") or "")
    return Indexed(state, entry_of(document, book), predictions, matrix, edits, text)


def _reject(document: Document, book: int, rejections: list[Rejection]) -> dict[int, Edit]:
    if not rejections:
        return {}
    vocabulary, edits = Vocabulary(), {}
    table = span_table.table_of(document, book, vocabulary)
    rows = table.rows[table.rows["origin"] <= Origin.PREDICTED]
    rows = rows[rows["layer"] == span_table.LAYERS.index(LANGUAGE)]
    for (step, is_undone), own in groupby(rejections, lambda each: (each.step, each.is_undone)):
        keys = [
            vocabulary.labels.number(each.label) << 32 | vocabulary.forms.number(each.form) for each in own
        ]
        targets = rows[np.isin(rows["label"].astype(np.int64) << 32 | rows["form"], keys)]
        for change in bulk.plan(
            "Reject", targets, bulk.Verdict(NO_LABEL), {book: table}, vocabulary
        ).books.values():
            edits[step] = change.edit
            if not is_undone:
                change.edit.apply(document)
    return edits


def store_open_book(project: Project, book: int, document: Document) -> None:
    """A book that lacks predictions, or has never been indexed, is left to `index_book`."""
    index = BookIndex(project)
    if is_tagged(document) and index.has_text(book) and index.facts(book):
        index.store(book, *entry_of(document, book))
    else:
        index.forget_spans(book)


def store(project: Project, book: int, indexed: Indexed) -> None:
    """Nothing is stored if the book has been edited meanwhile. It then stays due."""
    index = BookIndex(project)
    with project.database.transaction():
        if indexed.text:
            index.store_text(book, *indexed.text)
        if _state(project, book) == indexed.state:
            for step, edit in indexed.rejections.items():
                Shelf(project).extend_step(step, book, edit)
            project.store_predictions(book, indexed.predictions, indexed.matrix)
            index.store(book, *indexed.entry)
