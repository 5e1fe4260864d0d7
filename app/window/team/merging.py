"""Merge other people's files into the open project, and show how far they agree."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QFileDialog, QTabWidget

from app.operations.table import Table
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from corpus_io.project.store import SUFFIX
from corpus_io.team.notes import NOTE, labelled_in

if TYPE_CHECKING:
    from app.operations.team_merging import Merged


class Merging(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.tables: list[Table] = []
        self._dock: QDockWidget | None = None
        self._message = ""  # about the last merge
        self._changes = 0  # edits and closings, any of which makes a running merge stale

    def commands(self) -> Iterable[Command]:
        yield self.command("merge", "Merge other people's work…", "Team", self._choose, group=True)
        yield self.command(
            "agreement", "Agreement at this merge", "Team", self._show_tables, lambda: bool(self.tables)
        )

    def opened(self, editor: Editor) -> None:
        editor.edited.connect(self._count_change)

    def closing(self) -> None:
        self.tables = []
        if self._dock:
            self._dock.hide()

    def _count_change(self) -> None:
        self._changes += 1
        self.window.notices.remove(self._message)  # its count, and its advice to undo, no longer hold

    def _choose(self) -> None:
        folder = str(self.document.source.path.parent)
        names, _ = QFileDialog.getOpenFileNames(
            self.window, "Merge into this project", folder, f"Projects (*{SUFFIX})"
        )
        if names:
            self.merge([Path(name) for name in names])

    def merge(self, paths: list[Path]) -> None:
        from app.operations.team_merging import merge, read_copy, saved_project

        own, book = saved_project(self.editor.session).path, self.editor.session.book
        self.window.tasks.in_thread(
            "Merging",
            lambda: merge(read_copy(own, book), list(map(read_copy, paths))),
            partial(self._apply, self.editor, self._changes, paths),
        )

    def _apply(self, editor: Editor, changes: int, paths: list[Path], merged: "Merged") -> None:
        from app.operations.team_merging import apply_merge

        if not self.has_document() or self.editor is not editor:
            return
        if changes != self._changes:
            self.merge(paths)
            return
        key_of = self.window.key_of
        message = "Nothing was merged: this project has all of that work already."
        if merged.has_news:
            apply_merge(editor.session, merged)
            settling = (
                f"{merged.conflicts:,} conflict(s) are left: {key_of('next-conflict')} goes to the first."
            )
            outcome = settling if merged.conflicts else "There is no conflict."
            if notes := len(labelled_in(self.document, NOTE)):
                outcome += f" {notes:,} place(s) have a note: {key_of('next-note')} goes to the next."
            message = f"Merged. {outcome} {key_of('undo')} takes the merge back."
        self.window.notices.show_notice(message)
        self._message = message
        self.tables = merged.tables
        if self.tables:
            self._show_tables()
            self.view.setFocus()

    def _show_tables(self) -> None:
        from app.window.analysis.table_view import TableView

        tabs = QTabWidget(documentMode=True)
        for table in self.tables:
            view = TableView()
            view.verticalHeader().hide()
            view.show_table(table, is_confusion=False)
            tabs.addTab(view, table.title)
        if not self._dock:
            self._dock = self.window.add_panel("The merge", tabs, Qt.DockWidgetArea.BottomDockWidgetArea)
        elif old := self._dock.widget():
            self._dock.setWidget(tabs)
            old.deleteLater()
        self.window.show_below(self._dock, 0.3)
        tabs.setFocus()
