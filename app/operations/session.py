"""An open document: its edits, their saving, and undo."""

import getpass
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.operations import locating
from app.operations.corpus.corpus import Corpus
from app.operations.corpus.finding import open_corpus
from app.operations.corpus.indexing import store_open_book
from app.operations.opening import is_project, open_project, settle_kind
from app.operations.predictions import predictions_of
from corpus_io import readers
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.errors import UserError, file_error
from corpus_io.project.database import DamagedProject
from corpus_io.project.shelf import Shelf
from corpus_io.project.store import FIRST_BOOK, ChangedElsewhere, Project
from corpus_io.runs import Origin, Runs

# These settings decide how the source is cut up, so the document is read again when one changes.
REREADING_SETTINGS = frozenset(("kind", "markers"))


def login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return ""


def _are_two_files(one: Path, other: Path) -> bool:
    """Not so if one is gone or out of reach, as after a move."""
    with suppress(OSError):
        return not one.samefile(other)
    return False


class Session:
    """Listeners hear of each edit as it is applied, and of None when the document has been replaced."""

    def __init__(self, document: Document, project: Project | None = None, book: int = FIRST_BOOK) -> None:
        self.document = settle_kind(document)
        self.project, self.book = project, book
        self.corpus: Corpus | None = None  # where the project holds a whole folder
        self.position = project.position(book) if project else 0
        self.author = login_name()
        self.unsaved: list[Edit] = []
        self.notices = list(document.source.notices)
        self.listeners: list[Callable[[Edit | None], None]] = []

    @classmethod
    def open(cls, path: Path, place: Path | None = None) -> "Session":
        """Resumes the project of a file or a folder, if it has one. `place` is for a folder's new project."""
        if found := open_corpus(path, place):
            return cls._first_readable(*found)
        source = None if is_project(path) else readers.load(path)
        project_path = locating.project_for(path, source.digest) if source else path
        if source and not project_path:
            return cls(readers.read_source(source))
        project = open_project(project_path or path)
        try:
            session = cls(project.document(FIRST_BOOK), project)
        except BaseException:
            project.close()
            raise
        own = session.document.source
        with suppress(UserError):  # a project does not need its source
            on_disk = source or readers.load(own.path)
            if project.path not in (path, locating.place_beside(path)) and _are_two_files(own.path, path):
                session.notices.append(
                    f"{path.name} has the same content as {own.path}, so the two share their corrections."
                )
            own.path = on_disk.path
            if on_disk.digest != own.digest:
                session.notices.append(
                    f"{own.path.name} has changed on disk since you began. You see the project's own copy, "
                    "with your corrections, and exports are made from that copy. "
                    "The File menu can move your work to the new version."
                )
        return session

    @classmethod
    def in_corpus(cls, corpus: Corpus, book: int) -> "Session":
        project = open_project(corpus.path)
        try:
            session = cls(project.document(book), project, book)
        except BaseException:
            project.close()
            raise
        session.corpus = corpus
        with suppress(UserError):  # only a convenience
            Shelf(project).set_last_book(book)
        return session

    @classmethod
    def _first_readable(cls, corpus: Corpus, wanted: int) -> "Session":
        for book in sorted(corpus.books, key=lambda book: book != wanted):
            try:
                session = cls.in_corpus(corpus, book)
            except DamagedProject:
                raise
            except UserError as error:
                corpus.problems[book] = str(error)
            else:
                session.notices += corpus.notices
                return session
        causes = [*corpus.problems.values(), *corpus.notices]
        raise file_error(corpus.folder, " ".join(["holds no book that can be read.", *causes[:1]]))

    def apply(self, edit: Edit) -> None:
        """Change the document at once. `save` follows, so that a slow disk never delays the screen."""
        self.unsaved.append(edit)
        self._show(edit)

    def apply_across(
        self, name: str, edits: Mapping[int, Edit], also: Callable[[Project, int], None]
    ) -> None:
        """One step for many books, saved at once. `also` is given the step, within its transaction."""
        self.save()
        if project := self.project:
            with self._revising(project):
                also(project, project.record(name, self.author, edits))
            self._show(edits.get(self.book, Edit(name)))

    @contextmanager
    def _revising(self, project: Project) -> Iterator[None]:
        try:
            with project.revising():
                yield
        except ChangedElsewhere as error:
            self.reread()
            raise UserError("Another window has edited this project. Its edits are shown now.") from error

    def _show(self, edit: Edit) -> None:
        if edit.settings_after.keys() & REREADING_SETTINGS:
            self.reread()
        else:
            edit.apply(self.document)
            self._notify(edit)

    def _notify(self, edit: Edit | None) -> None:
        for listener in self.listeners:
            listener(edit)

    def reread(self) -> None:
        """Rebuild the document from the project, and put the unsaved edits on top."""
        source = self.document.source
        if self.project:
            document = self.project.document(self.book, predictions=False)
            document.source.path = source.path
        else:
            document = readers.read_source(source.unread())
        for place, edit in enumerate(self.unsaved):
            self.unsaved[place] = edit.replanned(document)
            self.unsaved[place].apply(document)
        self.document = settle_kind(document)
        self._notify(None)

    def save(self) -> None:
        """If this fails, the edits stay in `unsaved` and the next call tries again."""
        try:
            self._record_unsaved()
        except ChangedElsewhere:
            self.project = self.project or open_project(locating.place_beside(self.document.source.path))
            if (self.book, self.document.source.digest) not in [
                (b.id, b.digest) for b in self.project.books()
            ]:
                self.project.close()
                self.project, self.corpus = None, None
                raise
            self.reread()
            self._record_unsaved()

    def _record_unsaved(self) -> None:
        while self.unsaved:
            project = self.project or self._create_project(locating.place_beside(self.document.source.path))
            with project.revising():
                project.record(self.unsaved[0].name, self.author, {self.book: self.unsaved[0]})
                project.store_position(self.book, self.position)
            del self.unsaved[0]

    def _create_project(self, path: Path) -> Project:
        self.project, self.book = Project.create(path, self.document.source), FIRST_BOOK
        self.corpus = None
        locating.remember(self.document.source, path)
        return self.project

    def save_elsewhere(self, path: Path) -> None:
        """Go on in a new project. It needs nothing from the old one, whose drive may be gone."""
        if path.exists():
            raise UserError(f"{path}: exists already, and may hold someone's work. Choose another name.")
        old = self.project
        self._create_project(path)
        if old:
            old.close()
            fresh = readers.read_source(self.document.source.unread())
            decided = [self._snapshot(layer, Origin.BULK, Origin.CONFIRMED) for layer in self.document.layers]
            settings = {
                key: value
                for key, value in self.document.settings.items()
                if fresh.settings.get(key) != value
            }
            self.unsaved = [Edit.planned("Earlier work", fresh, decided, self.document.starts, settings)]
        self.save()

    def _snapshot(self, layer: str, *origins: Origin) -> Runs:
        return self.document.snapshot(
            layer, np.flatnonzero(np.isin(self.document.layer(layer).origin, origins))
        )

    def undo(self) -> Edit:
        return self._travel(back=True)

    def redo(self) -> Edit:
        return self._travel(back=False)

    def _travel(self, back: bool) -> Edit:
        self.save()
        step = self.project and (self.project.next_undo() if back else self.project.next_redo())
        if not self.project or not step:
            raise UserError(f"There is nothing to {'undo' if back else 'redo'}.")
        with self._revising(self.project):
            self.project.set_undone(step, back)
        edit = step.edits.get(self.book, Edit(step.name))
        edit = edit.reversed() if back else edit
        self._show(edit)
        if self.corpus and (others := [book for book in step.edits if book != self.book]):
            lone = len(step.edits) == 1 and self.corpus.facts.get(others[0])
            return replace(edit, name=f"{edit.name}, in {lone.title if lone else f'{len(step.edits)} books'}")
        return edit

    def save_position(self) -> None:
        if self.project:
            with suppress(UserError):  # the next edit reports a failing disk
                self.project.store_position(self.book, self.position)

    def store_state(self) -> None:
        """Put the predictions into the project, and the book into its corpus's index, as they are now."""
        if not (project := self.project):
            return
        matrix = str(self.document.settings.get("matrix") or "")
        with suppress(UserError), project.database.transaction():  # all of this can be made again
            if not (project.is_changed_elsewhere or self.unsaved):
                predictions = predictions_of(self.document, project.predictions(self.book))
                project.store_predictions(self.book, predictions, matrix)
                if self.corpus:
                    store_open_book(project, self.book, self.document)

    def close(self) -> None:
        self.save_position()
        self.store_state()
        if self.project:
            self.project.close()
