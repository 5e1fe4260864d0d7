"""What a dictionary's export says about itself."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from app.window.panels.plain import dialog_buttons
from corpus_io.dictionary.header import FIELDS, header_values
from corpus_io.document import Document


class HeaderForm(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Header of the export")
        self.setMinimumWidth(720)
        values = header_values(document)
        self._fields = {
            field.key: QLineEdit(values[field.key], placeholderText=field.help) for field in FIELDS
        }
        form = QFormLayout(self)
        for field in FIELDS:
            form.addRow(field.title, self._fields[field.key])
        form.addRow(dialog_buttons(self, "Keep"))

    def values(self) -> dict[str, str]:
        return {key: field.text().strip() for key, field in self._fields.items()}
