"""Ask what to export, and where."""

from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from app.operations.exporting import ExportOptions, Format, count_unreviewed, unreviewed_entries
from app.window.panels.corrections_box import CorrectionsBox
from app.window.panels.plain import dialog_buttons, plain_label
from corpus_io.document import Document, Kind
from corpus_io.emendations.readings import is_corrected

_TABLES = {Format.JSONL: "Span JSONL", Format.CSV: "CSV table, with page and context", Format.CONLL: "CoNLL"}
_ENDINGS = {Format.TEI: ".tagged.xml", Format.LEX0: ".lex0.xml", Format.STANDOFF: ".standoff.xml"}


def _formats(document: Document) -> dict[Format, str]:
    if document.kind == Kind.DICTIONARY:
        return {Format.LEX0: "TEI Lex-0 0.9.5", Format.TEI: "TEI P5, faithful to the page"} | _TABLES
    tei = "TEI: your own file, with <foreign> added" if document.source.markup else "TEI"
    return {Format.TEI: tei, Format.STANDOFF: "Stand-off TEI, pointing into your file"} | _TABLES


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, is_labelling: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setMinimumWidth(620)
        self._document = document
        self.format = QComboBox()
        for each, title in _formats(document).items():
            self.format.addItem(title, each.value)
        self.file = QLineEdit(str(document.source.path))
        browse = QPushButton("&Browse…", autoDefault=False)
        file_row = QHBoxLayout()
        file_row.addWidget(self.file)
        file_row.addWidget(browse)
        self._is_labelling = is_labelling
        is_book = document.kind == Kind.BOOK
        self._unreviewed = count_unreviewed(document) if is_book else len(unreviewed_entries(document))
        self.reviewed_only = QCheckBox("&Leave out predictions that nobody has accepted")
        self.on_elements = QCheckBox("Put xml:lang on an &element that a checked span fills")
        self.on_elements.setVisible(document.kind == Kind.BOOK and document.source.markup is not None)
        self.state = plain_label()
        self.state.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        form = QFormLayout(self)
        form.setVerticalSpacing(10)
        form.addRow("&Format", self.format)
        label = plain_label("F&ile", wrap=False)
        label.setBuddy(self.file)
        form.addRow(label, file_row)
        self.corrections = CorrectionsBox()
        form.addRow("Text &corrections", self.corrections)
        form.setRowVisible(self.corrections, is_corrected(document))
        for widget in (self.state, self.reviewed_only, self.on_elements):
            form.addRow("", widget)
        if document.kind == Kind.DICTIONARY and not (document.settings.get("header") or {}).get("licence"):
            advice = "The export will state no licence. Give one in Dictionary > Header of the export."
            form.addRow("", plain_label(advice, faint=True))
        form.addRow(dialog_buttons(self, "Export"))
        self.format.currentIndexChanged.connect(self._suggest_name)
        self.format.currentIndexChanged.connect(self._offer_corrections)
        self._offer_corrections()
        browse.clicked.connect(self._browse)
        self._suggest_name()
        self.format.currentIndexChanged.connect(self._describe)
        self.reviewed_only.toggled.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        is_book, markup, chosen = (
            self._document.kind == Kind.BOOK,
            self._document.source.markup,
            self.options.format,
        )
        if not self._unreviewed:
            fate = ""
        elif self.reviewed_only.isChecked():
            whole = is_book or chosen == Format.LEX0
            fate = "They are left out." if whole else "Their text is written without its predicted labels."
        elif is_book and chosen == Format.TEI and markup and not markup.allows_origin:
            fate = (
                "This file's TEI profile cannot mark them, so they will look like your own tags. "
                "A second file, ending in .origins.json, will list them: keep the two together."
            )
        else:
            fate = "The export marks them as predictions."
        more = " The model is still at work, so more may come." if self._is_labelling else ""
        self.state.setText(
            f"{self._unreviewed:,} {'spans' if is_book else 'entries'} are unreviewed. {fate}{more}"
        )

    @property
    def options(self) -> ExportOptions:
        chosen = Format(self.format.currentData())
        return ExportOptions(
            chosen, self.reviewed_only.isChecked(), self.on_elements.isChecked(), self.corrections.chosen
        )

    @property
    def target(self) -> Path:
        return self._document.source.path.parent / Path(self.file.text().strip()).expanduser()

    def _suggest_name(self) -> None:
        chosen = self.options.format
        stem = Path(self._document.source.path.name.removesuffix(".xz")).stem
        self.file.setText(str(self.target.parent / (stem + _ENDINGS.get(chosen, f".tagged{chosen.suffix}"))))
        self.on_elements.setEnabled(chosen == Format.TEI)

    def _offer_corrections(self) -> None:
        self.corrections.offer_for(Format(self.format.currentData()))

    def _browse(self) -> None:
        # The question about replacing a file comes at the end, for typed names too.
        options = QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(self, "Export to", str(self.target), options=options)[0]:
            self.file.setText(name)
