"""An open document: its edits, their saving, and undo."""

import getpass
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from app.operations import locating
from app.operations.opening import is_project, open_project, settle_kind
from corpus_io import readers
from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.layer import LAYOUT
from corpus_io.project.store import FIRST_BOOK, ChangedElsewhere, Project
from corpus_io.runs import Origin, Runs

# These settings decide how the source is cut up, so the document is read again when one changes.
REREADING_SETTINGS = frozenset(("kind", "markers"))


def login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return ""


class Session:
    """Listeners hear of each edit as it is applied, and of None when the document has been replaced."""

    def __init__(self, document: Document, project: Project | None = None, book: int = FIRST_BOOK) -> None:
        self.document = settle_kind(document)
        self.project, self.book = project, book
        self.position = project.position(book) if project else 0
        self.author = login_name()
        self.unsaved: list[Edit] = []
        self.notices = list(document.source.notices)
        self.listeners: list[Callable[[Edit | None], None]] = []

    @classmethod
    def open(cls, path: Path) -> "Session":
        """Resumes the file's project, if it has one."""
        source = None if is_project(path) else readers.load(path)
        project_path = locating.project_for(source) if source else path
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
            own.path = on_disk.path
            if on_disk.digest != own.digest:
                session.notices.append(
                    f"{own.path.name} has changed on disk since you began. You see the project's own copy, "
                    "with your corrections, and exports are made from that copy."
                )
        return session

    def apply(self, edit: Edit) -> None:
        """Change the document at once. `save` follows, so that a slow disk never delays the screen."""
        self.unsaved.append(edit)
        self._show(edit)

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
            self.unsaved[place] = Edit.planned(
                edit.name, document, edit.after, edit.cuts, edit.settings_after
            )
            self.unsaved[place].apply(document)
        self.document = settle_kind(document)
        self._notify(None)

    def save(self) -> None:
        """If this fails, the edits stay in `unsaved` and the next call tries again."""
        try:
            self._record_unsaved()
        except ChangedElsewhere:
            self.project = self.project or open_project(locating.place_beside(self.document.source.path))
            if self.project.books()[self.book - FIRST_BOOK].digest != self.document.source.digest:
                self.project.close()
                self.project = None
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
        try:
            self.project.set_undone(step, back)
        except ChangedElsewhere as error:
            self.reread()
            raise UserError("Another window has edited this project. Its edits are shown now.") from error
        edit = step.edits.get(self.book, Edit(step.name))
        edit = edit.reversed() if back else edit
        self._show(edit)
        return edit

    def save_position(self) -> None:
        if self.project:
            with suppress(UserError):  # the next edit reports a failing disk
                self.project.store_position(self.book, self.position)

    def close(self) -> None:
        self.save_position()
        if self.project:
            layers = [
                name
                for name in self.document.layers
                if name != LAYOUT or self.document.kind == Kind.DICTIONARY
            ]
            with suppress(UserError):  # predictions can be made again
                self.project.store_predictions(
                    self.book, [self._rounded_predictions(name) for name in layers]
                )
            self.project.close()

    def _rounded_predictions(self, name: str) -> Runs:
        """Rounding lets long stretches of plain text become one row."""
        layer = self.document.layer(name)
        layer.confidence[:] = layer.confidence.round(2)
        layer.runner_up[(layer.confidence == 1) & (layer.label == 0)] = -1
        return self._snapshot(name, Origin.PREDICTED)
