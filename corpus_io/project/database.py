"""Open, create and change the SQLite file, with its faults put into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus_io.errors import UserError, file_error

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Atqa")
_BUSY_SECONDS = 3
_TABLES = """
CREATE TABLE state (revision INTEGER NOT NULL);
INSERT INTO state VALUES (0);
CREATE TABLE books (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL, digest TEXT NOT NULL);
CREATE TABLE sources (
    book INTEGER PRIMARY KEY REFERENCES books, encoding TEXT NOT NULL,
    origins BLOB NOT NULL, data BLOB NOT NULL);
CREATE TABLE positions (
    book INTEGER PRIMARY KEY REFERENCES books, offset INTEGER NOT NULL);
CREATE TABLE predictions (
    book INTEGER NOT NULL REFERENCES books, layer TEXT NOT NULL, names TEXT NOT NULL, rows BLOB NOT NULL,
    PRIMARY KEY (book, layer));
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, author TEXT NOT NULL, made TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0);
CREATE INDEX steps_by_undone ON steps (undone, id);
CREATE TABLE edits (
    step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE, book INTEGER NOT NULL REFERENCES books,
    edit TEXT NOT NULL, PRIMARY KEY (step, book));
CREATE INDEX edits_by_book ON edits (book, step);

-- What a merge needs to know of a copy. `holder` is the merge that brought a row in.
CREATE TABLE turns (holder INTEGER REFERENCES steps ON DELETE CASCADE, edit TEXT, count INTEGER NOT NULL);
CREATE INDEX turns_by_holder ON turns (holder);
CREATE TABLE merged_steps (
    holder INTEGER REFERENCES steps ON DELETE CASCADE,
    edit TEXT NOT NULL, author TEXT NOT NULL, made TEXT NOT NULL, merge TEXT NOT NULL);
CREATE INDEX merged_steps_by_holder ON merged_steps (holder);
-- An undo leaves a trace, even when later edits have replaced the step.
CREATE TRIGGER count_turns AFTER UPDATE OF undone ON steps BEGIN
    INSERT INTO turns SELECT NULL, json_extract(edit, '$.id'), 1 FROM edits WHERE step = new.id; END;
"""
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only, or it has been moved.",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only or missing.",
    sqlite3.SQLITE_BUSY: "another program is writing to it. Try again in a moment.",
    sqlite3.SQLITE_IOERR: "the disk or the network drive is full or does not answer.",
}


class DamagedProject(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: is damaged, or is not an Antiqua project."


class Database:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        with self.explained():
            # The journal stays in its default mode: WAL is not safe on network and synced folders.
            self.connection = sqlite3.connect(
                address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )
            try:
                self.connection.execute("PRAGMA foreign_keys = ON")
                self._create() if create else self._check_format()
            except BaseException:
                self.connection.close()
                raise

    def _create(self) -> None:
        marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
        self.connection.executescript(f"BEGIN IMMEDIATE; {marks} {_TABLES} COMMIT;")

    def _check_format(self) -> None:
        if self.connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise DamagedProject(self.path)
        if self.connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise file_error(self.path, "was saved by a newer Antiqua. Update to open it; it is untouched.")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedProject(self.path) from error
            raise file_error(self.path, f"cannot be used: {_CAUSES.get(code, error)}") from error

    def rows(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        with self.explained():
            return self.connection.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. A transaction inside another is part of it."""
        if self.connection.in_transaction:
            yield self.connection
            return
        with self.explained(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield self.connection

    def close(self) -> None:
        self.connection.close()
