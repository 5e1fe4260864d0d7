"""What a corpus knows of its books without loading them. All of it can be made again from the books.

Spans and counts name the step after which they were true. So no undo, redo or kill can make them
lie: where they do not fit a book's history, the book is simply not indexed.
"""

import json
import zlib
from typing import Any, NamedTuple

from corpus_io.project.store import Project

_STEP = "step INTEGER REFERENCES steps ON DELETE CASCADE"  # NULL: before any edit
INDEX_TABLES = (
    "CREATE TABLE catalogue (book INTEGER PRIMARY KEY REFERENCES books, facts TEXT NOT NULL)",
    """CREATE TABLE texts (
        book INTEGER PRIMARY KEY REFERENCES books,
        sieve BLOB NOT NULL, text BLOB NOT NULL, kept BLOB NOT NULL)""",
    f"CREATE TABLE counts (book INTEGER PRIMARY KEY REFERENCES books, {_STEP}, counts TEXT NOT NULL)",
    f"""CREATE TABLE spans (
        serial INTEGER PRIMARY KEY AUTOINCREMENT, book INTEGER NOT NULL REFERENCES books, {_STEP},
        is_patch INTEGER NOT NULL, data BLOB NOT NULL)""",
    "CREATE INDEX spans_by_book ON spans (book)",
    "CREATE INDEX spans_by_step ON spans (step)",
    "CREATE INDEX counts_by_step ON counts (step)",
)
_APPLIED = "FROM edits JOIN steps ON edits.step = steps.id WHERE edits.book = {} AND NOT undone"
_LATEST = f"(SELECT edits.step {_APPLIED} ORDER BY edits.step DESC LIMIT 1)"

Stamp = tuple[int | None, int | None]


class Piece(NamedTuple):
    """A book's spans, or the patch that one step made to them."""

    step: int | None
    data: bytes


class BookIndex:
    def __init__(self, project: Project) -> None:
        self._project, self._database = project, project.database

    def stamps(self) -> dict[int, Stamp]:
        """For each book, a value that changes whenever its history or its stored spans do."""
        query = f"""SELECT id, {_LATEST.format("books.id")},
            (SELECT max(serial) FROM spans WHERE book = books.id) FROM books"""
        return {book: (step, serial) for book, step, serial in self._database.rows(query)}

    def _latest_step(self, book: int) -> int | None:
        step: int | None = self._database.rows(f"SELECT {_LATEST.format('?')}", book)[0][0]
        return step

    def store(self, book: int, facts: dict[str, Any], spans: bytes, counts: dict[str, Any]) -> None:
        """The book as it is after its latest step."""
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO catalogue VALUES (?, ?)", (book, json.dumps(facts)))
            self.forget_spans(book)
            sql.execute("INSERT INTO spans VALUES (NULL, ?, ?, 0, ?)", (book, self._latest_step(book), spans))
            self.store_counts(book, counts)

    def facts(self, book: int) -> dict[str, Any]:
        """Nothing, until the book has been indexed once."""
        rows = self._database.rows("SELECT facts FROM catalogue WHERE book = ?", book)
        with self._project.decoding():
            return dict(json.loads(rows[0][0])) if rows else {}

    # Spans

    def pieces(self, book: int) -> list[Piece]:
        """The spans, then a patch for each later step. Nothing, if any of that is missing."""
        query = "SELECT step, is_patch, data FROM spans WHERE book = ? ORDER BY is_patch"
        stored = self._database.rows(query, book)
        if not stored or stored[0][1]:
            return []
        first, by_step = stored[0][0], {step: data for step, _, data in stored}
        query = f"SELECT edits.step {_APPLIED.format('?')} AND edits.step >= ? ORDER BY edits.step"
        steps = [
            *([] if first else [None]),
            *(row[0] for row in self._database.rows(query, book, first or 0)),
        ]
        is_whole = steps[:1] == [first] and by_step.keys() >= set(steps)
        return [Piece(step, by_step[step]) for step in steps] if is_whole else []

    def forget_spans(self, book: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM spans WHERE book = ?", (book,))

    def add_patch(self, book: int, patch: Piece) -> None:
        with self._database.transaction() as sql:
            sql.execute("INSERT INTO spans VALUES (NULL, ?, ?, 1, ?)", (book, *patch))

    def replace_up_to(self, book: int, spans: Piece) -> None:
        """Put spans in the place of the older spans and the patches that they include."""
        with self._database.transaction() as sql:
            sql.execute(
                "DELETE FROM spans WHERE book = ? AND (NOT is_patch OR step <= ?)", (book, spans.step)
            )
            sql.execute("INSERT INTO spans VALUES (NULL, ?, ?, 0, ?)", (book, *spans))

    # Counts

    def store_counts(self, book: int, counts: dict[str, Any]) -> None:
        with self._database.transaction() as sql:
            row = book, self._latest_step(book), json.dumps(counts)
            sql.execute("INSERT OR REPLACE INTO counts VALUES (?, ?, ?)", row)

    def counts(self, book: int) -> dict[str, Any] | None:
        """None, if the book has been changed since it was counted."""
        query = "SELECT counts FROM counts WHERE book = ? AND step IS ?"
        rows = self._database.rows(query, book, self._latest_step(book))
        with self._project.decoding():
            return dict(json.loads(rows[0][0])) if rows else None

    # Text

    def has_text(self, book: int) -> bool:
        return bool(self._database.rows("SELECT 1 FROM texts WHERE book = ?", book))

    def store_text(self, book: int, sieve: bytes, text: bytes, kept: bytes) -> None:
        """The last two as `pack` gives them."""
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?)", (book, sieve, text, kept))

    def sieves(self) -> dict[int, bytes]:
        return {row[0]: row[1] for row in self._database.rows("SELECT book, sieve FROM texts")}

    def text(self, book: int) -> tuple[bytes, bytes]:
        with self._project.decoding():
            [(text, kept)] = self._database.rows("SELECT text, kept FROM texts WHERE book = ?", book)
            return zlib.decompress(text), zlib.decompress(kept)


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1)
