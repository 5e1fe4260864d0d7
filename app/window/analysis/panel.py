"""The panel under the text: a list of pages, and the page that is chosen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QListWidget, QPushButton, QSplitter, QVBoxLayout, QWidget

from app.window.analysis.page import Page
from app.window.analysis.table_view import TableView
from app.window.panels.chart import Chart
from app.window.panels.plain import OneLine, plain_label

WORKING = "Working… The status bar shows how far it is, and can cancel it."
STALE = "Out of date: labels have changed since. Choose Update."
_STATE_MILLISECONDS = 200


class _PageList(QListWidget):
    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() >= Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        else:
            event.ignore()


class Panel(QWidget):
    place_visited = Signal(int, int)
    place_chosen = Signal(int, int)

    def __init__(self, run: Callable[[str], None]) -> None:
        super().__init__()
        self._run = run
        self.pages: Sequence[Page] = ()
        self.titles = _PageList()
        self.titles.setAccessibleName("Pages")
        self.titles.setFrameShape(QFrame.Shape.NoFrame)
        self.titles.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 26))
        self.titles.currentRowChanged.connect(self._show_page)
        self.titles.entered.connect(self._enter)
        self.note, self.state = plain_label(), OneLine(100)
        self.table, self.chart = TableView(), Chart("")
        self.table.visited.connect(lambda row: self._lead_to(row, chosen=False))
        self.table.chosen.connect(self._lead_to)
        self.chart.chosen.connect(self._lead_to)
        self._figures = QSplitter(childrenCollapsible=False)
        self._figures.addWidget(self.table)
        self._figures.addWidget(self.chart)
        page, foot = QVBoxLayout(), QHBoxLayout()
        page.addWidget(self.note)
        page.addWidget(self._figures, 1)
        page.addLayout(foot)
        foot.addWidget(self.state, 1)
        whole = QHBoxLayout(self)
        whole.setContentsMargins(4, 0, 6, 2)
        whole.addWidget(self.titles)
        whole.addLayout(page, 1)
        self._update, self._save_table, self._save_chart = buttons = [
            self._button("Update", "update-figures"),
            self._button("Save table…", "save-table"),
            self._button("Save chart…", "save-chart"),
        ]
        for button in buttons:
            foot.addWidget(button)
        # A task ends without a word when it is cancelled or fails.
        self.watch = QTimer(self, interval=_STATE_MILLISECONDS)
        self.watch.timeout.connect(self.show_state)

    def _button(self, title: str, command: str) -> QPushButton:
        button = QPushButton(title, autoDefault=True)
        button.clicked.connect(lambda: self._run(command))
        return button

    @property
    def page(self) -> Page:
        return self.pages[self.titles.currentRow()]

    def show_pages(self, pages: Sequence[Page], title: str) -> None:
        """With the page of that title in front, or else the first."""
        self.pages, titles = pages, [page.title for page in pages]
        self.titles.blockSignals(True)
        self.titles.clear()
        self.titles.addItems(titles)
        self.titles.setCurrentRow(titles.index(title) if title in titles else 0)
        self.titles.blockSignals(False)
        self._show_page()

    def _show_page(self) -> None:
        page = self.page
        self.note.setText(page.note)
        if page.table:
            self.table.show_table(page.table, page.is_confusion)
            self.table.verticalHeader().setVisible(page.is_confusion or page.is_numbered)
        if page.plot:
            self.chart.setAccessibleName(page.title)
            self.chart.set_plot(page.plot)
        for content, widget, button in (
            (page.table, self.table, self._save_table),
            (page.plot, self.chart, self._save_chart),
        ):
            if not content and (widget.hasFocus() or button.hasFocus()):
                self.titles.setFocus()
            widget.setVisible(bool(content))
            button.setEnabled(bool(content))
        self._share_width()
        self._update.setText("Update" if page.table else "Run")
        self.show_state()

    def _share_width(self) -> None:
        room = self.width() - self.titles.width()
        for_table = min(self.table.full_width(), round(room * (0.75 if self.page.is_confusion else 0.55)))
        self._figures.setSizes([for_table, room - for_table])

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self.pages:
            self._share_width()

    def show_state(self) -> None:
        job, is_filled = self.page.job, bool(self.page.table)
        hint = (
            "Tab goes on through the panel, and Esc back to the text."
            if is_filled
            else "Enter runs it. Esc goes back to the text."
        )
        self.state.set_text(WORKING if job.is_running else STALE if job.is_stale and is_filled else hint)

    def _enter(self) -> None:
        if self.page.table:
            self.table.setFocus()
            self.table.selectRow(max(self.table.currentIndex().row(), 0))
            self._lead_to(self.table.currentIndex().row(), chosen=False)
        elif not self.page.job.is_running:
            self._run("update-figures")

    def _lead_to(self, row: int, chosen: bool = True) -> None:
        if 0 <= row < len(self.page.places) and (place := self.page.places[row]):
            (self.place_chosen if chosen else self.place_visited).emit(*place)
