"""What a chart shows, and how it is drawn on a screen or a page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF

from app.window.theme import Theme, blend, label_ink

# Okabe and Ito's colours. Each series also has a dash, a mark and a hatching of its own.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f")
DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
MARK_CORNERS = (16, 4, 3, 5, 6)
HATCHINGS = [
    Qt.BrushStyle[f"{name}Pattern"]
    for name in ("Solid", "BDiag", "Hor", "DiagCross", "FDiag", "Ver", "Cross")
]
MOST_MARKS = 40
GAP = 6
Align = Qt.AlignmentFlag


class Style(Enum):
    LINES = auto()
    BARS = auto()
    STACKED = auto()


@dataclass(frozen=True)
class Series:
    name: str
    y: Sequence[float]  # one for each x; NaN where there is none
    colour: str = ""
    interval: Sequence[tuple[float, float]] = ()  # a band around a line
    hatching: int | None = None  # by default, its place among the series


@dataclass(frozen=True)
class Plot:
    """Lines stand at their rising `x`. Bars are evenly spaced, and `x` may then be names."""

    x: Sequence[float] | Sequence[str] = ()
    series: Sequence[Series] = ()
    style: Style = Style.LINES
    x_title: str = ""
    y_title: str = ""
    percent: bool = False  # the values are shares of 1
    when_empty: str = "Nothing to show yet."

    def x_text(self, index: int) -> str:
        x = self.x[index]
        return x if isinstance(x, str) else _number(x)

    def y_text(self, y: float) -> str:
        return f"{_number(100 * y)}%" if self.percent else _number(y)

    def describe(self, index: int) -> str:
        known = [each for each in self.series if not math.isnan(each.y[index])]
        values = ", ".join(f"{each.name} {self.y_text(each.y[index])}" for each in known)
        return f"{self.x_title} {self.x_text(index)}: {values}".strip()

    def y_ticks(self) -> list[float]:
        """Round values that enclose zero and everything shown."""
        values = [y for each in self.series for y in (*each.y, *(high for _, high in each.interval))]
        if self.style == Style.STACKED:
            columns = zip(*(each.y for each in self.series), strict=True)
            values += [sum(filter(math.isfinite, column)) for column in columns]
        values = [0.0, *filter(math.isfinite, values)]
        low, high = min(values), max(values) if any(values) else 1.0
        power = 10.0 ** math.floor(math.log10((high - low) / 5))
        step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 5.001)
        return [step * n for n in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.{4 if abs(value) >= 1000 else 3}g}"


class Drawing:
    """Draws a plot that is not empty. Afterwards `places` says where each x stands."""

    def __init__(self, painter: QPainter, area: QRectF, plot: Plot, theme: Theme) -> None:
        self._painter, self._plot, self._theme = painter, plot, theme
        self._metrics = painter.fontMetrics()
        self._line = self._metrics.height()
        self._ticks = plot.y_ticks()
        area = area.adjusted(GAP, GAP, -2 * GAP, -GAP)
        margin = max(self._metrics.horizontalAdvance(plot.y_text(tick)) for tick in self._ticks) + GAP
        below = self._line * (2 if plot.x_title else 1) + GAP
        self.frame = area.adjusted(margin, self._legend(area) + self._line / 2 + GAP, 0, -below)
        self.places = self._places()
        self._axes(area)
        if plot.style == Style.LINES:
            for number, series in enumerate(plot.series):
                self._curve(number, series)
        else:
            self._bars()

    def _places(self) -> list[float]:
        xs = [x for x in self._plot.x if not isinstance(x, str)]
        if self._plot.style == Style.LINES and xs and xs[-1] > xs[0]:
            shares = [0.04 + 0.92 * (x - xs[0]) / (xs[-1] - xs[0]) for x in xs]
        else:
            shares = [(index + 0.5) / len(self._plot.x) for index in range(len(self._plot.x))]
        return [self.frame.left() + share * self.frame.width() for share in shares]

    def _height(self, y: float) -> float:
        share = (y - self._ticks[0]) / (self._ticks[-1] - self._ticks[0])
        return self.frame.bottom() - share * self.frame.height()

    def _colour(self, number: int) -> QColor:
        colour = self._plot.series[number].colour or COLOURS[number % len(COLOURS)]
        return QColor(label_ink(self._theme, colour) if self._theme.is_dark else colour)

    def _text(self, left: float, top: float, width: float, text: str, align: Qt.AlignmentFlag) -> None:
        self._painter.setPen(QColor(self._theme.ink))
        self._painter.drawText(QRectF(left, top, width, self._line), align | Align.AlignVCenter, text)

    def _legend(self, area: QRectF) -> float:
        """The y title and the series' names, in as many rows as they need. Returns their height."""
        self._text(area.left(), area.top(), area.width(), self._plot.y_title, Align.AlignLeft)
        top = area.top() + (self._line if self._plot.y_title else 0)
        if len(self._plot.series) == 1 and self._plot.y_title:
            return self._line
        left, key = area.left(), 1.6 * self._line
        for number, series in enumerate(self._plot.series):
            width = key + self._metrics.horizontalAdvance(series.name) + 3 * GAP
            if left > area.left() and left + width - 2 * GAP > area.right():
                left, top = area.left(), top + self._line
            middle = top + self._line / 2
            if self._plot.style == Style.LINES:
                self._stroke(number, [QPointF(left, middle), QPointF(left + key, middle)])
                self._mark(number, QPointF(left + key / 2, middle))
            else:
                self._bar(number, QRectF(left, top + 2, key, self._line - 4))
            self._text(left + key + GAP, top, width, series.name, Align.AlignLeft)
            left += width
        return top + self._line - area.top()

    def _axes(self, area: QRectF) -> None:
        frame, plot = self.frame, self._plot
        for tick in self._ticks:
            height = self._height(tick)
            self._painter.setPen(QColor(self._theme.rule if tick else self._theme.faint))
            self._painter.drawLine(QPointF(frame.left(), height), QPointF(frame.right(), height))
            top, width = height - self._line / 2, frame.left() - GAP
            self._text(0, top, width, plot.y_text(tick), Align.AlignRight)
        free = -math.inf
        for index, place in enumerate(self.places):
            width = self._metrics.horizontalAdvance(plot.x_text(index)) + 2
            if free <= place - width / 2 <= area.right() + 2 * GAP - width:
                self._text(
                    place - width / 2, frame.bottom() + 4, width, plot.x_text(index), Align.AlignHCenter
                )
                self._painter.drawLine(QPointF(place, frame.bottom()), QPointF(place, frame.bottom() + 3))
                free = place + width / 2 + 2 * GAP
        self._text(frame.left(), area.bottom() - self._line, frame.width(), plot.x_title, Align.AlignHCenter)

    def _curve(self, number: int, series: Series) -> None:
        for is_gap, run in groupby(range(len(series.y)), lambda index: math.isnan(series.y[index])):
            if is_gap:
                continue
            indices = list(run)
            if series.interval:
                self._band(number, [(self.places[index], *series.interval[index]) for index in indices])
            points = [QPointF(self.places[index], self._height(series.y[index])) for index in indices]
            self._stroke(number, points)
            for point in points[:: math.ceil(len(series.y) / MOST_MARKS)]:
                self._mark(number, point)

    def _band(self, number: int, intervals: list[tuple[float, float, float]]) -> None:
        if len(intervals) == 1:
            intervals = [(intervals[0][0] + side, *intervals[0][1:]) for side in (-GAP, GAP)]
        lows = [QPointF(place, self._height(low)) for place, low, _ in intervals]
        highs = [QPointF(place, self._height(high)) for place, _, high in intervals]
        colour = self._colour(number)
        colour.setAlphaF(0.2)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour)
        self._painter.drawPolygon(QPolygonF(lows + highs[::-1]))

    def _stroke(self, number: int, points: list[QPointF]) -> None:
        self._painter.setPen(QPen(self._colour(number), 1.8, DASHES[number % len(DASHES)]))
        self._painter.drawPolyline(QPolygonF(points))

    def _mark(self, number: int, centre: QPointF) -> None:
        corners = MARK_CORNERS[number % len(MARK_CORNERS)]
        angles = [math.tau * corner / corners for corner in range(corners)]
        radius = 3 + 6 / corners
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(self._colour(number))
        outline = [centre + QPointF(math.sin(angle), -math.cos(angle)) * radius for angle in angles]
        self._painter.drawPolygon(QPolygonF(outline))

    def _bars(self) -> None:
        plot, stacked = self._plot, self._plot.style == Style.STACKED
        group = min(0.8 * self.frame.width() / len(plot.x), 5.0 * self._line * len(plot.series))
        width = group if stacked else group / len(plot.series)
        for index, place in enumerate(self.places):
            base = 0.0
            for number, series in enumerate(plot.series):
                y = series.y[index]
                if y and math.isfinite(y):
                    left = place - group / 2 + (0 if stacked else number * width)
                    top, bottom = self._height(base + y), self._height(base)
                    self._bar(number, QRectF(left, top, width, bottom - top).normalized())
                    base += y if stacked else 0

    def _bar(self, number: int, box: QRectF) -> None:
        colour = self._colour(number)
        self._painter.fillRect(box, blend(self._theme.paper, colour.name(), 0.35))
        self._painter.setPen(QPen(colour, 0.6))
        own = self._plot.series[number].hatching
        self._painter.setBrush(QBrush(colour, HATCHINGS[(number if own is None else own) % len(HATCHINGS)]))
        self._painter.drawRect(box)
