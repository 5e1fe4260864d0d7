"""Ask who gets work, of which text, and how much of it they all do."""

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
    QSpinBox,
    QWidget,
)

from app.window.panels.plain import dialog_buttons, plain_label
from app.window.team.wording import described_range
from corpus_io.corrections import Range
from corpus_io.document import Document
from corpus_io.errors import UserError
from corpus_io.team.assignments import Assignment, share_out

_USUAL_OVERLAP = 10  # per cent


class HandOutDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, selection: Range, corpus: Path | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hand out work")
        self.setMinimumWidth(640)
        self._document, self._corpus = document, corpus
        self._ranges = {
            "The whole text": (0, len(document)),
            "From here to the end": (selection[0], len(document)),
        }
        self._ranges["The selected passages"] = selection
        self.names = QLineEdit(placeholderText="Their names, with commas between them")
        self.extent = QComboBox()
        self.extent.addItems(list(self._ranges))
        self.overlap = QSpinBox(suffix=" % of it is done by everyone", maximum=100, value=_USUAL_OVERLAP)
        self.blind = QCheckBox("Show no &predictions in the overlap, for a fair measure of agreement")
        self.blind.setChecked(True)
        self.place = QLineEdit(
            str(
                corpus.with_name(f"{corpus.name}-team")
                if corpus
                else document.source.path.absolute().parent / "team"
            )
        )
        self.place.setAccessibleName("Folder")
        browse = QPushButton("&Choose…", autoDefault=False)
        browse.clicked.connect(self._browse)
        place = QHBoxLayout()
        place.addWidget(self.place)
        place.addWidget(browse)
        self.plan = plain_label(wrap=False)
        form = QFormLayout(self)
        for title, field in (("&Annotators", self.names), ("&Text", self.extent), ("&Overlap", self.overlap)):
            form.addRow(title, field)
        form.addRow("", self.blind)
        form.addRow("Folder", place)
        form.addRow(self.plan)
        form.addRow(dialog_buttons(self, "Write their files"))
        for signal in (self.names.textChanged, self.extent.currentIndexChanged, self.overlap.valueChanged):
            signal.connect(self._show_plan)
        self._show_plan()

    def assignments(self) -> list[Assignment]:
        names = [" ".join(name.split()) for name in self.names.text().split(",") if name.strip()]
        tokens, share = self._ranges[self.extent.currentText()], self.overlap.value() / 100
        return share_out(self._document, names, tokens, share, blind=self.blind.isChecked())

    def folder(self) -> Path:
        return self._document.source.path.absolute().parent / Path(self.place.text().strip()).expanduser()

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self, "Where shall the files go?", str(self.folder().parent)
        ):
            self.place.setText(name)

    def _show_plan(self) -> bool:
        try:
            assignments = self.assignments()
        except UserError as error:
            self.plan.setText(str(error))
            return False
        parts = [("Everyone", assignments[0].overlap), *((each.name, each.part) for each in assignments)]
        lines = [f"{name}: {described_range(self._document, a, b)}" for name, (a, b) in parts if a < b]
        self.plan.setText("\n".join(lines))
        return True

    def accept(self) -> None:
        if self._corpus and self.folder().resolve().is_relative_to(self._corpus.resolve()):
            self.plan.setText(
                "⚠ Choose a folder outside the corpus, which would take these files for its own."
            )
        elif self._show_plan():
            super().accept()
