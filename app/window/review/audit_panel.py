"""What the last audit found, and charts of all of them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.window.panels.chart import Chart, Plot, Series
from app.window.panels.plain import plain_label
from app.window.review.wording import basis, findings
from models.review.audit import Result
from models.review.sampling import Estimate


def _plot(title: str, estimates: Sequence[Estimate]) -> Plot:
    series = Series(title, [each.value for each in estimates], interval=[each[1:] for each in estimates])
    numbers = range(1, len(estimates) + 1)
    return Plot(numbers, [series], x_title="Audit", y_title=title, percent=True, when_empty="No audit yet.")


class AuditPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.findings, self._basis = plain_label(), plain_label(faint=True)
        self.wrong, self.missed = Chart("Words still wrong"), Chart("Spans missed")
        self._results: Sequence[Result] = ()
        texts = QVBoxLayout()
        texts.addWidget(self.findings)
        texts.addWidget(self._basis)
        texts.addStretch()
        row = QHBoxLayout(self)
        row.addLayout(texts, 1)
        for chart in (self.wrong, self.missed):
            row.addWidget(chart, 1)
            chart.chosen.connect(self._describe)

    def show_results(self, results: Sequence[Result], *, is_book: bool) -> None:
        self._results = results
        self.wrong.set_plot(_plot(self.wrong.accessibleName(), [each.wrong for each in results]))
        self.missed.set_plot(
            _plot(self.missed.accessibleName(), [each.missed for each in results if each.missed])
        )
        self.missed.setVisible(is_book)
        if results:
            self._describe(len(results) - 1)
        else:
            self.findings.setText("An audit estimates how much is still wrong from a random sample.")
            self._basis.clear()

    def _describe(self, index: int) -> None:
        self.findings.setText(f"Audit {index + 1}\n{findings(self._results[index])}")
        self._basis.setText(basis(self._results[index]))
