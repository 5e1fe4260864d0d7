"""The words, tables and charts of the measures."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from app.operations.measuring import as_rows
from app.operations.table import Table
from app.window.analysis.job import Job
from app.window.analysis.page import Page
from app.window.analysis.survey import PARTS, Part, Survey
from app.window.panels.chart_drawing import HATCHINGS, Plot, Series, Style
from corpus_io.languages import name_of
from models.switching.charts import languages_by_decade, span_lengths
from models.switching.counts import Counts
from models.switching.measures import TITLES, measure

if TYPE_CHECKING:
    from app.operations.corpus.counting import BookCounts

_LANGUAGES_CHARTED = 5
_OTHERS_HATCHING = len(HATCHINGS) - 1
_LONGEST_CHARTED = 20  # words; longer spans share the last bar
_MEANINGS = (
    "The M-index says how evenly the languages are mixed (0 to 1), the I-index how often the language "
    "changes (0 to 1; normalised, against how often it could), and burstiness whether the changes come "
    "regularly (−1) or in bursts (1)."
)
_NOTHING_EMBEDDED = "No word is labelled as another language."

ByLanguage = Mapping[str, float]


def _commonest_first(rows: Sequence[ByLanguage]) -> list[str]:
    totals: Counter[str] = Counter()
    for row in rows:
        totals.update(row)
    return [code for code, _ in totals.most_common()]


def _by_language(title: str, header: list[str], rows: Sequence[tuple[list[object], ByLanguage]]) -> Table:
    codes = _commonest_first([values for _, values in rows])
    cells = [(*opening, *(values.get(code, 0) for code in codes)) for opening, values in rows]
    return Table(title, (*header, *map(name_of, codes)), cells)


def _per_cent(shares: ByLanguage) -> ByLanguage:
    return {code: 100 * share for code, share in shares.items()}


def _unreviewed(counts: Counts, whole: str) -> str:
    return f"Unreviewed or accepted in bulk, in the {whole}: {dict(as_rows(counts))['Unreviewed']}."


@dataclass(frozen=True)
class MeasurePages:
    job: Job
    colour_of: Callable[[str], str]
    _hatchings: dict[str, int] = field(default_factory=dict)

    def all(self, survey: Survey | None, books: "Sequence[BookCounts]", corpus_size: int) -> list[Page]:
        if not survey:
            return [Page("Measures", self.job, _MEANINGS)]
        corpus = sum((book.counts for book in books), Counts()) if books else None
        scopes = {"Selection": survey.selection, "This book": survey.book, "Corpus": corpus}
        coverage = f"{len(books):,} of the corpus's {corpus_size:,} books are counted." if corpus_size else ""
        if len(books) < corpus_size:
            coverage += " The others are not tagged or counted yet, or cannot be read."
        pages = [
            self._measures({name: counts for name, counts in scopes.items() if counts}, coverage),
            self._positions(survey.parts, _unreviewed(survey.book, "book")),
            self._lengths("Span lengths", survey.book, _unreviewed(survey.book, "book")),
        ]
        if corpus:
            caveat = f"{coverage} {_unreviewed(corpus, 'corpus')}"
            pages += [
                self._lengths("Corpus: span lengths", corpus, caveat),
                self._decades(books, caveat),
                self._by_book(books, caveat),
            ]
        return pages

    def _hatch(self, codes: list[str]) -> None:
        """A language keeps its hatching from chart to chart, unless a commoner one here has it."""
        taken: list[int] = []
        for code in codes:
            if code not in self._hatchings or self._hatchings[code] in taken:
                free = (number for number in range(_OTHERS_HATCHING) if number not in taken)
                self._hatchings[code] = min(free, key=list(self._hatchings.values()).count)
            taken.append(self._hatchings[code])

    def _stacked(self, x: list[str], rows: Sequence[ByLanguage], x_title: str, y_title: str) -> Plot:
        codes = _commonest_first(rows)
        charted, rare = codes[:_LANGUAGES_CHARTED], codes[_LANGUAGES_CHARTED:]
        self._hatch(charted)
        series = [
            Series(
                name_of(c), [row.get(c, 0) for row in rows], self.colour_of(c), hatching=self._hatchings[c]
            )
            for c in charted
        ]
        if rare:
            sums = [sum(row.get(code, 0) for code in rare) for row in rows]
            series.append(Series("others", sums, "#7f7f7f", hatching=_OTHERS_HATCHING))
        return Plot(x, series, Style.STACKED, x_title, y_title, when_empty=_NOTHING_EMBEDDED)

    def _measures(self, scopes: dict[str, Counts], coverage: str) -> Page:
        # The measures stay numbers, since a spreadsheet would get a negative one in text as "'-0.5".
        columns: list[dict[str, object]] = [
            {**dict(as_rows(counts)), **{TITLES[key]: found for key, found in measure(counts).items()}}
            for counts in scopes.values()
        ]
        names = dict.fromkeys(name for column in reversed(columns) for name in column)
        rows = [(name, *(column.get(name, "0") for column in columns)) for name in names]
        note = f"{_MEANINGS} {_unreviewed(scopes['This book'], 'book')} {coverage}"
        return Page("Measures", self.job, note, Table("Measures", ("", *scopes), rows))

    def _positions(self, parts: list[Part], caveat: str) -> Page:
        title = "Where the switches fall"
        table = _by_language(
            title, ["from", "page"], [([f"{part.percent}%", part.page], part.switches) for part in parts]
        )
        x, rows = [f"{part.percent}%" for part in parts], [part.switches for part in parts]
        note = (
            f"Switches into each embedded language, in {PARTS} equal parts of the book. "
            f"A click or Enter goes to the first switch of a part. {caveat}"
        )
        plot = self._stacked(x, rows, "Place in the book", "Switches")
        return Page(title, self.job, note, table, plot, [part.first for part in parts])

    def _lengths(self, title: str, counts: Counts, caveat: str) -> Page:
        exact: dict[int, dict[str, int]] = {}
        bars: list[Counter[str]] = [Counter() for _ in range(_LONGEST_CHARTED)]
        for code, lengths in span_lengths(counts).items():
            for length, spans in lengths.items():
                exact.setdefault(length, {})[code] = spans
                bars[min(length, _LONGEST_CHARTED) - 1][code] += spans
        table = _by_language(title, ["words"], [([length], exact[length]) for length in sorted(exact)])
        x = [*map(str, range(1, _LONGEST_CHARTED)), f"{_LONGEST_CHARTED}+"]
        note = f"How many embedded spans there are of each length. {caveat}"
        return Page(title, self.job, note, table, self._stacked(x, bars, "Length in words", "Spans"))

    def _decades(self, books: "Sequence[BookCounts]", caveat: str) -> Page:
        title = "Corpus: by decade"
        shares = languages_by_decade((book.year, book.counts) for book in books)
        table = _by_language(
            title, ["decade"], [([decade], _per_cent(row)) for decade, row in shares.items()]
        )
        table = table._replace(header=["decade", *(f"{name}, %" for name in table.header[1:])])
        decades = range(min(shares, default=0), max(shares, default=-1) + 1, 10)
        x, rows = [f"{decade}s" for decade in decades], [shares.get(decade, {}) for decade in decades]
        plot = replace(self._stacked(x, rows, "Decade", "Share of words"), percent=True)
        note = f"Each embedded language's share of a decade's words. {caveat}"
        if undated := sum(not book.year.isdecimal() for book in books):
            note += f" Left out for lack of a year: {undated:,}."
        return Page(title, self.job, note, table, plot if shares else None)

    def _by_book(self, books: "Sequence[BookCounts]", caveat: str) -> Page:
        measures = [measure(book.counts).values() for book in books]
        rows = [
            (
                *(book.title, book.year, book.counts.words),
                *("undefined" if each.value is None else each for each in found),
                book.counts.unreviewed_embedded_share,
            )
            for book, found in zip(books, measures, strict=True)
        ]
        if reasons := sorted({each.reason for found in measures for each in found if each.reason}):
            caveat += f" A measure is undefined where {', or '.join(reasons)}."
        header = ("title", "year", "words", *TITLES.values(), "unreviewed share of embedded words")
        return Page("Corpus: by book", self.job, caveat, Table("Measures by book", header, rows))
