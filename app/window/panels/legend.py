"""The labels, with their keys and counts."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from app.operations.tally import Tally
from app.window.editor import Editor
from app.window.panels.plain import plain_label, tooltip
from corpus_io.corrections import layers_of
from corpus_io.languages import name_of
from corpus_io.layer import LANGUAGE
from corpus_io.scheme import Label


class Legend(QWidget):
    chosen = Signal(Label)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 36)
        self.summary = plain_label()
        self.hints = plain_label(faint=True)
        for label in (self.summary, self.hints):
            label.setContentsMargins(10, 8, 10, 8)
        self.rows = QTreeWidget()
        self.rows.setRootIsDecorated(False)
        self.rows.setHeaderLabels(["Label", "Key", "Spans"])
        self.rows.setFrameShape(QFrame.Shape.NoFrame)
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.rows.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.rows.header().resizeSection(2, self.fontMetrics().horizontalAdvance("000,000") + 8)
        self.rows.itemClicked.connect(
            lambda item: self.chosen.emit(self._labels[self.rows.indexOfTopLevelItem(item)])
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for widget in (self.summary, self.rows, self.hints):
            layout.addWidget(widget)
        self._labels: list[Label] = []
        self._items: list[QTreeWidgetItem] = []

    def show_labels(self, editor: Editor, key_of: Callable[[Label], str]) -> None:
        layers = sorted(layers_of(editor.document), key=lambda layer: layer != editor.layer)
        self._labels = [label for layer in layers for label in editor.scheme.of_layer(layer)]
        self._items = []
        for label in self._labels:
            is_matrix = not editor.is_dictionary and label.name == editor.document.matrix
            title = f"{label.title} (main)" if is_matrix else label.title
            item = QTreeWidgetItem(
                [title if title == label.name else f"{title} · {label.name}", key_of(label), ""]
            )
            swatch = QPixmap(12, 12 if label.layer == LANGUAGE else 4)
            swatch.fill(QColor(Qt.GlobalColor.transparent) if is_matrix else QColor(label.colour))
            item.setIcon(0, swatch)
            item.setToolTip(0, tooltip(label.help))
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._items.append(item)
        self.rows.clear()
        self.rows.addTopLevelItems(self._items)

    def show_tally(self, editor: Editor, tally: Tally) -> None:
        for label, item in zip(self._labels, self._items, strict=True):
            count = tally.spans[label.layer, label.name]
            item.setText(2, f"{count:,}" if count else "")
        if editor.is_dictionary:
            self.summary.setText(f"{tally.confirmed_entries:,} of {tally.entries:,} entries confirmed")
        else:
            language = name_of(editor.document.matrix) or "varies"
            waiting = f"{tally.unreviewed:,} of {tally.spans.total():,} spans to review"
            unread = f"\n{tally.in_bulk:,} accepted in bulk, unread" if tally.in_bulk else ""
            self.summary.setText(f"Main language: {language}\n{waiting}{unread}")
