"""A table of any length, whose rows are made only when they are on screen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPalette
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from app.window.panels.outline import Index
from app.window.panels.plain import tooltip

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()


class Column(NamedTuple):
    title: str
    width: int = 0  # in digits; 0 takes a share of what is left
    is_right: bool = False


class Cell(NamedTuple):
    text: str
    is_bold: bool = False
    swatch: str = ""
    help: str = ""


Row = Sequence[Cell | str]


class _Cells(QAbstractTableModel):
    columns: Sequence[Column] = ()
    size = 0
    row: Callable[[int], Row]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.size

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.columns):
            column = self.columns[section]
            return {Role.DisplayRole: column.title, Role.TextAlignmentRole: _alignment(column)}.get(
                Role(role)
            )
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return _alignment(self.columns[index.column()])
        cell = self.row(index.row())[index.column()]
        if isinstance(cell, str):
            cell = Cell(cell)
        if role == Role.FontRole and cell.is_bold:
            font = QFont()
            font.setBold(True)
            return font
        if role == Role.DecorationRole and cell.swatch:
            return QColor(cell.swatch)
        if role == Role.ToolTipRole:
            return tooltip(cell.help or cell.text)
        return cell.text if role == Role.DisplayRole else None


def _alignment(column: Column) -> Qt.AlignmentFlag:
    return (Align.AlignRight if column.is_right else Align.AlignLeft) | Align.AlignVCenter


class _Looks(QStyledItemDelegate):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.displayAlignment & Align.AlignRight:  # of the words before a match, the last matter most
            option.textElideMode = Qt.TextElideMode.ElideLeft
        if not self._grid.hasFocus():  # only the rows that a key would act on stand out
            palette = option.palette
            palette.setColor(QPalette.ColorRole.Highlight, palette.mid().color())
            palette.setColor(QPalette.ColorRole.HighlightedText, palette.text().color())
            option.palette = palette


class Grid(QTableView):
    chosen = Signal(int)
    moved = Signal()  # by the user

    def __init__(self, name: str, on_key: Callable[[QKeyEvent], bool] = lambda _: False) -> None:
        """`on_key` sees each key first, and says whether it has used it."""
        super().__init__(showGrid=False, wordWrap=False)
        self._on_key = on_key
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setIconSize(QSize(12, 12))
        self.setItemDelegate(_Looks(self))
        self._cells = _Cells(self)
        self.setModel(self._cells)
        # A header that knew the selection would visit every selected row each time it is painted.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self._cells, self))
        self.selectionModel().currentRowChanged.connect(self.moved)
        self.doubleClicked.connect(lambda index: self.chosen.emit(index.row()))

    @property
    def current(self) -> int:
        return self.currentIndex().row()

    def selected(self) -> NDArray[np.int64]:
        selection = self.selectionModel().selection()
        ranges = [
            np.arange(each.top(), each.bottom() + 1) for each in map(selection.at, range(selection.count()))
        ]
        return np.unique(np.concatenate([np.arange(0), *ranges]))

    def show_rows(
        self,
        columns: Sequence[Column],
        size: int,
        row: Callable[[int], Row],
        current: int,
        *,
        reveal: bool = True,
    ) -> None:
        """Without `reveal`, a user who has scrolled away from the current row is not taken back to it."""
        cells, down, across = (
            self._cells,
            self.verticalScrollBar().value(),
            self.horizontalScrollBar().value(),
        )
        reveal = reveal or 0 <= self.rowViewportPosition(self.current) < self.viewport().height()
        has_new_columns = columns != cells.columns
        cells.beginResetModel()
        cells.columns, cells.size, cells.row = columns, size, lru_cache(256)(row)
        cells.endResetModel()
        for number, column in enumerate(columns if has_new_columns else ()):
            mode = QHeaderView.ResizeMode.Interactive if column.width else QHeaderView.ResizeMode.Stretch
            self.horizontalHeader().setSectionResizeMode(number, mode)
            self.setColumnWidth(number, self.fontMetrics().horizontalAdvance("0" * column.width) + 12)
        if size:
            current = min(max(current, 0), size - 1)
            with QSignalBlocker(self):
                self.setCurrentIndex(cells.index(current, 0))
            self.updateGeometries()
            self.verticalScrollBar().setValue(down)
            if reveal:
                self.scrollTo(self.currentIndex())
            self.horizontalScrollBar().setValue(across)

    def redraw(self) -> None:
        self._cells.row.cache_clear()  # type: ignore[attr-defined]
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_held = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if self._on_key(event):
            return
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_held:
            if self.current >= 0:
                self.chosen.emit(self.current)
        elif is_held and event.key() not in (Qt.Key.Key_A, Qt.Key.Key_C, Qt.Key.Key_Home, Qt.Key.Key_End):
            event.ignore()  # a command of the window
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not event.modifiers():
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else self._cells.size - 1)
        else:
            super().keyPressEvent(event)
