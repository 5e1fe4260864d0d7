"""The choice of what an export does with corrections of the text."""

from PySide6.QtWidgets import QComboBox

from app.operations.exporting import Corrections, Format

_TITLES = {
    Corrections.CHOICE: "Keep both readings, as <choice> with <sic> and <corr>",
    Corrections.APPLY: "Write the corrected text only",
    Corrections.OMIT: "Leave them out: write the text of the source",
}


class CorrectionsBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self._wished = Corrections.CHOICE
        self.activated.connect(self._remember)

    @property
    def chosen(self) -> Corrections:
        return Corrections(self.currentData())

    def offer_for(self, format_: Format) -> None:
        """Only TEI P5 can hold both readings, and stand-off points into the source as it is."""
        lacking = 0 if format_ == Format.TEI else 2 if format_ == Format.STANDOFF else 1
        self.clear()
        for each, title in list(_TITLES.items())[lacking:]:
            self.addItem(title, each.value)
        self.setCurrentIndex(max(self.findData(self._wished.value), 0))

    def _remember(self) -> None:
        self._wished = self.chosen
