"""The labels of the scheme, and the buttons that change them."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from app.window.team.label_dialog import swatch, tei_choices
from corpus_io.layer import LANGUAGE
from corpus_io.scheme import Label


class _Rows(QTreeWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()  # a command of the window, such as undo
        else:
            super().keyPressEvent(event)


class SchemePanel(QWidget):
    def __init__(self, actions: Mapping[str, Callable[[], None]]) -> None:
        """Enter on a label is the first action."""
        super().__init__()
        self._labels: list[Label] = []
        self.rows = _Rows()
        self.rows.setRootIsDecorated(False)
        self.rows.setHeaderLabels(["Label", "Short name", "Key", "Exported to TEI as", "Help"])
        self.rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.rows.setFrameShape(QFrame.Shape.NoFrame)
        self.rows.setAccessibleName("Labels of the scheme")
        self.rows.itemActivated.connect(lambda: next(iter(actions.values()))())
        self.setFocusProxy(self.rows)
        buttons = QHBoxLayout()
        buttons.setContentsMargins(6, 0, 6, 6)
        for title, action in actions.items():
            button = QPushButton(title)
            button.clicked.connect(partial(self._press, action))
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.rows)
        layout.addLayout(buttons)

    def _press(self, action: Callable[[], None], _checked: bool = False) -> None:
        self.rows.setFocus()
        action()

    @property
    def current(self) -> Label | None:
        return self._labels[self.rows.currentIndex().row()] if self._labels else None

    def show_labels(self, labels: list[Label], key_of: Callable[[Label], str]) -> None:
        row, meanings = max(self.rows.currentIndex().row(), 0), tei_choices()
        self._labels = labels
        self.rows.clear()
        for label in labels:
            tei = meanings.get(label.tei, next(iter(meanings.values())))
            tei = "xml:lang" if label.layer == LANGUAGE else tei
            cells = label.title, label.name, key_of(label), tei, label.help
            QTreeWidgetItem(self.rows, [f"{cell}   " for cell in cells]).setIcon(0, swatch(label.colour))
        self.rows.setCurrentIndex(self.rows.model().index(min(row, len(labels) - 1), 0))

    def go_to(self, layer: str, name: str) -> None:
        for row, label in enumerate(self._labels):
            if (label.layer, label.name) == (layer, name):
                self.rows.setCurrentIndex(self.rows.model().index(row, 0))
