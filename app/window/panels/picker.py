"""Choose one of many things by typing a few letters. The command palette is one of these."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

T = TypeVar("T")
_MOST_ROWS = 300


class Choice(NamedTuple, Generic[T]):
    title: str
    detail: str
    value: T


def two_column_list() -> QTreeWidget:
    rows = QTreeWidget(columnCount=2)
    rows.setHeaderHidden(True)
    rows.setRootIsDecorated(False)
    rows.header().setStretchLastSection(False)
    rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    rows.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
    return rows


class Picker(QDialog, Generic[T]):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        choices: Sequence[Choice[T]],
        from_text: Callable[[str], Choice[T] | None] = lambda _: None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(560, 420)
        self._choices, self._from_text = choices, from_text
        self.field = QLineEdit(placeholderText="Type to narrow the list, then press Enter")
        self.field.setAccessibleName(title)
        self.rows = two_column_list()
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.addWidget(self.field)
        layout.addWidget(self.rows)
        self.field.textChanged.connect(self._narrow)
        self.field.returnPressed.connect(self.accept)
        self.rows.itemClicked.connect(self.accept)
        self._narrow("")

    def _narrow(self, text: str) -> None:
        typed = text.casefold().strip()
        found = [
            c
            for c in self._choices
            if all(word in f"{c.title} {c.detail}".casefold() for word in typed.split())
        ]
        if typed:
            found.sort(
                key=lambda c: (
                    typed not in (c.title.casefold(), c.detail.casefold()),
                    typed not in c.title.casefold(),
                )
            )
        own = self._from_text(text.strip())
        self._shown = [*found[:_MOST_ROWS], *([own] if own else [])]
        self.rows.clear()
        self.rows.addTopLevelItems([QTreeWidgetItem([choice.title, choice.detail]) for choice in self._shown])
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        if not self._shown:
            QTreeWidgetItem(self.rows, ["Nothing matches"]).setFlags(Qt.ItemFlag.NoItemFlags)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.rows.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def choose(self) -> T | None:
        chosen = self._shown[self.rows.currentIndex().row()].value if self.exec() and self._shown else None
        self.deleteLater()
        return chosen
