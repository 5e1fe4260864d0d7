"""The concordance's two lists: groups of identical places, and the places of one group in context."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QSplitter, QTableView, QVBoxLayout, QWidget

from app.operations.corpus.concordance import Groups, grouped
from app.operations.corpus.span_table import LAYERS, Rows, Vocabulary, joined, places, taken
from app.window.corpus.grid import Cell, Column, Grid, Row
from app.window.corpus.query_form import ORIGINS, QueryForm
from app.window.panels.plain import OneLine
from corpus_io.runs import Origin, spread
from corpus_io.scheme import Label

_GROUPS = (Column("Text"), Column("Label", 14), Column("Places", 6, True), Column("To review", 9, True))
_PLACES = (
    Column("Book", 13),
    Column("Before", 0, True),
    Column("Text", 15),
    Column("After"),
    Column("Origin", 15),
)
_LONGEST_TEXT = 300


class Lookups(NamedTuple):
    label: Callable[[str, str], Label]
    title: Callable[[int], str]
    context: Callable[[int, int, int], tuple[str, str]]


class ConcordancePanel(QWidget):
    chosen = Signal(int, int, int)  # book, start, end

    def __init__(self, lookups: Lookups, on_key: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self._lookups, self._vocabulary = lookups, Vocabulary()
        self.groups = grouped(joined([]))
        self._members = self.groups.rows
        self._contexts: dict[tuple[int, int, int], tuple[str, str] | None] = {}
        self._reading = QTimer(self, singleShot=True, interval=0)
        self._reading.timeout.connect(self._read_contexts)
        self.form = QueryForm()
        self.group_list, self.place_list = Grid("Groups", on_key), Grid("Places", on_key)
        self.hints = OneLine(100)
        self.hints.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        lists = QSplitter(childrenCollapsible=False)
        for grid in (self.group_list, self.place_list):
            grid.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
            lists.addWidget(grid)
        lists.setSizes([340, 660])
        self.clear()
        self.group_list.moved.connect(self._show_places)
        self.group_list.chosen.connect(lambda _: self._choose(self.place_list.current))
        self.place_list.chosen.connect(self._choose)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 0)
        column.setSpacing(4)
        for widget in (self.form, lists, self.hints):
            column.addWidget(widget, widget is lists)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.group_list.setFocus()
        event.ignore()

    @property
    def active_list(self) -> Grid:
        return self.place_list if self.focusWidget() is self.place_list else self.group_list

    def selection(self) -> tuple[Rows, bool]:
        """The chosen places, and whether that is one place which the user sees in its context."""
        rows = self.active_list.selected()
        if self.active_list is self.place_list:
            return taken(self._members, rows), len(rows) == 1
        firsts = self.groups.firsts[rows]
        return taken(self.groups.rows, spread(firsts, firsts + self.groups.sizes[rows])[0]), False

    def step_on(self) -> None:
        """To the row after the chosen ones, where the user then stays when the lists are made anew."""
        grid = self.active_list
        grid.selectRow(min(int(grid.selected().max(initial=0)) + 1, grid.model().rowCount() - 1))

    def show_groups(self, groups: Groups, vocabulary: Vocabulary, *, keep_place: bool) -> None:
        row, place, spot = max(self.group_list.current, 0), max(self.place_list.current, 0), None
        if keep_place and len(self.groups.sizes):
            same = np.flatnonzero(groups.keys() == self.groups.keys()[row])
            if len(same):
                row, spot = int(same[0]), int(places(self._members, "start")[place])
        self.groups, self._vocabulary = groups, vocabulary
        self.group_list.show_rows(
            _GROUPS, len(groups.sizes), self._group_row, row if keep_place else 0, reveal=not keep_place
        )
        self._show_places(spot)

    def clear(self) -> None:
        self.show_groups(grouped(joined([])), Vocabulary(), keep_place=False)

    def _show_places(self, spot: int | None = None) -> None:
        """`spot` is the place to stay at, if the group still has it."""
        row = self.group_list.current
        self._members = self.groups.members(row) if row >= 0 else self.groups.rows[:0]
        same = np.flatnonzero(places(self._members, "start") == spot)
        self._contexts = {} if spot is None else self._contexts
        self.place_list.show_rows(
            _PLACES,
            len(self._members),
            self._place_row,
            int(same[0]) if len(same) else 0,
            reveal=spot is None,
        )
        if len(self._members):
            width = self.fontMetrics().horizontalAdvance(self._form(self._members["form"][0])) * 1.15 + 14
            self.place_list.setColumnWidth(2, int(min(max(width, 44), self.place_list.width() / 3)))

    def _form(self, form: int) -> str:
        return self._vocabulary.forms.values[form][:_LONGEST_TEXT]

    def _group_row(self, row: int) -> Row:
        members = self.groups.members(row)
        first, unreviewed = members[0], int((members["origin"] <= Origin.PREDICTED).sum())
        label = self._lookups.label(LAYERS[first["layer"]], self._vocabulary.labels.values[first["label"]])
        named = Cell(label.title, swatch=label.colour) if label.name else Cell("No label")
        return [
            self._form(first["form"]),
            named,
            f"{len(members):,}",
            f"{unreviewed:,}" if unreviewed else "✓",
        ]

    def _place(self, row: int) -> tuple[int, int, int]:
        book, start, end = self._members[row][["book", "start", "end"]].tolist()
        return book, start, end

    def _place_row(self, row: int) -> Row:
        member, place = self._members[row], self._place(row)
        if not (context := self._contexts.setdefault(place, None)):
            self._reading.start()
        before, after = context or ("", "")
        origin = ORIGINS.get(Origin(member["origin"]), "")
        if member["origin"] <= Origin.PREDICTED:
            origin = f"{origin}, {min(member['confidence'], 0.99):.0%}" if member["label"] else ""
        return [self._lookups.title(place[0]), before, Cell(self._form(member["form"]), True), after, origin]

    def _read_contexts(self) -> None:
        """One book at a time, so that keys come first."""
        missing = [place for place, context in self._contexts.items() if context is None]
        for place in missing:
            if place[0] == missing[0][0]:
                self._contexts[place] = self._lookups.context(*place)
        if None in self._contexts.values():
            self._reading.start()
        else:
            self.place_list.redraw()

    def _choose(self, row: int) -> None:
        if row >= 0:
            self.chosen.emit(*self._place(row))
