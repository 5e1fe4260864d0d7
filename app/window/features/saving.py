"""Save each edit as soon as it is on screen, and say so when that fails."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from app.operations.locating import place_beside
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from app.window.panels.plain import ask
from corpus_io.errors import UserError
from corpus_io.project.store import SUFFIX

_RESTING_MILLISECONDS = 2_000


class Saving(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._failure = ""
        self._has_asked = False
        self._resting = QTimer(self, singleShot=True, interval=_RESTING_MILLISECONDS)
        self._resting.timeout.connect(lambda: self.editor.session.save_position())
        window.command_finished.connect(self.save)

    def commands(self) -> Iterable[Command]:
        yield self.command("save", "Where is my work saved?", "File", self._reassure, group=True)
        yield self.command("save-elsewhere", "Go on in a project elsewhere…", "File", self._save_elsewhere)

    def opened(self, editor: Editor) -> None:
        self._failure, self._has_asked = "", False
        editor.moved.connect(self._resting.start)
        self._show_place()

    def closing(self) -> None:
        self._resting.stop()
        self.window.status.place.set_text("")

    def save(self) -> None:
        if not self.has_document() or not self.editor.session.unsaved:
            return
        self.view.viewport().repaint()
        session, failure = self.editor.session, ""
        try:
            session.save()
        except UserError as error:
            failure = f"Your latest corrections are not saved yet. {error}"
        self._show_failure(failure)
        if failure and not session.project and not self._has_asked:
            self._has_asked = True
            self.window.attempt(self._save_elsewhere)

    def _show_failure(self, failure: str) -> None:
        if failure != self._failure:
            self.window.notices.remove(self._failure)
        self._failure = failure
        if failure:
            actions = ("Try aga&in", self.save), ("&Save elsewhere…", self._save_elsewhere)
            self.window.notices.show_notice(failure, *actions)
        self._show_place()

    def _show_place(self) -> None:
        session = self.editor.session
        saved = f"Saved in {session.project.path}" if session.project else "No corrections yet"
        self.window.status.place.set_text("NOT SAVED" if session.unsaved else saved)

    def _reassure(self) -> None:
        self.save()
        project = self.editor.session.project
        place = project.path if project else place_beside(self.document.source.path)
        if not self.editor.session.unsaved:
            exporting = f"To write TEI, export ({self.window.key_of('export')})."
            self.window.notices.show_success(
                f"Each correction is saved as you make it, in {place}. {exporting}"
            )

    def _save_elsewhere(self) -> None:
        suggestion = Path.home() / place_beside(self.document.source.path).name
        name, _ = QFileDialog.getSaveFileName(
            self.window, "Where shall your corrections be kept?", str(suggestion), f"Projects (*{SUFFIX})"
        )
        if name:
            self.editor.session.save_elsewhere(Path(name.removesuffix(SUFFIX) + SUFFIX))
            self._show_failure("")

    def may_close(self) -> bool:
        self.save()
        count = len(self.editor.session.unsaved)
        question = f"{count} correction(s) could not be saved, and will be lost if you close now."
        return not count or ask(self.window, question, "Close and lose them", "Go back")
