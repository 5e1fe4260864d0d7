"""The field in which a correction is typed, with a palette of characters that keyboards lack."""

import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from app.window.panels.picker import Choice, Picker
from app.window.panels.plain import dialog_buttons, plain_label
from app.window.text.typography import reading_font

_PALETTE = (
    "ſꝛ\u0364\u0304\u0303\u0366ßæœęëʒ⸗⁊ꝫꝰ",
    "ꝑꝓꝗꝙđðþȝäöüàáâèé",
    "êìòùçñčćšžě„“‚‘—",
    "αβγδεζηθικλμνξοπ",
    "ρσςτυφχψωϛ\u0313\u0314\u0301\u0300\u0342\u0345",
)
# Latin, marks, Greek, Cyrillic and Hebrew with their extensions, and medieval and alchemical signs.
_NAMED_BLOCKS = (
    (0xA1, 0x5FF),
    (0x1D00, 0x218F),
    (0x2600, 0x266F),
    (0x2DE0, 0x2E5F),
    (0xA640, 0xA7FF),
    (0x1F700, 0x1F77F),
)
_CELL = 36  # pixels
_ADVICE = "Down: the characters below   Ctrl+F: any character, by its name"


def _shown(character: str) -> str:
    return f"◌{character}" if unicodedata.combining(character) else character


def _name(character: str) -> str:
    return unicodedata.name(character, "").capitalize()


class WordingDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, explanation: str, wording: str, accept: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.field = QLineEdit(wording)
        self.field.setFont(reading_font(22, wording))
        self.field.setAccessibleName(f"{title}. {explanation}")
        self.field.selectAll()
        self.characters = self._palette()
        self.advice = plain_label(_ADVICE, wrap=False, faint=True)
        column = QVBoxLayout(self)
        for widget in (plain_label(explanation), self.field, self.characters, self.advice):
            column.addWidget(widget)
        column.addWidget(dialog_buttons(self, accept))
        self._selection = (0, 0)

    def _palette(self) -> QTableWidget:
        table = QTableWidget(len(_PALETTE), len(_PALETTE[0]))
        table.setFont(reading_font(20))
        table.setAccessibleName("Historical characters")
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(_CELL // 2)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.setMinimumWidth(table.columnCount() * _CELL)
        table.setFixedHeight(table.rowCount() * _CELL)
        for row, characters in enumerate(_PALETTE):
            for column, character in enumerate(characters):
                item = QTableWidgetItem(_shown(character))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setToolTip(_name(character))
                table.setItem(row, column, item)
        table.cellClicked.connect(self._type_current)
        table.currentCellChanged.connect(self._name_current)
        table.installEventFilter(self)
        self.field.installEventFilter(self)
        return table

    @property
    def _current(self) -> str:
        return _PALETTE[max(self.characters.currentRow(), 0)][max(self.characters.currentColumn(), 0)]

    def _name_current(self) -> None:
        self.advice.setText(f"{_name(self._current)}   Enter: type it   Esc: back")

    def _type_current(self) -> None:
        self._type(self._current)

    def _type(self, character: str) -> None:
        """At the cursor or over the selection, which the field forgets while it lacks the focus."""
        self.field.setFocus()
        self.field.setSelection(*self._selection)
        if character:
            self.field.insert(character)
        self.characters.clearSelection()
        self.advice.setText(_ADVICE)

    def _note_selection(self) -> None:
        start, length = self.field.selectionStart(), self.field.selectionLength()
        self._selection = (start, length) if length else (self.field.cursorPosition(), 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.field and event.type() == QEvent.Type.FocusOut:
            self._note_selection()
        if not (
            watched is self.characters
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._type_current()
        elif event.key() == Qt.Key.Key_Escape or (
            event.key() == Qt.Key.Key_Up and not self.characters.currentRow()
        ):
            self._type("")
        else:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._note_selection()
            self.characters.setFocus()
            self.characters.setCurrentCell(
                max(self.characters.currentRow(), 0), max(self.characters.currentColumn(), 0)
            )
            self._name_current()
        elif event.matches(QKeySequence.StandardKey.Find):
            self._find_by_name()
        else:
            super().keyPressEvent(event)

    def _find_by_name(self) -> None:
        self._note_selection()
        characters = (chr(point) for first, last in _NAMED_BLOCKS for point in range(first, last + 1))
        choices = [Choice(_name(each), _shown(each), each) for each in characters if each.isprintable()]
        self._type(Picker(self, "Character", choices).choose() or "")

    def ask(self) -> str | None:
        typed = self.field.text() if self.exec() else None
        self.deleteLater()
        return typed
