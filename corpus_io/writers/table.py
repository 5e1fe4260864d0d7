"""Spans as CSV, for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from corpus_io.corrections import layers_of
from corpus_io.document import Document
from corpus_io.tokens import unhyphenate

COLUMNS = ("file", "page", "passage", "start", "end", "layer", "label", "origin", "confidence")
COLUMNS_WITH_CONTEXT = (*COLUMNS, "before", "text", "after")
CONTEXT_TOKENS = 8


def _as_text(cell: object) -> object:
    """A spreadsheet runs text that opens like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows([_as_text(cell) for cell in row] for row in (header, *rows))
    return stream.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the mark to see UTF-8


def one_line(text: str) -> str:
    return " ".join(unhyphenate(text).split())


def span_rows(document: Document) -> Iterator[Sequence[object]]:
    pages, bounds, text = (
        ["", *(page.title for page in document.pages)],
        document.passage_bounds,
        document.text,
    )
    page_starts = [page.offset for page in document.pages]
    for layer in layers_of(document):
        spans, (firsts, lasts) = document.spans(layer), document.span_bounds(layer)
        passages = np.searchsorted(bounds, firsts, "right")
        lefts = document.starts[np.maximum(firsts - CONTEXT_TOKENS, bounds[passages - 1])]
        rights = document.ends[np.minimum(lasts + CONTEXT_TOKENS, bounds[passages]) - 1]
        page_numbers = np.searchsorted(page_starts, spans.rows["start"], "right")
        columns = (passages.tolist(), page_numbers.tolist(), lefts.tolist(), rights.tolist())
        for (start, end, label, origin, confidence, _), passage, page, left, right in zip(
            spans, *columns, strict=True
        ):
            yield (
                *(document.source.path.name, pages[page], passage, start, end),
                *(layer, label, origin.name.lower(), round(confidence, 3)),
                *map(one_line, (text[left:start], text[start:end], text[end:right])),
            )


def write_csv(document: Document) -> bytes:
    return csv_bytes(COLUMNS_WITH_CONTEXT, span_rows(document))
