"""The form for one label of the scheme."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QColorDialog, QComboBox, QDialog, QFormLayout, QLineEdit, QPushButton, QWidget

from app.window.panels.plain import dialog_buttons, plain_label
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.scheme import KEYS, Label, Scheme, bundled_scheme

_PLAIN_SEGMENT = "seg"  # any value that is no general label


def tei_choices() -> dict[str, str]:
    general = {label.name: label.title for label in bundled_scheme("general").of_layer(STRUCTURE)}
    return {_PLAIN_SEGMENT: "Plain segment"} | general


def swatch(colour: str) -> QPixmap:
    picture = QPixmap(14, 14)
    picture.fill(QColor(colour))
    return picture


class LabelDialog(QDialog):
    """`use` is given the label, and may refuse it."""

    def __init__(
        self, parent: QWidget, title: str, scheme: Scheme, label: Label, use: Callable[[Label], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self._label, self._use = label, use
        self.name, self.title, self.help = (
            QLineEdit(label.name),
            QLineEdit(label.title),
            QLineEdit(label.help),
        )
        self.key, self.tei = QComboBox(), QComboBox()
        holders = {each.key: each.title for each in scheme.of_layer(label.layer) if each != label}
        for key in KEYS:
            self.key.addItem(f"{key}   (now {holders[key]})" if key in holders else key, key)
        self.key.setCurrentIndex(self.key.findData(label.key))
        for name, meaning in tei_choices().items():
            self.tei.addItem(meaning, name)
        self.tei.setCurrentIndex(max(self.tei.findData(label.tei), 0))
        self.colour = QPushButton(autoDefault=False)
        self.colour.clicked.connect(self._choose_colour)
        self._set_colour(label.colour)
        self.advice = plain_label(faint=True)
        form = QFormLayout(self)
        form.addRow("&Code" if label.layer == LANGUAGE else "&Short name", self.name)
        for caption, field in (
            ("&Title", self.title),
            ("&Key", self.key),
            ("C&olour", self.colour),
            ("&Help", self.help),
        ):
            form.addRow(caption, field)
        if label.layer == STRUCTURE:
            form.addRow("&Exported to TEI as", self.tei)
        if label.name:
            self.advice.setText("If you change the first field, the labels in the text follow.")
        form.addRow(self.advice)
        form.addRow(dialog_buttons(self, "Save"))
        self.name.selectAll()

    def _set_colour(self, colour: str) -> None:
        self._label = replace(self._label, colour=colour)
        self.colour.setIcon(swatch(colour))
        self.colour.setText(colour)

    def _choose_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self._label.colour), self)).isValid():
            self._set_colour(colour.name())

    def accept(self) -> None:
        name, title, help = (field.text().strip() for field in (self.name, self.title, self.help))
        tei = self.tei.currentData() if self._label.layer == STRUCTURE else ""
        try:
            self._use(
                replace(
                    self._label, name=name, title=title, help=help, key=self.key.currentData() or "", tei=tei
                )
            )
        except UserError as error:
            self.advice.setText(f"⚠ {error}")
        else:
            super().accept()
