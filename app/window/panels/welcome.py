"""What the window shows when nothing is open."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QTreeWidgetItem, QVBoxLayout, QWidget

from app.window.panels.picker import two_column_list
from app.window.panels.plain import plain_label
from app.window.text.typography import reading_font


class Welcome(QWidget):
    chosen = Signal(Path)

    def __init__(self, buttons: Sequence[tuple[str, Callable[[], object]]]) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        title = plain_label("Antiqua")
        title.setFont(reading_font(52))
        row = QHBoxLayout()
        for text, action in buttons:
            button = QPushButton(text, autoDefault=True)
            button.setMinimumHeight(34)
            button.clicked.connect(action)
            row.addWidget(button)
        self._heading = plain_label("Go on with")
        self.recent = two_column_list()
        self.recent.setAccessibleName("Recent files")
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.itemActivated.connect(
            lambda item: self.chosen.emit(Path(item.data(0, Qt.ItemDataRole.UserRole)))
        )
        column = QVBoxLayout()
        column.setSpacing(12)
        column.addWidget(title)
        column.addWidget(
            plain_label("Embedded languages and dictionary structure: found, corrected, written as TEI.")
        )
        column.addLayout(row)
        column.addWidget(
            plain_label("Or drop a file or a folder here. Nothing leaves this computer.", faint=True)
        )
        column.addWidget(self._heading)
        column.addWidget(self.recent)
        grid = QGridLayout(self)
        grid.addLayout(column, 1, 1)
        grid.setColumnMinimumWidth(1, 560)
        for edge in (0, 2):
            grid.setColumnStretch(edge, 1)
            grid.setRowStretch(edge, 1)

    def show_recent(self, paths: Sequence[Path]) -> None:
        self.recent.clear()
        for path in paths:
            item = QTreeWidgetItem(self.recent, [path.name, path.parent.name])
            item.setData(0, Qt.ItemDataRole.UserRole, str(path))
        self.recent.setCurrentIndex(self.recent.model().index(0, 0))
        self.recent.setVisible(bool(paths))
        self._heading.setVisible(bool(paths))
        self.setFocusProxy(self.recent if paths else self.findChildren(QPushButton)[0])
