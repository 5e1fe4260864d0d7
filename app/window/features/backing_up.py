"""Back the project up while the user works, and offer a backup when it is damaged."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from corpus_io.errors import UserError
from corpus_io.project import backups
from corpus_io.project.database import DamagedProject

_INTERVAL_MILLISECONDS = 10 * 60 * 1000


class BackingUp(Feature):
    _failed = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._copier = ThreadPoolExecutor(1)
        self._projects: set[Path] = set()
        self._timer = QTimer(self, interval=_INTERVAL_MILLISECONDS)
        self._timer.timeout.connect(self._back_up)
        self._timer.start()
        self._failed.connect(self._report)
        window.tasks.refused.connect(self._offer_backup)

    def opened(self, editor: Editor) -> None:
        """Going from book to book in one project is no reason for another copy."""
        if (project := editor.session.project) and project.path not in self._projects:
            self._back_up()

    def closing(self) -> None:
        if project := self.editor.session.project:
            self._projects.add(project.path)

    def shut_down(self) -> None:
        self.blockSignals(True)
        self._back_up()
        self._copier.shutdown()

    def _back_up(self) -> None:
        if self.has_document() and (project := self.editor.session.project):
            self._projects.add(project.path)
        for path in filter(Path.exists, self._projects):
            self._copier.submit(self._copy, path)

    def _copy(self, project: Path) -> None:
        try:
            backups.back_up(project)
        except UserError as error:
            self._failed.emit(error)

    def _report(self, error: UserError) -> None:
        self.window.notices.show_notice(f"No backup could be made. {error}")

    def _offer_backup(self, error: UserError) -> None:
        if isinstance(error, DamagedProject) and (backup := backups.newest_sound_backup(error.path)):
            self.window.notices.remove(str(error))
            offer = f"{error} There is a backup of {backups.made_at(backup):%d %B %Y, %H:%M}."
            self.window.notices.show_notice(
                offer, ("Restore the b&ackup", partial(self._restore, error.path, backup))
            )

    def _restore(self, project: Path, backup: Path) -> None:
        backups.restore(project, backup)
        self.window.open_paths([project])
