"""Declare the signs with which a transcription marks breaks, citations and languages."""

from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from app.window.panels.plain import dialog_buttons, plain_label
from corpus_io.errors import UserError
from corpus_io.languages import NAMES, name_of
from corpus_io.markers import parse_markers

_MEANINGS = {
    "lb": "A line break",
    "cb": "A column break",
    "pb": "A page break",
    "entry": "The start of an entry",
    "citation": "A citation",
    "italic": "Italics",
}
_FEWEST_ROWS = 7
_ADVICE = (
    "Type each sign as it stands in your text, such as | for a line break, or <la> and </la> around Latin. "
    "Markers help the model, and are left out of the entries. Rows with no sign are ignored."
)


class MarkerDialog(QDialog):
    def __init__(self, parent: QWidget, markers: list[dict[str, str]]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Markers of the transcription")
        self.setMinimumWidth(560)
        codes = dict.fromkeys([*NAMES, *(marker["meaning"] for marker in markers)])
        meanings = _MEANINGS | {code: f"Words in {name_of(code)}" for code in codes if code not in _MEANINGS}
        grid = QGridLayout()
        for column, title in enumerate(("Opening sign", "Closing sign, if any", "Meaning")):
            grid.addWidget(plain_label(title), 0, column)
        self._rows = []
        for number, marker in enumerate([*markers, *[{}] * max(_FEWEST_ROWS - len(markers), 2)], 1):
            meaning = QComboBox()
            for code, title in meanings.items():
                meaning.addItem(title, code)
            meaning.setCurrentIndex(meaning.findData(marker.get("meaning", "lb")))
            row = QLineEdit(marker.get("open", "")), QLineEdit(marker.get("close", "")), meaning
            for column, (widget, name) in enumerate(zip(row, ("Opening", "Closing", "Meaning"), strict=True)):
                widget.setAccessibleName(f"{name} {number}")
                grid.addWidget(widget, number, column)
            self._rows.append(row)
        self.advice = plain_label(_ADVICE)
        layout = QVBoxLayout(self)
        layout.addWidget(self.advice)
        layout.addLayout(grid)
        layout.addWidget(dialog_buttons(self, "Use these markers"))

    def markers(self) -> list[dict[str, str]]:
        return [
            {
                "meaning": meaning.currentData(),
                "open": opening.text().strip(),
                "close": closing.text().strip(),
            }
            for opening, closing, meaning in self._rows
            if (opening.text() + closing.text()).strip()
        ]

    def accept(self) -> None:
        try:
            parse_markers(self.markers())
        except UserError as error:
            self.advice.setText(f"⚠ {error}")
        else:
            super().accept()
