"""An open corpus: its books, and the part of its index that is held in memory."""

import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import reduce
from typing import NamedTuple

from app.operations.corpus import indexing, span_table
from app.operations.corpus.indexing import Facts
from app.operations.corpus.shelving import Shelving
from app.operations.corpus.span_table import SpanTable, Vocabulary
from app.operations.pool import Failure, on_all_cores
from corpus_io.errors import UserError
from corpus_io.project.book_index import BookIndex, Piece, Stamp
from corpus_io.project.shelf import Shelf
from corpus_io.project.store import Project

_KEPT_PATCHES = 8  # so many bulk changes to a book can be undone without loading it
_MOST_COMPACTED = 8  # books at a time


class Done(NamedTuple):
    book: int
    problem: str = ""


class Corpus:
    """It holds no connection of its own: each thread brings its `Project`."""

    def __init__(self, project: Project, *, adding: bool) -> None:
        shelving = Shelving(project)
        shelving.run(adding=adding)
        self.path, self.folder = project.path, Shelf(project).folder
        self.notices, self.file_states = shelving.notices, shelving.states
        self.books = {book.id: book for book in sorted(project.books(), key=lambda book: book.path)}
        self.problems: dict[int, str] = {}  # why a book cannot be read
        self.facts = {id: Facts(book.path.stem) for id, book in self.books.items()}
        self.tables: dict[int, SpanTable] = {}  # only those that are true now
        self.vocabulary = Vocabulary()
        self._stamps: dict[int, Stamp] = {}
        self._decoded: dict[int, dict[bytes, SpanTable]] = {}
        self._open_books: set[int] = set()
        self._put_off: set[int] = set()
        self._lock = threading.Lock()
        self.sync(project)

    def sync(self, project: Project) -> None:
        """Follow every edit, undo and newly tagged book, whoever made it."""
        index, crowded = BookIndex(project), []
        for book, stamp in index.stamps().items():
            if book in self.books and stamp != self._stamps.get(book):
                pieces = index.pieces(book)
                with project.decoding():
                    self._take(book, pieces)
                    self.facts[book] = Facts(**index.facts(book) or self.facts[book]._asdict())
                self._stamps[book] = stamp
                if len(pieces) > 2 * _KEPT_PATCHES:
                    crowded.append((book, pieces[:-_KEPT_PATCHES]))
        if crowded:
            with suppress(UserError), project.database.transaction():  # only a saving of time
                for book, pieces in crowded[:_MOST_COMPACTED]:
                    if index.pieces(book)[: len(pieces)] == pieces:
                        data = span_table.to_bytes(self._combined(book, pieces), self.vocabulary)
                        index.replace_up_to(book, Piece(pieces[-1].step, data))

    def _take(self, book: int, pieces: list[Piece]) -> None:
        known = self._decoded.get(book, {})
        self._decoded[book] = {
            data: known.get(data) or span_table.from_bytes(data, self.vocabulary) for _, data in pieces
        }
        if pieces:
            self.tables[book] = self._combined(book, pieces)
        else:
            self.tables.pop(book, None)

    def _combined(self, book: int, pieces: list[Piece]) -> SpanTable:
        tables = [self._decoded[book][piece.data] for piece in pieces]
        return SpanTable(reduce(span_table.patched, (table.rows for table in tables)), tables[0].matrices)

    def set_open(self, *books: int) -> None:
        """Background work adds no edit to a book that is on screen, or on its way there."""
        with self._lock:
            self._open_books, self._put_off = set(books), set()

    def due(self) -> list[int]:
        """The books to be tagged or indexed. Edits to an open book are entered when it is closed."""
        followed = {book for book in self._open_books if self.facts[book].words}
        settled = self.tables.keys() | self.problems.keys() | self._put_off | followed
        return [book for book in self.books if book not in settled]

    def index(self, books: list[int], stop: threading.Event | None = None) -> Iterator[Done]:
        """On all cores. Each book is saved as it is finished, so the work can be resumed. Then `sync`."""
        jobs = [(self.path, book) for book in books]
        with closing(Project(self.path)) as project:
            for (_, book), result in on_all_cores(indexing.index_book, jobs, stop=stop):
                if isinstance(result, Failure):
                    yield Done(book, result.about(self.books[book].path))
                    continue
                with self._lock:
                    if result.rejections and book in self._open_books:
                        self._put_off.add(book)
                    else:
                        indexing.store(project, book, result)
                yield Done(book)
