"""A project: its own copy of each source, and every edit made to them, which is also the undo history."""

import json
import os
import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.errors import UserError, file_error, naming_file
from corpus_io.project.database import DamagedProject, Database
from corpus_io.readers import read_source
from corpus_io.runs import ROW, Origin, Runs
from corpus_io.source import Source

SUFFIX = ".antiqua"
FIRST_BOOK = 1


class ChangedElsewhere(UserError):
    """Another window has edited the project since this one last read it."""


class Book(NamedTuple):
    id: int
    path: Path
    digest: str


class Step(NamedTuple):
    """What one undo takes back. It may touch many books."""

    id: int
    name: str
    edits: dict[int, Edit]


class Project:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.database = Database(path, create=create)
        self._revision = self._stored_revision()

    @classmethod
    def create(cls, path: Path, source: Source | None = None) -> "Project":
        """The file appears whole or not at all, and never replaces another."""
        partial = path.with_name(f".{secrets.token_hex(6)}.partial")
        try:
            with naming_file(path, "created"):
                partial.touch()
            with closing(cls(partial, create=True)) as project:
                if source:
                    project.add_book(source)
            if path.exists():
                raise ChangedElsewhere(f"{path}: has just been created in another window.")
            with naming_file(path, "created"):
                partial.rename(path)
        finally:
            if partial.exists():
                partial.unlink()
        return cls(path)

    def close(self) -> None:
        self.database.close()

    # Books

    def add_book(self, source: Source) -> int:
        try:
            path = Path(os.path.relpath(source.path, self.path.parent))
        except ValueError:  # on another Windows drive
            path = source.path.absolute()
        with self.database.transaction() as sql:
            book = sql.execute(
                "INSERT INTO books VALUES (NULL, ?, ?)", (json.dumps(path.as_posix()), source.digest)
            )
            data = zlib.compress(source.data, 1)
            sql.execute("INSERT INTO sources VALUES (?, ?, ?)", (book.lastrowid, source.origins, data))
        return book.lastrowid or 0

    def books(self) -> list[Book]:
        """Paths are relative to the project, so a folder can be moved with the project in it."""
        rows = self.database.rows("SELECT id, path, digest FROM books ORDER BY id")
        folder = self.path.parent
        return [
            Book(id, Path(os.path.normpath(folder / json.loads(path))), digest) for id, path, digest in rows
        ]

    def source(self, book: int) -> Source:
        [path] = [each.path for each in self.books() if each.id == book]
        with self._decoding():
            [(origins, data)] = self.database.rows("SELECT origins, data FROM sources WHERE book = ?", book)
            return Source(path, zlib.decompress(data), origins=origins)

    def edits(self, book: int) -> list[Edit]:
        query = "SELECT edit FROM edits JOIN steps ON step = id WHERE book = ? AND NOT undone ORDER BY step"
        with self._decoding():
            return [Edit.from_json(edit) for (edit,) in self.database.rows(query, book)]

    def document(self, book: int, *, predictions: bool = True) -> Document:
        """The source as it was, with every edit and the last stored predictions."""
        self._revision = self._stored_revision()
        document = read_source(self.source(book))
        for edit in self.edits(book):
            edit.apply(document)
        query = "SELECT layer, names, rows FROM predictions WHERE book = ?"
        with self._decoding():
            for layer, names, rows in self.database.rows(query, book) if predictions else ():
                runs = Runs(layer, json.loads(names), np.frombuffer(zlib.decompress(rows), ROW))
                document.write(runs, keep_from=Origin.BULK)
        return document

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (zlib.error, ValueError, LookupError, TypeError) as error:
            raise DamagedProject(f"{self.path}: is damaged.") from error

    def store_predictions(self, book: int, predictions: list[Runs]) -> None:
        """Kept so that a project opens, and exports, as it was last seen."""
        rows = [
            (book, runs.layer, json.dumps(runs.names), zlib.compress(runs.rows.tobytes(), 1))
            for runs in predictions
        ]
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM predictions WHERE book = ?", (book,))
            sql.executemany("INSERT INTO predictions VALUES (?, ?, ?, ?)", rows)

    def position(self, book: int) -> int:
        rows = self.database.rows("SELECT offset FROM positions WHERE book = ?", book)
        return int(rows[0][0]) if rows else 0

    def store_position(self, book: int, offset: int) -> None:
        with self.database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO positions VALUES (?, ?)", (book, offset))

    # History

    def _stored_revision(self) -> int:
        with self._decoding():
            return int(self.database.rows("SELECT revision FROM state")[0][0])

    @contextmanager
    def revising(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is refused if it would build on a state that another window has changed."""
        if self.database.connection.in_transaction:
            yield self.database.connection
            return
        if not self.path.exists():
            raise file_error(self.path, "has been moved or deleted, or its drive is gone.")
        with self.database.transaction() as sql:
            if self._stored_revision() != self._revision:
                raise ChangedElsewhere(f"{self.path}: has been edited in another window.")
            sql.execute("UPDATE state SET revision = revision + 1")
            yield sql
        self._revision += 1

    def record(self, name: str, author: str, edits: Mapping[int, Edit]) -> None:
        made = datetime.now(UTC).isoformat(timespec="seconds")
        with self.revising() as sql:
            sql.execute("DELETE FROM steps WHERE undone = 1")
            step = sql.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, 0)", (name, author, made)).lastrowid
            rows = [(step, book, edit.to_json()) for book, edit in edits.items()]
            sql.executemany("INSERT INTO edits VALUES (?, ?, ?)", rows)

    def next_undo(self) -> Step | None:
        return self._step("SELECT id, name FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1")

    def next_redo(self) -> Step | None:
        return self._step("SELECT id, name FROM steps WHERE undone = 1 ORDER BY id LIMIT 1")

    def _step(self, query: str) -> Step | None:
        for step, name in self.database.rows(query):
            rows = self.database.rows("SELECT book, edit FROM edits WHERE step = ?", step)
            with self._decoding():
                return Step(step, name, {book: Edit.from_json(edit) for book, edit in rows})
        return None

    def set_undone(self, step: Step, undone: bool) -> None:
        with self.revising() as sql:
            sql.execute("UPDATE steps SET undone = ? WHERE id = ?", (undone, step.id))
