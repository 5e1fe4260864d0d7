"""Small widgets that show users' text as text. Left alone, Qt would take `<b>` in it for markup."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QMessageBox, QWidget


def plain_label(text: str = "", *, wrap: bool = True, faint: bool = False) -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if faint:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def ask(parent: QWidget, question: str, yes: str, no: str = "Cancel") -> bool:
    """Enter and Escape both give the safe answer."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Antiqua", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    agree = box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is agree


def dialog_buttons(dialog: QDialog, accept: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox()
    buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class OneLine(QWidget):
    """Text that is shortened to fit, and whose changes never make the window lay itself out again."""

    def __init__(self, width: int, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__()
        self.text = ""
        self._width, self._alignment = width, alignment | Qt.AlignmentFlag.AlignVCenter

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleName(text)
            self.setToolTip(tooltip(text))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._width, self.fontMetrics().height() + 6)

    def paintEvent(self, _event: QPaintEvent) -> None:
        area = self.rect().adjusted(6, 0, -6, 0)
        shortened = self.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideMiddle, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self._alignment, shortened)
