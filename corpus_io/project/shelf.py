"""What makes a project a corpus: its folder, the state of its files, and rejections for later books."""

from pathlib import Path
from typing import NamedTuple

from corpus_io.edit import Edit
from corpus_io.project.book_index import INDEX_TABLES
from corpus_io.project.store import Project

_TABLES = (
    "CREATE TABLE corpus (folder TEXT NOT NULL, last_book INTEGER NOT NULL DEFAULT 0)",
    "CREATE TABLE files (book INTEGER PRIMARY KEY REFERENCES books, stamp TEXT NOT NULL)",
    "CREATE TABLE adopted (book INTEGER NOT NULL REFERENCES books, mark TEXT, PRIMARY KEY (book, mark))",
    """CREATE TABLE rejections (
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE, label TEXT NOT NULL, form TEXT NOT NULL)""",
    "CREATE INDEX rejections_by_step ON rejections (step)",
)
_ADDED = ("files", "adopted", "catalogue", "texts", "counts", "spans")
_OF_A_BOOK = (*_ADDED, "positions", "predictions", "edits", "sources")


class Rejection(NamedTuple):
    """These words are not of this language. It belongs to a step, so undo takes it back."""

    step: int
    label: str
    form: str
    is_undone: bool = False


def is_corpus(project: Project) -> bool:
    return bool(project.database.rows("SELECT 1 FROM sqlite_master WHERE name = 'corpus'"))


class Shelf:
    def __init__(self, project: Project) -> None:
        self.project, self._database = project, project.database

    def set_up(self, folder: Path) -> None:
        with self._database.transaction() as sql:
            for statement in (*_TABLES, *INDEX_TABLES):
                sql.execute(statement)
            sql.execute("INSERT INTO corpus (folder) VALUES (?)", (self.project.stored_path(folder),))

    @property
    def folder(self) -> Path:
        return self.project.found_path(self._database.rows("SELECT folder FROM corpus")[0][0])

    @property
    def last_book(self) -> int:
        return int(self._database.rows("SELECT last_book FROM corpus")[0][0])

    def _change(self, statement: str, *parameters: object) -> None:
        with self._database.transaction() as sql:
            sql.execute(statement, parameters)

    def set_last_book(self, book: int) -> None:
        self._change("UPDATE corpus SET last_book = ?", book)

    # Files

    def file_stamps(self) -> dict[int, str]:
        """For each book, the size and time that its file had when it matched the project's copy."""
        return {row[0]: row[1] for row in self._database.rows("SELECT book, stamp FROM files")}

    def set_file(self, book: int, path: Path, stamp: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("UPDATE books SET path = ? WHERE id = ?", (self.project.stored_path(path), book))
            sql.execute("INSERT OR REPLACE INTO files VALUES (?, ?)", (book, stamp))

    def has_corrections(self, book: int) -> bool:
        return bool(self._database.rows("SELECT 1 FROM edits WHERE book = ? LIMIT 1", book))

    def remove_book(self, book: int) -> None:
        with self.project.revising() as sql:
            for table in _OF_A_BOOK:
                sql.execute(f"DELETE FROM {table} WHERE book = ?", (book,))
            sql.execute("DELETE FROM books WHERE id = ?", (book,))

    # Work done in a book's own project

    def adopted(self, book: int) -> set[str]:
        return {row[0] for row in self._database.rows("SELECT mark FROM adopted WHERE book = ?", book)}

    def mark_adopted(self, book: int, mark: str) -> None:
        self._change("INSERT INTO adopted VALUES (?, ?)", book, mark)

    # Rejections

    def remember(self, rejection: Rejection) -> None:
        self._change(
            "INSERT INTO rejections VALUES (?, ?, ?)", rejection.step, rejection.label, rejection.form
        )

    def rejections_not_in(self, book: int) -> list[Rejection]:
        """Undone ones too, since they may be redone."""
        query = """SELECT step, label, form, undone FROM rejections JOIN steps ON step = id
            WHERE step NOT IN (SELECT step FROM edits WHERE book = ?) ORDER BY step"""
        return [Rejection(*row) for row in self._database.rows(query, book)]

    def extend_step(self, step: int, book: int, edit: Edit) -> None:
        """Make an old step hold for one more book."""
        self._change("INSERT INTO edits VALUES (?, ?, ?)", step, book, edit.to_json())
