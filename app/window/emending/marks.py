"""Corrected words stand between an editor's half brackets, and deleted ones are struck through."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPen

from app.window.text.painting import BlockPainter
from corpus_io.emendations.readings import corrections_in, deleted_tokens


def paint_marks(block: BlockPainter) -> None:
    document, painter, size = block.editor.document, block.painter, block.typography.size
    tokens = document.token_at(block.start), document.token_at(block.end - 1) + 1
    painter.setPen(QPen(QColor(block.theme.ink), max(size // 16, 1)))
    for first, last, *_ in corrections_in(document, *tokens):
        if boxes := block.boxes(*document.extent(first, last)):
            opening, closing = block.rectangle(boxes[0]).topLeft(), block.rectangle(boxes[-1]).topRight()
            for corner, inward in ((opening, 1), (closing - QPointF(1, 0), -1)):
                arm = size / 4
                painter.drawPolyline([corner + QPointF(0, arm), corner, corner + QPointF(inward * arm, 0)])
    for token in deleted_tokens(document, *tokens).tolist():
        for box in block.boxes(*document.extent(token, token + 1)):
            middle = block.rectangle(box).center().y() + size / 12
            painter.drawLine(QLineF(box.left - 1, middle, box.right + 1, middle))
