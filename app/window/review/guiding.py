"""Lead the user from stretch to stretch: Enter confirms the one that is marked, and goes on."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPalette, QPen, QPolygonF

from app.window.editor import Editor
from app.window.feature import Feature
from app.window.features.labelling import Labelling
from app.window.main_window import MainWindow
from app.window.panels.plain import plain_label
from app.window.text.painting import BlockPainter
from corpus_io import corrections
from corpus_io.corrections import Range

_BRACKET = 5  # pixels


class Guiding(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.go_on: Callable[[], None] | None = None
        self.banner = plain_label()
        self.banner.setContentsMargins(12, 6, 12, 6)
        self.banner.setAutoFillBackground(True)
        self.banner.setBackgroundRole(QPalette.ColorRole.Highlight)
        self.banner.setForegroundRole(QPalette.ColorRole.HighlightedText)
        self.banner.hide()
        window.column.insertWidget(1, self.banner)

    def opened(self, editor: Editor) -> None:
        self.view.underlays.append(self._paint)

    def closing(self) -> None:
        self.stop()

    def lead(self, go_on: Callable[[], None], instructions: str) -> None:
        self.go_on = go_on
        self.window.feature(Labelling).guide = self._confirm
        self.banner.setText(instructions)
        self.banner.show()

    def stop(self) -> None:
        self.go_on = self.window.feature(Labelling).guide = None
        self.banner.hide()
        self.mark(None)

    def mark(self, stretch: tuple[int, int] | None) -> None:
        self.editor.marked = stretch
        self.view.viewport().update()

    def _seen(self) -> Range | None:
        """The marked stretch if the user is at it, and otherwise what Enter usually confirms."""
        editor, (first, last) = self.editor, self.editor.selection
        if marked := editor.marked_nearby:
            return marked
        if editor.is_dictionary:
            return editor.passage
        return editor.span or ((first, last) if last - first > 1 else None)

    def _confirm(self) -> None:
        if seen := self._seen():
            self.window.feature(Labelling).require_labels(*seen)
            if self.editor.is_dictionary:
                self.editor.apply(corrections.confirm_passage(self.document, *seen))
            else:
                self.editor.apply(corrections.confirm(self.document, self.editor.layer, *seen))
        if self.go_on:
            self.go_on()

    def _paint(self, block: BlockPainter) -> None:
        """A shade, between brackets for those who cannot make it out."""
        stretch = self.editor.marked
        if not stretch or not (boxes := block.boxes(*stretch)):
            return
        painter, shade = block.painter, QColor(block.theme.ink)
        painter.setPen(QPen(shade, 2))
        shade.setAlphaF(0.11)
        rectangles = [block.rectangle(box).adjusted(-2, -3, 2, 3) for box in boxes]
        for box, words in zip(boxes, rectangles, strict=True):  # whole lines, since labels tint the words
            line = block.block.line_top(box.line)
            painter.fillRect(QRectF(words.left(), line, words.width(), block.typography.line_height), shade)
        ends = (
            (stretch[0] >= block.start, rectangles[0].topLeft(), rectangles[0].bottomLeft(), _BRACKET),
            (stretch[1] <= block.end, rectangles[-1].topRight(), rectangles[-1].bottomRight(), -_BRACKET),
        )
        for is_here, top, bottom, inwards in ends:
            if is_here:
                arm = QPointF(inwards, 0)
                painter.drawPolyline(QPolygonF([top + arm, top, bottom, bottom + arm]))
