"""Bring a corpus project in step with its folder."""

import hashlib
from contextlib import closing, suppress
from pathlib import Path

from app.operations import locating
from app.operations.opening import books_in, open_project
from corpus_io import readers
from corpus_io.edit import Edit
from corpus_io.errors import UserError, file_error, naming_file
from corpus_io.project.book_index import BookIndex
from corpus_io.project.shelf import Shelf, is_corpus
from corpus_io.project.store import SUFFIX, Book, Project

_MOST_NAMED = 5


class NeedsPlace(UserError):
    """The folder cannot take a project."""

    def __init__(self, message: str, folder: Path) -> None:
        super().__init__(message)
        self.folder = folder


def create_corpus(folder: Path, path: Path) -> Project:
    if not books_in(folder):
        raise file_error(folder, "holds no books. Antiqua looks for TEI, plain text, span JSONL and CoNLL.")
    if path.exists():
        raise file_error(path, "exists already, and may hold someone's work. Choose another name.")
    try:
        return Project.create(path, set_up=lambda new: Shelf(new).set_up(folder))
    except UserError as error:
        if path.exists():
            raise
        raise NeedsPlace(str(error), folder) from error


def _stamp(path: Path) -> str:
    with naming_file(path, "read"):
        return f"{path.stat().st_size} {path.stat().st_mtime_ns}"


def _named(paths: list[Path]) -> str:
    more = f" and {len(paths) - _MOST_NAMED} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(path.name for path in paths[:_MOST_NAMED]) + more


class Shelving:
    """One look at the folder. `states` says in a few words what is amiss with a book's file."""

    def __init__(self, project: Project) -> None:
        self._project, self._shelf = project, Shelf(project)
        self._stamps = self._shelf.file_stamps()
        self._known = {book.path: book for book in project.books()}
        self._gone = {path: book for path, book in self._known.items() if not path.exists()}
        self._news: dict[str, list[Path]] = {}
        self._errors: list[str] = []
        self._inner: dict[Path, tuple[Path, int]] = {}  # the books of corpora inside the folder
        self._strays: list[Path] = []  # projects that stand beside no source
        self.states: dict[int, str] = {}

    @property
    def notices(self) -> list[str]:
        news = [f"{what}: {_named(paths)}." for what, paths in self._news.items()]
        return [" ".join(lines) for lines in (news, self._errors[:_MOST_NAMED]) if lines]

    def run(self, *, adding: bool) -> None:
        """A project that was carried away from all of its books does not take in the folder it is in now."""
        folder = self._shelf.folder
        adding = adding or not self._known or len(self._gone) < len(self._known)
        if adding and folder.is_dir():
            self._find_other_projects(folder)
            for path in books_in(folder):
                try:
                    self._look_at(path)
                except UserError as error:
                    self._errors.append(f"Skipped {error}".rstrip(".") + ".")
        for book in self._gone.values():
            if adding and not (
                BookIndex(self._project).facts(book.id) or self._shelf.has_corrections(book.id)
            ):
                self._shelf.remove_book(book.id)
            else:
                self.states[book.id] = "File is gone"
                self._tell("No longer in the folder, but kept in the project", book.path)

    def _tell(self, what: str, path: Path) -> None:
        self._news.setdefault(what, []).append(path)

    def _find_other_projects(self, folder: Path) -> None:
        for path in sorted(set(folder.rglob(f"*{SUFFIX}")) - {self._project.path}):
            with suppress(UserError), closing(Project(path)) as other:
                if is_corpus(other) and Shelf(other).folder != folder:
                    self._inner |= {book.path: (path, book.id) for book in other.books()}
                elif not is_corpus(other) and not path.with_suffix("").exists():
                    self._strays.append(path)

    def _look_at(self, path: Path) -> None:
        book, stamp = self._known.get(path), _stamp(path)
        if not book or self._stamps.get(book.id) != stamp:
            book = self._take_in(path, book, stamp)
        if earlier := self._earlier_work(path, book.digest):
            self._adopt(book, *earlier)

    def _take_in(self, path: Path, book: Book | None, stamp: str) -> Book:
        source = readers.load(path)
        digest = source.digest
        if not book and (book := next((each for each in self._gone.values() if each.digest == digest), None)):
            del self._gone[book.path]  # renamed
        with self._project.database.transaction():
            if book and book.digest != digest and not self._shelf.has_corrections(book.id):
                self._shelf.remove_book(book.id)
                self._tell("Changed on disk, and read again", path)
            elif not book and self._known:
                self._tell("Added", path)
            if not book or (book.digest != digest and not self._shelf.has_corrections(book.id)):
                if earlier := self._earlier_work(path, digest):  # corrections fit only that project's copy
                    with closing(open_project(earlier[0])) as other:
                        source = other.source(earlier[1])
                    source.path = path
                book = Book(self._project.add_book(source), path, source.digest)
            self._shelf.set_file(book.id, path, stamp if book.digest == digest else "")
        if book.digest != digest:
            self.states[book.id] = "File has changed"
            self._tell("Changed on disk after corrections were made, so the project's copy is used", path)
        return book._replace(path=path)

    def _earlier_work(self, path: Path, digest: str) -> tuple[Path, int] | None:
        if path in self._inner:
            return self._inner[path]
        own = locating.project_for(path, digest, self._strays)
        return (own, 1) if own else None

    def _adopt(self, book: Book, path: Path, number: int) -> None:
        """Copy the corrections that are not here yet. The other project is left as it is."""
        with closing(open_project(path)) as other:
            known = self._shelf.adopted(book.id)
            marked = {hashlib.sha256(repr(step).encode()).hexdigest(): step for step in other.history(number)}
            with other.decoding():
                new = [
                    (mark, step, Edit.from_json(step.edit))
                    for mark, step in marked.items()
                    if mark not in known
                ]
            fits = {each.id: each.digest for each in other.books()}.get(number) == book.digest
        if new and not fits:
            self._tell("Made for another version of the book, so these corrections are not included", path)
        elif new:
            with self._project.revising():
                for mark, step, edit in new:
                    self._project.record(step.name, step.author, {book.id: edit}, step.made)
                    self._shelf.mark_adopted(book.id, mark)
            self._tell("Your earlier corrections were taken over for", book.path)
