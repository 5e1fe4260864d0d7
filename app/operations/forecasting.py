"""Forecast an open book bit by bit, so that the window can show each part as it comes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document
from corpus_io.languages import name_of
from models.forecast.book import HOSTING, BookForecast, forecast_book
from models.forecast.expected import Place, expected_switches
from models.forecast.sequence import BLOCK, Probabilities, bundled_sequence_model
from models.progress import Progress

PIECE = 32 * BLOCK  # characters
LIKELY, POSSIBLE = 0.5, 0.2


class Piece(NamedTuple):
    start: int
    chances: Probabilities


def forecast(
    document: Document, chances: Probabilities, focus: int
) -> Iterator[BookForecast | Piece | Progress | list[Place]]:
    """`chances` has a value for each character. Those that are NaN are filled, nearest to `focus` first."""
    yield forecast_book(document)
    model = bundled_sequence_model()
    starts = [start for start in range(0, len(chances), PIECE) if np.isnan(chances[start])]
    for done, start in enumerate(sorted(starts, key=lambda start: abs(start + PIECE / 2 - focus)), 1):
        chances[start : start + PIECE] = model.probabilities(document.text, start, start + PIECE)
        yield Piece(start, chances[start : start + PIECE])
        yield Progress("Forecasting", done, len(starts))
    yield expected_switches(document, chances, model.threshold)


def ocr_advice(chance: float) -> str:
    return "load" if chance >= LIKELY else "try on a few pages" if chance >= POSSIBLE else "not needed"


def in_words(book: BookForecast) -> str:
    """What a digitiser should do."""
    verdict = "probably hosts" if book.hosts_switching >= LIKELY else "probably hosts little or no"
    sentences = [
        *book.warnings,
        f"This book {verdict} code-switching: there is a chance of {book.hosts_switching:.0%} that roman "
        f"type and Greek together have at least 1 word in {HOSTING}.",
    ]
    likely = [name_of(code) for code, chance in book.languages.items() if chance >= LIKELY]
    possible = [name_of(code) for code, chance in book.languages.items() if POSSIBLE <= chance < LIKELY]
    if likely:
        sentences.append(f"Besides the main language, load OCR models for: {', '.join(likely)}.")
    elif book.hosts_switching >= LIKELY:
        sentences.append("No one language stands out, but the OCR should be able to read roman type.")
    else:
        sentences.append("An OCR model for the main language should do.")
    if possible:
        sentences.append(f"Try on a few pages: {', '.join(possible)}.")
    return " ".join(
        [*sentences, "This is a guess from the main language alone: where words are tagged, go by them."]
    )
