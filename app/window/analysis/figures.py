"""The panel that the model, the measures and the forecasts share, and saving what it shows."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QFileDialog

from app.window.analysis.job import Job
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.features.predicting import Predicting
from app.window.main_window import MainWindow
from corpus_io.atomic import write_atomically
from corpus_io.errors import file_error

if TYPE_CHECKING:
    from app.window.analysis.page import Page
    from app.window.analysis.panel import Panel


class Figures(Feature):
    subject: "Subject | None" = None  # while the panel is shown

    def commands(self) -> Iterable[Command]:
        def command(name: str, title: str, run: Callable[[], object], part: str) -> Command:
            def is_available() -> bool:
                return bool(self.subject and getattr(self.panel.page, part))

            return self.command(name, title, "Model", run, is_available, group=part == "job")

        yield command("update-figures", "Update the panel's figures", self._update, "job")
        yield command("save-table", "Save the panel's table…", self._save_table, "table")
        yield command("save-chart", "Save the panel's chart…", self._save_chart, "plot")

    @cached_property
    def panel(self) -> "Panel":
        from app.window.analysis.panel import Panel

        panel = Panel(self.window.run)
        panel.place_visited.connect(self._select)
        panel.place_chosen.connect(self._go_to)
        return panel

    @cached_property
    def dock(self) -> QDockWidget:
        dock = self.window.add_panel("Figures", self.panel, Qt.DockWidgetArea.BottomDockWidgetArea)
        dock.toggleViewAction().toggled.connect(self._on_toggle)
        return dock

    def has_focus(self, subject: "Subject") -> bool:
        return self.subject is subject and self.panel.isAncestorOf(QApplication.focusWidget() or self.window)

    def show(self, subject: "Subject") -> None:
        """The user comes back to where she left the panel."""
        is_new, self.subject = self.subject is not subject, subject
        self.window.show_below(self.dock)
        self.dock.setWindowTitle(subject.title)
        self.panel.show_pages(subject.pages(), "" if is_new else self.panel.page.title)
        self.panel.watch.start()
        (self.panel.titles if is_new else self.panel.focusWidget() or self.panel.titles).setFocus()

    def redraw(self, subject: "Subject") -> None:
        if self.subject is subject:
            self.panel.show_pages(subject.pages(), self.panel.page.title)

    def hide(self) -> None:
        if self.subject:
            self.dock.hide()
            self._on_toggle()

    def _on_toggle(self) -> None:
        if self.dock.isHidden() and self.subject:
            self.subject = None
            self.panel.watch.stop()
            self.window.focus_page()

    def _select(self, start: int, end: int) -> None:
        self.editor.select_characters(start, end)

    def _go_to(self, start: int, end: int) -> None:
        self._select(start, end)
        self.view.setFocus()

    def _update(self) -> None:
        self.panel.page.job.start()
        self.panel.show_state()

    def _suggestion(self, suffix: str) -> Path:
        source = self.document.source.path if self.has_document() else Path.home() / "corpus"
        words = "".join(c if c.isalnum() else " " for c in self.panel.page.title.lower()).split()
        return source.with_name("-".join([source.stem, *words]) + suffix)

    def _save_chart(self) -> None:
        if path := self.panel.chart.ask_and_save(self._suggestion(".pdf")):
            self.window.status.say(f"The chart is saved in {path}.")

    def _save_table(self) -> None:
        from corpus_io.writers.table import csv_bytes

        table = self.panel.table.cells.table
        dialog = QFileDialog(self.window, "Save the table", str(self._suggestion(".csv")), "CSV (*.csv)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("csv")
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        for path in map(Path, chosen):
            if path.suffix.lower() != ".csv":  # so that it never replaces a book or a project
                raise file_error(path, "cannot hold a table; end the name in .csv")
            write_atomically(path, csv_bytes(table.header, table.rows))
            self.window.status.say(f"The table is saved in {path}.")


class Subject(Feature):
    """Something that the panel has pages about. Its results end with the document."""

    title = ""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._jobs: list[Job] = []
        self._early: Job | None = None
        self.forget()

    def pages(self) -> "list[Page]":
        raise NotImplementedError

    def prepare(self) -> None:
        """The user has asked for the panel."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop every result."""
        raise NotImplementedError

    @property
    def figures(self) -> Figures:
        return self.window.feature(Figures)

    def is_shown(self) -> bool:
        return self.figures.subject is self

    def toggle(self) -> None:
        """From the text, the key leads into the panel. From the panel, it closes it."""
        if self.figures.has_focus(self):
            self.figures.hide()
        else:
            self.prepare()
            self.figures.show(self)

    def redraw(self) -> None:
        self.figures.redraw(self)

    def job(self, begin: Callable[[], object]) -> Job:
        self._jobs.append(Job(self.window.tasks, begin))
        return self._jobs[-1]

    def go_stale(self) -> None:
        for job in self._jobs:
            job.is_stale = True

    def repeat_when_labelled(self, job: Job) -> None:
        """Figures from a book that the model is still labelling are soon replaced."""
        for feature in self.window.features:
            if isinstance(feature, Predicting) and not feature.is_idle and not self._early:
                self._early = job
                feature.finished.connect(self._repeat, Qt.ConnectionType.SingleShotConnection)

    def _repeat(self) -> None:
        job, self._early = self._early, None
        if job:
            self.window.attempt(job.start)

    def opened(self, editor: Editor) -> None:
        editor.edited.connect(lambda edit: self.go_stale() if edit else self.closing())

    def closing(self) -> None:
        if self.is_shown():
            self.figures.hide()
        for job in self._jobs:
            job.cancel()
        self._early = None
        self.forget()
