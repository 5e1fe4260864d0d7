"""A display block: a passage, or a part of a huge one, laid out in lines."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QFontInfo,
    QGuiApplication,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from app.window.text.display_text import DisplayText
from app.window.text.typography import Typography
from corpus_io.document import Document
from corpus_io.layer import LAYOUT, Layout
from corpus_io.source import Style

_BLOCK_CHARACTERS = 3_000  # laid out well within a frame
_GOOD_PLACES_TO_CUT = (re.compile(r"(?<=[.!?])\s*\n"), re.compile(r"(?<=[.!?;])\s"), re.compile(r"(?<=\w)\s"))
_RIGHT_TO_LEFT = ("he", "ar", "fa", "yi", "ur", "syc")


def block_range(document: Document, offset: int) -> tuple[int, int]:
    """The characters of the block that holds the token at an offset."""
    token = document.token_at(offset)
    offset = max(int(document.starts[token]), min(offset, int(document.ends[token]) - 1))
    start, end = document.extent(*document.passage_at(token))

    def edge(number: int) -> int:
        near = start + number * _BLOCK_CHARACTERS
        if number <= 0 or near + _BLOCK_CHARACTERS // 2 > end:
            return start if number <= 0 else end
        matches = (
            place.search(document.text, near, near + _BLOCK_CHARACTERS // 3) for place in _GOOD_PLACES_TO_CUT
        )
        match = next(filter(None, matches), None)
        return int(document.starts[document.token_at(match.end())]) if match else near

    number = (offset - start) // _BLOCK_CHARACTERS
    number -= edge(number) > offset
    return edge(number), edge(number + 1)


class Box(NamedTuple):
    line: int
    left: float
    right: float


class Block:
    def __init__(self, document: Document, start: int, end: int, typography: Typography) -> None:
        self.start, self.end = start, end
        self._typography = typography
        opening, _ = document.passage_at(document.token_at(start))
        self.kind = document.layer(LAYOUT).name_at(opening)
        self.opens_passage = document.starts[opening] == start
        shown_end = start + len(document.text[start:end].rstrip())
        self.display = DisplayText(document, start, shown_end, typography.keep_lines)
        self._layout = QTextLayout(self.display.text, self._font())
        self._layout.setCacheEnabled(True)
        self._layout.setFormats(self._formats(document))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        backwards = document.matrix in _RIGHT_TO_LEFT
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight
        )
        self._layout.setTextOption(option)
        self.gap = typography.passage_gap if self.opens_passage and self.kind != Layout.VERSE else 0
        self.gap *= 2 if self.kind == Layout.HEADING else 1
        self.lines = self._break_lines()
        self.height = self.line_top(len(self.lines))
        self._line_positions = [line.textStart() for line in self.lines]
        self._boxes: dict[tuple[int, int], list[Box]] = {}

    def _font(self) -> QFont:
        font = QFont(self._typography.font)
        if self.kind == Layout.HEADING:
            font.setWeight(QFont.Weight.DemiBold)
        if self.kind == Layout.NOTE:
            font.setPixelSize(round(font.pixelSize() * 0.85))
        return font

    def _formats(self, document: Document) -> list[QTextLayout.FormatRange]:
        styles = document.styles
        inner = styles.offsets[slice(*np.searchsorted(styles.offsets, (self.start + 1, self.end)))]
        edges = [self.start, *inner.tolist(), self.end]
        formats = []
        for (start, end), style in zip(pairwise(edges), styles.at(edges[:-1]).tolist(), strict=True):
            if style:
                styled = QTextLayout.FormatRange()
                styled.start = self.display.position(start)
                styled.length = self.display.position(end) - styled.start
                styled.format = self._format(Style(style))
                formats.append(styled)
        return formats

    def _format(self, style: Style) -> QTextCharFormat:
        font = self._font()
        font.setItalic(Style.ITALIC in style)
        if Style.BOLD in style:
            font.setWeight(QFont.Weight.DemiBold)
        if Style.ROMAN in style:  # the serif stands for blackletter, so roman type is set without serifs
            font.setFamilies([QFontInfo(QGuiApplication.font()).family(), *font.families()])
            font.setPixelSize(round(font.pixelSize() * 0.84))
        text_format = QTextCharFormat()
        text_format.setFont(font)
        return text_format

    def _break_lines(self) -> list[QTextLine]:
        typography = self._typography
        indent = 2 * typography.size if self.kind == Layout.NOTE else 0
        hanging = typography.size if self.kind in (Layout.VERSE, Layout.ENTRY) else 0
        lines: list[QTextLine] = []
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            left = indent + (hanging if lines or not self.opens_passage else 0)
            line.setLineWidth(typography.column - left)
            line.setPosition(QPointF(left, self.line_top(len(lines)) + typography.baseline - line.ascent()))
            lines.append(line)
        self._layout.endLayout()
        return lines

    def line_top(self, line: int) -> int:
        return self.gap + line * self._typography.line_height

    def line_at_height(self, y: float) -> int:
        return min(max(int((y - self.gap) // self._typography.line_height), 0), len(self.lines) - 1)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_positions, self.display.first_visible(offset)) - 1

    def line_start(self, line: int) -> int:
        return self.display.offset(self._line_positions[line]) if line < len(self.lines) else self.end

    def offset_at(self, line: int, x: float) -> int:
        laid_out = self.lines[line]
        position = laid_out.xToCursor(x, QTextLine.CursorPosition.CursorOnCharacter)
        last = laid_out.textStart() + laid_out.textLength() - 1
        last -= len(self.lines) > line + 1  # the space at which the line broke
        return min(self.display.offset(max(min(position, last), laid_out.textStart())), self.end - 1)

    def boxes(self, start: int, end: int) -> list[Box]:
        """Where characters stand. Glyph runs stay right in mixed directions; cursor positions do not."""
        if (start, end) not in self._boxes:
            first, last = self.display.first_visible(start), self.display.position(end)
            lines = range(self.line_of(start), bisect_right(self._line_positions, last - 1))
            self._boxes[start, end] = [box for line in lines for box in self._line_boxes(line, first, last)]
        return self._boxes[start, end]

    def _line_boxes(self, number: int, first: int, last: int) -> list[Box]:
        line = self.lines[number]
        first, last = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
        rectangles = (
            [run.boundingRect() for run in line.glyphRuns(first, last - first)] if first < last else []
        )
        limit = line.naturalTextRect().right()
        boxes: list[Box] = []
        for left, right in sorted((each.left(), min(each.right(), limit)) for each in rectangles):
            if boxes and left - boxes[-1].right < self._typography.size / 3:
                boxes[-1] = boxes[-1]._replace(right=max(right, boxes[-1].right))
            elif right > left:
                boxes.append(Box(number, left, right))
        return boxes
