"""Ask how to export a corpus, and show what that will change in each book."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QWidget,
)

from app.operations.batch import SPAN_TABLE
from app.operations.corpus.corpus import Corpus
from app.operations.corpus.exporting import check_target, preview
from app.operations.corpus.span_table import SpanTable
from app.operations.corpus.summary import summarise
from app.operations.exporting import ExportOptions, Format
from app.window.corpus.grid import Column, Grid, Row
from app.window.corpus.stream import Stream
from app.window.corpus.wording import counted
from app.window.panels.corrections_box import CorrectionsBox
from app.window.panels.plain import dialog_buttons, plain_label
from corpus_io.errors import UserError

_FORMATS = {
    Format.TEI: "TEI: your own files, with <foreign> added",
    Format.STANDOFF: "Stand-off TEI",
    Format.JSONL: "Span JSONL",
    Format.CSV: "A CSV table for each book",
    Format.CONLL: "CoNLL",
}
_COLUMNS = (Column("File"), Column("New spans", 10, True), Column("To review", 11, True))


def _free_name(folder: Path) -> Path:
    names = (folder.parent / f"{folder.name}-tagged{f'-{number}' * (number > 1)}" for number in count(1))
    return next(name for name in names if not name.exists())


class CorpusExportDialog(QDialog):
    def __init__(self, parent: QWidget, corpus: Corpus, tables: Mapping[int, SpanTable]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export the corpus")
        self.resize(1000, 600)
        self._corpus, self._books = corpus, list(corpus.books)
        self._summaries = {book: summarise(table, corpus.vocabulary) for book, table in tables.items()}
        self.format = QComboBox()
        self.format.addItems(list(_FORMATS.values()))
        self.corrections = CorrectionsBox()
        self.folder = QLineEdit(str(_free_name(corpus.folder)))
        browse = QPushButton("&Browse…", autoDefault=False)
        self.reviewed_only = QCheckBox("&Leave out predictions that nobody has accepted")
        self.on_elements = QCheckBox("Put xml:lang on an &element that a checked span fills")
        self.state, self.books = plain_label(), Grid("Books")
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._previewing = Stream(self)
        self._previewing.result.connect(self.preview.setPlainText)
        self._previewing.ended.connect(lambda error: self.preview.setPlainText(error) if error else None)
        self._lay_out(browse)
        browse.clicked.connect(self._browse)
        self.books.moved.connect(self._show_preview)
        self.books.chosen.connect(self._show_preview)
        for signal in (self.corrections.activated, self.reviewed_only.toggled, self.on_elements.toggled):
            signal.connect(self._show_changes)
        self.format.currentIndexChanged.connect(self._adapt_to_format)
        self._adapt_to_format()

    def _lay_out(self, browse: QPushButton) -> None:
        folder_row, sides = QHBoxLayout(), QSplitter(childrenCollapsible=False)
        folder_row.addWidget(self.folder)
        folder_row.addWidget(browse)
        sides.addWidget(self.books)
        sides.addWidget(self.preview)
        sides.setSizes([400, 600])
        caption = plain_label("&New folder", wrap=False)
        caption.setBuddy(self.folder)
        form = QFormLayout(self)
        form.addRow("&Format", self.format)
        form.addRow(caption, folder_row)
        form.addRow("Text &corrections", self.corrections)
        form.addRow("", self.reviewed_only)
        form.addRow("", self.on_elements)
        sides.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        for widget in (sides, self.state, dialog_buttons(self, "Export")):
            form.addRow(widget)

    @property
    def _format(self) -> Format:
        return list(_FORMATS)[self.format.currentIndex()]

    @property
    def options(self) -> ExportOptions:
        return ExportOptions(
            self._format,
            self.reviewed_only.isChecked(),
            self.on_elements.isChecked(),
            self.corrections.chosen,
        )

    @property
    def target(self) -> Path:
        return self._corpus.folder.parent / Path(self.folder.text().strip()).expanduser()

    def _figures(self, book: int) -> tuple[int, int]:
        summary = self._summaries[book]
        left_out = summary.unreviewed * self.options.reviewed_only
        return summary.spans - summary.from_source - left_out, summary.unreviewed - left_out

    def _row(self, row: int) -> Row:
        book = self._books[row]
        unknown = ("Cannot be read" if book in self._corpus.problems else "Not tagged", "")
        figures = [f"{each:,}" for each in self._figures(book)] if book in self._summaries else unknown
        return [self._corpus.books[book].path.name, *figures]

    def _adapt_to_format(self) -> None:
        self.corrections.offer_for(self._format)
        self.on_elements.setEnabled(self._format == Format.TEI)
        self._show_changes()

    def _show_changes(self) -> None:
        self.books.show_rows(_COLUMNS, len(self._books), self._row, self.books.current)
        self._show_preview()
        new, unreviewed = map(sum, zip(*map(self._figures, self._summaries), strict=True))
        waiting = len(set(self._books) - self._summaries.keys() - self._corpus.problems.keys())
        in_bulk = sum(summary.in_bulk for summary in self._summaries.values())
        self.state.setText(
            f"{counted(new, 'new span')} in {counted(len(self._summaries), 'book')}."
            + f" Recorded as predictions: {unreviewed:,}." * bool(unreviewed)
            + f" Recorded as accepted in bulk: {in_bulk:,}." * bool(in_bulk)
            + f" {counted(waiting, 'book')} not tagged yet will be written as found." * bool(waiting)
            + f" {SPAN_TABLE} lists every span. Your own files stay untouched."
        )

    def _show_preview(self) -> None:
        self.preview.setPlainText("Preparing the preview…")
        arguments = self._corpus.path, self._books[self.books.current], self.options
        self._previewing.start(lambda _: iter([preview(*arguments)]))

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Put the new folder in", str(self.target.parent)):
            self.folder.setText(str(_free_name(Path(name) / self._corpus.folder.name)))

    def accept(self) -> None:
        try:
            check_target(self._corpus, self.target)
        except UserError as error:
            self.state.setText(str(error))
            self.folder.setFocus()
        else:
            super().accept()
