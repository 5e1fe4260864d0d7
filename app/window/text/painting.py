"""Paint a block with its labels. Colour is never the only sign: each label is also named."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from app.window.editor import Editor
from app.window.text.block import Block, Box
from app.window.text.typography import Typography
from app.window.theme import Theme, label_ink
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.runs import Origin, Span

DOUBTFUL_BELOW = 0.7
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_LEFT_OUT = (Layout.EXCLUDED, Layout.MARKER)
_MOST_PUSH = 0.7  # ems


class _Look(NamedTuple):
    line: Qt.PenStyle
    tint: float
    sign: str


_CHECKED = _Look(Qt.PenStyle.SolidLine, 0.3, " ✓")
_ACCEPTED = _Look(Qt.PenStyle.SolidLine, 0.3, "")
_PREDICTED = _Look(Qt.PenStyle.DashLine, 0.19, "")
_DOUBTFUL = _Look(Qt.PenStyle.DotLine, 0.1, " ?")


def _look(span: Span) -> _Look:
    if span.origin > Origin.PREDICTED:
        return _ACCEPTED if span.origin == Origin.BULK else _CHECKED
    return _DOUBTFUL if span.confidence < DOUBTFUL_BELOW else _PREDICTED


@cache
def _pen(theme: Theme, colour: str, style: Qt.PenStyle, width: float) -> QPen:
    return QPen(label_ink(theme, colour), width, style, Qt.PenCapStyle.FlatCap)


class BlockPainter:
    """Paints some lines of a block. The painter's origin is the block's top left corner."""

    def __init__(
        self,
        painter: QPainter,
        editor: Editor,
        typography: Typography,
        theme: Theme,
        block: Block,
        lines: range,
    ) -> None:
        self.painter, self.editor, self.block, self.lines = painter, editor, block, lines
        self.typography, self.theme = typography, theme
        self.start, self.end = block.line_start(lines.start), block.line_start(lines.stop)
        document = editor.document
        self._tokens = document.token_at(self.start), document.token_at(self.end - 1) + 1

    def rectangle(self, box: Box) -> QRectF:
        typography = self.typography
        top = self.block.line_top(box.line) + typography.baseline - typography.ascent
        return QRectF(box.left - 1, top, box.right - box.left + 2, typography.ascent + typography.descent)

    def boxes(self, start: int, end: int) -> list[Box]:
        start, end = max(start, self.start), min(end, self.end)
        return self.block.boxes(start, end) if start < end else []

    def _spans(self, layer: str) -> Iterator[tuple[Span, list[Box]]]:
        for span in self.editor.document.spans(layer, *self._tokens):
            if boxes := self.boxes(span.start, span.end):
                yield span, boxes

    def _is_excluded(self, span: Span) -> bool:
        return any(start <= span.start < end for start, end in self._excluded)

    def _has_words(self, span: Span) -> bool:
        """Mere punctuation needs no name, and there is no room for one."""
        return _LETTER_OR_DIGIT.search(self.editor.document.text, span.start, span.end) is not None

    def _tint(self) -> None:
        self._languages = [each for each in self._spans(LANGUAGE) if not self._is_excluded(each[0])]
        strength = 0.62 if self.editor.is_dictionary else 1.0  # there, every word has a language
        for span, boxes in self._languages:
            tint = QColor(self.editor.label(LANGUAGE, span.label).colour)
            tint.setAlphaF(_look(span).tint * strength * (1.4 if self.theme.is_dark else 1.2))
            for box in boxes:
                self.painter.fillRect(self.rectangle(box), tint)

    def paint(self) -> None:
        self._left_out = (
            [each for each in self._spans(LAYOUT) if each[0].label in _LEFT_OUT]
            if self.editor.is_dictionary
            else []
        )
        self._excluded = [
            (span.start, span.end) for span, _ in self._left_out if span.label == Layout.EXCLUDED
        ]
        self._tint()
        painter = self.painter
        painter.setPen(QColor(self.theme.ink))
        for line in self.lines:
            self.block.lines[line].draw(painter, QPointF())
        painter.setFont(self.typography.caption_font)
        if self.editor.is_dictionary:
            structure = [each for each in self._spans(STRUCTURE) if not self._is_excluded(each[0])]
            self._underline(STRUCTURE, structure)
            self._name(STRUCTURE, [each for each in structure if self._has_words(each[0])], below=True)
            self._name(LANGUAGE, self._changes_of_language(), below=False)
            self._dim_left_out()
        else:
            self._underline(LANGUAGE, self._languages)
            self._name(LANGUAGE, self._languages, below=True)
        self._margin()

    def _changes_of_language(self) -> list[tuple[Span, list[Box]]]:
        spans = [each for each in self._languages if self._has_words(each[0])]
        return [each for n, each in enumerate(spans) if not n or spans[n - 1][0].label != each[0].label]

    def _underline(self, layer: str, spans: list[tuple[Span, list[Box]]]) -> None:
        width = max(round(self.typography.size / 11), 1)
        for span, boxes in spans:
            self.painter.setPen(
                _pen(self.theme, self.editor.label(layer, span.label).colour, _look(span).line, width)
            )
            for box in boxes:
                y = self.rectangle(box).bottom()
                self.painter.drawLine(QLineF(box.left, y, box.right - 1, y))

    def _name(self, layer: str, spans: list[tuple[Span, list[Box]]], below: bool) -> None:
        typography, metrics = self.typography, self.typography.caption_metrics
        rise = typography.descent + typography.caption_height - 1 if below else -typography.ascent - 2
        places = sorted((boxes[0].line, boxes[0].left, span) for span, boxes in spans)
        free = (-1, 0.0)  # the line and the place at which the last name ended
        for (line, left, span), following in zip_longest(places, places[1:]):
            _, x = max(free, (line, left))
            # A name may push the next one a little way along its span before it is itself cut short.
            limit = (
                following[1] + typography.size * _MOST_PUSH
                if following and following[0] == line
                else math.inf
            )
            is_marked = not self.editor.is_dictionary or span.origin < Origin.BULK  # entries have their own ✓
            name = self.editor.label(layer, span.label).title.lower() if layer == STRUCTURE else span.label
            caption = name + _look(span).sign * is_marked
            while len(caption) > 1 and x + metrics.horizontalAdvance(caption) > limit:
                caption = caption[:-1]
            self.painter.setPen(label_ink(self.theme, self.editor.label(layer, span.label).colour))
            self.painter.drawText(QPointF(x, self.block.line_top(line) + typography.baseline + rise), caption)
            free = (line, x + metrics.horizontalAdvance(f"{caption} ") + 1)

    def _dim_left_out(self) -> None:
        veil = QColor(self.theme.paper)
        veil.setAlphaF(0.6)
        self.painter.setPen(QColor(self.theme.faint))
        for span, boxes in self._left_out:
            for box in boxes:
                rectangle = self.rectangle(box)
                self.painter.fillRect(rectangle, veil)
                if span.label == Layout.EXCLUDED:
                    middle = rectangle.center().y() + 1
                    self.painter.drawLine(QLineF(box.left, middle, box.right, middle))

    def _margin(self) -> None:
        document, block = self.editor.document, self.block
        first, last = (
            bisect_left(document.pages, edge, key=lambda p: p.offset) for edge in (self.start, self.end)
        )
        notes = {block.line_of(page.offset): page.title[:7] for page in document.pages[first:last]}
        if block.kind == Layout.ENTRY and block.opens_passage and 0 in self.lines:
            tokens = slice(*document.passage_at(self._tokens[0]))
            if (
                (document.layer(STRUCTURE).origin[tokens] >= Origin.SOURCE) | document.left_out(tokens)
            ).all():
                notes[0] = f"{notes.get(0, '')} ✓"
        self.painter.setPen(QColor(self.theme.faint))
        for line, note in notes.items():
            x = -self.typography.size * 0.7 - self.typography.caption_metrics.horizontalAdvance(note)
            self.painter.drawText(QPointF(x, block.line_top(line) + self.typography.baseline), note)

    def paint_selection(self, has_focus: bool) -> None:
        colour = QColor(self.theme.accent if has_focus else self.theme.faint)
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setPen(QPen(colour, 2))
        colour.setAlphaF(0.1)
        self.painter.setBrush(colour)
        for box in self.boxes(*self.editor.document.extent(*self.editor.selection)):
            self.painter.drawRoundedRect(self.rectangle(box).adjusted(-1, -1, 1, -2), 3, 3)
        self.painter.restore()
