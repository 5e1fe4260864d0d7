"""A scrolling view that lays out only the blocks on screen."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from app.window.editor import Editor
from app.window.text.block import Block, block_range
from app.window.text.painting import BlockPainter
from app.window.text.pictures import BLEED, Pictures
from app.window.text.typography import Typography
from app.window.theme import Theme
from corpus_io.edit import Edit
from corpus_io.emendations.readings import EMENDATION
from corpus_io.layer import LAYOUT
from corpus_io.source import SourceFormat

_CACHED_BLOCKS = 80


class TextView(QAbstractScrollArea):
    """Its place is a character offset, whose block is scrolled up by some pixels."""

    key_pressed = Signal(QKeyEvent)
    zoomed = Signal(int)
    painted = Signal()

    def __init__(self, editor: Editor, theme: Theme, text_size: int) -> None:
        super().__init__()
        self.editor, self.theme, self.text_size = editor, theme, text_size
        self.keep_lines = editor.document.source.format != SourceFormat.TEI and not editor.is_dictionary
        self.underlays: list[Callable[[BlockPainter], None]] = []  # more to paint beneath the text
        self._top, self._scrolled = editor.caret, 0
        self._ahead = (0, 0)  # the next block to prepare, and how far below the screen it starts
        self._preparing = QTimer(self, interval=1)
        self._preparing.timeout.connect(self._prepare_next_block)
        self._follows_selection = True
        self._column_x: float | None = None  # kept while moving up and down
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Text")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._show_from)
        editor.moved.connect(self._on_move)
        editor.edited.connect(self._on_edit)
        editor.changed.connect(self.viewport().update)
        self.relayout()

    def relayout(self) -> None:
        text = self.editor.document.text
        self.typography = Typography(
            self.text_size,
            self.viewport().width(),
            text[:: len(text) // 2_000 + 1],
            two_layers=self.editor.is_dictionary,
            keep_lines=self.keep_lines,
        )
        self._pictures = Pictures(
            self.editor, self.typography, self.viewport().size(), self.devicePixelRatio()
        )
        self._laid_out = lru_cache(_CACHED_BLOCKS)(self._lay_out)
        self.scroll_by(0)
        if self._follows_selection:
            self._reveal()

    def _lay_out(self, start: int, end: int, _kind: str) -> Block:
        return Block(self.editor.document, start, end, self.typography)

    def _on_edit(self, edit: Edit | None) -> None:
        if edit is None or edit.settings_after or any(runs.layer == EMENDATION for runs in edit.after):
            self.relayout()

    # Blocks

    def block_at(self, offset: int) -> Block:
        document = self.editor.document
        kind = document.layer(LAYOUT).name_at(document.passage_at(document.token_at(offset))[0])
        return self._laid_out(*block_range(document, offset), kind)

    def _neighbour(self, block: Block, step: int) -> Block | None:
        document = self.editor.document
        if step > 0:
            return self.block_at(block.end) if block.end < document.ends[-1] else None
        tokens_before, _ = document.token_range(block.start, block.start)
        return (
            self.block_at(min(block.start, int(document.ends[tokens_before - 1])) - 1)
            if tokens_before
            else None
        )

    def visible_blocks(self) -> Iterator[tuple[Block, int]]:
        """Each with the height at which it starts."""
        block: Block | None = self.block_at(self._top)
        y = -self._scrolled
        while block:
            yield block, y
            y += block.height
            block = self._neighbour(block, 1) if y < self.viewport().height() else None

    def _height_of(self, offset: int) -> int | None:
        """The top of the line that holds an offset, if its block is on screen."""
        for block, y in self.visible_blocks():
            if block.start <= offset < block.end:
                return y + block.line_top(block.line_of(offset))
        return None

    # Scrolling

    def scroll_by(self, pixels: int) -> None:
        block, scrolled = self.block_at(self._top), self._scrolled + pixels
        while scrolled < 0 and (before := self._neighbour(block, -1)):
            block, scrolled = before, scrolled + before.height
        while scrolled >= block.height and (after := self._neighbour(block, 1)):
            block, scrolled = after, scrolled - block.height
        self._top = block.start
        at_end = block.end >= self.editor.document.ends[-1]
        self._scrolled = max(min(scrolled, block.line_top(len(block.lines) - 1)) if at_end else scrolled, 0)
        bar = self.verticalScrollBar()
        page = max(self.viewport().height() // self.typography.line_height, 1) * 70
        bar.blockSignals(True)
        bar.setRange(0, len(self.editor.document.text))
        bar.setPageStep(page)
        bar.setSingleStep(150)
        bar.setValue(block.line_start(block.line_at_height(self._scrolled)))
        bar.blockSignals(False)
        self.viewport().update()

    def _put_line(self, offset: int, y: int) -> None:
        block = self.block_at(offset)
        self._top, self._scrolled = block.start, 0
        self.scroll_by(block.line_top(block.line_of(offset)) - y)

    def _show_from(self, offset: int) -> None:
        self._follows_selection = False
        self._put_line(offset, self.typography.passage_gap)

    def _on_move(self) -> None:
        self._column_x, self._follows_selection = None, True
        self._reveal()

    def _reveal(self) -> None:
        """Keep a few lines of context around the caret, and jump only when it has left the screen."""
        offset = int(self.editor.document.starts[self.editor.token])
        height, line = self.viewport().height(), self.typography.line_height
        margin = min(2 * line, height // 4)
        y = self._height_of(offset)
        if y is None or not -line < y < height:
            self._put_line(offset, height // 4)
        elif not margin <= y <= height - margin - line:
            self.scroll_by(y - min(max(y, margin), height - margin - line))
        self.viewport().update()

    def move_by_lines(self, count: int, *, extend: bool) -> None:
        document, step = self.editor.document, 1 if count > 0 else -1
        start, end = document.extent(self.editor.token, self.editor.token + 1)
        block = self.block_at(start)
        line = block.line_of(start) + count
        middles = [(box.left + box.right) / 2 for box in block.boxes(start, end)]
        x = self._column_x if self._column_x is not None else next(iter(middles), 0.0)
        while not 0 <= line < len(block.lines) and (neighbour := self._neighbour(block, step)):
            line += -len(block.lines) if step > 0 else len(neighbour.lines)
            block = neighbour
        token = document.token_at(block.offset_at(min(max(line, 0), len(block.lines) - 1), x))
        if token == self.editor.token:  # a word that runs over the line end
            token = min(max(token + step, 0), len(document) - 1)
        self.editor.move_to(token, extend=extend)
        self._column_x = x

    def lines_per_screen(self) -> int:
        return max(self.viewport().height() // self.typography.line_height - 3, 1)

    # Events

    def paintEvent(self, _event: QPaintEvent) -> None:
        start, end = self.editor.document.extent(*self.editor.selection)
        height = self.viewport().height()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(self.theme.paper))
            for block, y in self.visible_blocks():
                lines = range(block.line_at_height(-y), block.line_at_height(height - y) + 1)
                painter.translate(self.typography.left, y)
                block_painter = BlockPainter(painter, self.editor, self.typography, self.theme, block, lines)
                for underlay in self.underlays:
                    underlay(block_painter)
                top = block.line_top(lines.start) - BLEED
                painter.drawPixmap(-self.typography.left, top, self._pictures.of(block, lines, self.theme))
                if block.start < end and start < block.end:
                    block_painter.paint_selection(self.hasFocus())
                painter.resetTransform()
        self._ahead = (block.end, y + block.height - height)
        self._preparing.start()
        self.painted.emit()

    def _prepare_next_block(self) -> None:
        """Between keys, get the next screen ready, a block at a time."""
        (offset, distance), height = self._ahead, self.viewport().height()
        if offset >= self.editor.document.ends[-1] or distance > height:
            self._preparing.stop()
            return
        block = self.block_at(offset)
        if block.height < height / 2:
            self._pictures.of(block, range(len(block.lines)), self.theme)
        self._ahead = (block.end, distance + block.height)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.relayout()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress:  # here, since Qt would take Tab to move the focus
            event.accept()
            self.key_pressed.emit(event)
            return True
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.relayout()
        if isinstance(event, QFocusEvent):
            self.viewport().update()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / 120
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoomed.emit(round(notches))
        else:
            self._follows_selection = False
            self.scroll_by(-(event.pixelDelta().y() or round(notches * 2.5 * self.typography.line_height)))

    def token_under(self, point: QPointF) -> int:
        blocks = list(self.visible_blocks())
        block, y = next((each for each in reversed(blocks) if each[1] <= point.y()), blocks[0])
        offset = block.offset_at(block.line_at_height(point.y() - y), point.x() - self.typography.left)
        return self.editor.document.token_at(offset)

    def _point_at(self, token: int, extend: bool) -> None:
        """The text must not move under the pointer."""
        place = self._top, self._scrolled
        self.editor.move_to(token, extend=extend)
        self._top, self._scrolled = place
        self.scroll_by(0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        token = self.token_under(event.position())
        if event.button() == Qt.MouseButton.LeftButton or token not in range(*self.editor.selection):
            self._point_at(token, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            y = round(event.position().y())
            self.scroll_by(y - min(max(y, 0), self.viewport().height()))
            self._point_at(self.token_under(event.position()), extend=True)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        if span := self.editor.span:
            self._point_at(span[0], extend=False)
            self._point_at(span[1] - 1, extend=True)
