"""A table of figures."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QFrame, QTableView

from app.operations.table import Table, cell_text, is_figure
from app.window.panels.outline import Index
from app.window.panels.plain import tooltip

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()
_WIDEST_COLUMN, _PADDING = 300, 14
_RIGHT, _WRONG = "#0072b2", "#d55e00"


class _Cells(QAbstractTableModel):
    table = Table("", (), ())
    is_confusion = False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.rows) * (not parent.isValid())

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.table.header) - self.is_confusion

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        """A confusion matrix has its true labels in the header, where they stay in view."""
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.table.header[section + self.is_confusion]
        return self.table.rows[section][0] if self.is_confusion else section + 1

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = self.table.rows[index.row()][self.is_confusion :]
        cell, is_diagonal = row[index.column()], index.row() == index.column()
        if role == Role.DisplayRole:
            return "·" if self.is_confusion and not cell else cell_text(cell)
        if role == Role.ToolTipRole and isinstance(cell, str):
            return tooltip(cell)
        if role == Role.TextAlignmentRole:
            side = Align.AlignRight if is_figure(cell) else Align.AlignLeft
            return side | Align.AlignVCenter
        if role == Role.BackgroundRole and self.is_confusion and isinstance(cell, int) and cell:
            colour = QColor(_RIGHT if is_diagonal else _WRONG)
            colour.setAlphaF(0.08 + 0.4 * cell / sum(each for each in row if isinstance(each, int)))
            return colour
        if role == Role.FontRole and self.is_confusion and is_diagonal:
            font = QFont()
            font.setBold(True)
            return font
        return None


class TableView(QTableView):
    visited = Signal(int)  # a row that the user has moved to
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.horizontalHeader().setResizeContentsPrecision(50)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.cells = _Cells(self)
        self.setModel(self.cells)
        self.clicked.connect(lambda index: self.chosen.emit(index.row()))

    def show_table(self, table: Table, is_confusion: bool) -> None:
        """A newer version of the same table keeps the user's place."""
        row = self.currentIndex().row() if table.title == self.cells.table.title else 0
        self.cells.beginResetModel()
        self.cells.table, self.cells.is_confusion = table, is_confusion
        self.cells.endResetModel()
        self.setAccessibleName(table.title)
        behaviour = QTableView.SelectionBehavior
        self.setSelectionBehavior(behaviour.SelectItems if is_confusion else behaviour.SelectRows)
        self.setAlternatingRowColors(not is_confusion)
        for column in range(self.cells.columnCount()):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, self.columnWidth(column) + (0 if is_confusion else _PADDING))
        if row > 0:
            self.selectRow(min(row, len(table.rows) - 1))

    def full_width(self) -> int:
        bars = self.verticalHeader().sizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return self.horizontalHeader().length() + bars

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and row >= 0:
            self.chosen.emit(row)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() < Qt.Key.Key_Escape:
            event.ignore()  # a command of the window
        else:
            super().keyPressEvent(event)
            if self.currentIndex().row() != row:
                self.visited.emit(self.currentIndex().row())
