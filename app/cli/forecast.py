"""Forecast from the matrix language whether a book hosts code-switching, in which languages, and where."""

import argparse
import json
import sys
import textwrap
from pathlib import Path
from typing import Any

import numpy as np

from app.operations.forecasting import in_words
from app.operations.opening import open_document
from app.operations.tagging import tag_document
from corpus_io.document import Document, Kind
from corpus_io.languages import name_of
from corpus_io.tokens import unhyphenate
from models.forecast.book import HOSTING_A_LANGUAGE, BookForecast, BookModel, forecast_book
from models.forecast.expected import Place, expected_switches
from models.forecast.sequence import SequenceModel
from models.forecast.storage import BUNDLED

_PLACES_SHOWN, _CHARACTERS_SHOWN = 20, 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="a book or a project")
    parser.add_argument("--json", action="store_true", help="print JSON, with every place")
    parser.add_argument(
        "--model", type=Path, default=BUNDLED, metavar="FOLDER", help="models from `antiqua train-forecast`"
    )


def run(arguments: argparse.Namespace) -> None:
    book_model, sequence_model = BookModel.load(arguments.model), SequenceModel.load(arguments.model)
    document = open_document(arguments.input, Kind.BOOK)
    tag_document(document)
    book = forecast_book(document, book_model)
    for message in (*document.source.notices, *book.warnings):
        print(f"{arguments.input}: {message}", file=sys.stderr)
    probabilities = sequence_model.probabilities(document.text)
    places = expected_switches(document, probabilities, sequence_model.threshold)
    result = {
        **book._asdict(),
        "expected_embedded_share": float(probabilities.mean()),
        "expected_switches": _described(document, places),
    }
    print(json.dumps(result, indent=2) if arguments.json else "\n".join(_lines(book, result)))


def _described(document: Document, places: list[Place]) -> list[dict[str, Any]]:
    titles = [None, *(page.title for page in document.pages)]
    pages = np.searchsorted([page.offset for page in document.pages], [p.start for p in places], "right")
    return [
        {**place._asdict(), "page": titles[page], "text": document.text[place.start : place.end]}
        for place, page in zip(places, pages.tolist(), strict=True)
    ]


def _lines(book: BookForecast, result: dict[str, Any]) -> list[str]:
    places = result["expected_switches"]
    lines = [*textwrap.wrap(in_words(book._replace(warnings=[]))), ""]
    if result["languages"]:
        lines.append(f"Chance of each language (1 word in {HOSTING_A_LANGUAGE} or more):")
    lines += [f"  {chance:4.0%}  {name_of(code)}" for code, chance in result["languages"].items()]
    lines.append(f"Characters expected to be embedded: {result['expected_embedded_share']:.1%}")
    lines.append(f"Places where a switch was expected but none is tagged: {len(places)}")
    for place in places[:_PLACES_SHOWN]:
        where = f"page {place['page']}" if place["page"] else f"character {place['start']}"
        text = " ".join(unhyphenate(place["text"]).split())[:_CHARACTERS_SHOWN]
        lines.append(f"  {place['probability']:4.0%}  {where}: {text}")
    if len(places) > _PLACES_SHOWN:
        lines.append("  --json lists them all.")
    return lines
