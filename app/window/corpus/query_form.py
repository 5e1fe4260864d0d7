"""What the concordance is asked."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from app.operations.corpus.concordance import Needle, Query
from app.window.panels.plain import OneLine, plain_label
from corpus_io.runs import NO_LABEL, Origin
from corpus_io.scheme import Label

ORIGINS = {
    Origin.PREDICTED: "Predicted",
    Origin.BULK: "Accepted in bulk",
    Origin.SOURCE: "From the source",
    Origin.CONFIRMED: "Confirmed",
}
_MANY_WORDS = 999  # stands for any length


def _choice(name: str, titles: Sequence[str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.addItems(titles)
    return box


def _number(name: str, most: int, value: int, suffix: str = "") -> QSpinBox:
    box = QSpinBox(maximum=most, suffix=suffix)
    box.setAccessibleName(name)
    box.setValue(value)
    return box


class QueryForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.field = QLineEdit(maxLength=200, clearButtonEnabled=True)
        self.field.setPlaceholderText("Search (case, long s, uͤ and hyphenation do not matter)")
        self.field.setAccessibleName("Search")
        self.is_pattern = QCheckBox("&Pattern")
        self.is_pattern.setToolTip("A regular expression, such as ^ad |ibus$")
        self.in_all_text = QCheckBox("&Untagged text too")
        self.scope = _choice("Where", ["Whole corpus", "This book"])
        self.label = _choice("Label", [])
        self.label.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.origin = _choice("Origin", ["Any origin", *ORIGINS.values()])
        self.confidence = _number("Least confidence", 100, 0, "%"), _number("Most confidence", 100, 100, "%")
        self.words = _number("Fewest words", _MANY_WORDS, 0), _number("Most words", _MANY_WORDS, _MANY_WORDS)
        self._labels: list[tuple[str | None, str | None]] = []
        top, filters = QHBoxLayout(), QHBoxLayout()
        for widget in (self.field, self.is_pattern, self.in_all_text, self.scope):
            top.addWidget(widget)
        captions = {
            "&Label": [self.label],
            "&Origin": [self.origin],
            "&Confidence": self.confidence,
            "&Words": self.words,
        }
        for title, (first, *others) in captions.items():
            caption = plain_label(title, wrap=False)
            caption.setBuddy(first)
            for part in (caption, first, *([plain_label("to"), *others] if others else [])):
                filters.addWidget(part)
            filters.addSpacing(12)
        self.found = OneLine(100, Qt.AlignmentFlag.AlignRight)
        filters.addWidget(self.found, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(top)
        column.addLayout(filters)
        signals = [self.field.textChanged, self.is_pattern.toggled, self.in_all_text.toggled]
        signals += [box.currentIndexChanged for box in (self.scope, self.label, self.origin)]
        for signal in signals + [box.valueChanged for box in (*self.confidence, *self.words)]:
            signal.connect(self.changed)

    def offer(self, labels: Sequence[Label]) -> None:
        """The chosen label stays chosen."""
        offered: dict[tuple[str | None, str | None], str] = {(None, None): "Any label"}
        offered.update(((each.layer, each.name), each.title) for each in labels)
        offered[None, NO_LABEL] = "No label"
        if list(offered) != self._labels:
            chosen = self._labels[self.label.currentIndex()] if self._labels else (None, None)
            self._labels = list(offered)
            with QSignalBlocker(self.label):
                self.label.clear()
                self.label.addItems(list(offered.values()))
                self.label.setCurrentIndex(self._labels.index(chosen) if chosen in offered else 0)

    @property
    def is_whole_corpus(self) -> bool:
        return self.scope.currentIndex() == 0

    @property
    def query(self) -> Query:
        text = self.field.text() if self.field.text().strip() else ""
        fewest, most = (box.value() for box in self.words)
        origin = self.origin.currentIndex()
        return Query(
            Needle(text, self.is_pattern.isChecked()),
            self.in_all_text.isChecked() and bool(text),
            *self._labels[self.label.currentIndex()],
            origins=frozenset([list(ORIGINS)[origin - 1]] if origin else Origin),
            confidence=(self.confidence[0].value() / 100, self.confidence[1].value() / 100),
            words=(fewest, most if most < _MANY_WORDS else Query.words[1]),
        )
