"""The table of a corpus's books."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from app.operations.corpus.corpus import Corpus
from app.operations.corpus.folded_text import form_of
from app.operations.corpus.span_table import SpanTable
from app.operations.corpus.summary import Summary, summarise
from app.operations.table import percent, small_percent
from app.window.corpus.grid import Cell, Column, Grid, Row
from app.window.corpus.wording import counted
from app.window.panels.plain import OneLine, plain_label
from corpus_io.languages import name_of

_COLUMNS = (
    *(Column("Title", 36), Column("Author", 22), Column("Year", 6)),
    *(Column("Words", 9, True), Column("Spans", 8, True), Column("Decided", 11, True)),
)
_HINT = "Enter: open   Left, Right: sort by another column   Space: reverse"
_NO_SUMMARY = Summary(0, 0, 0, 0, Counter())


class LibraryPanel(QWidget):
    chosen = Signal(int)  # the book

    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus, self._open_book = corpus, 0
        self._summaries: dict[int, tuple[SpanTable, Summary]] = {}
        self._languages: list[str] = []
        self._sorted_by, self._is_reversed = 2, False
        self.order: list[int] = []
        self.field = QLineEdit(
            placeholderText="Narrow by title, author, year or file", clearButtonEnabled=True
        )
        self.field.setAccessibleName("Narrow the library")
        self.field.setFixedWidth(290)
        self.total = OneLine(100)
        self.grid = Grid("Library", self._on_key)
        self.grid.horizontalHeader().setSortIndicatorShown(True)
        self.grid.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.grid.chosen.connect(lambda row: self.chosen.emit(self.order[row]))
        self.field.textChanged.connect(self._arrange)
        self.field.returnPressed.connect(self.grid.setFocus)
        top = QHBoxLayout()
        top.addWidget(self.field)
        top.addWidget(self.total, 1)
        top.addWidget(plain_label(_HINT, wrap=False, faint=True))
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 0)
        column.addLayout(top)
        column.addWidget(self.grid)
        self.setFocusProxy(self.grid)

    def show_tables(self, tables: Mapping[int, SpanTable], open_book: int) -> None:
        known, self._summaries = self._summaries, {}
        for book, table in tables.items():
            is_same = book in known and known[book][0] is table
            self._summaries[book] = (
                known[book] if is_same else (table, summarise(table, self._corpus.vocabulary))
            )
        summaries, words = [summary for _, summary in self._summaries.values()], Counter[str]()
        for summary in summaries:
            words.update(summary.words)
        self._languages = [language for language, _ in words.most_common()]
        total = sum(facts.words for facts in self._corpus.facts.values())
        spans, unreviewed = sum(each.spans for each in summaries), sum(each.unreviewed for each in summaries)
        books = counted(len(self._corpus.books), "book")
        self.total.set_text(f"{books}, {total:,} words; {unreviewed:,} of {spans:,} spans to review")
        has_moved, self._open_book = open_book != self._open_book, open_book
        self._arrange(follow=has_moved)

    def _summary(self, book: int) -> Summary:
        return self._summaries[book][1] if book in self._summaries else _NO_SUMMARY

    def _note(self, book: int) -> Cell:
        corpus = self._corpus
        if problem := corpus.problems.get(book):
            return Cell("Cannot be read", help=problem)
        if state := corpus.file_states.get(book):
            return Cell(state, help="The project's own copy is used.")
        if book not in self._summaries:
            return Cell("Waiting")
        return (
            Cell("Has a notice", help=corpus.facts[book].notices) if corpus.facts[book].notices else Cell("")
        )

    def _values(self, book: int) -> list[Any]:
        facts, summary = self._corpus.facts[book], self._summary(book)
        decided = 1 - summary.unreviewed / max(summary.spans, 1) if book in self._summaries else 0
        shares = [summary.words[language] / max(facts.words, 1) for language in self._languages]
        names = [facts.title, facts.author, facts.year]
        return [*names, facts.words, summary.spans, decided, self._note(book).text, *shares]

    def _row(self, row: int) -> Row:
        book = self.order[row]
        title, author, year, words, spans, decided, _, *shares = self._values(book)
        is_known, is_open = book in self._summaries, book == self._open_book
        return [
            Cell(title, is_open, help=f"{title} ({self._corpus.books[book].path.name})"),
            *(Cell(author, is_open), Cell(year, is_open), f"{words:,}" if words else ""),
            *((f"{spans:,}", percent(decided) if spans else "–") if is_known else ("", "")),
            self._note(book),
            *(small_percent(share) if share else "" for share in shares),
        ]

    def _arrange(self, _text: str = "", *, follow: bool = False) -> None:
        corpus, wanted = self._corpus, form_of(self.field.text()).casefold().split()
        current = self.order[self.grid.current] if self.grid.current >= 0 and not follow else self._open_book
        has_notes = any(self._note(book).text for book in corpus.books)
        columns = [
            *_COLUMNS,
            Column("Note", 15),
            *(Column(name_of(code), 10, True) for code in self._languages),
        ]
        self._sorted_by = min(self._sorted_by, len(columns) - 1)

        def is_wanted(book: int) -> bool:
            text = form_of(" ".join([*corpus.facts[book][:3], corpus.books[book].path.name])).casefold()
            return all(word in text for word in wanted)

        def key(book: int) -> Any:
            value = self._values(book)[self._sorted_by]
            return (not value, value.casefold()) if isinstance(value, str) else -value

        books = filter(is_wanted, corpus.books) if wanted else corpus.books
        self.order = sorted(books, key=key, reverse=self._is_reversed)
        row = self.order.index(current) if current in self.order else 0
        self.grid.show_rows(columns, len(self.order), self._row, row, reveal=follow)
        self.grid.setColumnHidden(len(_COLUMNS), not has_notes)
        rises = columns[self._sorted_by].is_right == self._is_reversed
        direction = Qt.SortOrder.AscendingOrder if rises else Qt.SortOrder.DescendingOrder
        self.grid.horizontalHeader().setSortIndicator(self._sorted_by, direction)

    def sort_by(self, column: int) -> None:
        """Text rises and figures fall, unless the column is chosen again."""
        self._is_reversed = column == self._sorted_by and not self._is_reversed
        self._sorted_by = column
        self._arrange()
        self.grid.scrollTo(self.grid.currentIndex().siblingAtColumn(column))

    def _on_key(self, event: QKeyEvent) -> bool:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 0}
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if event.key() in steps:
            shown = [
                each for each in range(self.grid.model().columnCount()) if not self.grid.isColumnHidden(each)
            ]
            place = shown.index(self._sorted_by) if self._sorted_by in shown else 0
            self.sort_by(shown[(place + steps[event.key()]) % len(shown)])
        elif event.text().isalnum():
            self.field.setFocus()
            self.field.insert(event.text())
        return event.key() in steps or event.text().isalnum()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.grid.setFocus()
        event.ignore()
