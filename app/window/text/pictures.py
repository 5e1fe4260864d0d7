"""Pictures of blocks, kept from frame to frame, since most keys change one block at most."""

from collections import OrderedDict

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from app.window.editor import Editor
from app.window.text.block import Block
from app.window.text.painting import BlockPainter
from app.window.text.typography import Typography
from app.window.theme import Theme

BLEED = 8  # pixels by which accents and names may stick out of their lines
_SCREENS_KEPT = 4


class Pictures:
    def __init__(self, editor: Editor, typography: Typography, screen: QSize, pixel_ratio: float) -> None:
        self._editor, self._typography, self._screen, self._ratio = editor, typography, screen, pixel_ratio
        self._kept: OrderedDict[object, QPixmap] = OrderedDict()
        self._height = 0

    def of(self, block: Block, lines: range, theme: Theme) -> QPixmap:
        document = self._editor.document
        tokens = slice(*document.token_range(block.start, block.end))
        labels = tuple(layer.cells[tokens].tobytes() for layer in document.layers.values())
        state = block, lines, theme, id(self._editor.scheme), labels
        if state not in self._kept:
            self._kept[state] = self._draw(block, lines, theme)
            self._height += self._kept[state].height()
        self._kept.move_to_end(state)
        while self._height > _SCREENS_KEPT * self._screen.height() * self._ratio and len(self._kept) > 1:
            self._height -= self._kept.popitem(last=False)[1].height()
        return self._kept[state]

    def _draw(self, block: Block, lines: range, theme: Theme) -> QPixmap:
        typography = self._typography
        picture = QPixmap(
            QSize(self._screen.width(), len(lines) * typography.line_height + 2 * BLEED) * self._ratio
        )
        picture.setDevicePixelRatio(self._ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.translate(typography.left, BLEED - block.line_top(lines.start))
            BlockPainter(painter, self._editor, typography, theme, block, lines).paint()
        return picture
