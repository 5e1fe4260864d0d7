"""The words, tables and chart of the forecasts."""

from collections.abc import Sequence
from typing import Any

from app.operations.forecasting import in_words, ocr_advice
from app.operations.table import Table
from app.window.analysis.job import Job
from app.window.analysis.page import Page
from app.window.analysis.survey import page_at
from app.window.panels.chart_drawing import Plot, Series, Style
from corpus_io.document import Document
from corpus_io.languages import name_of
from corpus_io.writers.table import one_line
from models.forecast.book import HOSTING_A_LANGUAGE, BookForecast
from models.forecast.expected import Place

_CONTEXT, _LONGEST = 45, 200  # characters
_BOOK = "The forecast for the book reads only the words of its main language."
_PLACES = (
    "Here the text so far made a switch likely, but none is tagged. Many such places are names and "
    "loans, but some may be foreign words that OCR has garbled."
)


def book_page(job: Job, book: BookForecast | None) -> Page:
    title = "Which OCR models?"
    if not book:
        return Page(title, job, _BOOK)
    names, chances = [name_of(code) for code in book.languages], list(book.languages.values())
    rows = [(name, f"{p:.0%}", ocr_advice(p)) for name, p in zip(names, chances, strict=True)]
    y_title = f"Chance that a language has at least 1 word in {HOSTING_A_LANGUAGE:,}"
    plot = Plot(names, [Series("chance", chances)], Style.BARS, y_title=y_title, percent=True)
    table = Table(title, ("language", "chance", "OCR model"), rows)
    return Page(title, job, in_words(book), table, plot)


class _PlaceRows(Sequence[Sequence[object]]):
    """A large book has thousands of places, so a row is only made when it is looked at."""

    def __init__(self, document: Document, places: list[Place]) -> None:
        self._document, self._places = document, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, row: Any) -> Any:
        (start, end, chance), text = self._places[row], self._document.text
        before = one_line(text[max(start - _CONTEXT, 0) : start]).partition(" ")[2]
        after = one_line(text[end : end + _CONTEXT]).rpartition(" ")[0]
        words = one_line(text[start:end][:_LONGEST])
        return (f"{chance:.0%}", page_at(self._document, start), f"… {before}", words, f"{after} …")


def places_page(job: Job, document: Document, places: list[Place] | None, key: str) -> Page:
    title = "Expected switches"
    if places is None:
        return Page(title, job, f"{_PLACES} The list appears when the whole book has been read.")
    note = (
        f"{_PLACES} Places: {len(places):,}, the likeliest first. Up and Down show each in the text. "
        f"Enter goes there to label it, and {key} comes back."
    )
    if not places:
        note = "No place is left where a switch was expected but none is tagged."
    table = Table(title, ("chance", "page", "before", "words", "after"), _PlaceRows(document, places))
    return Page(title, job, note, table, places=[(place.start, place.end) for place in places])
