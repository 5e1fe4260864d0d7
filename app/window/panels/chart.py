"""A chart of lines or bars that can be read by keyboard and saved for a publication."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QImageWriter,
    QKeyEvent,
    QMouseEvent,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPaintEvent,
    QPdfWriter,
    QPen,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QFileDialog, QWidget

from app.window.panels.chart_drawing import Drawing, Plot, Series, Style
from app.window.panels.plain import tooltip
from app.window.theme import DARK, LIGHT, Theme
from corpus_io.atomic import write_atomically
from corpus_io.errors import UserError, file_error

__all__ = ["Chart", "Plot", "Series", "Style"]

PRINT = replace(LIGHT, paper="#ffffff", ink="#000000", faint="#000000", rule="#d9d9d9")
PAGE = QSize(480, 300)  # in points
PNG_SCALE = 5
FILE_TYPES = {"PDF (*.pdf)": ".pdf", "SVG (*.svg)": ".svg", "PNG (*.png)": ".png"}


class Chart(QWidget):
    """Left, Right, Home and End move along it and read the values out. Enter or a click chooses."""

    chosen = Signal(int)  # an index into the plot's `x`

    def __init__(self, title: str) -> None:
        super().__init__()
        self.plot = Plot()
        self.current = 0
        self._places: list[float] = []
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 170)

    def set_plot(self, plot: Plot) -> None:
        self.plot, self._places = plot, []
        self._move_to(self.current)

    @property
    def is_empty(self) -> bool:
        return not (len(self.plot.x) and self.plot.series)

    def sizeHint(self) -> QSize:
        return QSize(320, 240)

    def ask_and_save(self, suggestion: Path) -> Path | None:
        name, kind = QFileDialog.getSaveFileName(
            self, "Save the chart", str(suggestion.with_suffix(".pdf")), ";;".join(FILE_TYPES)
        )
        if not name:
            return None
        path = Path(name if Path(name).suffix else name + FILE_TYPES.get(kind, ".pdf"))
        self.save(path)
        return path

    def save(self, path: Path) -> None:
        """In print colours, as PNG, SVG or PDF by the path's ending."""
        if self.is_empty:
            raise UserError("The chart is still empty.")
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        match path.suffix.lower():
            case ".png":
                image = QImage(PAGE * PNG_SCALE, QImage.Format.Format_RGB32)
                self._print(image)
                QImageWriter(buffer, b"png").write(image)
            case ".svg":
                svg = QSvgGenerator()
                svg.setOutputDevice(buffer)
                svg.setTitle(self.accessibleName())
                svg.setSize(PAGE)
                svg.setViewBox(QRect(0, 0, PAGE.width(), PAGE.height()))
                self._print(svg)
            case ".pdf":
                pdf = QPdfWriter(buffer)
                pdf.setTitle(self.accessibleName())
                pdf.setResolution(72)
                pdf.setPageSize(QPageSize(QSizeF(PAGE), QPageSize.Unit.Point))
                pdf.setPageMargins(QMarginsF())
                self._print(pdf)
            case _:
                raise file_error(path, "cannot hold a chart; end the name in .pdf, .svg or .png")
        write_atomically(path, bytes(buffer.data().data()))

    def _print(self, page: QPaintDevice) -> None:
        font = QFont(self.font())
        font.setPixelSize(11)
        with QPainter(page) as painter:
            painter.scale(page.width() / PAGE.width(), page.width() / PAGE.width())
            painter.setFont(font)
            painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
            area = QRectF(QPointF(), QSizeF(PAGE))
            painter.fillRect(area, QColor(PRINT.paper))
            self._draw(painter, area, PRINT)

    def _draw(self, painter: QPainter, area: QRectF, theme: Theme) -> Drawing:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return Drawing(painter, area, self.plot, theme)

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme = DARK if self.palette().base().color().lightnessF() < 0.5 else LIGHT
        wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            if self.is_empty:
                painter.setPen(QColor(theme.faint))
                painter.drawText(self.rect().adjusted(12, 0, -12, 0), wrapped, self.plot.when_empty)
                return
            area = QRectF(self.rect()).adjusted(0, 0, 0, -self.fontMetrics().height() - 2)
            drawing = self._draw(painter, area, theme)
            self._places = drawing.places
            if self.hasFocus():
                place, frame = self._places[self.current], drawing.frame
                painter.setPen(QPen(QColor(theme.accent), 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(place, frame.top()), QPointF(place, frame.bottom()))
                reading = self.fontMetrics().elidedText(
                    self.accessibleDescription(), Qt.TextElideMode.ElideRight, self.width() - 12
                )
                painter.drawText(self.rect().adjusted(6, 0, -6, -2), Qt.AlignmentFlag.AlignBottom, reading)

    def _move_to(self, index: int) -> None:
        self.current = max(0, min(index, len(self.plot.x) - 1))
        self.setAccessibleDescription(
            self.plot.when_empty if self.is_empty else self.plot.describe(self.current)
        )
        self.update()

    def _nearest(self, event: QMouseEvent) -> int:
        distances = [abs(place - event.position().x()) for place in self._places]
        return distances.index(min(distances))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setToolTip(tooltip(self.plot.describe(self._nearest(event)) if self._places else ""))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._places and event.button() == Qt.MouseButton.LeftButton:
            self._move_to(self._nearest(event))
            self.chosen.emit(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, size = Qt.Key, len(self.plot.x)
        steps: dict[int, int] = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Home: -size, key.Key_End: size}
        if event.key() in steps:
            self._move_to(self.current + steps[event.key()])
        elif event.key() in (key.Key_Return, key.Key_Enter, key.Key_Space) and not self.is_empty:
            self.chosen.emit(self.current)
        else:
            super().keyPressEvent(event)
