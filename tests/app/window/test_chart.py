import math

import pytest
from lxml import etree
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage

from app.window.panels.chart import Chart, Plot, Series, Style
from corpus_io.errors import UserError

SERIES = [Series("<b>Latin</b> & co", [0.1, math.nan, 0.3]), Series("French", [0.2, 0.4, 0.4])]


@pytest.fixture
def chart(qtbot):
    chart = Chart("Languages")
    qtbot.addWidget(chart)
    chart.set_plot(Plot([1600, 1610, 1700], SERIES, x_title="Decade", percent=True))
    return chart


def test_keys_and_clicks_read_and_choose_an_x(chart, qtbot):
    chosen = []
    chart.chosen.connect(chosen.append)
    qtbot.keyClick(chart, Qt.Key.Key_Right)
    assert chart.accessibleDescription() == "Decade 1610: French 40%"
    qtbot.keyClick(chart, Qt.Key.Key_Return)
    chart.grab()
    qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=QPoint(chart.width() - 30, 50))
    assert chosen == [1, 2]


@pytest.mark.parametrize("style", Style)
def test_it_is_saved_for_print(chart, tmp_path, style):
    chart.set_plot(Plot([1600, 1610, 1700], SERIES, style))
    for suffix in ("png", "svg", "pdf"):
        chart.save(tmp_path / f"chart.{suffix}")
    assert QImage(tmp_path / "chart.png").pixelColor(1, 1).name() == "#ffffff"
    assert "<b>Latin</b> & co" in "".join(etree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")


def test_nothing_is_saved_of_an_empty_chart_or_in_an_unknown_format(chart, tmp_path):
    with pytest.raises(UserError, match="end the name in"):
        chart.save(tmp_path / "chart.doc")
    chart.set_plot(Plot())
    with pytest.raises(UserError, match="empty"):
        chart.save(tmp_path / "chart.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("values", "style", "ends"),
    [([0, 0], Style.LINES, (0, 1)), ([-3, 4], Style.BARS, (-4, 4)), ([3, 4], Style.STACKED, (0, 8))],
)
def test_the_axis_encloses_zero_and_every_value(values, style, ends):
    ticks = Plot([1, 2], [Series("a", values), Series("b", values)], style).y_ticks()
    assert (ticks[0], ticks[-1]) == pytest.approx(ends)
