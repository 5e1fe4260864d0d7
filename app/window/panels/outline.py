"""Lists of places to jump to: headings, entries, pages."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QFrame, QTableView

from corpus_io.source import Landmark

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Places(QAbstractTableModel):
    places: Sequence[Landmark] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        place = self.places[index.row()]
        return "   " * min(place.depth, 6) + place.title


class PlaceList(QTableView):
    """A table, since that never visits the rows that are off screen."""

    chosen = Signal(int)  # the offset

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self._model = _Places(self)
        self.setModel(self._model)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self._model.places[index.row()].offset)

    def show_places(self, places: Sequence[Landmark]) -> None:
        self._model.beginResetModel()
        self._model.places = places
        self._model.endResetModel()

    def follow(self, offset: int) -> None:
        row = bisect_right(self._model.places, offset, key=lambda place: place.offset) - 1
        if row >= 0 and row != self.currentIndex().row():
            self.setCurrentIndex(self._model.index(row, 0))
