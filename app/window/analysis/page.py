"""What the panel shows at one time: a few sentences, a table and a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.operations.table import Table
from app.window.analysis.job import Job
from app.window.panels.chart_drawing import Plot

Extent = tuple[int, int]  # characters


@dataclass(frozen=True)
class Page:
    title: str
    job: Job  # which brings it up to date
    note: str
    table: Table | None = None
    plot: Plot | None = None
    places: Sequence[Extent | None] = ()  # where each row, and each x of the plot, leads in the text
    is_confusion: bool = False
    is_numbered: bool = False  # the plot names the rows by their numbers
