"""A project: its own copy of each source, and every edit made to them, which is also the undo history."""

import json
import os
import secrets
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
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
_MATRIX = ""  # among the predictions, the row that holds the detected main language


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


class Recorded(NamedTuple):
    """A step as it concerns one book. The edit is still JSON."""

    id: int
    name: str
    author: str
    made: str
    edit: str


class Project:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.database = Database(path, create=create)
        self._revision = self._stored_revision()

    @classmethod
    def create(
        cls, path: Path, source: Source | None = None, set_up: Callable[["Project"], None] | None = None
    ) -> "Project":
        """The file appears whole or not at all, and never replaces another."""
        partial = path.with_name(f".{secrets.token_hex(6)}.partial")
        try:
            with naming_file(path, "created"):
                partial.touch()
            with closing(cls(partial, create=True)) as project:
                if source:
                    project.add_book(source)
                if set_up:
                    set_up(project)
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

    def stored_path(self, path: Path) -> str:
        """Relative to the project, so a folder can be moved with the project in it."""
        try:
            return json.dumps(Path(os.path.relpath(path, self.path.parent)).as_posix())
        except ValueError:  # on another Windows drive
            return json.dumps(path.absolute().as_posix())

    def found_path(self, stored: str) -> Path:
        with self.decoding():
            return Path(os.path.normpath(self.path.parent / json.loads(stored)))

    def add_book(self, source: Source) -> int:
        with self.database.transaction() as sql:
            book = sql.execute(
                "INSERT INTO books VALUES (NULL, ?, ?)", (self.stored_path(source.path), source.digest)
            )
            data = zlib.compress(source.data, 1)
            sql.execute(
                "INSERT INTO sources VALUES (?, ?, ?, ?)",
                (book.lastrowid, source.encoding, source.origins, data),
            )
        return book.lastrowid or 0

    def books(self) -> list[Book]:
        rows = self.database.rows("SELECT id, path, digest FROM books ORDER BY id")
        return [Book(id, self.found_path(path), digest) for id, path, digest in rows]

    def source(self, book: int) -> Source:
        query = "SELECT path, encoding, origins, data FROM sources JOIN books ON book = id WHERE book = ?"
        with self.decoding():
            [(path, encoding, origins, data)] = self.database.rows(query, book)
            return Source(self.found_path(path), zlib.decompress(data), encoding=encoding, origins=origins)

    def history(self, book: int) -> list[Recorded]:
        query = """SELECT id, name, author, made, edit FROM edits JOIN steps ON step = id
            WHERE book = ? AND NOT undone ORDER BY step"""
        return [Recorded(*row) for row in self.database.rows(query, book)]

    def edits(self, book: int) -> list[Edit]:
        with self.decoding():
            return [Edit.from_json(step.edit) for step in self.history(book)]

    def document(self, book: int, *, predictions: bool = True) -> Document:
        """The source as it was, with every edit and the last stored predictions."""
        self._revision = self._stored_revision()
        document = read_source(self.source(book))
        for edit in self.edits(book):
            edit.apply(document)
        with self.decoding():
            for runs in self.predictions(book) if predictions else ():
                document.write(runs, keep_from=Origin.BULK)
            query = "SELECT names FROM predictions WHERE book = ? AND layer = ?"
            for (names,) in self.database.rows(query, book, _MATRIX) if predictions else ():
                document.settings["matrix"] = document.settings.get("matrix") or json.loads(names)[0]
        return document

    def predictions(self, book: int) -> list[Runs]:
        query = "SELECT layer, names, rows FROM predictions WHERE book = ? AND layer != ?"
        stored = self.database.rows(query, book, _MATRIX)
        with self.decoding():
            return [
                Runs(layer, json.loads(names), np.frombuffer(zlib.decompress(rows), ROW))
                for layer, names, rows in stored
            ]

    @contextmanager
    def decoding(self) -> Iterator[None]:
        try:
            yield
        except (zlib.error, ValueError, LookupError, TypeError) as error:
            raise DamagedProject(self.path) from error

    def store_predictions(self, book: int, predictions: list[Runs], matrix: str = "") -> None:
        """Kept so that a project opens, and exports, as it was last seen."""
        rows = [
            (book, runs.layer, json.dumps(runs.names), zlib.compress(runs.rows.tobytes(), 1))
            for runs in predictions
        ]
        rows += [(book, _MATRIX, json.dumps([matrix]), b"")] if matrix else []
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
        with self.decoding():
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
            if self.is_changed_elsewhere:
                raise ChangedElsewhere(f"{self.path}: has been edited in another window.")
            sql.execute("UPDATE state SET revision = revision + 1")
            yield sql
        self._revision += 1

    @property
    def is_changed_elsewhere(self) -> bool:
        return self._stored_revision() != self._revision

    def record(self, name: str, author: str, edits: Mapping[int, Edit], made: str = "") -> int:
        """Returns the new step. `made` is for work that was done earlier, in another project."""
        made = made or datetime.now(UTC).isoformat(timespec="seconds")
        with self.revising() as sql:
            sql.execute("DELETE FROM steps WHERE undone = 1")
            step = sql.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, 0)", (name, author, made)).lastrowid
            rows = [(step, book, edit.to_json()) for book, edit in edits.items()]
            sql.executemany("INSERT INTO edits VALUES (?, ?, ?)", rows)
        return step or 0

    def next_undo(self) -> Step | None:
        return self._step("SELECT id, name FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1")

    def next_redo(self) -> Step | None:
        return self._step("SELECT id, name FROM steps WHERE undone = 1 ORDER BY id LIMIT 1")

    def _step(self, query: str) -> Step | None:
        for step, name in self.database.rows(query):
            rows = self.database.rows("SELECT book, edit FROM edits WHERE step = ?", step)
            with self.decoding():
                return Step(step, name, {book: Edit.from_json(edit) for book, edit in rows})
        return None

    def set_undone(self, step: Step, undone: bool) -> None:
        with self.revising() as sql:
            sql.execute("UPDATE steps SET undone = ? WHERE id = ?", (undone, step.id))
